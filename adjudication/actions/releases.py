"""Releasing results to the client, withdrawing them, and the client's appeals against them."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.core.exceptions import ValidationError
from django.core.files import File
from django.shortcuts import get_object_or_404
from django.utils import timezone

from adjudication.actions import appeals, manifests
from adjudication.actions.base import acting, required_reason
from adjudication.blinding import access
from adjudication.jobs import enqueue_for
from adjudication.models import Job, Notice
from adjudication.queries import client_report, released
from ledger.errors import Conflict
from ledger.manifests import storage
from ledger.models import (
    Appeal,
    Manifest,
    Member,
    Policy,
    Progress,
    Release,
    ReleaseWithdrawal,
    Result,
    Role,
)
from ledger.models.limits import max_length
from ledger.record import chain
from ledger.reports import CLIENT_REPORTS, waves
from ledger.reports import releases as files
from standards.manifest.format import FULL

JOB = "release"


def request_release(
    *,
    actor: Member,
    has_findings: bool,
    reports: Sequence[str],
    allows_appeals: bool = False,
    message: str = "",
    manifest: int | None = None,
    wave: str = "",
) -> Job:
    """Queue a release of the manifest with that number, or else of the audit as it stands.

    With `wave`, its reports and findings are of that wave alone.
    Returns the same job again while it is unfinished. Raises Conflict if another one is.
    """
    arguments: dict[str, Any] = {
        "has_findings": has_findings,
        "reports": list(dict.fromkeys(reports)),
        "allows_appeals": allows_appeals,
        "message": message.strip(),
        "manifest": manifest,
        "wave": wave,
    }
    with acting(actor, Role.OWNER, while_closed=True) as actor:
        access.require_looking(actor)
        _check(actor, **arguments)
        job = Job.objects.filter(audit_id=actor.audit_id, kind=JOB, finished_at=None).first()
        if job and job.arguments != arguments:
            raise Conflict("Another release is being prepared. Wait until it is done.")
        return job or enqueue_for(actor, JOB, **arguments)


def _check(
    owner: Member,
    has_findings: bool,
    reports: Sequence[str],
    allows_appeals: bool,
    message: str,
    manifest: int | None,
    wave: str,
) -> None:
    if not set(reports) <= CLIENT_REPORTS.keys():
        raise ValidationError({"reports": f"Choose among {', '.join(CLIENT_REPORTS)}."})
    if not (has_findings or reports):
        raise ValidationError({"reports": "Release the findings, a report, or both."})
    if allows_appeals and (obstacle := _appeals_obstacle(owner, has_findings)):
        raise ValidationError({"allows_appeals": obstacle})
    if len(message) > (most := max_length(Release, "message")):
        raise ValidationError({"message": f"Keep it within {most:,} characters."})
    full = Manifest.objects.filter(audit=owner.audit, edition=FULL)
    if manifest is not None and not full.filter(number=manifest).exists():
        raise ValidationError({"manifest": "This audit has no full manifest of that number."})
    if wave and wave not in (
        client_report.waves(owner) if manifest is None else waves(full.get(number=manifest))
    ):
        raise ValidationError({"wave": f"What you chose to release has no wave named “{wave}”."})


def _appeals_obstacle(owner: Member, has_findings: bool) -> str:
    if not has_findings:
        return "The client appeals from a finding, so release the findings too."
    if owner.audit.closed_at:
        return "A closed audit takes no appeals. Reopen it first."
    if not Policy.current(owner.audit).appeal_window_days:
        return "The review policy allows no days for appeals. Change it first."
    return ""


def release(
    *,
    actor: Member,
    has_findings: bool = True,
    reports: Sequence[str] = (),
    allows_appeals: bool = False,
    message: str = "",
    manifest: int | None = None,
    wave: str = "",
    release_id: UUID | None = None,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> Release:
    """Write the file without the audit's lock, and then release it. Idempotent with an id."""
    access.require_looking(actor)
    release_id = release_id or uuid4()
    if made := Release.objects.filter(id=release_id).first():
        return made
    _check(actor, has_findings, reports, allows_appeals, message, manifest, wave)
    row = Release(
        id=release_id, has_findings=has_findings, reports=list(reports), message=message, wave=wave
    )
    if manifest is None:
        manifest_id = uuid5(release_id, "manifest")
        row.manifest = manifests.export(actor=actor, manifest_id=manifest_id, report=report)
    else:
        row.manifest = Manifest.objects.get(audit=actor.audit, number=manifest)
    with storage.draft() as file:
        row.file_hash = files.write(row, file, report)
        with acting(actor, Role.OWNER, while_closed=True) as actor:
            row.number = Release.objects.filter(audit=actor.audit).count() + 1
            if allows_appeals:
                days = Policy.current(actor.audit).appeal_window_days
                row.appeals_until = timezone.now() + timedelta(days=days)
            storage.keep(file, files.path_of(row))
            chain.record(actor, "release.made", [row], number=row.number)
            _tell_clients(actor, Notice.Kind.NEW_RELEASE)
    return row


def withdraw(*, actor: Member, number: int, reason: str) -> None:
    """The client then sees nothing but their own appeals, which go on."""
    with acting(actor, Role.OWNER, while_closed=True) as actor:
        row = get_object_or_404(Release, audit=actor.audit, number=number)
        if row != access.release(actor):
            raise Conflict(f"Release {number} has already been withdrawn or replaced.")
        withdrawal = ReleaseWithdrawal(release=row, reason=required_reason(reason))
        chain.record(actor, "release.withdrawn", [withdrawal], number=number)
        _tell_clients(actor, Notice.Kind.RELEASE_WITHDRAWN)


def _tell_clients(owner: Member, kind: Notice.Kind) -> None:
    Notice.objects.bulk_create(Notice(member=one, kind=kind) for one in released.clients(owner))


def appeal(
    *,
    actor: Member,
    finding: UUID,
    item: UUID,
    type: str,
    grounds: str,
    attachments: Sequence["File[Any]"] = (),
) -> Appeal:
    """Appeal a result as it was released. Whoever admits it sees any later result beside it."""
    with acting(actor, Role.CLIENT) as actor:
        error = released.error(actor, finding, item)
        if error["appeal_obstacle"]:
            raise Conflict(error["appeal_obstacle"])
        result = Result.objects.select_related("answer__progress").get(pk=error["result"])
        if result.answer.progress.phase == Progress.Phase.EXCLUDED:
            # The exclusion is later work, which the client learns of only from a release.
            raise Conflict("This result cannot be appealed here. Please ask the audit's team.")
        row = Appeal(answer=result.answer, result=result, party="audited_entity", type=type)
        row.grounds = grounds.strip()
        return appeals.submit(actor, row, attachments)
