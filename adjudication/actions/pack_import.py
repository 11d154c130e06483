"""Taking a file of facts into the Truth Pack's working copy."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from simple_history.utils import bulk_create_with_history, bulk_update_with_history

from adjudication.actions.answers import Imported, refuse_errors
from adjudication.actions.facts import TYPED_EVIDENCE_FIELDS, curating, without_blanks
from ledger import chain, pack_changes
from ledger.imports import Problem, Reading, Table
from ledger.models import Audit, DraftEvidence, DraftFact, Import, Member
from ledger.register import FACT_FIELDS
from standards.authority import SOURCE_FIELDS
from standards.manifest.chain import digest

Row = dict[str, Any]
BATCH = 500


def import_pack(*, actor: Member, table: Table, reading: Reading, file_name: str = "") -> Imported:
    """All or nothing. A known fact takes the file's fields and gains its evidence; none is lost."""
    refuse_errors(reading)
    by_fact = defaultdict(list)
    for row in reading.rows:
        by_fact[row["fact_id"]].append(row)
    rows_hash = digest(reading.rows)
    with curating(actor) as actor:
        # The same rows again must not undo what a curator has edited since.
        if Import.objects.filter(audit=actor.audit, rows_hash=rows_hash).exists():
            return Imported(added=0, known=len(by_fact))
        imported = _merge(actor, by_fact, reading.columns_given)
        source = Import(
            contents="pack",
            file_name=file_name,
            file_hash=table.sha256,
            rows=len(reading.rows),
            rows_hash=rows_hash,
        )
        chain.record(actor, "file.imported", [source])
        return imported


def check_periods(audit: Audit, reading: Reading) -> None:
    """A file with only one of the two dates must not make a known fact end before it begins."""
    given = {"valid_from", "valid_to"} & reading.columns_given
    if len(given) != 1:
        return
    (column,) = given
    known = {row["key"]: row for row in audit.draft_facts.values("key", "valid_from", "valid_to")}
    for number, row in zip(reading.row_numbers, reading.rows, strict=True):
        if fact := known.pop(row["fact_id"], None):
            period = {**fact, column: row[column]}
            start, end = period["valid_from"], period["valid_to"]
            if start and end and str(end) < str(start):
                message = f"The fact would end on {end}, before it begins on {start}."
                reading.errors.append(Problem(number, column, message))


def _merge(actor: Member, by_fact: dict[str, list[Row]], columns: set[str]) -> Imported:
    known = pack_changes.of_draft(actor.audit)
    ids = dict(actor.audit.draft_facts.values_list("key", "id"))
    added, edited, evidence = [], [], []
    for key, rows in by_fact.items():
        fields = _fact_fields(rows[0])
        if key in known:
            fields |= {name: known[key][name] for name in FACT_FIELDS if name not in columns}
        fact = DraftFact(audit=actor.audit, **fields)
        if key not in known:
            added.append(fact)
        else:
            fact.id = ids[key]
            if not _holds(known[key], fields):
                edited.append(fact)
        evidence += _new_evidence(fact, rows, known[key]["evidence"] if key in known else [])
    bulk_create_with_history(added, DraftFact, BATCH, default_user=actor.user)
    bulk_update_with_history(edited, DraftFact, FACT_FIELDS, BATCH, default_user=actor.user)
    bulk_create_with_history(evidence, DraftEvidence, BATCH, default_user=actor.user)
    changed = {fact.key for fact in edited} | ({row.fact.key for row in evidence} & known.keys())
    return Imported(len(added), len(by_fact) - len(added) - len(changed), len(changed))


def _fact_fields(row: Row) -> Row:
    return {
        **{name: row.get(name) for name in FACT_FIELDS},
        "key": row["fact_id"],
        "valid_from": row["valid_from"] or None,
        "valid_to": row["valid_to"] or None,
        "register_complete": bool(row["register_complete"]),
    }


def _evidence_fields(row: Row) -> Row:
    on_wire = {name: row[name] for name, field in SOURCE_FIELDS.items() if field.on_wire}
    return {
        **{name: row.get(name) for name in TYPED_EVIDENCE_FIELDS},
        "source_date": row["source_date"] or None,
        "retrieved_on": row["retrieved_on"] or None,
        "metadata": without_blanks(on_wire),
    }


def _new_evidence(fact: DraftFact, rows: Sequence[Row], present: list[Row]) -> list[DraftEvidence]:
    given = [_evidence_fields(row) for row in rows if row["source_title"]]
    new = [fields for fields in given if not any(_holds(old, fields) for old in present)]
    first = max((old["number"] for old in present), default=0) + 1
    return [DraftEvidence(fact=fact, number=n, **fields) for n, fields in enumerate(new, first)]


def _holds(content: Row, fields: Row) -> bool:
    return all(content[name] == value for name, value in fields.items())
