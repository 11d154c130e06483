"""An audit's figures, for those who have chosen to look."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from hashlib import sha256
from typing import Annotated, Any, TypedDict, TypeVar, cast
from uuid import UUID

from django.core.cache import caches
from django.db.models import QuerySet
from django.utils import timezone

from adjudication.blinding import access
from adjudication.models import Job, StoredDetail, StoredFigures
from adjudication.queries.figure_types import FiguresDict, QualityDict, UnnamedReviewerDict
from adjudication.queries.schema import JSONObject, Timestamp, doc, doc_of, from_attributes
from ledger.models import Attestation, Audit, Member, Progress, Role
from ledger.quality import calibrations, details, figures
from ledger.record.bundles import RecordReader
from standards.protocol import RULES_VERSION, levels
from standards.waves import AnswerCounts

JOB = "compute_figures"
# Up to these sizes, the record is gone through in about a second.
MOST_ANSWERS_AT_ONCE = 300
MOST_ITEMS_AT_ONCE = 2000
REFRESH_AFTER = timedelta(minutes=10)

Group = TypeVar("Group", bound=Mapping[str, Any])


@dataclass(frozen=True)
class DatedFigures:
    """`figures` is None until a large audit's first job is done."""

    figures: FiguresDict | None
    computed_at: datetime | None
    is_stale: bool = False
    job: Job | None = None

    @property
    def wants_refresh(self) -> bool:
        """Whether a page should ask for new figures without waiting to be told."""
        is_old = self.computed_at is None or timezone.now() - self.computed_at > REFRESH_AFTER
        return self.is_stale and is_old and self.job is None


def latest(member: Member) -> DatedFigures:
    access.require_looking(member)
    audit, moment = member.audit, RecordReader.now(member.audit_id)
    if is_small(audit):
        return DatedFigures(cast(FiguresDict, _at_once(moment)[0]), timezone.now())
    job = jobs(audit).first()
    job = None if job and job.state == Job.State.DONE else job
    stored = StoredFigures.objects.filter(audit=audit, rules=RULES_VERSION).first()
    if stored is None:
        return DatedFigures(None, None, is_stale=True, job=job)
    return DatedFigures(stored.figures, stored.computed_at, stored.seq < moment.seq, job)


def detail(member: Member, *name: str) -> Any:
    """One of `ledger.quality.details`, as of the `latest` figures. None if there is no such one."""
    access.require_looking(member)
    if is_small(member.audit):
        return _at_once(RecordReader.now(member.audit_id))[1].get(name)

    def stored(*name: str) -> Any:
        rows = StoredDetail.objects.filter(audit=member.audit, key=detail_key(name))
        return rows.values_list("content", flat=True).first()

    def answers_of(wave: str) -> list[AnswerCounts]:
        return [AnswerCounts(*row) for row in stored("answers", wave) or ()]

    found = stored(*name)
    return details.derive(name, answers_of) if found is None else found


def detail_key(name: details.Name) -> str:
    return sha256(json.dumps(name).encode()).hexdigest()


def in_wave_order(found: FiguresDict, groups: Iterable[Group]) -> list[Group]:
    """Groups whose `value` is a wave, in the order of capture. Answers with no wave come last."""
    places = {wave: place for place, wave in enumerate(found["wave_order"])}
    return sorted(groups, key=lambda group: places.get(group["value"], len(places)))


def jobs(audit: Audit) -> QuerySet[Job]:
    return Job.objects.filter(audit_id=audit.id, kind=JOB)


def is_small(audit: Audit) -> bool:
    answers = Progress.objects.filter(audit=audit)[MOST_ANSWERS_AT_ONCE:]
    return not (answers.exists() or audit.items.order_by()[MOST_ITEMS_AT_ONCE:].exists())


def _at_once(moment: RecordReader) -> tuple[JSONObject, details.Details]:
    key = f"figures:{moment.audit_id}"
    head, found = caches["process"].get(key, (None, ()))
    if head != moment.hash:
        found = figures.at(moment)
        caches["process"].set(key, (moment.hash, found))
    return cast(tuple[JSONObject, details.Details], found)


class ReviewerFiguresDict(UnnamedReviewerDict):
    name: Annotated[str, doc("For an auditor, the pseudonym.")]
    standing: Annotated[str, doc("As the quality level counts it.", choices=calibrations.STANDINGS)]
    must_recalibrate: Annotated[bool, doc("Before further reviews of theirs are covered.")]


def reviewers(member: Member, rows: list[UnnamedReviewerDict]) -> list[ReviewerFiguresDict]:
    """The figures' rows with a name for each: for an auditor, the pseudonym."""
    team = member.audit.members.select_related("user")
    by_id, calibrated = {row["member"]: row for row in rows}, calibrations.of(member.audit)
    return [
        {
            **row,
            "name": str(one.user) if member.has(Role.OWNER) else one.pseudonym,
            # As the level counts it: a call to calibrate again leaves earlier reviews covered.
            "standing": "calibrated" if row["is_calibrated"] else calibrated.standing(str(one.id)),
            "must_recalibrate": calibrated.standing(str(one.id)) == "lapsed",
        }
        for one in team
        if (row := by_id.get(str(one.id)))
    ]


class QualityLevelDict(QualityDict):
    level_name: str
    work_done: Annotated[str, doc("How much was reviewed twice, and who is calibrated.")]


def quality(found: FiguresDict) -> QualityLevelDict:
    """The level with its name, and what was done to reach it."""
    words = levels.described(found["quality"], found["results"]["overall"]["claims"])
    return {**found["quality"], "level_name": words["level_name"], "work_done": words["work_done"]}


def attestations(member: Member) -> QuerySet[Attestation]:
    access.require_looking(member)
    rows = Attestation.objects.filter(audit=member.audit)
    return rows.select_related("retraction", "author").order_by("-seq")


class AttestationDict(TypedDict):
    id: UUID
    attested_by: Annotated[str, doc_of(Attestation, "attested_by")]
    attested_on: date
    replication: Annotated[str, doc_of(Attestation, "replication")]
    outside_audit: Annotated[str, doc_of(Attestation, "outside_audit")]
    reference: Annotated[str, doc_of(Attestation, "reference")]
    recorded_by: str
    recorded_at: Timestamp
    retracted_because: str | None


def attestation(row: Attestation) -> AttestationDict:
    retraction = getattr(row, "retraction", None)
    return from_attributes(
        AttestationDict,
        row,
        recorded_by=row.author.pseudonym,
        recorded_at=row.created_at,
        retracted_because=retraction and retraction.reason,
    )
