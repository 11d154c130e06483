"""Taking a file of facts into the Truth Pack's working copy."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any
from uuid import UUID

from simple_history.utils import bulk_create_with_history, bulk_update_with_history

from adjudication.actions import bulk_changes, pack_plans
from adjudication.actions.answers import Imported, refuse_errors
from adjudication.actions.base import acting
from adjudication.actions.bulk_changes import Part, Proposal, Report, unreported
from adjudication.actions.facts import (
    CURATORS,
    TYPED_EVIDENCE_FIELDS,
    place_of_excerpt,
    require_no_half_lock,
    without_blanks,
)
from adjudication.actions.looking import note_pack_seen, open_pack
from adjudication.actions.pack_plans import Overtaken
from adjudication.blinding import access, pack_gate
from adjudication.blinding.pack_gate import MustOpenPack
from adjudication.queries import gaps
from ledger.imports import Problem, Reading, Table
from ledger.imports.fact_keys import WorkingCopy
from ledger.imports.gap_links import Gap
from ledger.imports.pack_plan import FactPlan, PackPlan, plan_pack
from ledger.imports.preview import Effect, Preview
from ledger.models import DraftEvidence, DraftFact, Import, Member
from ledger.packs import differences, fact_ids
from ledger.packs.register import FACT_FIELDS
from ledger.record import chain
from standards.authority import SOURCE_FIELDS
from standards.manifest.chain import digest

# What is written of one fact, as JSON.
Item = dict[str, Any]

ROWS_A_TURN = 400
NOT_OPENED = "You have not opened the Truth Pack, so what the file changes in it is not listed."
METADATA = [name for name, field in SOURCE_FIELDS.items() if field.on_wire]


def compare(actor: Member, reading: Reading) -> tuple[Preview, list[Problem]]:
    """The preview and its warnings; errors join those of `reading`.

    They quote the pack, so this opens it. An extractor who has not chosen to gets no preview.
    """
    try:
        plan = _plan(open_pack(actor=actor), reading)
    except MustOpenPack:
        return Preview(), [Problem(None, None, NOT_OPENED)]
    reading.errors += plan.errors
    return plan.preview, plan.warnings


def _plan(actor: Member, reading: Reading) -> PackPlan:
    audit = actor.audit
    facts = differences.of_draft(audit)
    pack = WorkingCopy(facts, fact_ids.ever_used(audit), fact_ids.numbered_when_typed(audit))
    return plan_pack(reading, pack, _named_gaps(actor, reading))


def _named_gaps(actor: Member, reading: Reading) -> dict[str, Gap]:
    named = {UUID(row["gap_id"]) for row in reading.rows if row["gap_id"]}
    if not named:
        return {}
    mask, links = access.mask_for(actor), pack_gate.working_copy(actor).links()
    return {
        str(gap_id): Gap(
            mask.text(group.unmasked_wording), {one: links.get(one, ()) for one in group.ids}
        )
        for gap_id, group in gaps.same_as(actor, named).items()
    }


def import_pack(
    *,
    actor: Member,
    table: Table,
    reading: Reading,
    file_name: str = "",
    previewed: str = "",
    key: UUID | None = None,
    report: Report = unreported,
) -> Imported:
    """All or nothing. Raises `Conflict` if its preview is no longer the one `previewed`.

    `key` and `report` are those of `bulk_changes.make`.
    """
    refuse_errors(reading)
    file = {"file_name": file_name, "file_hash": table.sha256, "rows": len(reading.rows)}
    file["rows_hash"] = digest(reading.rows)
    while True:
        with acting(actor, *CURATORS) as actor:
            note_pack_seen(actor)
            seq = chain.head(actor.audit_id)[0]
        plan = _plan(actor, reading)
        refuse_errors(Reading(errors=plan.errors))
        plan.preview.require(previewed)
        outcome, parts = _outcome(plan), _parts(plan)
        if not parts:
            return outcome
        proposal = Proposal.of_facts(parts, outcome.as_json(), partial(_begin, seq, file))
        with suppress(Overtaken):
            return Imported(**bulk_changes.make(actor, proposal, key, report))


def _outcome(plan: PackPlan) -> Imported:
    counts, linked = plan.preview.counts, {claim for fact in plan.facts for claim in fact.claims}
    return Imported(
        counts[Effect.ADD], counts[Effect.SKIP], counts[Effect.CHANGE], linked=len(linked)
    )


def _parts(plan: PackPlan) -> list[Part]:
    items = [_item(fact) for fact in plan.facts if fact.effect != Effect.SKIP]
    if items:
        items[-1]["is_last"] = True
    batches = bulk_changes.batches(items, _weight, ROWS_A_TURN)
    return [Part(bulk_changes.DRAFT_FACTS, batch) for batch in batches]


def _item(plan: FactPlan) -> Item:
    return {
        "key": plan.key,
        "is_known": bool(plan.fact.old),
        "changes": plan.fact.changes,
        "sources": [(one.old.get("number"), one.changes) for one in plan.sources if one.changes],
        "claims": sorted(map(str, plan.claims)),
        "is_last": False,
    }


def _weight(item: Item) -> int:
    """Changing a row, or recording a link, takes several times as long as adding a row."""
    rows = 1 + len(item["sources"])
    return rows * (5 if item["is_known"] or item["claims"] else 1)


def _begin(planned_at: int, file: dict[str, Any], actor: Member) -> dict[str, Any]:
    if pack_plans.has_changed_since(actor.audit, planned_at):
        raise Overtaken
    require_no_half_lock(actor.audit)
    return {"file": file}


def writer(items: list[Item], details: dict[str, Any]) -> Callable[[Member], None]:
    def write(actor: Member) -> None:
        facts = _write(actor, items)
        # Last, so that whoever read the working copy meanwhile can tell that it has changed.
        if items[-1]["is_last"]:
            chain.record(actor, "file.imported", [Import(contents="pack", **details["file"])])
        for item in items:
            if item["claims"]:
                facts[item["key"]].gaps.add(*item["claims"])
                chain.record(actor, "gaps.linked", fact=item["key"], claims=item["claims"])

    return write


def _write(actor: Member, items: Sequence[Item]) -> dict[str, DraftFact]:
    known = actor.audit.draft_facts.filter(key__in=[one["key"] for one in items if one["is_known"]])
    facts = {fact.key: fact for fact in known.prefetch_related("evidence")}
    evidence: list[DraftEvidence] = []
    for item in items:
        if not item["is_known"]:
            facts[item["key"]] = DraftFact(audit=actor.audit, key=item["key"])
        _assign(facts[item["key"]], item["changes"], FACT_FIELDS)
        evidence += _changed_evidence(facts[item["key"]], item)
    _save(actor, DraftFact, [facts[one["key"]] for one in items if one["changes"]], FACT_FIELDS)
    _save(actor, DraftEvidence, evidence, [*TYPED_EVIDENCE_FIELDS, "document"])
    return facts


def _changed_evidence(fact: DraftFact, item: Item) -> Iterator[DraftEvidence]:
    known = {row.number: row for row in fact.evidence.all()} if item["is_known"] else {}
    numbers = count(max(known, default=0) + 1)
    for number, changes in item["sources"]:
        row = known[number] if number else DraftEvidence(fact=fact, number=next(numbers))
        _assign(row, changes, TYPED_EVIDENCE_FIELDS)
        row.metadata |= without_blanks({name: changes.get(name) for name in METADATA})
        if row.document and "excerpt" in changes:
            row.document = place_of_excerpt(row)
        yield row


def _assign(row: DraftFact | DraftEvidence, changes: dict[str, Any], names: list[str]) -> None:
    for name in changes.keys() & names:
        setattr(row, name, changes[name])


def _save(actor: Member, model: type, rows: Sequence[Any], fields: list[str]) -> None:
    added = [row for row in rows if row._state.adding]
    edited = [row for row in rows if not row._state.adding]
    bulk_create_with_history(added, model, default_user=actor.user)
    bulk_update_with_history(edited, model, fields, default_user=actor.user)
