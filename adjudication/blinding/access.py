"""Which rows a person gets. What is hidden from them is answered like what does not exist."""

from datetime import date
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import Http404

from adjudication.blinding.masks import Mask
from adjudication.models import Round, Seat, Stage
from adjudication.workflow import seats, spot_checks
from adjudication.workflow.stages import (
    STAGES,
    Sees,
)
from ledger.db.prepared import one_or_404, prepared
from ledger.models import (
    OUTSIDE_ROLES,
    Answer,
    Appeal,
    Decision,
    Disclosure,
    Event,
    Item,
    Match,
    Member,
    Progress,
    Purpose,
    Release,
    Result,
    Role,
    SetAside,
    User,
)
from ledger.models.decisions import JUDGED_A_GAP, MATCHED_AS_GAP


class MustLook(PermissionDenied):
    """An owner or auditor asked for what is hidden, without having chosen to look."""


class Deactivated(Http404):
    """A former member asked for the audit. They get nothing of it, but can be told why."""


def memberships(user: User | AnonymousUser) -> QuerySet[Member]:
    return _memberships(user.pk or 0)


def _memberships(user_id: int) -> QuerySet[Member]:
    active = Member.objects.filter(user_id=user_id, is_active=True)
    return active.select_related("audit", "user").order_by("audit__title", "audit__slug")


def member_for(user: User | AnonymousUser, slug: str) -> Member:
    member = one_or_404(_membership(user.pk or 0, slug))
    if not member.is_active:
        raise Deactivated
    return member


@prepared
def _membership(user_id: int, slug: str) -> QuerySet[Member]:
    """Where two of a person's audits have had the name, it stays with the one they joined first."""
    places = Member.objects.filter(
        Q(audit__slug=slug) | Q(audit__former_slug=slug), user_id=user_id
    )
    return places.select_related("audit", "user").order_by("joined_at")


def seat_for(user: User | AnonymousUser, seat_id: UUID) -> tuple[Member, Seat]:
    """A seat that the user holds or once held. Its work is sent only while they hold it."""
    member = one_or_404(_once_seated(user.pk or 0, seat_id))
    return member, seats.load(member.audit, seat_id)


def seat_to_act_on(user: User | AnonymousUser, seat_id: UUID) -> tuple[Member, Seat]:
    """As `seat_for`, but without its work, which an action loads under the lock."""
    return one_or_404(_once_seated(user.pk or 0, seat_id)), seats.with_round(seat_id)


@prepared
def _once_seated(user_id: int, seat_id: UUID) -> QuerySet[Member]:
    return _memberships(user_id).filter(drafts__seat=seat_id)


def desk(member: Member) -> QuerySet[Seat]:
    """The seats that the member holds, and the reviews that still wait for their partner."""
    waiting = Q(state=Seat.State.DONE, stage=Stage.DECISION, round__stage=Stage.DECISION)
    own = Seat.objects.filter(Q(state=Seat.State.HELD) | waiting, holder=member)
    return own.select_related("round").order_by(F("finished_at").desc(nulls_first=True), "rank")


def sees(seat: Seat, what: Sees) -> bool:
    """Whether the seat's holder may be sent this, by the row of its stage."""
    return what in STAGES[seat.stage].sees


def is_looking(member: Member) -> bool:
    return member.is_looking and member.has(Role.OWNER, Role.AUDITOR)


def require_looking(member: Member) -> None:
    """The gate before the ledger, results, history and exports."""
    if not member.has(Role.OWNER, Role.AUDITOR):
        raise PermissionDenied("The ledger is for the audit's owner and its auditors.")
    if not member.is_looking:
        raise MustLook("This shows engines and decisions. Choose to look first; it is recorded.")


def knows_outcomes(member: Member) -> bool:
    """Whether they may learn how work came out, such as how much of it is in dispute."""
    return is_looking(member) or not (member.works or member.has(*OUTSIDE_ROLES))


def deadline(member: Member) -> date | None:
    return None if member.has(*OUTSIDE_ROLES) else member.audit.deadline


def mask_for(member: Member) -> Mask:
    sees_engines = is_looking(member) or member.has(Role.APPELLANT)
    return Mask(None if sees_engines else member.audit)


def managed_answers(member: Member) -> QuerySet[Answer]:
    """The answers for those who run the audit, to be shown through `presenters.answer`."""
    if not member.has(Role.OWNER, Role.CURATOR, Role.AUDITOR):
        raise PermissionDenied("Answers come to you through the queue.")
    own = Answer.objects.filter(progress__audit=member.audit)
    if member.audit.lineage and not is_looking(member):
        # They are there before any import, so listing them would say which answers are gold.
        own = own.filter(carried=None)
    return own.select_related("progress").order_by("progress__rank")


