from uuid import UUID

from rest_framework.request import Request

from adjudication.actions import guidelines as actions
from adjudication.api.base import ApiView, AuditView, operation
from adjudication.api.guidelines import serializers
from adjudication.api.pagination import Page
from adjudication.blinding import access
from adjudication.blinding import guidelines as policy
from adjudication.queries import guidelines, seat_guide
from adjudication.queries.guidelines import GuidelinesDict
from ledger.models import Role
from standards.protocol.examples import CodeExampleDict, examples


class GuidelinesView(AuditView):
    roles = policy.READERS
    writers = (Role.OWNER,)

    @operation("Read the guidelines, with what has changed since you last read them")
    def get(self, request: Request, audience: str) -> GuidelinesDict:
        """`audience` is `extraction` or `review`. Reading the latter opens the Truth Pack."""
        member = actions.open_guidelines(actor=self.member, audience=audience)
        return guidelines.current(member, audience)

    @operation("Write a new version", body=serializers.WriteGuidelinesSerializer)
    def post(self, request: Request, audience: str) -> GuidelinesDict:
        actions.write(actor=self.member, audience=audience, **self.body())
        return guidelines.current(self.member, audience)


class GuidelinesVersionsView(AuditView):
    roles = policy.READERS

    @operation("List the guidelines' versions, each with its changes")
    def get(self, request: Request, audience: str) -> Page[GuidelinesDict]:
        member = actions.open_guidelines(actor=self.member, audience=audience)
        versions = policy.versions(member, audience)
        return self.paginate_together(versions, lambda page: guidelines.in_history(member, page))


class ReadGuidelinesView(AuditView):
    roles = policy.READERS

    @operation("Say that you have read a version", body=serializers.ReadGuidelinesSerializer)
    def post(self, request: Request, audience: str) -> None:
        actions.mark_read(actor=self.member, audience=audience, **self.body())


class CodeExamplesView(AuditView):
    roles = policy.READERS

    @operation("List a worked example for each code")
    def get(self, request: Request) -> list[CodeExampleDict]:
        return examples()


class SeatGuideView(ApiView):
    @operation("Read a seat's guidelines, and your questions about it")
    def get(self, request: Request, seat_id: UUID) -> seat_guide.SeatGuideDict:
        return seat_guide.of(*access.seat_for(request.user, seat_id))
