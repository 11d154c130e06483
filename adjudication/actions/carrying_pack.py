"""Copying a Truth Pack and its documents into a new audit, which then needs nothing of the old."""

from typing import Any
from uuid import UUID, uuid4

from simple_history.utils import bulk_create_with_history

from adjudication import jobs
from adjudication.actions import documents, packs
from adjudication.actions.base import save_as
from ledger.models import (
    Audit,
    Document,
    DraftEvidence,
    DraftFact,
    DraftSourcePolicy,
    LocalAuthority,
    Member,
    Pack,
)
from ledger.packs import differences
from ledger.record import chain
from ledger.record.copies import Copier
from standards.manifest.chain import digest

BATCH = 500


def carry(owner: Member, earlier: Audit) -> dict[str, Any]:
    """The last locked version becomes version 1, and the working copy comes as it stands."""
    copier = Copier()
    count = _documents(owner, earlier, copier)
    for row in LocalAuthority.objects.filter(audit=earlier).order_by("seq"):
        chain.record(owner, "authority.added", [copier.copy(row)], authority=row.key)
    for policy in DraftSourcePolicy.objects.filter(audit=earlier):
        save_as(owner, DraftSourcePolicy(audit=owner.audit, policy=policy.policy))
    _working_copy(owner, copier.renamed(differences.of_draft(earlier)))
    last = Pack.current(earlier)
    if last is None:
        return {"documents": count}
    facts = copier.renamed(differences.of_pack(last))
    content_hash = digest([facts[key] for key in sorted(facts)])
    pack = copier.copy(last, number=1, content_hash=content_hash, reason="")
    rows = packs.fact_rows(pack.number, differences.between({}, facts))
    chain.record(owner, "pack.locked", [pack, *rows], number=1)
    return {"documents": count, "version": last.number, "content_hash": last.content_hash}


def _documents(owner: Member, earlier: Audit, copier: Copier) -> int:
    """Files are stored under their hash, and stay for as long as any audit names them."""
    originals = list(Document.objects.filter(audit=earlier))
    ids: dict[UUID | None, UUID] = {row.id: copier.rename(row.id, uuid4()) for row in originals}
    for row in originals:
        row.id, row.audit, row.replaces_id = ids[row.id], owner.audit, ids.get(row.replaces_id)
    for row in Document.objects.bulk_create(originals):
        if row.state == "reading":
            jobs.enqueue_for(owner, documents.READING_JOB, document_id=row.id)
    return sum(not row.is_removed for row in originals)


def _working_copy(owner: Member, contents: dict[str, differences.Content]) -> None:
    facts, evidence = [], []
    for fields in contents.values():
        sources = fields.pop("evidence")
        facts.append(DraftFact(audit=owner.audit, **fields))
        evidence += [DraftEvidence(fact=facts[-1], **source) for source in sources]
    bulk_create_with_history(facts, DraftFact, BATCH, default_user=owner.user)
    bulk_create_with_history(evidence, DraftEvidence, BATCH, default_user=owner.user)
