"""Asking the lead about a task, and replying."""

from datetime import timedelta
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.shortcuts import get_object_or_404
from django.utils import timezone

from adjudication.actions import guidelines
from adjudication.actions.base import acting, clean
from adjudication.actions.queue import still_held
from adjudication.blinding import questions as policy
from adjudication.blinding.guidelines import Audience, audience_of
from adjudication.models import Involvement, Notice, QuestionOpened, Seat
from adjudication.queries import questions as queries
from adjudication.workflow import seats
from ledger.errors import Conflict
from ledger.models import Decision, Guidelines, Member, Question, QuestionReply, Role
from ledger.record import chain

# With no reply by then, the task comes back by itself.
SET_ASIDE_FOR = timedelta(days=3)


def ask(
    *, actor: Member, seat: Seat, text: str, item: UUID | None = None, wording: str = ""
) -> Question:
    """Put a question on the record, and set the task aside if there is a lead who can reply.

    The task stays with the actor, draft and all, and they can still hand it in. An extractor's
    claim is not yet an `item`, so they give its `wording`.
    """
    with acting(actor) as actor:
        seat = still_held(actor, seat)
        if not queries.may_ask(actor, seat):
            raise Conflict("This task is decided without help.")
        question = _question(seat, text.strip(), item, wording.strip())
        same = {"text": question.text, "item": question.item, "wording": question.wording}
        if earlier := queries.asked_in(actor, seat).filter(**same).first():
            return earlier
        leads = policy.possible_leads(actor, seat)
        free = (one for one in leads if not policy.is_kept_out(one, seat.answer, seat.stage))
        question.lead = next(free, None)
        chain.record(actor, "question.asked", [question], answer=str(seat.answer_id))
        if question.lead:
            _hand_to(question.lead, question)
        if leads:
            seat.aside_until = timezone.now() + SET_ASIDE_FOR
            seat.lease_until = seats.lease_end(seat)
            seat.save(update_fields=["aside_until", "lease_until"])
        return question


def _question(seat: Seat, text: str, item_id: UUID | None, wording: str) -> Question:
    question = Question(
        answer=seat.answer,
        round=seat.round.number,
        stage=seat.stage,
        audience=audience_of(seat.stage),
        wording=wording,
        text=text,
    )
    if item_id:
        item = next((one for one in seat.items() if one.id == item_id), None)
        if item is None:
            raise ValidationError({"item": "Name an item of this task."})
        question.item, question.wording = item, ""
    clean(question)
    return question


def _hand_to(lead: Member, question: Question) -> None:
    Notice.objects.create(member=lead, kind=Notice.Kind.QUESTION, question=question.id)
    # From now on, so that the queue cannot hand them the answer while its question waits for them.
    if lead.works:
        _involve(lead, question)


def _involve(lead: Member, question: Question) -> None:
    """Keep the lead from the answer's appeals and, unless they have decided it, its reviews."""
    own = question.answer.decisions.filter(author=lead).exclude(step=Decision.Step.LEFT_OPEN)
    is_barred = policy.bars_review(lead, question.audience) and not own.exists()
    part = Involvement.ANSWERED if is_barred else Involvement.ADVISED
    Involvement.objects.get_or_create(member=lead, answer=question.answer, part=part)


def open_question(*, actor: Member, question_id: UUID) -> None:
    """Record that a lead chooses to read a question, which may quote facts and hint at a result."""
    with acting(actor, *policy.LEADS, while_closed=True) as actor:
        question = get_object_or_404(policy.listed(actor), pk=question_id)
        if policy.readable(actor).filter(pk=question.pk).exists():
            return
        guidelines.open_guidelines(actor=actor, audience=question.audience)
        QuestionOpened.objects.create(member=actor, question=question)
        _involve(actor, question)
        about = {"question": str(question.id), "answer": str(question.answer_id)}
        chain.record(actor, "question.opened", **about)


def reply(*, actor: Member, question_id: UUID, text: str) -> QuestionReply:
    """Reply once. The asker is told, and their task is next in their queue."""
    with acting(actor, *policy.LEADS) as actor:
        question = _opened(actor, question_id)
        if refusal := policy.why_not_reply(actor, question):
            raise PermissionDenied(refusal)
        row = QuestionReply(answer=question.answer, question=question, text=text.strip())
        if earlier := QuestionReply.objects.filter(question=question).first():
            if (earlier.author_id, earlier.text) == (actor.id, row.text):
                return earlier
            raise Conflict("This question already has a reply.")
        clean(row)
        if question.audience == Audience.EXTRACTION:
            known = (question.answer.prompt, question.answer.text, question.wording, question.text)
            guidelines.refuse_facts(actor, "text", row.text, known="\n".join(known))
        _involve(actor, question)
        chain.record(actor, "question.replied", [row], answer=str(question.answer_id))
        Notice.objects.filter(member=question.lead, question=question.id).update(is_read=True)
        Notice.objects.create(member=question.author, kind=Notice.Kind.REPLY, question=question.id)
        _bring_back(question)
        return row


def _opened(actor: Member, question_id: UUID) -> Question:
    question = get_object_or_404(policy.listed(actor), pk=question_id)
    if not policy.readable(actor).filter(pk=question.pk).exists():
        raise Conflict("Open the question first.")
    return question


def _bring_back(question: Question) -> None:
    """The lease stays as long as it was, since the asker may be away when the reply comes."""
    queries.seats_of(question).update(aside_until=None)


def add_to_guidelines(*, actor: Member, question_id: UUID, text: str = "") -> Guidelines:
    """Add the reply, or `text` in its place, to the end of the asker's guidelines."""
    with acting(actor, Role.OWNER) as actor:
        question = _opened(actor, question_id)
        given = QuestionReply.objects.filter(question=question).first()
        if given is None:
            raise Conflict("This question has no reply yet.")
        if earlier := Guidelines.objects.filter(audit=actor.audit, from_reply=given.id).first():
            return earlier
        if refusal := policy.why_not_publish(question):
            raise Conflict(refusal)
        current = Guidelines.current(actor.audit, question.audience)
        added = text.replace("\r\n", "\n").strip() or given.text
        whole = f"{current.text if current else ''}\n\n{added}".strip()
        reason = "Added from the reply to a question."
        return guidelines.add_version(actor, question.audience, whole, reason, given.id)
