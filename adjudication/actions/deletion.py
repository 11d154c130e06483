"""Deleting a closed audit: one short transaction hides it, and a job removes it."""

from collections.abc import Callable
from datetime import timedelta
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils import timezone

from adjudication import jobs
from adjudication.accounts.sessions import drop_messages
from adjudication.actions.audits import TEAM_ROLES
from adjudication.actions.base import acting, require_role
from adjudication.jobs import leases
from adjudication.models import Job
from adjudication.queries.deletions import JOB, jobs_of
from adjudication.workflow import knowledge
from ledger.deletion import compacting, copies, files, replies, rows
from ledger.errors import Conflict
from ledger.manifests import keys
from ledger.models import (
    Answer,
    Appeal,
    Audit,
    Claim,
    Decision,
    DeletedManifest,
    Deletion,
    Document,
    DraftFact,
    Fact,
    Manifest,
    Member,
    Receipt,
    Role,
    User,
)
from ledger.record import chain
from standards.manifest import receipt

COUNTED: dict[str, type[Model]] = {
    "answers": Answer,
    "claims": Claim,
    "facts": Fact,
    "documents": Document,
    "decisions": Decision,
    "appeals": Appeal,
    "manifests": Manifest,
    "memberships": Member,
}
SOON, LATER = timedelta(seconds=2), timedelta(minutes=5)


def obstacle(audit: Audit) -> str:
    if audit.is_sample:
        return "The demo needs its samples. To try deleting, create an audit of your own."
    return "" if audit.closed_at else "Only a closed audit can be deleted. Close it first."


def delete_audit(
    *, actor: Member, confirm: str, reference: str = "", by_command: bool = False
) -> Deletion:
    """Nobody can reach the audit once this returns. The caller has made sure who is asking."""
    require_role(actor, Role.OWNER)
    counts = _counts(actor.audit_id)
    # Now, while a key that cannot sign can still stop the deletion.
    keys.signing_key()
    with acting(actor, Role.OWNER, while_closed=True) as actor:
        audit = actor.audit
        if reason := obstacle(audit):
            raise Conflict(reason)
        if confirm.strip() != audit.slug:
            raise ValidationError({"confirm": f"Type the audit's short name, “{audit.slug}”."})
        deletion = _record(actor, counts, _one_line(reference), by_command=by_command)
        knowledge.keep_after_deletion(audit)
        _hide(audit.id)
        _cancel_jobs(audit.id)
        jobs.enqueue(JOB, deletion=audit.id)
    return deletion


def _counts(audit_id: UUID) -> dict[str, int]:
    """A fact counts once, whether it is a draft or stands in several versions of the pack."""
    counts = {name: rows.of_audit(model, audit_id).count() for name, model in COUNTED.items()}
    locked, drafts = (rows.of_audit(one, audit_id).values("key") for one in (Fact, DraftFact))
    return counts | {"facts": locked.union(drafts).count()}


def _one_line(reference: str) -> str:
    """So that it cannot pass for other lines of the receipt."""
    line = " ".join(reference.split())
    if not line.isprintable():
        raise ValidationError({"reference": "It has a character that cannot be printed."})
    return line


def _record(owner: Member, counts: dict[str, int], reference: str, *, by_command: bool) -> Deletion:
    audit = owner.audit
    assert audit.closed_at is not None
    head, head_hash = chain.head(audit.id)
    manifests = Manifest.objects.filter(audit=audit).select_related("publication")
    deletion = Deletion(
        id=audit.id,
        owner=owner.user,
        pseudonym=owner.pseudonym,
        by_command=by_command,
        reference=reference,
        audit_created_at=audit.created_at,
        audit_closed_at=audit.closed_at,
        head=head,
        head_hash=head_hash,
        counts=counts | {"manifests": len(manifests)},
        copied=copies.parts(audit),
    )
    deletion.clean_fields()
    deletion.save(force_insert=True)
    DeletedManifest.objects.bulk_create(
        DeletedManifest(
            hash=one.hash, deletion=deletion, number=one.number, was_published=one.is_published
        )
        for one in manifests
    )
    return deletion


def _hide(audit_id: UUID) -> None:
    """With no name and no active member, no page, route, command or link leads to the audit."""
    audit = Audit.objects.filter(pk=audit_id).first()
    if audit is None:
        return
    members = audit.members.all()
    guests = [one.user_id for one in members if not (one.is_active and one.has(*TEAM_ROLES))]
    User.objects.filter(pk__in=guests).update(was_guest=True)
    audit.members.update(is_active=False)
    audit.invitations.filter(accepted_by=None).delete()
    Audit.objects.filter(pk=audit_id).update(slug="", former_slug="")


def _cancel_jobs(audit_id: UUID) -> None:
    for idle in (leases.waiting(), Job.objects.filter(state=Job.State.QUEUED)):
        idle.filter(audit_id=audit_id).update(state=Job.State.FAILED, finished_at=timezone.now())


def remove(deletion: Deletion, report: Callable[[int, int], None]) -> None:
    """Remove the files and the rows. Raises `Postponed` while a job of the audit still runs."""
    with chain.locked(deletion.id):
        _hide(deletion.id)
        _cancel_jobs(deletion.id)
    if Job.objects.filter(audit_id=deletion.id, state=Job.State.RUNNING).exists():
        raise jobs.Postponed("Waiting for one of the audit's jobs to end.", timezone.now() + SOON)
    drop_messages(Member.objects.filter(audit_id=deletion.id).values_list("user_id", flat=True))
    files.delete(deletion.id)
    replies.delete(deletion.id)
    rows.delete(deletion.id, report)


def clear_traces(*, is_compacted: bool = False) -> None:
    """Clear the database's free space and log. Raises `Postponed` rather than hold people up."""
    if not is_compacted:
        if compacting.would_hold_people_up():
            reason = "Waiting for a quiet quarter of an hour, to clear the database's free space."
            raise jobs.Postponed(reason, timezone.now() + LATER)
        compacting.compact()
    if not compacting.empty_log():
        reason = "Waiting for a long read to end, to clear the database's log."
        raise jobs.Postponed(reason, timezone.now() + SOON, is_compacted=True)


def sign_receipt(deletion: Deletion) -> None:
    now = timezone.now()
    particulars = receipt.Particulars(
        audit=str(deletion.id),
        reference=deletion.reference,
        created_at=deletion.audit_created_at,
        closed_at=deletion.audit_closed_at,
        requested_at=deletion.requested_at,
        finished_at=now,
        pseudonym=deletion.pseudonym,
        by_command=deletion.by_command,
        head=deletion.head,
        head_hash=deletion.head_hash,
        # PostgreSQL does not keep the order of a JSON object's keys.
        counts={name: deletion.counts[name] for name in COUNTED if name in deletion.counts},
        manifests=list(deletion.manifests.values_list("number", "hash")),
        copied=deletion.copied or (),
    )
    signed = {"finished_at": now, "text": receipt.write(particulars, keys.signing_key())}
    Receipt.objects.get_or_create(deletion=deletion, defaults=signed)


def resume_unfinished() -> None:
    """Queue a job for each deletion that has none, such as one whose job met a full disk."""
    for audit_id in Deletion.objects.filter(receipt=None).values_list("pk", flat=True):
        if not jobs_of(audit_id).filter(finished_at=None).exists():
            jobs.enqueue(JOB, deletion=audit_id)
