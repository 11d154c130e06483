"""Work that nobody on the team can move: what it is, why, and the way out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from adjudication.models import Seat, Stage
from adjudication.workflow.conditions import Condition, all_of, any_of, unless, where
from adjudication.workflow.eligibility import RULES, Rule, passes
from adjudication.workflow.transitions import QUEUED, ROLES
from ledger.models import Audit, Member, Policy, Role, Staffing

FRONT = 500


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


def outside_disputes() -> Q:
    """The seats that would be there whether or not the reviewers agreed."""
    went_to_a_senior = Seat.objects.filter(round=OuterRef("round"), stage=Stage.RESOLUTION)
    return ~Q(Exists(went_to_a_senior))


def blockages(audit: Audit, among: Condition = True) -> list[Blockage]:
    team = _team(audit)
    open_seats = where(audit.seats.filter(state=Seat.State.OPEN), among)
    found: list[Blockage] = []
    for stage in QUEUED:
        found += _causes(open_seats.filter(stage=stage), team, stage)
    return sorted(found, key=lambda blockage: RULES.index(blockage.rule))


def is_held_up(audit: Audit, among: Condition = True) -> bool:
    """Whether a seat near the front of a queue is blocked. Unlike `blockages`, it reads no further.

    Blocked seats gather there, as those around them are taken.
    """
    team = _team(audit)
    open_seats = where(audit.seats.filter(state=Seat.State.OPEN), among)
    for stage in QUEUED:
        seats = open_seats.filter(stage=stage)
        ranks = list(seats.order_by("rank").values_list("rank", flat=True)[:FRONT])
        if ranks and _count_stuck(seats.filter(rank__lte=ranks[-1]), team, stage):
            return True
    return False


def _count_stuck(seats: QuerySet[Seat], team: Sequence[Member], stage: str) -> int:
    """Person by person, since the first one or two can usually take everything."""
    for member in team:
        if member.has(*ROLES[stage]):
            if not seats.exists():
                return 0
            seats = unless(seats, passes(member, stage))
    return seats.count()


def _causes(seats: QuerySet[Seat], team: Sequence[Member], stage: str) -> Iterator[Blockage]:
    """Apply the rules in order. A seat is blocked by the one that leaves it nobody."""
    unexplained = _count_stuck(seats, team, stage)
    so_far: dict[Member, Condition] = dict.fromkeys(team, True)
    for rule in RULES:
        if unexplained <= 0:
            return
        asked = {member: rule.admits(member, stage) for member in so_far}
        if all(condition is True for condition in asked.values()):
            continue
        within_reach = where(seats, any_of(so_far.values()))
        both = {member: all_of([so_far[member], asked[member]]) for member in so_far}
        so_far = {member: passed for member, passed in both.items() if passed is not False}
        blocked = unless(within_reach, any_of(so_far.values()))
        if count := blocked.count():
            unexplained -= count
            yield Blockage(rule, stage, blocked, count)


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
