"""Taking a seat and handing it in, as each of the sample's people would."""

from adjudication.actions import (
    appeals,
    citation_verdicts,
    decisions,
    extraction,
    matching,
    queue,
    resolution,
)
from adjudication.actions.base import acting
from adjudication.models import Seat, Stage
from adjudication.sample.readings import Readings
from adjudication.workflow import freezing
from ledger.models import Member

CHOICE_REASON = "This set keeps apart what could be true or false apart, and misses nothing."


def take(member: Member, seat: Seat) -> None:
    """The story names its seats, where the queue would deal them in a random order."""
    if seat.state == Seat.State.OPEN:
        with acting(member) as member:
            queue.seat_member(member, member, seat)


def hand_in(member: Member, seat: Seat, readings: Readings, reason: str = "") -> None:
    """`reason` is for a ruling on appeal."""
    match seat.stage:
        case Stage.EXTRACTION:
            _extract(member, seat, readings)
        case Stage.CHOICE:
            chosen = freezing.candidates(seat.round)[0].id
            extraction.choose_claim_set(
                actor=member, seat=seat, claim_set=chosen, reason=CHOICE_REASON
            )
        case Stage.MATCHING:
            matches = [readings.match(seat, item) for item in seat.items()]
            matching.submit_matches(actor=member, seat=seat, matches=matches)
        case Stage.ADMISSION:
            why = "It was filed in time, and names evidence that bears on the result."
            appeals.rule_on_admission(actor=member, seat=seat, admit=True, reason=why)
        case _:
            _decide(member, seat, readings, reason)


def _extract(member: Member, seat: Seat, readings: Readings) -> None:
    answer = seat.round.answer
    extraction.submit_claims(
        actor=member,
        seat=seat,
        claims=readings.claims(seat),
        behaviours=readings.behaviours(answer),
        based_on=answer.progress.claim_set_id,
    )


def _decide(member: Member, seat: Seat, readings: Readings, reason: str) -> None:
    items = seat.items()
    for verdict in (one for item in items for one in readings.citation_verdicts(seat, item)):
        citation_verdicts.give_verdict(actor=member, seat=seat, **verdict)
    entries = [readings.decision(seat, item) for item in items]
    if seat.stage == Stage.RESOLUTION:
        resolution.resolve_disputes(actor=member, seat=seat, decisions=entries)
    elif seat.stage == Stage.APPEAL_RULING:
        heard = [appeal.id for appeal in seat.round.appeals.all()]
        appeals.rule_on_appeal(
            actor=member, seat=seat, decisions=entries, reason=reason, appeals=heard
        )
    else:
        decisions.submit_decisions(actor=member, seat=seat, decisions=entries)
