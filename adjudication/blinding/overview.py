"""How far an audit has come, as far as a member may know it."""

from collections import Counter

from django.db.models import Count

from adjudication.blinding import views_of
from adjudication.models import Seat
from adjudication.workflow import eligibility
from adjudication.workflow.transitions import ROLES
from ledger.models import Member, Progress, Role


def progress(member: Member) -> dict[str, int]:
    """The number of answers in each phase. An appellant is told nothing of it."""
    if member.has(Role.APPELLANT):
        return {}
    rows = Progress.objects.filter(audit=member.audit).values_list("phase")
    actual = dict(rows.annotate(Count("pk")).order_by())
    counts: Counter[str] = Counter()
    for phase in Progress.Phase.values:
        counts[views_of.phase(member, phase)] += actual.get(phase, 0)
    return dict(counts)


def waiting(member: Member) -> dict[str, int]:
    """For each stage with work for the member, on how many rounds."""
    held = Seat.objects.filter(holder=member, state=Seat.State.HELD)
    counts: Counter[str] = Counter()
    for seats in (held, eligibility.open_to(member), eligibility.lapsed_for(member)):
        by_stage = seats.values_list("stage").annotate(Count("round", distinct=True)).order_by()
        counts.update(dict(by_stage))
    return {str(stage): counts[stage] for stage in ROLES if counts[stage]}
