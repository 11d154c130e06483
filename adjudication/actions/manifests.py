"""Exporting and publishing manifests, their reports, and the key that signs them."""

from collections.abc import Callable
from datetime import datetime
from typing import IO, Any
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError

from adjudication.actions import bulk_changes
from adjudication.actions.base import acting, required_reason
from adjudication.actions.looking import MAY_LOOK
from adjudication.actions.outside import require_operator
from adjudication.blinding import access
from adjudication.jobs import enqueue_for
from adjudication.models import Job
from ledger import reports
from ledger.manifests import editions, keys, storage
from ledger.models import Audit, Manifest, Member, Publication, Role, User
from ledger.record import chain
from ledger.record.bundles import RecordReader
from standards.manifest import signing
from standards.manifest.format import FULL, PUBLIC
from standards.manifest.writer import Writer
from standards.protocol import levels

EXPORT, REPORT, CHECK = "export_manifest", "write_report", "check_ledger"
# §110 asks this of an audit that is made public.
FIT_TO_PUBLISH = "AQ-3"


def request_export(*, actor: Member, edition: str, justification: str = "") -> Job:
    return request_job(
        actor, EXPORT, edition=edition, justification=_checked(edition, justification)
    )


def request_report(*, actor: Member, manifest: Manifest, report: str, wave: str = "") -> Job:
    if obstacle := reports.obstacle(report, manifest, wave):
        raise ValidationError(obstacle)
    return request_job(actor, REPORT, number=manifest.number, report=report, wave=wave)


def request_check(*, actor: Member) -> Job:
    return request_job(actor, CHECK)


def request_job(actor: Member, kind: str, **arguments: Any) -> Job:
    """Queue the job, or return the same one if it is already queued."""
    with acting(actor, *MAY_LOOK, while_closed=True) as actor:
        access.require_looking(actor)
        own = Job.objects.filter(audit_id=actor.audit_id, kind=kind, requested_by=actor.user)
        same = (job for job in own.filter(state=Job.State.QUEUED) if job.arguments == arguments)
        return next(same, None) or enqueue_for(actor, kind, **arguments)


def _checked(edition: str, justification: str) -> str:
    if edition not in (FULL, PUBLIC):
        raise ValidationError({"edition": f"Use {FULL} or {PUBLIC}."})
    return justification.strip() and required_reason(justification, "justification")


def last_justification(audit: Audit) -> str:
    justified = Manifest.objects.filter(audit=audit).exclude(justification="").order_by("number")
    return justified.values_list("justification", flat=True).last() or ""


def export(
    *,
    actor: Member,
    edition: str = FULL,
    justification: str = "",
    manifest_id: UUID | None = None,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> Manifest:
    """Export without holding the audit's lock while reading. Idempotent with a `manifest_id`."""
    access.require_looking(actor)
    justification = _checked(edition, justification)
    manifest_id = manifest_id or uuid4()
    if made := Manifest.objects.filter(id=manifest_id).first():
        return made
    with bulk_changes.settled(actor.audit_id):
        moment = RecordReader.now(actor.audit_id)
    with storage.draft() as file, Writer(file) as writer:
        index = editions.write(writer, moment, edition, report)
        manifest = _unsealed(index, justification, manifest_id)
        if edition == PUBLIC:
            _require_fit_to_publish(manifest)
        storage.flush(file)
        with acting(actor, *MAY_LOOK, while_closed=True) as actor:
            _seal(actor.audit, manifest, index, writer, file)
            chain.record(actor, "manifest.exported", [manifest], number=manifest.number)
    return manifest


def _unsealed(index: dict[str, Any], justification: str, manifest_id: UUID) -> Manifest:
    level = index["quality"]["level"]
    return Manifest(
        id=manifest_id,
        edition=index["edition"],
        head=index["head"]["seq"],
        as_of=datetime.fromisoformat(index["as_of"]),
        quality_level=level,
        quality_name=levels.described(index["quality"], index["counts"]["claims"])["level_name"],
        justification=justification if level < FIT_TO_PUBLISH else "",
        versions=index["versions"],
        counts=index["counts"],
    )


def _seal(
    audit: Audit, manifest: Manifest, index: dict[str, Any], writer: Writer, file: IO[bytes]
) -> None:
    """The number is given last, under the audit's lock, so a failed export leaves no gap."""
    manifest.audit, manifest.number = audit, Manifest.objects.filter(audit=audit).count() + 1
    key = keys.signing_key()
    particulars = {
        "number": manifest.number,
        "justification": manifest.justification,
        "is_sample": audit.is_sample,
    }
    manifest.hash = writer.seal(index | particulars, key)
    manifest.fingerprint, manifest.size = signing.fingerprint(key.public_key()), file.tell()
    storage.keep(file, storage.path_of(manifest))


def publishing_obstacle(manifest: Manifest) -> str:
    if manifest.quality_level >= FIT_TO_PUBLISH or manifest.justification:
        return ""
    return (
        f"The audit is at {manifest.quality_level}. Below {FIT_TO_PUBLISH}, a manifest for the "
        "public must carry a justification. Export it with one."
    )


def _require_fit_to_publish(manifest: Manifest) -> None:
    if obstacle := publishing_obstacle(manifest):
        raise ValidationError({"justification": obstacle})


def publish(*, actor: Member, manifest: Manifest) -> None:
    """From now on anybody who has its hash can look it up. The file itself is never served."""
    with acting(actor, Role.OWNER, while_closed=True) as actor:
        access.require_looking(actor)
        manifest = Manifest.objects.get(pk=manifest.pk, audit=actor.audit)
        _require_fit_to_publish(manifest)
        if not manifest.is_published:
            row = Publication(manifest=manifest)
            chain.record(actor, "manifest.published", [row], number=manifest.number)


def rotate_key(*, user: User) -> None:
    require_operator(user)
    keys.rotate()
