"""The rules on who may take which seat.

One table serves the queue, which applies every rule, and the owner's "needs attention" page,
which names the first rule that leaves nobody.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from adjudication.models import Involvement, Seat, Stage
from adjudication.workflow.conditions import Condition, all_of, any_of
from adjudication.workflow.stages import (
    STAGES,
    Needs,
    Sees,
    stages_where,
)
from ledger.models import Disclosure, Member, Pack, Staffing

_KNEW_OUTCOME = (Involvement.KNEW_OUTCOME, Involvement.COMPARED)


@dataclass(frozen=True)
class Cause:
    """Why work cannot move, as the owner is told it."""

    name: str
    problem: str
    way_out: str
    waivable: bool = False


@dataclass(frozen=True, kw_only=True)
class Rule(Cause):
    # It may read the member and their audit. All else, even the time, it must leave to its query.
    allows: Callable[[Member, str], Condition]
    # What is put on record about a person who works although the rule is against them.
    disclosure: str = ""
    # The seats for which the rule yields automatically if nobody else is eligible.
    gives_way: Callable[[Member, str], Condition] = lambda member, stage: False
    # These two let `suspects` pass over most of a queue. A rule with neither is put to every seat.
    # It cannot be set aside, and reads no more of a seat than its language and qualification.
    is_by_kind: bool = False
    # At a stage, its query bars a member only from answers in which they have one of these parts.
    barring_parts: Callable[[str], Collection[str]] | None = None

    def admits(self, member: Member, stage: str, *, as_last_resort: bool = False) -> Condition:
        return any_of(
            [
                self.allows(member, stage),
                self.waivable and Q(waivers__contains=self.name),
                as_last_resort and self.gives_way(member, stage),
            ]
        )


def _never(member: Member, *parts: Q) -> Q:
    """The seats of answers in which the member has had no such part."""
    return ~Q(Exists(Involvement.objects.filter(*parts, member=member, answer=OuterRef("answer"))))


def _never_in_round(member: Member, part: str) -> Q:
    return _never(member, Q(part=part, round=OuterRef("round")))


def _parts(member: Member, part: str) -> QuerySet[Involvement]:
    return Involvement.objects.filter(member=member, part=part)


def _needs(stage: str, need: Needs) -> bool:
    return need in STAGES[stage].needs


def _pack_is_locked(member: Member, stage: str) -> Condition:
    packs = Pack.objects.filter(audit_id=member.audit_id)
    return Sees.PACK not in STAGES[stage].sees or Q(Exists(packs))


def _has_role(member: Member, stage: str) -> Condition:
    return member.has(*STAGES[stage].roles)


def _has_declared(member: Member, stage: str) -> Condition:
    return member.has_declared


def _has_no_conflict(member: Member, stage: str) -> Condition:
    return not member.is_conflicted and _never(member, Q(part=Involvement.RECUSED))


def _reads_language(member: Member, stage: str) -> Condition:
    return not _needs(stage, Needs.LANGUAGE) or Q(language__in=["", *member.languages])


def _is_qualified(member: Member, stage: str) -> Condition:
    return not _needs(stage, Needs.QUALIFICATION) or Q(qualification__in=member.qualifications)


def _has_no_other_seat(member: Member, stage: str) -> Condition:
    if not STAGES[stage].excludes:
        return True
    taken = Seat.objects.filter(
        round=OuterRef("round"),
        holder=member,
        stage__in=STAGES[stage].excludes,
        state__in=[Seat.State.HELD, Seat.State.DONE],
    )
    return ~Q(Exists(taken))


def _excluded_beside_partner(stage: str) -> set[str]:
    """A pair's other seat has one holder, so `suspects` allows for it by asking for two people."""
    is_paired = STAGES[stage].optional_seats == "second"
    return set(STAGES[stage].excludes) - ({stage} if is_paired else set())


def _took_no_part(member: Member, stage: str) -> Condition:
    """An appeal is admitted and heard by people who had no part in the answer (N80)."""
    if not _needs(stage, Needs.NO_PART):
        return True
    harmless = Q(part__in=[Involvement.SKIPPED, stage])
    # These are no part in the answer. Each has a rule of its own.
    harmless |= Q(part__in=[*_KNEW_OUTCOME, Involvement.SAW_RESULT])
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
    if not _needs(stage, Needs.BLINDNESS):
        return True
    if member.is_looking:
        return False
    return not member.looked_through or Q(answer__seq__gt=member.looked_through)


def _knew_no_outcome(member: Member, stage: str) -> Condition:
    is_blind_review = _needs(stage, Needs.NO_KNOWN_OUTCOME)
    return not is_blind_review or _never(member, Q(part__in=_KNEW_OUTCOME))


def _answered_no_question(member: Member, stage: str) -> Condition:
    return STAGES[stage].step is None or _never(member, Q(part=Involvement.ANSWERED))


def _has_not_seen_result(member: Member, stage: str) -> Condition:
    applies = _needs(stage, Needs.NO_EARLIER_ROUND)
    return not applies or _never_in_round(member, Involvement.SAW_RESULT)


def _after_a_round_they_saw(member: Member, stage: str) -> Condition:
    seen = _parts(member, Involvement.SAW_RESULT).values("round")
    return _needs(stage, Needs.NO_EARLIER_ROUND) and Q(round__in=seen)


def _extracts_without_pack(member: Member, stage: str) -> Condition:
    is_team = member.audit.staffing == Staffing.TEAM
    return not (stage == Stage.EXTRACTION and is_team and member.has_seen_pack)


