"""Appeals, from opening results to an outside party to the final ruling (§101–104)."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.files import File
from django.shortcuts import get_object_or_404

from adjudication.actions.base import acting, clean, required_reason, text_list
from adjudication.actions.claim_records import locked_spans
from adjudication.actions.drafts import hand_in
from adjudication.actions.entries import Entry
from adjudication.actions.judging import DecisionBuilder
from adjudication.actions.people import colleague
from adjudication.blinding import access
from adjudication.blinding.masks import MaskedText
from adjudication.models import Notice, Round, Seat, Stage
from adjudication.queries import browsing
from adjudication.workflow import added_claims, flow, freezing, hearings, outcomes, rounds
from adjudication.workflow.appeal_windows import AppealWindows
from adjudication.workflow.outcomes import Outcome
from ledger.errors import Conflict
from ledger.models import (
    OUTSIDE_ROLES,
    Answer,
    Appeal,
    AppealStep,
    Decision,
    Item,
    Member,
    Opening,
    Purpose,
    Result,
    Role,
)
from ledger.record import chain, files
from standards.reading.ranges import places_of

MAX_QUOTE_LENGTH = 2000
MAX_ATTACHMENTS = 10


def open_results(
    *,
    actor: Member,
    appellant: Member,
    everything: bool = False,
    engines: Sequence[str] = (),
    answers: Sequence[UUID] = (),
) -> Opening:
    """Set which answers' results an appellant sees. With none named, they see none.

    The same choice again changes nothing, and returns the opening in force.
    """
    with acting(actor, Role.OWNER) as actor:
        appellant = colleague(actor, appellant)
        if not appellant.has(Role.APPELLANT):
            raise ValidationError({"appellant": "Results are opened to appellants only."})
        opening = Opening(
            appellant=appellant,
            everything=everything,
            engines=_known_engines(actor, engines),
            answers=_known_answers(actor, answers),
        )
        before = appellant.openings.order_by("seq").last() or Opening(appellant=appellant)
        if opening.scope == before.scope:
            return before
        chain.record(actor, "results.opened", [opening])
        Notice.objects.create(member=appellant, kind=_news_of(before, opening))
        return opening


def _news_of(before: Opening, after: Opening) -> Notice.Kind:
    if after.is_empty:
        return Notice.Kind.RESULTS_CLOSED
    return Notice.Kind.RESULTS_OPENED if before.is_empty else Notice.Kind.OPENING_CHANGED


def _known_engines(owner: Member, engines: Sequence[str]) -> list[str]:
    """Filtering by engine requires a look: each appeal on these answers reveals its engine."""
    names = text_list(engines, "engines")
    if names and (unknown := set(names) - set(browsing.values_in_use(owner)["engine"])):
        raise ValidationError({"engines": f"No answer is from {', '.join(sorted(unknown))}."})
    return names


def _known_answers(owner: Member, answers: Sequence[UUID]) -> list[str]:
    wanted = {str(answer) for answer in answers}
    found = access.managed_answers(owner).filter(pk__in=wanted).values_list("pk", flat=True)
    if unknown := wanted - set(map(str, found)):
        raise ValidationError({"answers": f"This audit has no answer {min(unknown)}."})
    return sorted(wanted)


def file_appeal(
    *,
    actor: Member,
    answer: Answer,
    party: str,
    type: str,
    grounds: str,
    item: UUID | None = None,
    spans: Sequence[Mapping[str, Any]] = (),
    quote: str = "",
    near: int = 0,
    attachments: Sequence["File[Any]"] = (),
) -> Appeal:
    """Against an item's result or, with no item, for a claim that was missed.

    That one is given as `spans`, or as a `quote`, which is looked for nearest to the offset `near`.
    """
    with acting(actor, Role.APPELLANT) as actor:
        answer = get_object_or_404(access.opened_answers(actor), pk=answer.pk)
        appeal = Appeal(answer=answer, party=party, type=type, grounds=grounds.strip())
        quoted = [_span_of(quote, answer.text, near)] if quote.strip() else []
        appeal.spans = locked_spans(MaskedText(answer.text), [*spans, *quoted])
        appeal.result = _contested(actor, answer, item)
        if appeal.result is None and not appeal.spans:
            raise ValidationError({"spans": "Choose a result, or quote the claim that was missed."})
        return submit(actor, appeal, attachments)


def submit(actor: Member, appeal: Appeal, attachments: Sequence["File[Any]"]) -> Appeal:
    """Record an appeal that the actor may file, and queue it for admission. Call it in `acting`."""
    if len(attachments) > MAX_ATTACHMENTS:
        raise ValidationError({"attachments": f"Attach at most {MAX_ATTACHMENTS} files."})
    clean(appeal)
    _refuse_repeat(actor, appeal)
    appeal.attachments = [files.store(upload) for upload in attachments]
    chain.record(actor, "appeal.filed", [appeal], answer=str(appeal.answer_id))
    admission = rounds.create(appeal.answer, purpose=Purpose.APPEAL)
    admission.appeals.add(appeal)
    rounds.enter(admission, Stage.ADMISSION)
    hearings.tell_admitters(admission)
    return appeal


def _span_of(quote: str, text: str, near: int) -> dict[str, int]:
    found = min(places_of(quote, text), key=lambda place: abs(place[0] - near), default=None)
    if found is None:
        raise ValidationError({"quote": "The answer does not have these words. Copy them exactly."})
    return {"start": found[0], "end": found[1]}


def _contested(actor: Member, answer: Answer, item_id: UUID | None) -> Result | None:
    opened = access.opened_items(actor).filter(answer=answer)
    items = [get_object_or_404(opened, pk=item_id)] if item_id else list(opened)
    if any(map(AppealWindows(actor, answer).is_open, items)):
        return items[0].result if item_id else None
    if any(item.state == Item.State.SUSPENDED for item in items):
        raise Conflict("This is being reviewed again. The new result can be appealed.")
    raise Conflict("The window for appeals has closed.")


def _refuse_repeat(actor: Member, appeal: Appeal) -> None:
    same = appeal.answer.appeals.filter(author=actor, result=appeal.result, grounds=appeal.grounds)
    if any(earlier.is_open and earlier.spans == appeal.spans for earlier in same):
        raise Conflict("You have already filed this appeal.")


def withdraw_appeal(*, actor: Member, appeal: Appeal, reason: str = "") -> None:
    """Withdraw an appeal. Its hearing continues while it has other open appeals."""
    with acting(actor, *OUTSIDE_ROLES) as actor:
        appeal = get_object_or_404(Appeal, pk=appeal.pk, author=actor)
        if not appeal.is_open:
            raise Conflict("This appeal has already ended.")
        why = required_reason(reason) if reason.strip() else ""
        hearings.conclude(actor, appeal, AppealStep.Outcome.WITHDRAWN, why)
        round = rounds.still_open(appeal.answer).get(appeals=appeal)
        round.appeals.remove(appeal)
        if not round.appeals.exists():
            _abandon(actor, round)


def _abandon(actor: Member, round: Round) -> None:
    """With no ruling the old claims stay, so what was to take their place goes.

    A claim that was only added goes on to an ordinary review.
    """
    rivals = hearings.added_claims(round) if hearings.proposed_removals(round) else []
    left = freezing.remove_claims(actor, round, rivals)
    outcomes.release(actor, round, round.items())
    _end(actor, round, left)


def _end(actor: Member, hearing: Round, left: Sequence[Round]) -> None:
    rounds.close(hearing)
    freezing.advance_others(actor, hearing, left)
    hearings.begin_those_ready(hearing.answer)


def rule_on_admission(
    *,
    actor: Member,
    seat: Seat,
    admit: bool,
    reason: str,
    corrects_claims: bool = False,
    awaits_evidence: bool = False,
    result: UUID | None = None,
    revision: int | None = None,
) -> None:
    """`corrects_claims` sends it through extraction; `awaits_evidence`, past the next pack.

    `result` is the one that the actor was shown as current. Raises Conflict if it is no longer.
    """

    def write(actor: Member, seat: Seat) -> None:
        appeal = seat.round.appeals.get()
        if result and appeal.result and appeal.result.item.result_id != result:
            raise Conflict("The result has changed meanwhile. Load this again, and read it.")
        outcome = AppealStep.Outcome.ADMITTED if admit else AppealStep.Outcome.REFUSED
        hearings.conclude(actor, appeal, outcome, required_reason(reason))
        if admit:
            corrects = corrects_claims or appeal.result is None
            hearings.schedule(appeal, corrects_claims=corrects, awaits_evidence=awaits_evidence)
        flow.advance(actor, seat.round)

    hand_in(actor, seat, [Stage.ADMISSION], {"admit": admit, "reason": reason}, revision, write)


def rule_on_appeal(
    *,
    actor: Member,
    seat: Seat,
    decisions: Sequence[Entry],
    reason: str,
    appeals: Sequence[UUID],
    removes: Collection[UUID] = (),
    revision: int | None = None,
) -> None:
    """The final decisions, with the reasons that the appellants read.

    `appeals` are those that the reviewer has read, since another may have joined the hearing.
    Of the claims that an extractor added or dropped, those in `removes` go and the others stay.
    """

    def write(actor: Member, seat: Seat) -> None:
        round, why = seat.round, required_reason(reason)
        heard = list(round.appeals.all())
        if not {appeal.id for appeal in heard} <= set(appeals):
            raise Conflict("Another appeal has joined this hearing. Load it again, and read it.")
        removed = _removable(round, removes)
        left = freezing.remove_claims(actor, round, removed)
        _refuse_double_count(round)
        made = DecisionBuilder(actor, seat, decisions).decisions()
        added = hearings.added_claims(round)
        withdrawn = [item for item in removed if item.result]
        revised = bool(withdrawn) or _changes_something(round, made)
        results = outcomes.finalise(
            actor, round, [Outcome(one.item, one, Result.Basis.APPEAL) for one in made]
        )
        outcome = AppealStep.Outcome.REVISED if revised else AppealStep.Outcome.CONFIRMED
        for appeal in heard:
            hearings.conclude(actor, appeal, outcome, why, results, withdrawn)
        added_claims.send_for_review(round.answer, added)
        _end(actor, round, left)

    submission = {"decisions": decisions, "reason": reason, "removes": removes}
    hand_in(actor, seat, [Stage.APPEAL_RULING], submission, revision, write)


def _removable(hearing: Round, ids: Collection[UUID]) -> list[Item]:
    changed = [*hearings.proposed_removals(hearing), *hearings.added_claims(hearing)]
    if not set(ids) <= {item.id for item in changed}:
        raise ValidationError({"removes": "Name only claims that the extractor added or dropped."})
    return [item for item in changed if item.id in ids]


def _refuse_double_count(hearing: Round) -> None:
    kept = {str(item.id) for item in hearings.proposed_removals(hearing)}
    claim_set = hearing.answer.progress.claim_set
    for claim in claim_set.ordered_claims() if kept and claim_set else ():
        if kept.intersection(claim.replaces):
            message = "Keep a claim or the wording that replaces it. Both would count it twice."
            raise ValidationError({"removes": message})


def _changes_something(round: Round, rulings: Sequence[Decision]) -> bool:
    contested = Item.objects.filter(results__appeals__rounds=round)
    return contested.filter(state=Item.State.WITHDRAWN).exists() or any(
        one.item.result is None or outcomes.disputed(one.item, [one, one.item.result.decision])
        for one in rulings
    )
