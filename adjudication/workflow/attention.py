"""Work that nobody on the team can move: what it is, why, and the way out."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from adjudication.models import Seat, Stage
from adjudication.workflow.eligibility import ANY_SEAT, NO_SEAT, RULES, Rule
from ledger.models import Audit, Member, Policy, Role, Staffing


@dataclass(frozen=True)
class Blockage:
    """The open seats of one stage that one rule keeps from everybody."""

    rule: Rule
    stage: str
    seats: QuerySet[Seat]
    count: int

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


def _team(audit: Audit) -> list[Member]:
    members = audit.members.filter(is_active=True)
    return [member for member in members if member.works or member.has(Role.OWNER)]


def _somebody_passes(team: Sequence[Member], rules: Sequence[Rule]) -> Q:
    each = (Q(*(rule.admits(member) for rule in rules)) for member in team)
    return reduce(operator.or_, each, NO_SEAT)


def stuck_seats(audit: Audit) -> QuerySet[Seat]:
    return audit.seats.filter(~_somebody_passes(_team(audit), RULES), state=Seat.State.OPEN)


def outside_disputes() -> Q:
    """The seats that would be there whether or not the reviewers agreed."""
    went_to_a_senior = Seat.objects.filter(round=OuterRef("round"), stage=Stage.RESOLUTION)
    return ~Q(Exists(went_to_a_senior))


def blockages(audit: Audit, among: Q = ANY_SEAT) -> list[Blockage]:
    team = _team(audit)
    unexplained = stuck_seats(audit).filter(among).count()
    open_seats = audit.seats.filter(among, state=Seat.State.OPEN)
    found = []
    for index, rule in enumerate(RULES):
        if not unexplained:
            break
        seats = open_seats.filter(~_somebody_passes(team, RULES[: index + 1]))
        if index:
            seats = seats.filter(_somebody_passes(team, RULES[:index]))
        for stage, count in seats.values_list("stage").annotate(Count("pk")).order_by("stage"):
            found.append(Blockage(rule, stage, seats.filter(stage=stage), count))
            unexplained -= count
    return found


def forgoable(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Those of the seats without which a round can still end."""
    partner = Seat.objects.filter(
        round=OuterRef("round"), stage=OuterRef("stage"), state=Seat.State.DONE
    )
    second_opinion = Q(Exists(partner), stage__in=[Stage.EXTRACTION, Stage.DECISION])
    return seats.filter(
        second_opinion | Q(stage__in=[Stage.CHOICE, Stage.EXPERT, Stage.RESOLUTION])
    )


def staffing_warnings(audit: Audit) -> list[str]:
    """Where the team falls short of what its staffing and policy will ask of it."""
    team, policy = _team(audit), Policy.current(audit)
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
