"""Who may take which seat.

One table serves the queue, which applies every rule, and the owner's "needs attention" page,
which names the first rule that leaves nobody.
"""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from adjudication.models import Involvement, Seat, Stage
from adjudication.workflow.seats import SPOT_CHECKS
from adjudication.workflow.transitions import RESERVED, ROLES, WITHOUT_PACK
from ledger.models import Disclosure, Member, Pack, Staffing

# An empty Q is no condition at all, and would vanish from an OR.
ANY_SEAT = Q(pk__isnull=False)
NO_SEAT = Q(pk__isnull=True)


@dataclass(frozen=True)
class Rule:
    name: str
    allows: Callable[[Member], Q]
    problem: str
    way_out: str
    waivable: bool = False
    # What is put on record about a person who works under its waiver.
    disclosure: str = ""

    def admits(self, member: Member) -> Q:
        allowed = self.allows(member)
        return allowed | Q(waivers__contains=self.name) if self.waivable else allowed


def _involvements(member: Member) -> QuerySet[Involvement]:
    return Involvement.objects.filter(member=member, answer=OuterRef("answer"))


def _not_in_round_as(member: Member, part: str) -> Q:
    return ~Q(Exists(_involvements(member).filter(round=OuterRef("round"), part=part)))


def _pack_is_locked(member: Member) -> Q:
    return Q(stage__in=WITHOUT_PACK) | Q(Exists(Pack.objects.filter(audit_id=member.audit_id)))


def _has_role(member: Member) -> Q:
    return Q(stage__in=[stage for stage, roles in ROLES.items() if member.has(*roles)])


def _has_declared(member: Member) -> Q:
    return ANY_SEAT if member.has_declared else NO_SEAT


def _has_no_conflict(member: Member) -> Q:
    recused = _involvements(member).filter(part=Involvement.RECUSED)
    return NO_SEAT if member.is_conflicted else ~Q(Exists(recused))


def _reads_language(member: Member) -> Q:
    return Q(language__in=["", *member.languages]) | Q(stage=Stage.ADMISSION)


def _is_qualified(member: Member) -> Q:
    return Q(qualification__in=["", *member.qualifications])


def _has_no_other_seat(member: Member) -> Q:
    """Nobody gives a round two opinions, or settles between their own and another's (N66)."""
    others = Seat.objects.filter(
        round=OuterRef("round"), holder=member, state__in=[Seat.State.HELD, Seat.State.DONE]
    )
    reviewing = [Stage.DECISION, Stage.EXPERT]
    exclusive = (
        ([Stage.EXTRACTION, Stage.CHOICE], [Stage.EXTRACTION]),
        (reviewing, [*reviewing, Stage.RESOLUTION]),
        ([Stage.RESOLUTION], reviewing),
    )
    allowed = Q()
    for wanted, held in exclusive:
        allowed &= ~Q(stage__in=wanted) | ~Q(Exists(others.filter(stage__in=held)))
    return allowed


def _took_no_part(member: Member) -> Q:
    """An appeal is admitted and heard by people who had no part in the answer (N80)."""
    parts = _involvements(member).exclude(part=Involvement.SKIPPED)
    beyond_admitting = parts.exclude(part=Stage.ADMISSION)
    beyond_hearing = parts.exclude(part=Stage.APPEAL_REVIEW).exclude(
        Q(part__in=[Stage.APPEAL_RULING, Involvement.BARRED]) & ~Q(round=OuterRef("round"))
    )
    may_admit = ~Q(stage=Stage.ADMISSION) | ~Q(Exists(beyond_admitting))
    may_hear = ~Q(stage=Stage.APPEAL_REVIEW) | ~Q(Exists(beyond_hearing))
    return may_admit & may_hear


def _new_evidence_is_in(member: Member) -> Q:
    packs = Pack.objects.filter(
        audit_id=member.audit_id, number__gte=OuterRef("round__awaits_pack")
    )
    return ~Q(stage=Stage.APPEAL_REVIEW) | Q(Exists(packs))


def _has_not_looked(member: Member) -> Q:
    if member.is_looking:
        return Q(stage=Stage.ADMISSION)
    if member.looked_through:
        return Q(stage=Stage.ADMISSION) | Q(answer__seq__gt=member.looked_through)
    return ANY_SEAT


def _has_not_seen_result(member: Member) -> Q:
    judging = [Stage.DECISION, Stage.EXPERT, Stage.RESOLUTION]
    return ~Q(stage__in=judging) | _not_in_round_as(member, Involvement.SAW_RESULT)


def _extracts_without_pack(member: Member) -> Q:
    barred = member.audit.staffing == Staffing.TEAM and member.has_seen_pack
    return ~Q(stage=Stage.EXTRACTION) if barred else ANY_SEAT


def _keeps_one_role(member: Member) -> Q:
    if member.audit.staffing != Staffing.TEAM:
        return ANY_SEAT
    allowed = NO_SEAT
    for role in member.roles:
        own = [stage for stage, roles in ROLES.items() if role in roles]
        if own:
            other = [stage for stage in ROLES if stage not in own]
            allowed |= Q(stage__in=own) & ~Q(Exists(_involvements(member).filter(part__in=other)))
    return allowed


def _has_not_skipped(member: Member) -> Q:
    return _not_in_round_as(member, Involvement.SKIPPED)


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


def eligible(member: Member, seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.filter(*(rule.admits(member) for rule in RULES))


def open_to(member: Member) -> QuerySet[Seat]:
    """The seats that nobody holds and that the member may take."""
    return eligible(member, Seat.objects.filter(audit_id=member.audit_id, state=Seat.State.OPEN))


def lapsed_for(member: Member) -> QuerySet[Seat]:
    """The seats that the member may take over. An idle holder keeps a seat until somebody does."""
    lapsed = Seat.objects.filter(
        audit_id=member.audit_id, state=Seat.State.HELD, lease_until__lt=timezone.now()
    )
    personal = Q(stage__in=RESERVED) | Q(round__purpose__in=SPOT_CHECKS)
    return eligible(member, lapsed.exclude(personal).exclude(holder=member))


def waivers_used(member: Member, seat: Seat) -> list[Rule]:
    """The rules that would have kept the member from the seat, had the owner not lifted them."""
    this_seat = Seat.objects.filter(pk=seat.pk)
    lifted = (rule for rule in RULES if rule.name in seat.waivers.split())
    return [rule for rule in lifted if not this_seat.filter(rule.allows(member)).exists()]
