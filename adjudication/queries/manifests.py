"""A manifest shows engines and decisions, so it is for those who have chosen to look."""

from typing import Annotated, TypedDict

from django.db.models import QuerySet
from django.http import FileResponse, Http404
from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac

from adjudication.blinding import access
from adjudication.models import Job
from adjudication.queries.figure_types import Level
from adjudication.queries.schema import Timestamp, doc, doc_of, from_attributes
from ledger.errors import Conflict
from ledger.manifests import storage
from ledger.models import Audit, Manifest, Member
from ledger.record.files import as_download
from ledger.reports import REPORTS, file_name, path_of


def listed(member: Member) -> QuerySet[Manifest]:
    access.require_looking(member)
    own = Manifest.objects.filter(audit=member.audit)
    return own.select_related("audit", "author__user", "publication").order_by("-number")


def numbered(member: Member, number: int) -> Manifest:
    return get_object_or_404(listed(member), number=number)


class ManifestVersionsDict(TypedDict):
    rules: int
    protocol: str
    evidence_authority: str
    policy: int
    pack: int | None
    pack_hash: str | None


class ManifestCountsDict(TypedDict):
    answers: int
    excluded: int
    claims: int
    labels: dict[str, int]
    categories: dict[str, int]
    statuses: dict[str, int]


class _StatementDict(TypedDict):
    hash: Annotated[str, doc("The SHA-256 of its manifest.json.")]
    edition: Annotated[str, doc_of(Manifest, "edition")]
    as_of: Timestamp
    quality_level: Level
    level_name: str
    justification: Annotated[str, doc_of(Manifest, "justification")]
    versions: ManifestVersionsDict
    counts: ManifestCountsDict


class ManifestDict(_StatementDict):
    number: int
    head: Annotated[int, doc("The last event that it holds.")]
    size: Annotated[int, doc_of(Manifest, "size")]
    fingerprint: Annotated[str, doc_of(Manifest, "fingerprint")]
    is_published: bool


def summary(row: Manifest) -> ManifestDict:
    return from_attributes(ManifestDict, row)


class PublishedManifestDict(_StatementDict):
    organisation: Annotated[str, doc("The same for all that this installation publishes.")]
    is_sample: Annotated[bool, doc("The audit is invented.")]
    is_superseded: bool
    superseded_by: Annotated[str | None, doc("The latest published one's hash.")]


def published(digest: str) -> PublishedManifestDict | None:
    """What anybody may learn from a hash. None for an unpublished one as for an unknown one."""
    public = Manifest.objects.filter(publication__isnull=False, audit__in=Audit.objects.all())
    manifest = public.select_related("audit").filter(hash=digest.strip().lower()).first()
    if manifest is None:
        return None
    alike = public.filter(audit=manifest.audit, edition=manifest.edition)
    later = alike.filter(as_of__gt=manifest.as_of).order_by("as_of").last()
    return {
        **from_attributes(_StatementDict, manifest),
        "organisation": salted_hmac("organisation", "", algorithm="sha256").hexdigest()[:16],
        "is_sample": manifest.audit.is_sample,
        "is_superseded": later is not None,
        "superseded_by": later.hash if later else None,
    }


def jobs(member: Member, kind: str) -> QuerySet[Job]:
    """The audit's jobs of that kind, the latest first."""
    access.require_looking(member)
    return Job.objects.filter(audit_id=member.audit_id, kind=kind).order_by("-created_at")


def file(member: Member, number: int) -> FileResponse:
    manifest = numbered(member, number)
    path = storage.path_of(manifest)
    if not path.exists():
        raise Conflict("This manifest's file is not in the data folder. Restore it from a backup.")
    name = f"{manifest.audit.slug}-{manifest.edition}-{path.name}"
    return as_download(path.open("rb"), name, "application/zip")


def report(member: Member, number: int, name: str, wave: str = "") -> FileResponse:
    manifest = numbered(member, number)
    if name not in REPORTS:
        raise Http404
    path = path_of(name, manifest, wave)
    if not path.exists():
        raise Conflict("This report has not been prepared yet.")
    return as_download(path.open("rb"), file_name(name, manifest, wave), REPORTS[name].media_type)
