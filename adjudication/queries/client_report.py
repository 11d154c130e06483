"""What the owner has written for the client report, and the latest one that was made."""

from base64 import b64encode
from contextlib import suppress
from typing import Annotated, TypedDict

from adjudication.blinding import access
from adjudication.queries import browsing, manifests
from adjudication.queries.schema import doc, doc_of
from ledger import reports
from ledger.models import Letterhead, Manifest, Member, ReportSummary
from ledger.record import files


class ClientReportDict(TypedDict):
    wave: Annotated[str, doc_of(ReportSummary, "wave")]
    summary: Annotated[str, doc_of(ReportSummary, "text")]
    team: Annotated[str, doc_of(Letterhead, "team")]
    logo: Annotated[str | None, doc("A PNG, in Base64.")]


def written(member: Member, wave: str = "") -> ClientReportDict:
    head = letterhead(member)
    return {"wave": wave, "summary": summary(member, wave), "team": head.team, "logo": _logo(head)}


def letterhead(member: Member) -> Letterhead:
    """An empty one until it is set."""
    access.require_looking(member)
    return Letterhead.objects.filter(audit=member.audit).order_by("seq").last() or Letterhead()


def summary(member: Member, wave: str) -> str:
    access.require_looking(member)
    own = ReportSummary.objects.filter(audit=member.audit, wave=wave).order_by("seq")
    return own.values_list("text", flat=True).last() or ""


def _logo(head: Letterhead) -> str | None:
    for stored in head.attachments:
        with suppress(FileNotFoundError), files.read(stored) as file:
            return b64encode(file.read()).decode()
    return None


def waves(member: Member) -> list[str]:
    return sorted(set(browsing.values_in_use(member)["wave"]) - {browsing.UNSET})


def latest_made(member: Member, wave: str) -> Manifest | None:
    """The latest manifest from which the report has been prepared."""
    return next((one for one in manifests.listed(member) if prepared(one, wave)), None)


def prepared(manifest: Manifest, wave: str) -> dict[str, str]:
    """The title of each format that is ready, by its name."""
    formats = reports.CLIENT_REPORTS.items()
    return {name: one.title for name, one in formats if reports.is_prepared(name, manifest, wave)}


def has_changed_since(manifest: Manifest) -> bool:
    """Whether the record has grown by more than exports and releases."""
    later = manifest.audit.events.filter(seq__gt=manifest.head)
    return later.exclude(action__regex=r"^(manifest|release)\.").exists()