def _correcting_their_own_claims(member: Member, stage: str) -> Condition:
    if _extracts_without_pack(member, stage):
        return False
    extracted = _parts(member, Stage.EXTRACTION).values("answer")
    return Q(answer__in=extracted, round__number__gt=1)


def _keeps_one_role(member: Member, stage: str) -> Condition:
    if member.audit.staffing != Staffing.TEAM:
        return True
    return _never(member, Q(part__in=_of_other_roles(stage)))


def _of_other_roles(stage: str) -> list[str]:
    return stages_where(lambda row: set(row.roles).isdisjoint(STAGES[stage].roles))


def _has_not_skipped(member: Member, stage: str) -> Condition:
    return _never_in_round(member, Involvement.SKIPPED)


GO_ON = "Invite somebody new, or let the people you have go on, on the record."

# Rules that cannot be waived come first, then the rest in order of importance.
RULES = (
    Rule(
        "pack",
        "No Truth Pack is locked yet.",
        "A curator locks the pack.",
        allows=_pack_is_locked,
        is_by_kind=True,
    ),
    Rule(
        "role",
        "Nobody has the role for it.",
        "Give the role, or invite somebody.",
        allows=_has_role,
        is_by_kind=True,
    ),
    Rule(
        "declaration",
        "The people with the role have not declared their languages and conflicts.",
        "Ask them to open the audit, which shows them the form.",
        allows=_has_declared,
        is_by_kind=True,
    ),
    Rule(
        "conflict",
        "Everybody with the role has a conflict of interest.",
        "Rule on the conflict, or invite somebody else.",
        allows=_has_no_conflict,
        barring_parts=lambda stage: [Involvement.RECUSED],
    ),
    Rule(
        "language",
        "ADJUDICATION_LANGUAGE_GAP: nobody with the role reads the answer's language.",
        "Invite somebody who reads it, or exclude the answer.",
        allows=_reads_language,
        is_by_kind=True,
    ),
    Rule(
        "qualification",
        "No adjudicator has the qualification that it needs.",
        "Invite an expert, or go on without one, which leaves the claims U-7.",
        allows=_is_qualified,
        is_by_kind=True,
    ),
    Rule(
        "independence",
        "Everybody who could take it already has a task in this round.",
        "Invite somebody or give another member the role; or go on without this task.",
        allows=_has_no_other_seat,
        barring_parts=_excluded_beside_partner,
    ),
    Rule(
        "appeal",
        "An appeal needs somebody who took no part in the answer.",
        "Invite a senior to admit it, and an appeal reviewer to hear it.",
        allows=_took_no_part,
    ),
    Rule(
        "evidence",
        "The appeal waits for a pack version with its new evidence.",
        "A curator locks a new version, or you let it go on with the current one.",
        allows=_new_evidence_is_in,
        waivable=True,
    ),
    Rule(
        "looked",
        "Everybody who could take it has chosen to see engines and decisions.",
        GO_ON,
        allows=_has_not_looked,
        waivable=True,
        disclosure=Disclosure.Kind.NOT_BLIND,
    ),
    Rule(
        "knew_outcome",
        "Everybody who could take it knew how the answer's reviews came out, in an earlier role.",
        GO_ON,
        allows=_knew_no_outcome,
        barring_parts=lambda stage: _KNEW_OUTCOME,
        waivable=True,
        disclosure=Disclosure.Kind.NOT_BLIND,
    ),
    Rule(
        "answered",
        "Everybody who could take it was the lead for a question about the answer.",
        GO_ON,
        allows=_answered_no_question,
        barring_parts=lambda stage: [Involvement.ANSWERED],
        waivable=True,
        disclosure=Disclosure.Kind.NOT_BLIND,
    ),
    Rule(
        "saw_result",
        "Everybody who could take it has seen the earlier round.",
        "It goes to the same people automatically.",
        allows=_has_not_seen_result,
        barring_parts=lambda stage: [Involvement.SAW_RESULT],
        disclosure=Disclosure.Kind.KNEW_EARLIER_ROUND,
        gives_way=_after_a_round_they_saw,
    ),
    Rule(
        "saw_pack",
        "Every extractor has seen the Truth Pack.",
        GO_ON,
        allows=_extracts_without_pack,
        waivable=True,
        disclosure=Disclosure.Kind.NOT_BLIND,
        gives_way=_correcting_their_own_claims,
    ),
    Rule(
        "one_role",
        "Everybody who could take it has had another role on the answer.",
        GO_ON,
        allows=_keeps_one_role,
        barring_parts=_of_other_roles,
        waivable=True,
        disclosure=Disclosure.Kind.COMBINED_ROLES,
    ),
    Rule(
        "skipped",
        "Everybody who could take it has skipped it.",
        "Offer it to them again, invite somebody, or exclude the answer.",
        allows=_has_not_skipped,
        barring_parts=lambda stage: [Involvement.SKIPPED],
        waivable=True,
    ),
)


def passes(member: Member, stage: str, *, as_last_resort: bool = False) -> Condition:
    """The stage's seats that every rule lets the member take."""
    admitted = (rule.admits(member, stage, as_last_resort=as_last_resort) for rule in RULES)
    return _has_role(member, stage) and all_of(admitted)


def last_resort(member: Member, stage: str) -> Condition:
    """The stage's seats that the member may take only if nobody else can."""
    if not _has_role(member, stage):
        return False
    gives_way = any_of(rule.gives_way(member, stage) for rule in RULES)
    return gives_way and all_of([gives_way, passes(member, stage, as_last_resort=True)])
