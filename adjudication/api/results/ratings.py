from typing import TypedDict, cast

from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from adjudication.api.base import ApiView, operation
from adjudication.api.results.serializers import RatingsSerializer
from adjudication.queries.figure_types import CoefficientsDict, ConfusionDict
from ledger.imports.ratings import MAX_VALUES
from standards.agreement.report import report


class RatingsReportDict(TypedDict):
    units: int
    raters: int
    coefficients: CoefficientsDict
    confusion: ConfusionDict


class RatingsView(ApiView):
    @operation("Measure agreement in any table of ratings", body=RatingsSerializer)
    def post(self, request: Request) -> RatingsReportDict:
        """Nothing is recorded."""
        given = self.body()["ratings"]
        rows = [(one["unit"], one["rater"], one["value"]) for one in given if one["value"]]
        if len({value for _, _, value in rows}) > MAX_VALUES:
            raise ValidationError({"ratings": [f"Use at most {MAX_VALUES} different values."]})
        try:
            return cast(RatingsReportDict, report(rows))
        except ValueError as error:
            raise ValidationError({"ratings": [str(error)]}) from error
