from uuid import UUID

from rest_framework.request import Request

from adjudication.actions import calibration
from adjudication.api.base import AuditView, operation
from adjudication.api.pagination import Page
from adjudication.api.results.serializers import GoldApprovalSerializer
from adjudication.blinding import access
from adjudication.queries import gold_cases, seat_detail


class CalibrationView(AuditView):
    roles = gold_cases.ROLES


class OverviewView(CalibrationView):
    @operation("See how calibration stands")
    def get(self, request: Request) -> gold_cases.CalibrationOverviewDict:
        return gold_cases.overview(self.member)


class NextSeatView(CalibrationView):
    @operation("Take the next case of your calibration set")
    def post(self, request: Request) -> seat_detail.PackageDict:
        """With no set under way, one begins. Hand each case in like any other review."""
        seat = calibration.take_calibration_case(actor=self.member)
        return seat_detail.detail(*access.seat_for(request.user, seat.id))


class AttemptsView(CalibrationView):
    @operation("List your finished calibration sets")
    def get(self, request: Request) -> Page[gold_cases.CalibrationAttemptDict]:
        return self.paginate(gold_cases.attempts(self.member), gold_cases.attempt)


class FeedbackView(CalibrationView):
    @operation("Compare a set of yours with the gold decisions")
    def get(self, request: Request, calibration_id: UUID) -> gold_cases.CalibrationFeedbackDict:
        return gold_cases.feedback(self.member, calibration_id)


class CasesView(CalibrationView):
    @operation("List the gold cases that you have opened")
    def get(self, request: Request) -> Page[gold_cases.GoldCaseSummaryDict]:
        return self.paginate(gold_cases.opened_cases(self.member), lambda case: case)


class NextCaseView(CalibrationView):
    @operation("Open the next gold case that needs approval")
    def post(self, request: Request) -> gold_cases.GoldCaseDict | None:
        answer = calibration.open_next_case(actor=self.member)
        return gold_cases.case(self.member, answer) if answer else None


class CaseView(CalibrationView):
    @operation("Read a gold case")
    def get(self, request: Request, answer_id: UUID) -> gold_cases.GoldCaseDict:
        return gold_cases.case(self.member, gold_cases.answer_for(self.member, answer_id))


class ApprovalsView(CalibrationView):
    @operation("Approve or reject a gold case", body=GoldApprovalSerializer)
    def post(self, request: Request, answer_id: UUID) -> gold_cases.GoldCaseDict:
        answer = gold_cases.answer_for(self.member, answer_id)
        calibration.approve_case(actor=self.member, answer=answer, **self.body())
        return gold_cases.case(self.member, answer)
