"""Reopening work: for a fault in the claims, a corrected pack, or a conflict of interest."""

from collections import defaultdict
from collections.abc import Iterable

from adjudication.models import Round, Seat, Stage
from adjudication.workflow import flow, rounds, seats
from adjudication.workflow.stages import (
    stages_before_judging,
)
from ledger.models import (
    Answer,
    CarriedCase,
    Decision,
    Item,
    Match,
    Member,
    Progress,
    Purpose,
    Reopening,
    SendBack,
    SetAside,
)
from ledger.record import chain


def send_back(actor: Member, answer: Answer, item: Item | None, fault: str) -> None:
    """Add the fault to the answer's open correction, or to a new one if that is already taken."""
    untaken = rounds.still_open(answer).filter(
        purpose=Purpose.LIVE, stage=Stage.EXTRACTION, seats__state=Seat.State.OPEN
    )
    round = untaken.first()
    if round is None:
        round = rounds.create(answer)
        rounds.enter(round, Stage.EXTRACTION)
    row = SendBack(
        answer=answer, claim=item.claim if item else None, fault=fault, round=round.number
    )
    chain.record(actor, "claim.sent_back", [row], answer=str(answer.id))
    if item:
        left = flow.pull([item])
        seen = any(other.is_revealed for other in left)
        rounds.admit(actor, round, [item], Reopening.Cause.CORRECTION, seen=seen)
        for other in left:
            flow.advance(actor, other)


def drop_from_spot_check(actor: Member, round: Round, item: Item | None) -> None:
    """To its reviewer this looks like sending a claim back, but a spot check changes no result."""
    chain.record(actor, "spot_check.queried", answer=str(round.answer_id), round=round.number)
    if item:
        rounds.remove(round, [item])
        flow.advance(actor, round)


def reopens_with_pack(item: Item) -> bool:
    """Whether a corrected pack sends an item that rests on it to a new round.

    One that is yet to be matched needs none, and an appeal is heard to its end first.
    """
    round = rounds.holding(item)
    return round is None or (
        round.purpose == Purpose.LIVE and round.stage not in stages_before_judging()
    )


def redo_all(actor: Member, items: Iterable[Item], cause: str) -> None:
    by_answer = defaultdict(list)
    for item in items:
        by_answer[item.answer_id].append(item)
    for group in by_answer.values():
        flow.redo(actor, group, cause)


def set_aside(actor: Member, member: Member, answer: Answer) -> None:
    """Keep the member's work on the answer, but let none of it count, and queue it again."""
    if Progress.objects.filter(answer=answer, phase=Progress.Phase.EXCLUDED).exists():
        return
    copied = _copied_through(answer)
    decisions = answer.decisions.filter(author=member, seq__gt=copied, set_aside=None)
    decisions = decisions.exclude(step=Decision.Step.LEFT_OPEN)
    matches = Match.objects.filter(
        claim__answer=answer, author=member, seq__gt=copied, set_aside=None
    )
    rows = [*(SetAside(decision=d) for d in decisions), *(SetAside(match=m) for m in matches)]
    if rows:
        chain.record(actor, "work.set_aside", rows, answer=str(answer.id), member=str(member.id))
    answer.items.filter(match__author=member, match__seq__gt=copied).update(match=None)

    _empty_review_seats(member, answer)
    current = answer.items.exclude(state=Item.State.WITHDRAWN).select_related("result")
    decided = {str(row.decision_id) for row in rows if row.decision_id}
    if tainted := [item for item in current if _is_tainted(item, member, decided)]:
        flow.redo(actor, tainted, Reopening.Cause.CONFLICT)
    claim_set = Progress.objects.get(answer=answer).claim_set
    if claim_set and claim_set.extractor_id == member.id and claim_set.seq > copied:
        send_back(actor, answer, None, "second_look")


def _copied_through(answer: Answer) -> int:
    """The event that copied a gold case from an earlier audit, or 0.

    Its records name the owner as their author, but they are other people's work.
    """
    return CarriedCase.objects.filter(answer=answer).values_list("seq", flat=True).first() or 0


def _empty_review_seats(member: Member, answer: Answer) -> None:
    """Where the pair has not met yet, the partner's review can stay."""
    unfinished = rounds.still_open(answer).filter(stage=Stage.DECISION, purpose=Purpose.LIVE)
    done = Seat.objects.filter(
        round__in=unfinished, holder=member, stage=Stage.DECISION, state=Seat.State.DONE
    )
    for seat in done:
        seats.void([seat])
        seats.new(seat.round, seat.covered_ids(), seat.position).save()


def _is_tainted(item: Item, member: Member, decided: set[str]) -> bool:
    round = rounds.holding(item)
    unmatched = item.claim_id is not None and item.match_id is None
    rests_on_it = bool(item.result and decided.intersection(item.result.considered))
    if round is None:
        return unmatched or rests_on_it
    if round.follows_ruling and rests_on_it:
        return True
    if round.purpose == Purpose.APPEAL or round.stage in stages_before_judging():
        return False
    return unmatched or (round.stage != Stage.DECISION and _decided_in(round, item, member))


def _decided_in(round: Round, item: Item, member: Member) -> bool:
    return item.decisions.filter(round=round.number, author=member).exists()
