from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.serializers import CharField

from adjudication.accounts.proof import require_signed_in_again
from adjudication.actions import deletion
from adjudication.actions import erasure as erasing
from adjudication.api.base import ApiView, OwnerView, StrictSerializer, operation
from adjudication.api.citations.operating import OperatorView
from adjudication.api.downloads import DownloadView
from adjudication.api.pagination import Page
from adjudication.api.replies import Accepted
from adjudication.queries import deletions, erasure
from adjudication.views.http.users import user_of
from ledger.models import Deletion, User
from ledger.models.limits import max_length


class PasswordSerializer(StrictSerializer):
    password = CharField(trim_whitespace=False, help_text="Yours. A token alone is not enough.")


class DeletionSerializer(PasswordSerializer):
    confirm = CharField(help_text="The audit's short name.")
    reference = CharField(
        required=False,
        allow_blank=True,
        max_length=max_length(Deletion, "reference"),
        help_text="Such as the contract's number. It is printed on the receipt, which is kept.",
    )


class PersonSerializer(StrictSerializer):
    username = CharField()


class ErasureSerializer(PersonSerializer, PasswordSerializer):
    pass


def _proven(request: Request, sent: dict[str, Any]) -> dict[str, Any]:
    """The body without its password, once that is found right."""
    require_signed_in_again(request, user_of(request), sent.pop("password"))
    return sent


class DeleteAuditView(OwnerView):
    @operation("Delete a closed audit for good", body=DeletionSerializer)
    def post(self, request: Request) -> Accepted[deletions.DeletionDict]:
        """Download its manifest first. The audit is gone at once, and a job removes its data."""
        sent = _proven(request, self.body())
        return deletions.summary(deletion.delete_audit(actor=self.member, **sent))


class DeletionsView(ApiView):
    @operation("List the audits that you deleted")
    def get(self, request: Request) -> Page[deletions.DeletionDict]:
        """The operator gets everybody's."""
        return self.paginate_together(deletions.listed(user_of(request)), deletions.summaries)


class DeletionView(ApiView):
    @operation("See whether a deletion has finished")
    def get(self, request: Request, deletion_id: UUID) -> deletions.DeletionDict:
        return deletions.summary(deletions.one(user_of(request), deletion_id))


class ReceiptView(DownloadView):
    @operation(
        "Download a deletion's signed receipt", responses={(200, "text/plain"): OpenApiTypes.STR}
    )
    def get(self, request: Request, deletion_id: UUID) -> FileResponse:
        return deletions.receipt_file(deletions.one(user_of(request), deletion_id))


class ErasuresView(OperatorView):
    @operation("See which manifests name a person", query=PersonSerializer)
    def get(self, request: Request) -> erasure.ErasureDict:
        return erasure.of(_account(**self.query()))

    @operation("Erase a person", body=ErasureSerializer)
    def post(self, request: Request) -> erasure.ErasureDict:
        """Their work stays under its pseudonyms. The reply lists the manifests that name them."""
        user = _account(**_proven(request, self.body()))
        erased = erasing.erase(operator=user_of(request), user=user, confirm=user.username)
        return erasure.of(erased)


def _account(username: str) -> User:
    if user := User.objects.filter(username=username).first():
        return user
    raise ValidationError({"username": "There is no such account."})
