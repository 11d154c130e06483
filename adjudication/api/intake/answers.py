from functools import partial
from typing import Annotated
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from adjudication.actions.answers import exclude_answer
from adjudication.api.base import AuditView, OwnerView, ReasonSerializer, operation
from adjudication.api.intake.serializers import AnswerFilterSerializer
from adjudication.api.pagination import Page
from adjudication.queries import answers, imports
from adjudication.queries.schema import doc


class AnswersView(AuditView):
    @operation("List the answers", query=AnswerFilterSerializer, operation_id="answers_list")
    def get(self, request: Request) -> Page[answers.AnswerDict]:
        """In a shuffled order, with engines masked unless you have chosen to look."""
        found = answers.find(self.member, **self.query())
        return self.paginate(found, partial(answers.shown, self.member))


class AnswerDetailDict(answers.AnswerDict):
    corrections: Annotated[list[imports.AnswerCorrectionDict], doc("Empty unless you are looking.")]


class AnswerView(AuditView):
    @operation("Read an answer")
    def get(self, request: Request, answer_id: UUID) -> AnswerDetailDict:
        answer = get_object_or_404(answers.find(self.member), pk=answer_id)
        corrections = imports.corrections(self.member, answer)
        return {**answers.shown(self.member, answer), "corrections": corrections}


class ExclusionView(OwnerView):
    @operation("Exclude an invalid capture", body=ReasonSerializer)
    def post(self, request: Request, answer_id: UUID) -> None:
        """All work on it stops, for good. It stays on record, and is counted as excluded."""
        answer = get_object_or_404(answers.find(self.member), pk=answer_id)
        exclude_answer(actor=self.member, answer=answer, **self.body())
