from collections.abc import Callable
from typing import Annotated, Any, TypedDict
from uuid import UUID

from rest_framework.request import Request

from adjudication.actions import decisions, drafts, queue
from adjudication.api.base import ApiView, AuditView, StrictSerializer, operation
from adjudication.api.pagination import Page
from adjudication.api.seats import serializers
from adjudication.blinding import access
from adjudication.queries import seat_detail, unsent
from adjudication.queries.schema import UUIDString, doc
from adjudication.queries.seat_detail import STATES, PackageDict, SeatDict
from adjudication.workflow import seats


class NextView(AuditView):
    @operation("Take your next seat", body=serializers.NextSerializer)
    def post(self, request: Request) -> PackageDict | None:
        """The seat that you already hold, or else the next that you may take. 204 if none."""
        seat = queue.take_next(actor=self.member, **self.body())
        return seat_detail.detail(self.member, seat) if seat else None


class SeatsView(AuditView):
    @operation("List the seats that you hold or may amend")
    def get(self, request: Request) -> Page[SeatDict]:
        return self.paginate(
            access.desk(self.member), lambda seat: seat_detail.summary(self.member, seat)
        )


class SeatView(ApiView):
    @operation("Read a seat's work")
    def get(self, request: Request, seat_id: UUID) -> PackageDict:
        return seat_detail.detail(*access.seat_for(request.user, seat_id))


class SavedDraftDict(TypedDict):
    revision: int
    state: Annotated[str, doc("The seat's. A draft is saved even for a lost one.", choices=STATES)]


class DraftView(ApiView):
    @operation("Save your draft", body=serializers.DraftChangeSerializer)
    def put(self, request: Request, seat_id: UUID) -> SavedDraftDict:
        """It renews your lease. A save over an old revision is refused, and kept as a copy."""
        member, seat = access.seat_for(request.user, seat_id)
        draft = drafts.save_draft(actor=member, seat=seat, **self.body())
        return {"revision": draft.revision, "state": seat_detail.state(member, seat)}


class ChecksView(ApiView):
    @operation(
        "See the labels and refusals that entries would get", body=serializers.EntriesSerializer
    )
    def post(self, request: Request, seat_id: UUID) -> list[decisions.EntryCheckDict]:
        """Nothing is recorded."""
        member, seat = access.seat_for(request.user, seat_id)
        return decisions.check_decisions(actor=member, seat=seat, **self.body())


class ActedOnDict(SeatDict):
    left_out: Annotated[
        list[UUIDString],
        doc(
            "Items that you named, but that had left the seat. Their entries are not on the "
            "record; they are among your draft's kept copies."
        ),
    ]


def action_view(action: Callable[..., None], body: type[StrictSerializer], summary: str) -> Any:
    """A POST whose body is the action's arguments, and whose reply is the seat as it then is."""

    class ActionView(ApiView):
        @operation(summary, body=body)
        def post(self, request: Request, seat_id: UUID) -> ActedOnDict:
            member, seat = access.seat_to_act_on(request.user, seat_id)
            sent = self.body()
            action(actor=member, seat=seat, **sent)
            now = seat_detail.summary(member, seats.with_round(seat_id))
            return {**now, "left_out": unsent.left_out(member, seat, sent)}

    return ActionView.as_view()
