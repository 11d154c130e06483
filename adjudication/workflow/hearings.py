"""How an admitted appeal comes to be heard (§103)."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from adjudication.models import Involvement, Notice, Round, Stage
from adjudication.workflow import rounds, seats
from ledger import chain
from ledger.models import Answer, Appeal, AppealStep, Decision, Item, Member, Purpose, Result, Role
from ledger.prepared import prepared


def conclude(
    actor: Member, appeal: Appeal, outcome: str, reason: str, results: Sequence[Result] = ()
) -> None:
    """Record a step of an appeal, and tell the appellant."""
    given = [str(result.id) for result in results]
    step = AppealStep(appeal=appeal, outcome=outcome, reason=reason, results=given)
    chain.record(actor, f"appeal.{outcome}", [step], answer=str(appeal.answer_id))
    if appeal.author_id != actor.id:
        Notice.objects.create(member_id=appeal.author_id, kind=Notice.Kind.APPEAL_MOVED)


def schedule(appeal: Appeal, *, corrects_claims: bool, awaits_pack: int) -> None:
    """Appeals on one item are heard together, so this one may join a hearing under way."""
    hearing = _hearing_of(appeal.result.item) if appeal.result else None
    if hearing is None:
        hearing = rounds.create(appeal.answer, purpose=Purpose.APPEAL)
        rounds.move(hearing, Stage.WAITING)
    hearing.corrects_claims |= corrects_claims
    hearing.awaits_pack = max(hearing.awaits_pack, awaits_pack)
    hearing.save()
    hearing.appeals.add(appeal)


def _hearing_of(item: Item) -> Round | None:
    open_rounds = rounds.still_open(item.answer).exclude(stage=Stage.ADMISSION)
    return open_rounds.filter(appeals__result__item=item).first()


def begin_those_ready(answer: Answer) -> None:
    """A hearing waits while its item is in another round, and then takes the result as it is."""
    for hearing in _waiting(answer.id):
        hearing.answer = answer
        items = list(Item.objects.filter(results__appeals__rounds=hearing).distinct())
        if not any(rounds.holding(item) for item in items):
            _begin(hearing, [item for item in items if item.state != Item.State.WITHDRAWN])


@prepared
def _waiting(answer_id: UUID) -> QuerySet[Round]:
    return Round.objects.filter(answer=answer_id, stage=Stage.WAITING)


def _begin(hearing: Round, items: Sequence[Item]) -> None:
    hearing.item_ids = [str(item.id) for item in items]
    Item.objects.filter(id__in=hearing.item_ids).update(state=Item.State.UNDER_APPEAL)
    # Hearing another appeal on the answer bars nobody; having decided this very item does.
    deciders = set(Decision.objects.filter(item__in=items).values_list("author", flat=True))
    Involvement.objects.bulk_create(
        Involvement(member_id=member, answer=hearing.answer, round=hearing, part=Involvement.BARRED)
        for member in deciders
    )
    rounds.enter(hearing, Stage.EXTRACTION if hearing.corrects_claims else Stage.APPEAL_REVIEW)


def call_for_ruling(hearing: Round) -> None:
    """The same reviewer now reads the old result and the grounds."""
    review = seats.last_done(hearing, Stage.APPEAL_REVIEW)
    assert review.holder is not None
    rounds.move(hearing, Stage.APPEAL_RULING)
    seats.occupy(seats.new(hearing, hearing.item_ids), review.holder, is_blind=review.is_blind)


def tell_admitters(actor: Member) -> None:
    members = actor.audit.members.filter(is_active=True)
    Notice.objects.bulk_create(
        Notice(member=member, kind=Notice.Kind.APPEAL_FILED)
        for member in members
        if member.has(Role.OWNER, Role.SENIOR)
    )
