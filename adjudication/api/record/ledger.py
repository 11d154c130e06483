"""Reading the ledger. An owner who has not chosen to look gets 403."""

from functools import partial
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from adjudication.api.base import OwnerOrAuditorView, operation
from adjudication.api.pagination import Page
from adjudication.api.record import serializers
from adjudication.blinding import access
from adjudication.queries import browsing, events, presenters, recorded
from adjudication.queries.history import History, ItemHistoryDict


class ItemsView(OwnerOrAuditorView):
    @operation("List items with their current results", query=serializers.ItemFilters)
    def get(self, request: Request) -> Page[recorded.LedgerItemDict]:
        """Gold cases are left out, and so is what is withdrawn unless `status` asks for it."""
        rows = browsing.items(self.member, **self.query())
        return self.paginate(rows, partial(recorded.ledger_row, self.member))


class ItemView(OwnerOrAuditorView):
    @operation("Read an item's history")
    def get(self, request: Request, item_id: UUID) -> ItemHistoryDict:
        row = get_object_or_404(access.recorded_items(self.member), pk=item_id)
        return History(self.member, row).view()


class AnswersView(OwnerOrAuditorView):
    @operation("Filter answers", query=serializers.AnswerFilters)
    def get(self, request: Request) -> Page[recorded.LedgerAnswerDict]:
        rows = browsing.answers(self.member, **self.query())
        return self.paginate(rows, partial(recorded.ledger_answer_row, self.member))


class AnswerView(OwnerOrAuditorView):
    @operation("Read an answer with its matches and results")
    def get(self, request: Request, answer_id: UUID) -> recorded.LedgerAnswerDetailDict:
        row = get_object_or_404(access.recorded_answers(self.member), pk=answer_id)
        return recorded.ledger_answer(self.member, row)


class EventsView(OwnerOrAuditorView):
    @operation("List the chain's events, newest first", query=serializers.EventFilters)
    def get(self, request: Request) -> Page[events.LedgerEventDict]:
        rows = events.chain(self.member, **self.query())
        return self.paginate(rows, partial(events.event, people=presenters.people(self.member)))


class DisclosuresView(OwnerOrAuditorView):
    @operation("List exceptions to blindness and independence", query=serializers.DisclosureFilters)
    def get(self, request: Request) -> Page[events.LedgerDisclosureDict]:
        rows = events.disclosures(self.member, **self.query())
        return self.paginate(rows, events.disclosure)


class StaffingView(OwnerOrAuditorView):
    @operation("See who combines roles, and who imported answers")
    def get(self, request: Request) -> events.LedgerStaffingDict:
        return events.staffing(self.member)
