from uuid import UUID

from rest_framework.request import Request

from adjudication.actions import questions as actions
from adjudication.api.base import ApiView, AuditView, OwnerView, operation
from adjudication.api.guidelines import serializers
from adjudication.api.pagination import Page
from adjudication.api.replies import Created
from adjudication.blinding import access
from adjudication.blinding.guidelines import READERS
from adjudication.blinding.questions import LEADS
from adjudication.queries import questions, seat_guide
from adjudication.queries.questions import WorkerQuestionDetailDict, WorkerQuestionDict


class AskView(ApiView):
    @operation("Ask the lead, and set the task aside", body=serializers.AskSerializer)
    def post(self, request: Request, seat_id: UUID) -> Created[seat_guide.SeatGuideDict]:
        """`aside_until` stays null if no lead can reply before you decide."""
        member, seat = access.seat_for(request.user, seat_id)
        actions.ask(actor=member, seat=seat, **self.body())
        return seat_guide.of(*access.seat_for(request.user, seat_id))


class WorkerQuestionsView(AuditView):
    roles = READERS

    @operation("List the questions to the lead that you may know of")
    def get(self, request: Request) -> Page[WorkerQuestionDict]:
        rows = questions.listed(self.member)
        return self.paginate_together(rows, lambda page: questions.summaries(self.member, page))


class WorkerQuestionView(AuditView):
    roles = READERS

    @operation("Read a question and its reply")
    def get(self, request: Request, question_id: UUID) -> WorkerQuestionDetailDict:
        return questions.detail(self.member, question_id)


class OpenQuestionView(AuditView):
    roles = LEADS

    @operation("Open a question, which is recorded")
    def post(self, request: Request, question_id: UUID) -> WorkerQuestionDetailDict:
        actions.open_question(actor=self.member, question_id=question_id)
        return questions.detail(self.member, question_id)


class ReplyToQuestionView(AuditView):
    roles = LEADS

    @operation("Reply to a question", body=serializers.ReplyToQuestionSerializer)
    def post(self, request: Request, question_id: UUID) -> Created[WorkerQuestionDetailDict]:
        actions.reply(actor=self.member, question_id=question_id, **self.body())
        return questions.detail(self.member, question_id)


class AddReplyView(OwnerView):
    @operation("Add a reply to the guidelines", body=serializers.AddReplySerializer)
    def post(self, request: Request, question_id: UUID) -> WorkerQuestionDetailDict:
        actions.add_to_guidelines(actor=self.member, question_id=question_id, **self.body())
        return questions.detail(self.member, question_id)
