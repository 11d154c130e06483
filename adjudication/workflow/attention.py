"""Work that nobody on the team can move: what it is, why, and the way out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from adjudication.models import Seat, Stage
from adjudication.workflow import eligibility, suspects
from adjudication.workflow.conditions import Condition, all_of, any_of, unless, where
from adjudication.workflow.presence import AWAY_AFTER, Team
from adjudication.workflow.rules import RULES, Cause, passes
from adjudication.workflow.stages import (
    STAGES,
    queued_stages,
    stages_where,
)
from ledger.models import Audit, Member, Policy, Role, Staffing

# People leave a task open overnight or over a weekend, which the overview need not warn of.
GRACE = timedelta(days=3)

AWAY = Cause(
    "away",
    f"It has waited over {AWAY_AFTER.days} days, in which nobody who could take it has worked.",
    "Remind them, or invite somebody else.",
)
LAPSED = Cause(
    "lapsed",
    "Its holder has left it idle past its lease, and nobody else could take it over.",
    "Remind them, or invite somebody else, who can then take it over.",
)
CAUSES = (*RULES, AWAY, LAPSED)


@dataclass(frozen=True)
class Blockage:
    """The seats of one stage that cannot move, for one cause."""

    rule: Cause
    stage: str
    seats: QuerySet[Seat]
    count: int
    # Whom the seats wait for, where the cause is their absence.
    waits_for: Sequence[Member] = ()

    @property
    def stage_name(self) -> str:
        return str(Stage(self.stage).label)

    @property
    def needs(self) -> list[str]:
        """The languages or qualifications that are missing, where those are the cause."""
        if self.rule.name not in ("language", "qualification"):
            return []
        return sorted(self.seats.values_list(self.rule.name, flat=True).distinct())

    @property
    def can_forgo(self) -> bool:
        return forgoable(self.seats).exists()

    @property
    def is_pressing(self) -> bool:
        long_overdue = self.seats.filter(lease_until__lt=timezone.now() - GRACE)
        return self.rule is not LAPSED or long_overdue.exists()


def outside_disputes() -> Q:
    """The seats that would be there whether or not the reviewers agreed."""
    went_to_a_senior = Seat.objects.filter(round=OuterRef("round"), stage=Stage.RESOLUTION)
    return ~Q(Exists(went_to_a_senior))


def blockages(audit: Audit, among: Condition = True) -> list[Blockage]:
    team = Team(audit)
    open_seats = where(eligibility.unheld(audit.id), among)
    stuck: dict[str, list[tuple[Q, int]]] = defaultdict(list)
    for stage, condition, members in suspects.find(audit, team):
        if count := _count_stuck(open_seats.filter(condition), members, team, stage):
            stuck[stage].append((condition, count))
    found: list[Blockage] = []
    for stage in filter(stuck.__contains__, queued_stages()):
        conditions, counts = zip(*stuck[stage], strict=True)
        seats = where(open_seats.filter(stage=stage), any_of(conditions))
        found += _causes(seats, sum(counts), team, stage)
    found += _abandoned(where(eligibility.lapsed(audit.id), among), team)
    return sorted(found, key=lambda blockage: CAUSES.index(blockage.rule))


def _can_come_for(member: Member, team: Team, stage: str) -> Condition:
    return all_of([passes(member, stage, as_last_resort=True), team.may_yet_come(member)])


def _count_stuck(seats: QuerySet[Seat], members: Sequence[Member], team: Team, stage: str) -> int:
    """Count the seats that nobody can take, member by member: the first few usually take all."""
    for member in members:
        if member.has(*STAGES[stage].roles):
            if not seats.exists():
                return 0
            seats = unless(seats, _can_come_for(member, team, stage))
    return seats.count()


def _causes(seats: QuerySet[Seat], unexplained: int, team: Team, stage: str) -> Iterator[Blockage]:
    """Apply the rules in order. A seat is blocked by the one that leaves it nobody."""
    so_far: dict[Member, Condition] = dict.fromkeys(team.members, True)
    for rule in RULES:
        if unexplained <= 0:
            return
        asked = {member: rule.admits(member, stage, as_last_resort=True) for member in so_far}
        if all(condition is True for condition in asked.values()):
            continue
        within_reach = where(seats, any_of(so_far.values()))
        both = {member: all_of([so_far[member], asked[member]]) for member in so_far}
        so_far = {member: passed for member, passed in both.items() if passed is not False}
        blocked = unless(within_reach, any_of(so_far.values()))
        if count := blocked.count():
            unexplained -= count
            yield Blockage(rule, stage, blocked, count)
    if unexplained > 0:
        present = any_of(all_of([so_far[one], team.may_yet_come(one)]) for one in so_far)
        ignored = unless(where(seats, any_of(so_far.values())), present)
        away = [one for one in so_far if where(ignored, so_far[one]).exists()]
        yield Blockage(AWAY, stage, ignored, unexplained, away)


def _abandoned(overdue: QuerySet[Seat], team: Team) -> Iterator[Blockage]:
    """Seats held past their lease, which no colleague can take over. The owner knows their own."""
    overdue = overdue.exclude(holder__in=[one for one in team.members if one.has(Role.OWNER)])
    stages = set(overdue.values_list("stage", flat=True))
    for stage in (stage for stage in queued_stages() if stage in stages):
        takers = (all_of([~Q(holder=one), _can_come_for(one, team, stage)]) for one in team.members)
        seats = unless(overdue.filter(stage=stage), any_of(takers))
        if holders := list(seats.values_list("holder", flat=True)):
            idle = [one for one in team.members if one.id in holders]
            yield Blockage(LAPSED, stage, seats, len(holders), idle)


def forgoable(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """The seats that the round can end without."""
    partner = Seat.objects.filter(
        round=OuterRef("round"), stage=OuterRef("stage"), state=Seat.State.DONE
    )
    second_opinion = Q(
        Exists(partner), stage__in=stages_where(lambda row: row.optional_seats == "second")
    )
    return seats.filter(
        second_opinion | Q(stage__in=stages_where(lambda row: row.optional_seats == "all")),
        state=Seat.State.OPEN,
    )


def lacks_blind_reviewers(audit: Audit) -> bool:
    """Whether so many adjudicators have looked that reopened claims would need a rule lifted."""
    judges = [member for member in Team(audit).members if member.has(Role.ADJUDICATOR)]
    blind = [one for one in judges if not (one.is_looking or one.looked_through)]
    return len(blind) < min(len(judges), 1 if audit.staffing == Staffing.SOLO else 2)


def staffing_warnings(audit: Audit) -> list[str]:
    """Where the team falls short of what its staffing and policy will ask of it."""
    team, policy = Team(audit).members, Policy.current(audit)
    needed = {Role.EXTRACTOR: 1, Role.MAPPER: 1, Role.ADJUDICATOR: 2}
    if audit.staffing == Staffing.SOLO:
        needed[Role.ADJUDICATOR] = 1
    if audit.staffing == Staffing.TEAM:
        needed |= {Role.SENIOR: 1, Role.EXTRACTOR: 2 if policy.double_extraction else 1}
    warnings = [
        f"The {role.label.lower()} role needs {number} {_people(number)}, and has {has}."
        for role, number in needed.items()
        if (has := sum(member.has(role) for member in team)) < number
    ]
    workers, distinct = sum(member.has(*needed) for member in team), sum(needed.values())
    if audit.staffing == Staffing.TEAM and not warnings and workers < distinct:
        warnings.append(f"One role each takes {distinct} different people; there are {workers}.")
    judges = [member for member in team if member.has(Role.ADJUDICATOR)]
    if policy.citation_adjudicators and not any("citation" in m.qualifications for m in judges):
        warnings.append("The policy asks for a citation adjudicator, and nobody has declared it.")
    return warnings


def _people(number: int) -> str:
    return "person" if number == 1 else "people"
