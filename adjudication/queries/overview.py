"""How far an audit has come, as far as a member may know it."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Exists, F, Q, QuerySet
from django.shortcuts import get_object_or_404

from adjudication.blinding import access, hidden_checks
from adjudication.models import Job, Seat, Stage
from adjudication.models.work import AT_HAND
from adjudication.workflow import attention, eligibility, spot_checks
from adjudication.workflow.attention import Blockage
from adjudication.workflow.conditions import Condition
from adjudication.workflow.stages import (
    STAGES,
    queued_stages,
    reserved_stages,
)
from ledger.models import Answer, Audit, CarriedCase, Member, Policy, Progress, Role, User

# A cap, since counting a long queue would apply the rules to each of its seats.
MOST_COUNTED = 500


def memberships(user: User | AnonymousUser) -> QuerySet[Member]:
    """The user's places in audits, the open ones first, each with its count of unread notices."""
    members = access.memberships(user).annotate(
        unread=Count("notices", filter=Q(notices__is_read=False))
    )
    return members.order_by(
        F("audit__closed_at").desc(nulls_first=True),
        F("audit__deadline").asc(nulls_last=True),
        "audit__title",
        "pk",
    )


def _by_phase(answers: QuerySet[Progress]) -> Counter[str]:
    return Counter(dict(answers.values_list("phase").annotate(count=Count("*")).order_by()))


def progress(member: Member) -> dict[str, int]:
    """The number of answers in each phase. An appellant is told nothing of it.

    Show it only through `veiled` to a member for whom `hidden_checks.veils_counts` holds.
    """
    if member.has(Role.APPELLANT):
        return {}
    actual = _by_phase(Progress.objects.filter(audit=member.audit))
    if member.audit.lineage:
        # The gold cases that came finished from an earlier audit are no progress of this one.
        carried = CarriedCase.objects.filter(
            audit=member.audit, answer__progress__phase=Progress.Phase.FINISHED
        )
        actual[Progress.Phase.FINISHED] -= carried.count()
    counts: Counter[str] = Counter()
    for phase in Progress.Phase.values:
        counts[hidden_checks.shown_phase(member, phase)] += actual.get(phase, 0)
    return dict(counts)


def veiled(member: Member, counts: dict[str, int]) -> dict[str, int]:
    """The counts of `progress`, with one for all the answers that have ever reached review."""
    returned = _by_phase(hidden_checks.back_from_review(member))
    before = {str(phase): counts[phase] - returned[phase] for phase in hidden_checks.BEFORE_REVIEW}
    excluded = counts[Progress.Phase.EXCLUDED]
    reached = sum(counts.values()) - sum(before.values()) - excluded
    return {**before, hidden_checks.REVIEW: reached, Progress.Phase.EXCLUDED.value: excluded}


def _held_by(member: Member) -> QuerySet[Seat]:
    return Seat.objects.filter(AT_HAND, holder=member, state=Seat.State.HELD)


def _on_offer(member: Member) -> tuple[QuerySet[Seat], ...]:
    audit_id = member.audit_id
    return eligibility.unheld(audit_id), eligibility.lapsed(audit_id).exclude(holder=member)


def _takes_work(member: Member) -> bool:
    return (member.works or member.has(Role.OWNER)) and not member.audit.closed_at


def waiting(member: Member) -> dict[str, int]:
    """For each stage with work for the member, on how many rounds, up to `MOST_COUNTED`."""
    if not _takes_work(member):
        return {}
    counts = Counter(_held_by(member).values_list("stage", flat=True))
    for stage in (stage for stage in queued_stages() if member.has(*STAGES[stage].roles)):
        for pool in _on_offer(member):
            counts[stage] += _rounds_among(eligibility.eligible(member, pool, [stage]))
    counts[Stage.DECISION] += spot_checks.ahead(member, counts[Stage.DECISION])
    return {str(stage): min(counts[stage], MOST_COUNTED) for stage in STAGES if counts[stage]}


def _rounds_among(seats: QuerySet[Seat]) -> int:
    # In the queue's order, so that its index lets the reading stop. A round may have two seats.
    return len(set(seats.order_by("rank").values_list("round")[: 2 * MOST_COUNTED]))


def with_work(members: Sequence[Member]) -> set[UUID]:
    """The ids of those of the members for whom any work waits."""
    workers = list(filter(_takes_work, members))
    certain = _with_seats(workers, as_last_resort=False)
    doubtful = _with_seats(workers, as_last_resort=True) - certain
    return certain | {one.pk for one in workers if one.pk in doubtful and waiting(one)}


def _with_seats(members: Sequence[Member], *, as_last_resort: bool) -> set[UUID]:
    """One query, however many audits the members are in."""
    has_work = Q(pk=None)
    for member in members:
        has_work |= Q(Exists(_held_by(member)), pk=member.pk)
        for pool in _on_offer(member):
            seats = eligibility.within_rules(member, pool, as_last_resort=as_last_resort)
            has_work |= Q(Exists(seats), pk=member.pk)
    listed = Member.objects.filter(pk__in=[member.pk for member in members])
    return set(listed.filter(has_work).values_list("pk", flat=True))


def blockages(member: Member) -> list[Blockage]:
    """What needs the owner's attention. While they review, blocked disputes are left out."""
    if not member.has(Role.OWNER):
        return []
    return attention.blockages(member.audit, _knowable(member))


def blocked_count(member: Member) -> int:
    """The seats in `blockages`, unless all are held and their leases ran out only lately."""
    found = blockages(member)
    return sum(one.count for one in found) if any(one.is_pressing for one in found) else 0


def _knowable(member: Member) -> Condition:
    return access.knows_outcomes(member) or attention.outside_disputes()


def blockage(member: Member, rule: str, stage: str) -> Blockage | None:
    found = (one for one in blockages(member) if (one.rule.name, one.stage) == (rule, stage))
    return next(found, None)


def blocked_answers(member: Member, held_up: Blockage) -> QuerySet[Answer]:
    """To be shown through `presenters.answer`."""
    return access.managed_answers(member).filter(pk__in=held_up.seats.values("answer"))


def seat_count(member: Member, count: int) -> int | None:
    """A number of somebody's seats, some of which may be there only because of a dispute."""
    return count if access.knows_outcomes(member) else None


def count_knowable(member: Member, seat_ids: Sequence[UUID]) -> int:
    """How many of the seats the member may know of: a blind person, none that a dispute made."""
    seats = member.audit.seats.filter(pk__in=seat_ids)
    if not access.knows_outcomes(member):
        seats = seats.filter(attention.outside_disputes()).exclude(stage__in=reserved_stages())
    return seats.count()


def policies(member: Member) -> QuerySet[Policy]:
    return Policy.objects.filter(audit=member.audit).select_related("author__user").order_by("-seq")


def staffing_warnings(member: Member) -> list[str]:
    return attention.staffing_warnings(member.audit) if member.has(Role.OWNER) else []


def job_for(user: User | AnonymousUser, job_id: UUID) -> Job:
    """A job that the user asked for, for as long as they belong to its audit."""
    in_reach = Q(audit_id=None) | Q(audit_id__in=access.memberships(user).values("audit_id"))
    return get_object_or_404(Job, in_reach, pk=job_id, requested_by_id=user.pk or 0)


def is_deactivated_somewhere(user: User) -> bool:
    return user.memberships.filter(is_active=False, audit__in=Audit.objects.all()).exists()