def ledger_items(member: Member) -> QuerySet[Item]:
    """Every item outside the gold cases, with its current match and result."""
    return recorded_items(member).filter(answer__is_gold=False)


def recorded_answers(member: Member) -> QuerySet[Answer]:
    """Every answer, the gold cases too, since events name those."""
    require_looking(member)
    return managed_answers(member)


def recorded_items(member: Member) -> QuerySet[Item]:
    require_looking(member)
    return member.audit.items.select_related("answer", "claim", "match", "result__decision")


def disclosures(member: Member) -> QuerySet[Disclosure]:
    require_looking(member)
    return Disclosure.objects.filter(audit=member.audit).order_by("-seq", "kind")


def events(member: Member) -> QuerySet[Event]:
    require_looking(member)
    return member.audit.events.order_by("-seq")


def opened_answers(member: Member) -> QuerySet[Answer]:
    """The answers with results that are open to an appellant."""
    opening = member.openings.order_by("seq").last() if member.has(Role.APPELLANT) else None
    if opening is None:
        return Answer.objects.none()
    decided = Item.objects.filter(answer=OuterRef("pk"), result__isnull=False)
    answers = Answer.objects.filter(Exists(decided), progress__audit=member.audit, is_gold=False)
    if not opening.everything:
        answers = answers.filter(Q(engine__in=opening.engines) | Q(id__in=opening.answers))
    return answers.exclude(progress__phase=Progress.Phase.EXCLUDED).order_by("progress__rank")


def opened_items(member: Member) -> QuerySet[Item]:
    is_opened = Exists(opened_answers(member).filter(pk=OuterRef("answer")))
    items = Item.objects.filter(is_opened, result__isnull=False)
    current = items.exclude(state=Item.State.WITHDRAWN)
    return current.select_related("answer", "claim", "result__decision")


def release(member: Member) -> Release | None:
    """The release in force, for a client and for those who may see what the client sees."""
    if not member.has(Role.CLIENT):
        require_looking(member)
    return Release.current(member.audit)


def appeals(member: Member) -> QuerySet[Appeal]:
    """An outside party's own appeals; all of them for those who see the ledger."""
    found = Appeal.objects.filter(audit=member.audit)
    if member.has(*OUTSIDE_ROLES):
        found = found.filter(author=member)
    else:
        require_looking(member)
    related = found.select_related(
        "answer", "author__user", "result__item__claim", "result__item__result"
    )
    return related.prefetch_related("steps").order_by("-seq")


def reviewed_results(member: Member) -> QuerySet[Result]:
    """How the member's own reviews came out, on answers where no round is open any longer.

    An answer that is to come back to them as a repeat case is withheld until it has.
    """
    open_rounds = Round.objects.filter(
        Q(purpose__in=[Purpose.LIVE, Purpose.APPEAL]) | Q(spot_check__member=member),
        answer=OuterRef("answer"),
    ).exclude(stage=Stage.CLOSED)
    results = Result.objects.filter(
        Exists(reviews_behind(member)),
        ~Exists(open_rounds),
        ~Exists(spot_checks.withheld(member).filter(answer=OuterRef("answer"))),
        audit=member.audit,
        answer__is_gold=False,
    )
    return results.select_related("decision").order_by("-seq", "item__rank")


def reviews_behind(member: Member) -> QuerySet[Decision]:
    """A subquery: the member's decisions in the round that led to the outer result."""
    # `set_aside=None` would be a join, of which PostgreSQL expects next to no rows.
    stands = ~Exists(SetAside.objects.filter(decision=OuterRef("pk")))
    return Decision.objects.filter(
        stands, item=OuterRef("item"), round=OuterRef("decision__round"), author=member
    ).exclude(step=Decision.Step.LEFT_OPEN)


def gaps(member: Member) -> QuerySet[Item]:
    """The curator's to-do list. A reviewer's F-7 joins it only for those who may know results."""
    if not member.has(Role.OWNER, Role.CURATOR):
        raise PermissionDenied("Reference gaps are the curator's work.")
    is_gap = Q(match__outcome="gap")
    if knows_outcomes(member):
        decided = Q(state=Item.State.DECIDED)
        is_gap = (is_gap & ~decided) | (decided & Q(result__decision__value__F="F-7"))
    items = member.audit.items.filter(is_gap, pk__in=_ever_a_gap(member))
    return items.exclude(state=Item.State.WITHDRAWN).select_related("answer", "claim")


def _ever_a_gap(member: Member) -> QuerySet[Match, UUID]:
    """Two small indexes hold these, which spares reading every item to find a few."""
    matched = Match.objects.filter(MATCHED_AS_GAP, audit=member.audit)
    judged = Decision.objects.filter(JUDGED_A_GAP, audit=member.audit)
    return matched.values_list("claim", flat=True).union(judged.values_list("item"))
