"""What members do about themselves: looking, opening the pack, declaring, reading notices."""

from typing import Annotated, TypedDict
from uuid import UUID

from rest_framework.request import Request

from adjudication.actions import declarations, looking, people
from adjudication.actions.audits import TEAM_ROLES
from adjudication.api.audits.serializers import DeclarationSerializer
from adjudication.api.base import AuditView, operation
from adjudication.api.pagination import Page
from adjudication.api.replies import Created
from adjudication.models import Notice
from adjudication.queries import roster
from adjudication.queries.schema import Timestamp, doc, from_attributes
from ledger.models import Declaration, Role
from standards.protocol.parties import CONFLICTS


class LookView(AuditView):
    roles = looking.MAY_LOOK

    @operation("Choose to see engines and decisions")
    def post(self, request: Request) -> roster.MembershipDict:
        """It is recorded, and ends your blind work on every answer imported so far."""
        return roster.membership(looking.look(actor=self.member))

    @operation("Stop looking")
    def delete(self, request: Request) -> roster.MembershipDict:
        """You are blind again for answers imported from now on."""
        return roster.membership(looking.stop_looking(actor=self.member))


class OpenPackView(AuditView):
    @operation("Choose to open the Truth Pack")
    def post(self, request: Request) -> roster.MembershipDict:
        """Only an extractor has to ask. In a `team` audit, they no longer extract afterwards."""
        return roster.membership(looking.open_pack(actor=self.member, knowingly=True))


class DeclarationDict(TypedDict):
    created_at: Timestamp
    languages: list[str]
    qualifications: list[Annotated[str, doc(choices=declarations.QUALIFICATIONS)]]
    other_qualifications: str
    conflicts: list[Annotated[str, doc(choices=CONFLICTS)]]
    note: str


def declaration(row: Declaration) -> DeclarationDict:
    return from_attributes(DeclarationDict, row)


class DeclarationsView(AuditView):
    roles = TEAM_ROLES

    @operation("List your declarations, newest first")
    def get(self, request: Request) -> Page[DeclarationDict]:
        return self.paginate(roster.declarations(self.member), declaration)

    @operation("Declare your languages, qualifications and conflicts", body=DeclarationSerializer)
    def post(self, request: Request) -> Created[DeclarationDict]:
        """Needed before your first seat. A new conflict stops your work and sets it aside."""
        row = declarations.declare(actor=self.member, **self.body())
        return declaration(row)


class NoticeDict(TypedDict):
    id: UUID
    kind: Annotated[str, doc(choices=Notice.Kind.values)]
    text: str
    question: Annotated[UUID | None, doc("The question that it is about, if any.")]
    created_at: Timestamp
    is_read: bool


def _notice(row: Notice) -> NoticeDict:
    return from_attributes(NoticeDict, row, text=row.get_kind_display())


class NoticesView(AuditView):
    roles = tuple(Role)

    @operation("List your notices, newest first")
    def get(self, request: Request) -> Page[NoticeDict]:
        return self.paginate(self.member.notices.all(), _notice)


class ReadNoticesView(AuditView):
    roles = tuple(Role)

    @operation("Mark your notices as read")
    def post(self, request: Request) -> None:
        people.read_notices(actor=self.member)
