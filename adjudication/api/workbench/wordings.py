"""Help with the wordings of draft claims."""

from functools import cached_property
from uuid import UUID

from rest_framework.request import Request

from adjudication.api.base import operation
from adjudication.api.workbench import serializers
from adjudication.api.workbench.views import SeatHelpView
from adjudication.queries.offers import Offers, PartDict
from standards.candidates import Fields


class WordingsView(SeatHelpView):
    @cached_property
    def offers(self) -> Offers:
        return Offers(self.seat_help.member, self.seat_help.seat)


class SuggestedFieldsView(WordingsView):
    @operation(
        "See what wordings suggest for their claims' records", body=serializers.WordingsSerializer
    )
    def post(self, request: Request, seat_id: UUID) -> list[Fields]:
        """For each wording in turn, the fields that have a suggestion. Nothing is recorded."""
        offers = self.offers
        return [offers.fields(**one) for one in self.body()["claims"]]


class SplitView(WordingsView):
    @operation("Split a wording in two, keeping its subject", body=serializers.SplitSerializer)
    def post(self, request: Request, seat_id: UUID) -> list[PartDict]:
        """The two parts. Nothing is recorded."""
        return self.offers.split(**self.body())
