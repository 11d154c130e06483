"""Fill an evidence row from an identifier, for a curator to confirm."""

import calendar
import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from ledger.imports.characters import storable
from ledger.sources import openfda
from ledger.sources.asking import ask
from ledger.sources.checking import check_citation, receipt_for
from ledger.sources.checks import Receipt
from ledger.sources.evidence_rows import approval_row, label_row, publication_row, trial_row
from ledger.sources.queries import Query
from ledger.sources.snapshots import Lookup
from standards.evidence.citations import Citation, Kind
from standards.evidence.identifiers import find_identifiers
from standards.evidence.works import Work

_LONGEST_QUERY = 500
_LONGEST_EXCERPT = 2000
_WHAT_TO_GIVE = (
    "Give a PMID, a DOI, an NCT id, or a US medicine's name, label set id or application number."
)


@dataclass(frozen=True)
class Proposal:
    """`row` is text under the pack's column names, without those that could not be filled."""

    row: dict[str, str]
    cautions: tuple[str, ...]
    receipts: tuple[Receipt, ...]


def propose_evidence(query: str) -> list[Proposal]:
    """One proposal for an identifier; for a medicine's name, one for each label and approval.

    Raises `ValidationError`, with the reason, where there is nothing to propose.
    """
    query = storable(query).strip()
    if not 0 < len(query) <= _LONGEST_QUERY:
        raise ValidationError(_WHAT_TO_GIVE)
    identifier = next(find_identifiers(f"PMID {query}" if query.isdecimal() else query), None)
    if identifier and identifier.kind is not Kind.URL:
        return [_from_citation(Citation(identifier.kind, identifier.id))]
    if set_id := openfda.SET_ID.search(query):
        return _from_openfda([openfda.label_by_set_id(set_id[0])], set_id[0])
    if number := openfda.APPLICATION.fullmatch(query):
        return _from_openfda(
            [openfda.approval_by_number(number[1] + number[2])], number[1] + number[2]
        )
    if identifier or not re.search(r"[^\W\d]", query):
        raise ValidationError(_WHAT_TO_GIVE)
    return _from_openfda([openfda.labels_by_name(query), openfda.approvals_by_name(query)], query)


def _from_citation(citation: Citation) -> Proposal:
    check = check_citation(citation)
    if check.work is None:
        raise ValidationError(check.explanation)
    row, cautions = (trial_row if citation.kind is Kind.NCT else publication_row)(check.work)
    if check.work.notices or check.incomplete or not check.work.title:
        cautions.insert(0, check.explanation)
    return _proposal(check.work, row, cautions, check.receipts)


def _from_openfda(queries: list[Query], wanted: str) -> list[Proposal]:
    lookups = [ask(openfda.SOURCE, query) for query in queries]
    problems = list(dict.fromkeys(lookup.problem for lookup in lookups if lookup.problem))
    hits = [(work, lookup) for lookup in lookups for work in lookup.works]
    if not hits:
        nothing = "openFDA has no such record. That does not show that it is not approved."
        raise ValidationError(problems or nothing)
    # The first hit can be another product, such as a combination with a longer name.
    if exact := [(work, lookup) for work, lookup in hits if _is_called(work, wanted)]:
        return [_from_hit(work, lookup, problems) for work, lookup in exact]
    inexact = f"Nothing is called exactly “{wanted}”. Check that this is the product."
    return [_from_hit(work, lookup, [inexact, *problems]) for work, lookup in hits]


def _is_called(work: Work, name: str) -> bool:
    return name.casefold() in map(str.casefold, (work.id, *work.other_titles))


def _from_hit(work: Work, lookup: Lookup, cautions: list[str]) -> Proposal:
    row, more = (label_row if work.details["type"] == "label" else approval_row)(work)
    receipts = (receipt_for(lookup.snapshot),) if lookup.snapshot else ()
    if lookup.snapshot and lookup.is_stale:
        more.append(f"Stale: this rests on a reply of {lookup.snapshot.fetched_at:%Y-%m-%d}.")
    return _proposal(work, row, cautions + more, receipts)


def _proposal(
    work: Work, particular: dict[str, str], cautions: list[str], receipts: tuple[Receipt, ...]
) -> Proposal:
    retrieved_on = min(receipt.fetched_at for receipt in receipts)[:10]
    row = {
        "source_title": work.title,
        "source_date": work.published,
        "retrieved_on": retrieved_on,
        "source_url": work.url,
        "excerpt": work.abstract[:_LONGEST_EXCERPT],
        "current_to": retrieved_on if particular.get("currency") == "unassured" else "",
        **particular,
    }
    if len(work.abstract) > _LONGEST_EXCERPT:
        cautions.append(f"The excerpt is the first {_LONGEST_EXCERPT:,} characters of the text.")
    if 0 < len(work.published) < len("YYYY-MM-DD"):
        row["source_date"], last_day = _period(work.published)
        # The last day, so that it is never counted as in force before it appeared.
        row["effective_from"] = min(last_day, retrieved_on)
        cautions.append(
            f"The source dates it only to {work.published}. Give the day if you know it."
        )
    return Proposal({name: cell for name, cell in row.items() if cell}, tuple(cautions), receipts)


def _period(year_or_month: str) -> tuple[str, str]:
    year, _, month = year_or_month.partition("-")
    days = calendar.monthrange(int(year), int(month or 12))[1]
    return f"{year}-{month or '01'}-01", f"{year}-{month or 12}-{days}"
