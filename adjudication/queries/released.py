"""What the client sees: the release in force, as the audit stood at its manifest.

All of it comes from the release's file, or from the records up to the manifest's last event.
"""

from typing import Annotated, TypedDict
from uuid import UUID

import msgspec
from django.http import FileResponse, Http404
from django.utils import timezone

from adjudication.blinding import access
from adjudication.blinding.masks import SpanDict
from adjudication.queries.schema import Timestamp, UUIDString, doc, from_attributes
from ledger import reports
from ledger.models import Appeal, AppealStep, Member, Release, Result, Role
from ledger.models.records import plain
from ledger.record.bundles import RecordReader
from ledger.record.files import as_download
from ledger.reports import releases as files
from standards.findings.released import ReleasedFinding, ReleasedFindings
from standards.findings.shapes import FindingClaim, TrueFact
from standards.records.answers import as_corrected
from standards.records.bundles import Bundle, ItemState, Row, item_states

READERS = (Role.CLIENT, Role.OWNER, Role.AUDITOR)
_RULINGS = (AppealStep.Outcome.REVISED, AppealStep.Outcome.CONFIRMED)


def clients(member: Member) -> list[Member]:
    active = member.audit.members.filter(is_active=True).select_related("user")
    return [one for one in active if one.has(Role.CLIENT)]


def in_force(member: Member) -> Release:
    if release := access.release(member):
        return release
    raise Http404("Nothing is released at present.")


class ReleasedReportDict(TypedDict):
    name: str
    title: str


class ReleasedDict(TypedDict):
    number: int
    created_at: Timestamp
    as_of: Annotated[Timestamp, doc("It shows the audit as it stood then.")]
    wave: Annotated[str, doc("Empty if it is of the whole audit.")]
    message: str
    has_findings: bool
    reports: list[ReleasedReportDict]
    appeals_until: Annotated[Timestamp | None, doc("Null if the client may not appeal.")]


def summary(release: Release) -> ReleasedDict:
    offered = [{"name": name, "title": reports.REPORTS[name].title} for name in release.reports]
    return from_attributes(ReleasedDict, release, as_of=release.manifest.as_of, reports=offered)


def report(member: Member, name: str) -> FileResponse:
    release = in_force(member)
    if name not in release.reports:
        raise Http404("This report has not been released.")
    kind = reports.REPORTS[name]
    file_name = f"{member.audit.slug}-release-{release.number}{kind.suffix}"
    return as_download(files.entry(release, name), file_name, kind.media_type)


def findings(release: Release) -> ReleasedFindings:
    if not release.has_findings:
        raise Http404("The findings have not been released.")
    return files.findings(release)


def finding(release: Release, finding_id: UUID) -> ReleasedFinding:
    for one in findings(release)["findings"]:
        if one["id"] == str(finding_id):
            return one
    raise Http404("The present release has no such finding.")


def claims(release: Release, of: ReleasedFinding) -> list[FindingClaim]:
    return files.claims(release, of["id"])


class ReleasedPlaceDict(TypedDict):
    start: int
    end: int


class ReleasedCitationDict(TypedDict):
    number: int
    marker: str
    url: str
    title: str
    places: list[ReleasedPlaceDict]


class ReleasedErrorDict(FindingClaim):
    """One error of a finding, in its answer."""

    finding: UUIDString
    finding_title: str
    result: UUIDString
    text: Annotated[str, doc("The whole answer.")]
    language: str
    spans: Annotated[list[SpanDict], doc("The claim's words in `text`. An omission has none.")]
    citations: list[ReleasedCitationDict]
    facts: Annotated[list[TrueFact], doc("Those of the finding that the result rests on.")]
    reason: Annotated[str, doc("The result's reason. Empty unless the release allows appeals.")]
    appeal_obstacle: Annotated[str, doc("Why it cannot be appealed. Empty if it can.")]


def error(member: Member, finding_id: UUID, item_id: UUID) -> ReleasedErrorDict:
    release = in_force(member)
    of = finding(release, finding_id)
    claim = next((one for one in claims(release, of) if one["item"] == str(item_id)), None)
    if claim is None:
        raise Http404("This finding has no such claim.")
    bundle, item = _as_released(release, claim)
    assert item.result is not None
    assert item.decision is not None
    citations = sorted(bundle.get("citation", ()), key=lambda row: row["number"])
    return {
        **claim,
        "finding": of["id"],
        "finding_title": of["title"],
        "result": item.result["id"],
        "text": bundle["answer"][0]["text"],
        "language": bundle["answer"][0]["language"],
        "spans": item.claim["spans"] if item.claim else [],
        "citations": msgspec.convert(citations, list[ReleasedCitationDict]),
        "facts": [fact for fact in of["facts"] if fact["key"] in item.decision["facts"]],
        # Reviewers are told that those who can appeal read their reasons.
        "reason": item.decision["reason"] if release.appeals_until else "",
        "appeal_obstacle": _appeal_obstacle(member, release, item.result),
    }


def _as_released(release: Release, claim: FindingClaim) -> tuple[Bundle, ItemState]:
    manifest = release.manifest
    reader = RecordReader(release.audit_id, manifest.head, "", plain(manifest.as_of))
    (bundle,) = map(as_corrected, reader.bundles(only=[claim["answer"]]))
    states = item_states(bundle, reader.as_of)
    return bundle, next(one for one in states if one.id == claim["item"])


def _appeal_obstacle(member: Member, release: Release, result: Row) -> str:
    if release.appeals_until is None:
        return "This release does not allow appeals."
    if release.appeals_until < timezone.now():
        return "The time for appeals has ended."
    if member.audit.closed_at:
        return "The audit is closed, and takes no more appeals."
    own = Appeal.objects.filter(author=member, result=result["id"], steps__outcome__in=_RULINGS)
    if result["basis"] == Result.Basis.APPEAL or own.exists():
        return "This has been decided on appeal, which is final."
    return ""
