from functools import partial
from uuid import UUID

from rest_framework.request import Request

from adjudication.actions.decisions import add_dissent
from adjudication.actions.reuse import note_result_read
from adjudication.api.base import AuditView, operation
from adjudication.api.pagination import Page
from adjudication.api.record import serializers
from adjudication.api.replies import Created
from adjudication.queries import feedback


class ReviewerView(AuditView):
    roles = feedback.REVIEWERS


class ReviewsView(ReviewerView):
    @operation("List how your reviews came out", query=serializers.FeedbackFilters)
    def get(self, request: Request) -> Page[feedback.FeedbackDict]:
        """An answer is listed while no work on it is open."""
        rows = feedback.results(self.member, **self.query())
        return self.paginate(rows, partial(feedback.summary, self.member))


class ReviewView(ReviewerView):
    @operation("Read how one of your reviews came out")
    def get(self, request: Request, result_id: UUID) -> feedback.FeedbackDetailDict:
        """If it differs from your review, it is from now on offered where the claim recurs."""
        result = feedback.result_for(self.member, result_id)
        note_result_read(actor=self.member, result=result)
        return feedback.detail(self.member, result)


class DissentView(ReviewerView):
    @operation("Record your dissent from a result", body=serializers.OwnDissentSerializer)
    def post(self, request: Request, result_id: UUID) -> Created[feedback.FeedbackDetailDict]:
        result = feedback.result_for(self.member, result_id)
        add_dissent(actor=self.member, result=result, **self.body())
        return feedback.detail(self.member, result)
