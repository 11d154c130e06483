"""Uploading a document, reading it, and keeping its details."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.forms import model_to_dict
from django.shortcuts import get_object_or_404
from django.utils import timezone

from adjudication import jobs
from adjudication.actions import facts
from adjudication.actions.base import assign, require_role
from adjudication.actions.facts import CURATORS, curating
from adjudication.actions.looking import open_pack
from ledger.documents import formats, reading, texts
from ledger.documents.formats import Contents, Unreadable
from ledger.errors import Conflict
from ledger.models import Document, DraftEvidence, Member, Profile
from ledger.packs import verdicts
from ledger.record import chain, files
from standards.documents import details

READING_JOB = "read_document"
DETAILS = ["title", "source_type", "source_date", "source_url", "procedure_number", "metadata"]


def current(actor: Member, document: Document) -> Document:
    """The document as it is now. Call it under the audit's lock."""
    return get_object_or_404(Document, audit=actor.audit, pk=document.pk, is_removed=False)


def upload(
    *, actor: Member, file: "File[Any]", replaces: Document | None = None, **given: Any
) -> tuple[Document, bool]:
    """The document, and whether it is new. A job reads it, and proposes the details not `given`."""
    require_role(actor, *CURATORS)
    open_pack(actor=actor)
    try:
        formats.check_size(file.size)
        kind = reading.inspect(file.name or "", b"".join(file.chunks()))
    except Unreadable as refusal:
        raise ValidationError({"file": f"{file.name}: {refusal}"}) from None
    with curating(actor) as actor:
        row = Document(audit=actor.audit, format=kind)
        _set_details(row, given)
        row.file = files.store(file, formats.MAX_BYTES)
        kept = Document.objects.filter(audit=actor.audit, is_removed=False, problem="")
        if same := kept.filter(file__sha256=row.file["sha256"]).first():
            return (
                describe(actor=actor, document=same, replaces=replaces) if replaces else same
            ), False
        _set_earlier_edition(actor, row, replaces)
        row.save()
        chain.record(actor, "document.uploaded", document=str(row.id), sha256=row.file["sha256"])
        jobs.enqueue_for(actor, READING_JOB, document_id=row.id)
        return row, True


def read(document_id: str) -> None:
    """Store its text, or why there is none. It is safe to repeat."""
    unread = Document.objects.filter(pk=document_id, text={})
    if (document := unread.first()) is None:
        return
    try:
        contents = reading.read(document.format, files.content(document.file))
    except (Unreadable, Conflict) as refusal:
        unread.update(problem=str(refusal))
        return
    proposed = _proposed(document, contents)
    with chain.locked(document.audit_id):
        # Under the lock, which a deletion waits for before it removes files that no row names.
        stored = texts.store(contents.pages)
        if row := unread.first():
            unset = {name: value for name, value in proposed.items() if not getattr(row, name)}
            unread.update(text=stored, page_count=len(contents.pages), problem="", **unset)


def _proposed(document: Document, contents: Contents) -> dict[str, Any]:
    pages, earlier = contents.pages, document.replaces
    url = _if_valid(details.address(contents.address, contents.running))
    found: dict[str, Any] = {
        "language": details.language(pages),
        "title": details.title(contents.title, pages, document.file["name"]),
        "source_date": details.published(contents.date, pages, timezone.now().date()),
        "source_url": url or (earlier.source_url if earlier else ""),
        "source_type": (earlier and earlier.source_type) or details.source_type(url, pages),
    }
    if document.audit.profile == Profile.MEDICINE:
        held = earlier.metadata if earlier else {}
        lasting = {name: held[name] for name in ("evidence_class", "authority") if name in held}
        bodies = verdicts.authorities_of(document.audit)
        found["metadata"] = lasting or details.engine_fields(pages, bodies)
    return found


def _if_valid(url: str) -> str:
    with suppress(ValidationError):
        return str(Document._meta.get_field("source_url").clean(url, None))
    return ""


def describe(*, actor: Member, document: Document, **fields: Any) -> Document:
    """Change its details, also in the working copy's evidence wherever that still has them."""
    with curating(actor) as actor:
        row = current(actor, document)
        before, source = model_to_dict(row), row.as_source()
        if "replaces" in fields:
            _set_earlier_edition(actor, row, fields.pop("replaces"))
        _set_details(row, fields)
        if row.text and not row.source_type:
            raise ValidationError({"source_type": "Choose the type of source."})
        if model_to_dict(row) != before:
            row.save()
            chain.record(actor, "document.described", document=str(row.id))
            _pass_on(actor, row, source)
        return row


def _set_details(row: Document, fields: dict[str, Any]) -> None:
    assign(row, fields, DETAILS)
    row.clean_fields(exclude=["audit", "file", "replaces"])
    row.metadata = facts.cleaned_metadata(row.metadata)


def _set_earlier_edition(actor: Member, row: Document, earlier: Document | None) -> None:
    row.replaces = earlier and current(actor, earlier)
    if row in row.earlier_editions():
        raise ValidationError({"replaces": "It is the same document, or a later edition of it."})


def _pass_on(actor: Member, document: Document, old: dict[str, Any]) -> None:
    for row in DraftEvidence.objects.filter(fact__audit=actor.audit, document__id=str(document.id)):
        fields = followed(row, old, document.as_source())
        facts.save_evidence(actor=actor, fact=row.fact, evidence=row, **fields)


def followed(row: DraftEvidence, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """A document's `new` details, except where the curator has changed the `old` in this row."""
    own = {
        name: value for name, value in row.metadata.items() if old["metadata"].get(name) != value
    }
    fields = {name: value for name, value in new.items() if getattr(row, name) == old[name]}
    return {**fields, "metadata": new["metadata"] | own}


def remove(*, actor: Member, document: Document) -> None:
    """Take it off the curator's list. Locked versions that quote it keep it."""
    with curating(actor) as actor:
        row = current(actor, document)
        quoting = DraftEvidence.objects.filter(fact__audit=actor.audit, document__id=str(row.id))
        if evidence := quoting.first():
            raise Conflict(f"The fact {evidence.fact.key} quotes it. Remove that evidence first.")
        row.later_editions.update(replaces=row.replaces)
        row.is_removed = True
        row.save()
        chain.record(actor, "document.removed", document=str(row.id))
