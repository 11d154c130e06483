"""Editing the Truth Pack's working copy. Nothing here changes a locked version."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db.models import Max
from django.forms import model_to_dict
from django.shortcuts import get_object_or_404

from adjudication.actions.base import acting, assign, changed_by, engine_errors, save_as
from adjudication.actions.looking import note_pack_seen
from adjudication.actions.places import place_codes
from adjudication.blinding import pack_gate
from adjudication.models import BulkChange
from ledger.documents import texts
from ledger.errors import Conflict
from ledger.models import (
    Audit,
    Claim,
    Document,
    DraftEvidence,
    DraftFact,
    DraftSourcePolicy,
    Member,
)
from ledger.packs import differences, fact_ids
from ledger.packs.register import EVIDENCE_FIELDS, FACT_FIELDS, SourceCriteria
from ledger.record import chain, files
from standards import authority
from standards.documents import excerpts
from standards.evidence import tiers

CURATORS = pack_gate.CURATORS
TYPED_EVIDENCE_FIELDS = [
    name for name in EVIDENCE_FIELDS if name not in ("number", "snapshot", "document")
]
FAIR_QUOTATION = (
    "Quote it word for word, and do not begin or end inside a word or a number, or beside a “not”."
)


@contextmanager
def curating(actor: Member) -> Iterator[Member]:
    with acting(actor, *CURATORS) as curator:
        BulkChange.require_none(curator.audit_id, BulkChange.Subject.FACTS)
        require_no_half_lock(curator.audit)
        note_pack_seen(curator)
        yield curator


def require_no_half_lock(audit: Audit) -> None:
    """Locked facts cannot be taken back, so the working copy must go on matching them."""
    if differences.unversioned(audit).exists():
        raise Conflict("An error stopped the last lock halfway. Lock the pack again to finish it.")


def _fact(actor: Member, fact: DraftFact) -> DraftFact:
    return get_object_or_404(actor.audit.draft_facts, pk=fact.pk)


def save_fact(*, actor: Member, fact: DraftFact | None = None, **fields: Any) -> DraftFact:
    with curating(actor) as actor:
        row = _fact(actor, fact) if fact else DraftFact(audit=actor.audit)
        if fact and fields.get("key", row.key) != row.key:
            raise ValidationError({"key": "A fact's id cannot change, since matches refer to it."})
        before = model_to_dict(row, FACT_FIELDS)
        assign(row, fields, FACT_FIELDS)
        chosen = {"is_id_chosen": True} if not fact and row.key.strip() else {}
        row.key = row.key.strip() or fact_ids.for_typed_fact(actor.audit)
        row.clean_fields()
        if not fact and actor.audit.draft_facts.filter(key=row.key).exists():
            raise ValidationError({"key": "The pack has a fact with this id."})
        if row.valid_from and row.valid_to and row.valid_to < row.valid_from:
            raise ValidationError({"valid_to": "It ends before it begins."})
        if not fact or model_to_dict(row, FACT_FIELDS) != before:
            save_as(actor, row)
            chain.record(actor, "fact.saved", fact=row.key, **chosen)
        return row


def withdraw_fact(*, actor: Member, fact: DraftFact) -> None:
    with curating(actor) as actor:
        row = _fact(actor, fact)
        chain.record(actor, "fact.withdrawn", fact=row.key)
        _delete_as(actor, *row.evidence.all(), row)


def _delete_as(actor: Member, *rows: DraftFact | DraftEvidence) -> None:
    for row in rows:
        changed_by(actor.user, row).delete()


def save_evidence(
    *,
    actor: Member,
    fact: DraftFact,
    evidence: DraftEvidence | None = None,
    snapshot: "File[Any] | None" = None,
    place: dict[str, Any] | None = None,
    **fields: Any,
) -> DraftEvidence:
    """`place` is where the excerpt stands in a document. From then on it must stand there."""
    with curating(actor) as actor:
        fact = _fact(actor, fact)
        if evidence:
            row = get_object_or_404(fact.evidence, pk=evidence.pk)
        else:
            last = fact.evidence.aggregate(last=Max("number"))["last"] or 0
            row = DraftEvidence(fact=fact, number=last + 1)
        before = model_to_dict(row, EVIDENCE_FIELDS)
        assign(row, fields, TYPED_EVIDENCE_FIELDS)
        row.document = place or row.document
        _clean_evidence(row)
        if snapshot:
            row.snapshot = files.store(snapshot)
        if not evidence or model_to_dict(row, EVIDENCE_FIELDS) != before:
            save_as(actor, row)
            chain.record(actor, "evidence.saved", fact=fact.key)
        return row


def _clean_evidence(row: DraftEvidence) -> None:
    row.clean_fields()
    if not (row.source_date or row.retrieved_on):
        raise ValidationError({"source_date": "Give the source's date, or the day you read it."})
    row.metadata = cleaned_metadata(row.metadata)
    if row.document:
        row.document = place_of_excerpt(row)
        if not row.document:
            raise ValidationError({"excerpt": f"The document does not say this. {FAIR_QUOTATION}"})


def place_of_excerpt(row: DraftEvidence) -> dict[str, Any]:
    """Where the excerpt stands in the document that the row quotes. Empty if it does not."""
    document = Document.objects.get(pk=row.document["id"])
    pages, page = texts.pages_of(document), row.document["page"]
    found = excerpts.on_page(pages, page, row.excerpt) or excerpts.anywhere(pages, row.excerpt)
    return document.place(found.page) if found else {}


def cleaned_metadata(metadata: object) -> dict[str, Any]:
    if not isinstance(metadata, dict):
        raise ValidationError({"metadata": "Give the engine's source fields as an object."})
    market = place_codes(metadata.get("market") or (), "metadata.market")
    cleaned = without_blanks({**metadata, "market": market})
    if cleaned:
        with engine_errors("metadata."):
            _check_metadata(cleaned)
    return cleaned


def _check_metadata(metadata: dict[str, Any]) -> None:
    """Refuse a bad date now, while it can be fixed. The engine would give a verdict on it."""
    for name, value in metadata.items():
        field = authority.SOURCE_FIELDS.get(name)
        if field is None or not field.on_wire:
            raise authority.RequestError(name, "There is no such field.")
        if field.type == "date" and not (isinstance(value, str) and _is_day(value)):
            raise authority.RequestError(name, "Give a date such as 2026-03-31.")
    authority.validate_source(metadata)
    if "effective_to" in metadata and metadata["effective_to"] < metadata.get("effective_from", ""):
        raise authority.RequestError("effective_to", "It ends before it begins.")


def _is_day(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def without_blanks(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (None, "", [])}


def remove_evidence(*, actor: Member, evidence: DraftEvidence) -> None:
    with curating(actor) as actor:
        row = get_object_or_404(DraftEvidence, pk=evidence.pk, fact__audit=actor.audit)
        chain.record(actor, "evidence.removed", fact=row.fact.key)
        _delete_as(actor, row)


def link_gaps(*, actor: Member, fact: DraftFact, claims: Sequence[UUID]) -> None:
    """Add to the reference gaps that the fact fills. They reopen at the next lock."""
    with curating(actor) as actor:
        fact = _fact(actor, fact)
        found = Claim.objects.filter(audit=actor.audit, id__in=claims, item__match__isnull=False)
        if found.count() != len(set(claims)):
            raise ValidationError({"claims": "Choose among the audit's matched claims."})
        fact.gaps.add(*found)
        chain.record(actor, "gaps.linked", fact=fact.key, claims=sorted(map(str, claims)))


def unlink_gaps(*, actor: Member, fact: DraftFact, claims: Sequence[UUID]) -> None:
    with curating(actor) as actor:
        fact = _fact(actor, fact)
        if linked := list(fact.gaps.filter(pk__in=claims)):
            fact.gaps.remove(*linked)
            ids = sorted(str(claim.id) for claim in linked)
            chain.record(actor, "gaps.unlinked", fact=fact.key, claims=ids)


def set_source_policy(*, actor: Member, policy: dict[str, Any]) -> None:
    try:
        tiers.validate_policy(policy)
    except tiers.PolicyError as error:
        raise ValidationError({"policy": str(error)}) from error
    with curating(actor) as actor:
        if policy == SourceCriteria.of_draft(actor.audit).source_policy:
            return
        row = DraftSourcePolicy.objects.filter(audit=actor.audit).first()
        row = row or DraftSourcePolicy(audit=actor.audit)
        row.policy = policy
        save_as(actor, row)
        chain.record(actor, "source_policy.set")
