"""The owner's view of the work: who has done what, what is held, and when it will be over."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from functools import cached_property
from statistics import median
from typing import Annotated, TypedDict
from uuid import UUID

from django.utils import timezone

from adjudication.blinding import workload as policy
from adjudication.models import Seat, Stage
from adjudication.queries import finished_work
from adjudication.queries.schema import Timestamp, doc
from adjudication.workflow import eligibility, forecast, seats, spot_checks
from adjudication.workflow.forecast import Load
from adjudication.workflow.stages import STAGES
from ledger.models import Member, Purpose, Role, Staffing

TIMED_TASKS = 200
FORECAST_STAGES = (Stage.EXTRACTION, Stage.MATCHING, Stage.DECISION)
BEFORE_REVIEW = (Stage.EXTRACTION, Stage.CHOICE, Stage.MATCHING)
StageName = Annotated[str, doc(choices=STAGES)]
Median = Annotated[int | None, doc(f"From taking to handing in, of the latest {TIMED_TASKS}.")]


class WorkDoneDict(TypedDict):
    stage: StageName
    done: int
    median_seconds: Median


class StageWorkDict(WorkDoneDict):
    left: Annotated[int, doc("With the tasks that answers at earlier stages will bring.")]


class PersonWorkDict(TypedDict):
    member: UUID
    name: str
    stages: list[WorkDoneDict]


class HeldTaskDict(TypedDict):
    member: UUID
    name: str
    stage: StageName
    since: Annotated[Timestamp | None, doc("Null if it was taken under release 1.0.")]


class ForecastDict(TypedDict):
    deadline: date | None
    tasks_left: Annotated[int, doc("Up to the independent reviews; disputes are not forecast.")]
    finish: Annotated[date | None, doc("Null with nothing left, or too little recent work.")]
    days_late: Annotated[int | None, doc("Of `finish`; negative if there are days to spare.")]


class WorkloadDict(TypedDict):
    forecast: ForecastDict
    stages: list[StageWorkDict]
    people: list[PersonWorkDict]
    held: Annotated[list[HeldTaskDict], doc("The longest held first.")]


class Workload:
    """Seats are counted whole, and the few that must not count are then taken away."""

    def __init__(self, owner: Member) -> None:
        self._owner, self._stages = owner, policy.stages(owner)
        self._seats = Seat.objects.filter(audit=owner.audit, stage__in=self._stages)
        finished = finished_work.current(owner.audit_id)
        self._finished = [one for one in finished if one.stage in self._stages]
        uncounted = Seat.objects.filter(round__in=policy.uncounted_rounds(owner))
        self._uncounted = list(uncounted.only("stage", "state", "holder", "round", "finished_at"))
        self._uncounted_ids = {seat.id for seat in self._uncounted}

    def whole(self) -> WorkloadDict:
        people = list(self._owner.audit.members.select_related("user"))
        return {
            "forecast": self.forecast(),
            "stages": [{**self._work(stage), "left": self._left[stage]} for stage in self._stages],
            "people": [
                {
                    "member": one.id,
                    "name": str(one.user),
                    "stages": [self._work(stage, one.id) for stage in self._stages],
                }
                for one in people
                if (one.works and one.is_active)
                or any(self._done[at, one.id] for at in self._stages)
            ],
            "held": self._held({one.id: str(one.user) for one in people}),
        }

    def forecast(self) -> ForecastDict:
        audit, today = self._owner.audit, timezone.localdate()
        loads = [self._load(stage, today) for stage in FORECAST_STAGES]
        left = sum(load.left for load in loads)
        days = forecast.days_left(loads, is_shared=audit.staffing != Staffing.TEAM)
        finish = None if days is None or not left or audit.closed_at else today + timedelta(days)
        return {
            "deadline": audit.deadline,
            "tasks_left": left,
            "finish": finish,
            "days_late": (finish - audit.deadline).days if finish and audit.deadline else None,
        }

    def _load(self, stage: str, today: date) -> Load:
        began = min((one.first_at for one in self._finished if one.stage == stage), default=None)
        first = timezone.localdate(began)
        start = max(first, today - timedelta(forecast.WINDOW_DAYS - 1))
        recent = self._work(stage)["done"] if start == first else self._done_since(stage, start)
        seconds = self._work(stage)["median_seconds"]
        return Load(self._left[stage], recent, (today - start).days + 1, seconds)

    def _done_since(self, stage: str, day: date) -> int:
        since = timezone.make_aware(datetime.combine(day, time.min))
        holders = {one.holder for one in self._finished if one.stage == stage}
        recent = self._seats.filter(stage=stage, holder__in=holders, finished_at__gte=since)
        return recent.count() - sum(
            seat.stage == stage and seat.finished_at >= since
            for seat in self._uncounted
            if seat.finished_at
        )

    def _work(self, stage: str, person: UUID | None = None) -> WorkDoneDict:
        keys = [key for key in self._done if key[0] == stage and person in (None, key[1])]
        latest = sorted(one for key in keys for one in self._times[key])[-TIMED_TASKS:]
        return {
            "stage": str(stage),
            "done": sum(self._done[key] for key in keys),
            "median_seconds": round(median(seconds for _, seconds in latest)) if latest else None,
        }

    @cached_property
    def _done(self) -> Counter[tuple[str, UUID | None]]:
        done: Counter[tuple[str, UUID | None]] = Counter()
        for one in self._finished:
            done[one.stage, one.holder] += one.seats
        return done - Counter((s.stage, s.holder_id) for s in self._uncounted if s.finished_at)

    @cached_property
    def _times(self) -> dict[tuple[str, UUID | None], list[tuple[datetime, float]]]:
        return {key: self._latest_times(*key) for key in self._done}

    def _latest_times(self, stage: str, holder: UUID | None) -> list[tuple[datetime, float]]:
        spare = sum(seat.holder_id == holder for seat in self._uncounted)
        own = Seat.objects.filter(
            audit=self._owner.audit, stage=stage, holder=holder, finished_at__isnull=False
        )
        rows = own.order_by("-finished_at").values_list("pk", "taken_at", "finished_at")
        return [
            (end, (end - start).total_seconds())
            for pk, start, end in rows[: TIMED_TASKS + spare]
            if start and end and pk not in self._uncounted_ids
        ][:TIMED_TASKS]

    @cached_property
    def _left(self) -> Counter[str]:
        # Stage by stage, since PostgreSQL counts an index several times as fast as it groups one.
        unheld = eligibility.unheld(self._owner.audit_id)
        left = Counter({stage: unheld.filter(stage=stage).count() for stage in self._stages})
        left.update(self._seats.filter(state=Seat.State.HELD).values_list("stage", flat=True))
        waiting = [seat for seat in self._uncounted if seat.state in Seat.PENDING]
        left -= Counter(seat.stage for seat in waiting)
        rounds = self._owner.audit.rounds
        at = {stage: rounds.filter(stage=stage).count() for stage in BEFORE_REVIEW}
        for stage, _ in {(seat.stage, seat.round_id) for seat in waiting if seat.stage in at}:
            at[Stage(stage)] -= 1
        unmatched = at[Stage.EXTRACTION] + at[Stage.CHOICE]
        reviews = 1 if self._owner.audit.staffing == Staffing.SOLO else 2
        left[Stage.MATCHING] += unmatched
        left[Stage.DECISION] += reviews * (unmatched + at[Stage.MATCHING]) + self._own_checks()
        return left

    def _own_checks(self) -> int:
        """With those to come added, what is left falls by one after a check, as after a review."""
        owner = self._owner
        if not (owner.has(Role.ADJUDICATOR) and spot_checks.may_come(owner)):
            return 0
        own = Seat.objects.filter(holder=owner, stage=Stage.DECISION)
        live = owner.audit.rounds.filter(stage=Stage.DECISION, purpose=Purpose.LIVE)
        live = live.exclude(pk__in=own.filter(state=Seat.State.DONE).values("round"))
        live = live.exclude(pk__in=policy.uncounted_rounds(owner))
        held = own.filter(state=Seat.State.HELD, round__purpose__in=seats.SPOT_CHECKS)
        return spot_checks.ahead(owner, live.count() + held.count())

    def _held(self, names: dict[UUID, str]) -> list[HeldTaskDict]:
        held = self._seats.filter(state=Seat.State.HELD).defer("item_ids")
        return [
            {
                "member": one.holder_id,
                "name": names[one.holder_id],
                "stage": one.stage,
                "since": one.taken_at,
            }
            for one in sorted(held, key=lambda seat: seat.taken_at or seat.opened_at)
            if one.holder_id and one.id not in self._uncounted_ids
        ]
