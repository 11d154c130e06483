"""Deleted audits, for whoever owned them and for the operator."""

from collections.abc import Sequence
from io import BytesIO
from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404

from adjudication.blinding import access
from adjudication.models import Job
from adjudication.queries import manifests
from adjudication.queries.schema import Timestamp, doc, doc_of, from_attributes
from ledger.deletion import copies
from ledger.errors import Conflict
from ledger.models import Audit, DeletedManifest, Deletion, Event, Manifest, Member, User
from ledger.record.files import as_download
from standards.manifest.format import FULL

JOB = "delete_audit"
# These change nothing that a later manifest would show of the work.
AFTER_THE_WORK = ("manifest.exported", "manifest.published", "audit.closed")


def listed(user: User) -> QuerySet[Deletion]:
    found = Deletion.objects.select_related("owner", "receipt")
    return found if user.is_superuser else found.filter(owner=user)


def one(user: User, audit_id: UUID) -> Deletion:
    return get_object_or_404(listed(user), pk=audit_id)


def jobs_of(audit_id: UUID) -> QuerySet[Job]:
    """The latest first."""
    return Job.objects.filter(kind=JOB, arguments__deletion=str(audit_id))


class DeletionDict(TypedDict):
    id: Annotated[UUID, doc_of(Deletion, "id")]
    reference: str
    requested_at: Timestamp
    is_finished: Annotated[bool, doc("Nothing of the audit is left, and its receipt is signed.")]
    waits_for: Annotated[str, doc("What is holding it up, if anything is.")]
    head: Annotated[int, doc_of(Deletion, "head")]
    head_hash: str
    counts: dict[str, int]
    copied: Annotated[list[str], doc("The parts of which other audits keep a copy.")]


def summary(row: Deletion) -> DeletionDict:
    return summaries([row])[0]


def summaries(rows: Sequence[Deletion]) -> list[DeletionDict]:
    unfinished = [str(row.id) for row in rows if not row.is_finished]
    jobs = Job.objects.filter(kind=JOB, arguments__deletion__in=unfinished).order_by("created_at")
    # The latest job of each is the one that stays.
    errors = {job.arguments["deletion"]: job.error for job in jobs}
    return [
        from_attributes(
            DeletionDict, row, waits_for=errors.get(str(row.id), ""), copied=row.copied or []
        )
        for row in rows
    ]


def receipt_file(row: Deletion) -> FileResponse:
    if not row.is_finished:
        raise Conflict("The receipt is signed when the deletion has finished.")
    name = f"deletion-receipt-{row.id.hex[:8]}.txt"
    return as_download(BytesIO(row.receipt.text.encode()), name, "text/plain; charset=utf-8")


def withdrawal(digest: str) -> Deletion | None:
    """The deletion that withdrew a published hash. An unpublished one stays unknown."""
    published = DeletedManifest.objects.filter(was_published=True).select_related("deletion")
    found = published.filter(hash=digest.strip().lower()).first()
    return found.deletion if found else None


def copies_elsewhere(owner: Member) -> list[tuple[Audit | None, list[str]]]:
    """The audits that hold this one's material, and what of it. None is one that they're not in."""
    own = set(access.memberships(owner.user).values_list("audit", flat=True))
    return [
        (other if other.pk in own else None, [str(part.label) for part in parts])
        for other, parts in copies.of(owner.audit).items()
    ]


def manifest_to_keep(owner: Member) -> Manifest | None:
    """The latest full manifest, if no work has been done since. A blind owner is shown none."""
    if not access.is_looking(owner):
        return None
    latest = manifests.listed(owner).filter(edition=FULL).first()
    if latest is None:
        return None
    since = Event.objects.filter(audit=owner.audit, seq__gt=latest.head)
    return None if since.exclude(action__in=AFTER_THE_WORK).exists() else latest
