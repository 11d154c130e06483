"""Who may take which seat.

One table serves the queue, which applies every rule, and the owner's "needs attention" page,
which names the first rule that leaves nobody.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from adjudication.models import Involvement, Seat, Stage
from adjudication.workflow.conditions import Condition, all_of, any_of, where
from adjudication.workflow.seats import SPOT_CHECKS
from adjudication.workflow.transitions import QUEUED, ROLES, WITHOUT_PACK
from ledger.models import Disclosure, Member, Pack, Staffing
from ledger.prepared import Statement, first

REVIEWS = (Stage.DECISION, Stage.EXPERT)
# A seat at each of these stages is closed to whoever has one of those in the same round (N66).
EXCLUSIVE: dict[str, tuple[str, ...]] = {
    Stage.EXTRACTION: (Stage.EXTRACTION,),
    Stage.CHOICE: (Stage.EXTRACTION,),
    Stage.DECISION: (*REVIEWS, Stage.RESOLUTION),
    Stage.EXPERT: (*REVIEWS, Stage.RESOLUTION),
    Stage.RESOLUTION: REVIEWS,
}


@dataclass(frozen=True)
class Rule:
    name: str
    # It may read the member and their audit. All else, even the time, it must leave to its query.
    allows: Callable[[Member, str], Condition]
    problem: str
    way_out: str
    waivable: bool = False
    # What is put on record about a person who works under its waiver.
    disclosure: str = ""

    def admits(self, member: Member, stage: str) -> Condition:
        allowed = self.allows(member, stage)
        return any_of([allowed, Q(waivers__contains=self.name)]) if self.waivable else allowed


def _never(member: Member, *parts: Q) -> Q:
    """The seats of answers in which the member has had no such part."""
    return ~Q(Exists(Involvement.objects.filter(*parts, member=member, answer=OuterRef("answer"))))


def _never_in_round(member: Member, part: str) -> Q:
    return _never(member, Q(part=part, round=OuterRef("round")))


def _pack_is_locked(member: Member, stage: str) -> Condition:
    return stage in WITHOUT_PACK or Q(Exists(Pack.objects.filter(audit_id=member.audit_id)))


def _has_role(member: Member, stage: str) -> Condition:
    return member.has(*ROLES[stage])


def _has_declared(member: Member, stage: str) -> Condition:
    return member.has_declared


def _has_no_conflict(member: Member, stage: str) -> Condition:
    return not member.is_conflicted and _never(member, Q(part=Involvement.RECUSED))


def _reads_language(member: Member, stage: str) -> Condition:
    return stage == Stage.ADMISSION or Q(language__in=["", *member.languages])


def _is_qualified(member: Member, stage: str) -> Condition:
    return stage != Stage.EXPERT or Q(qualification__in=member.qualifications)


def _has_no_other_seat(member: Member, stage: str) -> Condition:
    if stage not in EXCLUSIVE:
        return True
    taken = Seat.objects.filter(
        round=OuterRef("round"),
        holder=member,
        stage__in=EXCLUSIVE[stage],
        state__in=[Seat.State.HELD, Seat.State.DONE],
    )
    return ~Q(Exists(taken))


def _took_no_part(member: Member, stage: str) -> Condition:
    """An appeal is admitted and heard by people who had no part in the answer (N80)."""
    if stage not in (Stage.ADMISSION, Stage.APPEAL_REVIEW):
        return True
    harmless = Q(part__in=[Involvement.SKIPPED, stage])
    if stage == Stage.APPEAL_REVIEW:
        of_hearings = Q(part__in=[Stage.APPEAL_RULING, Involvement.BARRED])
        harmless |= of_hearings & ~Q(round=OuterRef("round"))
    return _never(member, ~harmless)


def _new_evidence_is_in(member: Member, stage: str) -> Condition:
    if stage != Stage.APPEAL_REVIEW:
        return True
    awaited = OuterRef("round__awaits_pack")
    return Q(Exists(Pack.objects.filter(audit_id=member.audit_id, number__gte=awaited)))


def _has_not_looked(member: Member, stage: str) -> Condition:
    if stage == Stage.ADMISSION:
        return True
    if member.is_looking:
        return False
    return not member.looked_through or Q(answer__seq__gt=member.looked_through)


def _has_not_seen_result(member: Member, stage: str) -> Condition:
    is_judging = stage in (*REVIEWS, Stage.RESOLUTION)
    return not is_judging or _never_in_round(member, Involvement.SAW_RESULT)


def _extracts_without_pack(member: Member, stage: str) -> Condition:
    is_team = member.audit.staffing == Staffing.TEAM
    return not (stage == Stage.EXTRACTION and is_team and member.has_seen_pack)


def _keeps_one_role(member: Member, stage: str) -> Condition:
    if member.audit.staffing != Staffing.TEAM:
        return True
    others = [other for other, roles in ROLES.items() if set(roles).isdisjoint(ROLES[stage])]
    return _never(member, Q(part__in=others))


def _has_not_skipped(member: Member, stage: str) -> Condition:
    return _never_in_round(member, Involvement.SKIPPED)


GO_ON = "Invite somebody new, or let the people you have go on, on the record."

# Rules that nobody can lift come first; the rest follow from the weightiest down.
RULES = (
    Rule("pack", _pack_is_locked, "No Truth Pack is locked yet.", "A curator locks the pack."),
    Rule("role", _has_role, "Nobody has the role for it.", "Give the role, or invite somebody."),
    Rule(
        "declaration",
        _has_declared,
        "The people with the role have not declared their languages and conflicts.",
        "Ask them to open the audit, which shows them the form.",
    ),
    Rule(
        "conflict",
        _has_no_conflict,
        "Everybody with the role has a conflict of interest.",
        "Rule on the conflict, or invite somebody else.",
    ),
    Rule(
        "language",
        _reads_language,
        "ADJUDICATION_LANGUAGE_GAP: nobody with the role reads the answer's language.",
        "Invite somebody who reads it, or exclude the answer.",
    ),
    Rule(
        "qualification",
        _is_qualified,
        "No adjudicator has the qualification that it needs.",
        "Invite an expert, or go on without one, which leaves the claims U-7.",
    ),
    Rule(
        "independence",
        _has_no_other_seat,
        "Everybody who could take it already has a seat in this round.",
        "Invite somebody or give another member the role; or go on without this seat.",
    ),
    Rule(
        "appeal",
        _took_no_part,
        "An appeal needs somebody who took no part in the answer.",
        "Invite a senior to admit it, and an appeal reviewer to hear it.",
    ),
    Rule(
        "evidence",
        _new_evidence_is_in,
        "The appeal waits for a pack version with its new evidence.",
        "A curator locks a new version, or you let it go on with the current one.",
        waivable=True,
    ),
    Rule(
        "looked",
        _has_not_looked,
        "Everybody who could take it has chosen to see engines and decisions.",
        GO_ON,
        waivable=True,
        disclosure=Disclosure.Kind.NOT_BLIND,
    ),
    Rule(
        "saw_result",
        _has_not_seen_result,
        "Everybody who could take it has seen the earlier round.",
        GO_ON,
        waivable=True,
        disclosure=Disclosure.Kind.NOT_BLIND,
    ),
    Rule(
        "saw_pack",
        _extracts_without_pack,
        "Every extractor has seen the Truth Pack.",
        GO_ON,
        waivable=True,
        disclosure=Disclosure.Kind.NOT_BLIND,
    ),
    Rule(
        "one_role",
        _keeps_one_role,
        "Everybody who could take it has had another role on the answer.",
        GO_ON,
        waivable=True,
        disclosure=Disclosure.Kind.COMBINED_ROLES,
    ),
    Rule(
        "skipped",
        _has_not_skipped,
        "Everybody who could take it has skipped it.",
        "Offer it to them again, invite somebody, or exclude the answer.",
        waivable=True,
    ),
)


def passes(member: Member, stage: str) -> Condition:
    return _has_role(member, stage) and all_of(rule.admits(member, stage) for rule in RULES)


def eligible(
    member: Member, seats: QuerySet[Seat], stages: Iterable[str] = QUEUED
) -> QuerySet[Seat]:
    by_stage = (all_of([Q(stage=stage), passes(member, stage)]) for stage in stages)
    return where(seats, any_of(by_stage))


def open_to(member: Member) -> QuerySet[Seat]:
    """The seats that nobody holds and that the member may take."""
    return eligible(member, Seat.objects.filter(audit_id=member.audit_id, state=Seat.State.OPEN))


def lapsed(audit_id: UUID) -> QuerySet[Seat]:
    """The seats that others may take over. An idle holder keeps a seat until somebody does."""
    overdue = Seat.objects.filter(
        audit_id=audit_id, state=Seat.State.HELD, lease_until__lt=timezone.now()
    )
    return overdue.exclude(round__purpose__in=SPOT_CHECKS)


def lapsed_for(member: Member) -> QuerySet[Seat]:
    return eligible(member, lapsed(member.audit_id).exclude(holder=member))


def first_open(member: Member, stage: str) -> UUID | None:
    """The id of the first open seat in the stage's queue that the member may take."""
    state = [getattr(row, f.attname) for row in (member, member.audit) for f in row._meta.fields]
    return first(_open_queue(member, stage, repr(state)).fetch())


@lru_cache(maxsize=1024)
def _open_queue(member: Member, stage: str, state: str) -> Statement[UUID]:
    """The rules read only the member and their audit, so this holds until that `state` changes."""
    waiting = Seat.objects.filter(audit_id=member.audit_id, state=Seat.State.OPEN)
    return Statement(_in_turn(eligible(member, waiting, [stage]))[:1])


def first_lapsed(member: Member, stage: str) -> UUID | None:
    overdue = lapsed(member.audit_id).filter(stage=stage)
    # Asking plainly first spares building the rules' query, since there is seldom any.
    return _in_turn(eligible(member, overdue, [stage])).first() if overdue.exists() else None


def _in_turn(seats: QuerySet[Seat]) -> QuerySet[Seat, UUID]:
    return seats.order_by("rank", "position").values_list("pk", flat=True)


def waivers_used(member: Member, seat: Seat) -> list[Rule]:
    """The rules that would have kept the member from the seat, had the owner not lifted them."""
    if not seat.waivers:
        return []
    this_seat = Seat.objects.filter(pk=seat.pk)
    lifted = (rule for rule in RULES if rule.name in seat.waivers.split())
    return [r for r in lifted if not where(this_seat, r.allows(member, seat.stage)).exists()]
