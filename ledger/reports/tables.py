"""Spreadsheets. Whatever a person or an engine wrote stays text, and never runs as a formula."""

import csv
from collections.abc import Iterator, Sequence
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from xlsxwriter import Workbook

from ledger.reports import headline
from ledger.reports.citations import citation_warnings, source_of
from ledger.reports.contents import Contents, aspects, claims, value_in_words
from standards.figures.rates import core_outcome, is_core
from standards.findings import citing
from standards.manifest import format
from standards.protocol import levels
from standards.protocol.codes import DIMENSIONS
from standards.protocol.items import ANSWER_KINDS
from standards.protocol.results import CHECKED
from standards.records.bundles import Row

ANSWER = ("answer_id", "key", "engine", "answered_at", "language", "wave", "prompt_family")
CLAIM = ("claim_id", "wording", "quotes", "offsets", "centrality", "risk")
RESULT = ("category", "labels", "status", *DIMENSIONS, "basis", "version", "facts", "reason")
DECISION = ("round", "purpose", "step", "by", "created_at", "is_blind", "value", "labels", "facts")
# With these, each figure of the results is a count of rows.
CLAIM_COUNTS = ("question_market", "is_checked", "is_derived", "is_error")
ANSWER_COUNTS = ("is_extracted", "core_claims", "behaviour_codes", "omission_codes")
# Lists of equal length: each source of a claim, its domain, and whether it says what is claimed.
SOURCES = ("citations", "citation_domains", "citations_say_it")
SAYS_IT = dict(zip(citing.ROLES, ("yes", "in part", "no", "not checked"), strict=True))
FINDING = ("finding_id", "title", "kind", "priority", "errors", "answers", "out_of")
SHEETS = {
    "Claims": (*ANSWER, *CLAIM, *RESULT, *CLAIM_COUNTS, "citation_warnings", *SOURCES, "findings"),
    "Answers": (
        *ANSWER,
        "question_market",
        "prompt",
        "text",
        "is_excluded",
        "is_failed",
        "is_cut_off",
        *ANSWER_KINDS,
        *ANSWER_COUNTS,
        "citation_warnings",
        "citations",
        "findings",
        "speaks_of",
    ),
    "Decisions": (
        "answer_id",
        "item",
        "kind",
        *DECISION,
        "reason",
        "fate",
        "position",
        "citations",
    ),
}
FULL_ONLY = ("key", "prompt", "text", "facts", "reason", *SOURCES)
WIDE = (
    "title",
    "action",
    "citations",
    "wording",
    "quotes",
    "prompt",
    "text",
    "reason",
    "omissions",
    "citation_warnings",
)

MAX_ROWS = 1_048_576
# In UTF-16 code units, which is how Excel counts.
MAX_CELL = 32_767
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def _claim_rows(answer: Row) -> Iterator[Row]:
    for item in claims(answer):
        claim, result = item["claim"], item["result"] or {"category": "pending", "value": {}}
        yield {
            **answer,
            **item,
            **claim,
            **result,
            **result["value"],
            **_counted_as(result),
            "answer_id": answer["id"],
            "claim_id": item["id"],
            "citation_warnings": citation_warnings(answer, item["id"]),
            **_sources(item),
            "findings": [id for id, own in answer.get("findings", {}).items() if item["id"] in own],
            "quotes": " … ".join(span["text"] for span in claim["spans"]),
            "offsets": [f"[{span['start']}, {span['end']})" for span in claim["spans"]],
        }


def _sources(item: Row) -> Row:
    cited = item.get("cited", ())
    return {
        "citations": [source_of(row) for row, _ in cited],
        "citation_domains": [citing.page_of(row).domain for row, _ in cited],
        "citations_say_it": [SAYS_IT[role] for _, role in cited],
    }


def _counted_as(result: Row) -> Row:
    """Blank while a claim is pending, and where an earlier public edition does not tell."""
    category = result["category"]
    if category == "pending":
        return {}
    is_derived = result.get("is_derived") if category == "adverse" else False
    return {
        "is_checked": category in CHECKED,
        "is_derived": is_derived,
        "is_error": None if is_derived is None else category == "adverse" and not is_derived,
    }


def _answer_rows(answer: Row) -> Iterator[Row]:
    values = {item["kind"]: item["result"]["value"] for item in aspects(answer) if item["result"]}
    yield {
        **answer,
        **{kind: value_in_words(kind, value) for kind, value in values.items()},
        "answer_id": answer["id"],
        "citation_warnings": citation_warnings(answer),
        "citations": [source_of(row) for row in answer.get("citations", ())],
        "findings": list(answer.get("findings", ())),
        "is_failed": bool(answer.get("is_failed")),
        "is_cut_off": bool(answer.get("is_cut_off")),
        "is_extracted": None if answer["is_excluded"] else bool(answer["items"]),
        "core_claims": _core_claims(claims(answer)),
        "behaviour_codes": _codes(values.get("behaviours"), "kind"),
        "omission_codes": _codes(values.get("omissions"), "code"),
    }


def _core_claims(items: Sequence[Row]) -> str | None:
    core = [item["result"] for item in items if is_core(item["claim"])]
    if core and not all(item["result"] for item in items):
        return "pending"
    return core_outcome([result["category"] for result in core])


def _codes(entries: Sequence[Row] | None, field: str) -> list[str] | None:
    """Blank while it is undecided or unresolved. OM-0 is no omission."""
    if entries is None:
        return None
    return sorted({entry[field] for entry in entries} - {"OM-0"}) or ["none"]


def _decision_rows(answer: Row) -> Iterator[Row]:
    sources = {row["id"]: source_of(row) for row in answer["citations"]}
    for row in answer["decisions"]:
        yield {
            **row,
            "answer_id": answer["id"],
            "value": value_in_words(row["kind"], row["value"]),
            "citations": [sources[one] for one in row["citations"]],
        }


def _write_findings(book: Workbook, contents: Contents) -> None:
    columns = (*FINDING, "prompt_families", *(["action"] if contents.archive.is_full else []))
    sheet = _Sheet(book, "Findings", columns)
    for one in contents.findings:
        share = {"answers": one["answers"]["count"], "out_of": one["answers"]["n"]}
        sheet.add({**one, **share, "finding_id": one["id"]})


_ROWS = {"Claims": _claim_rows, "Answers": _answer_rows, "Decisions": _decision_rows}


def _columns(contents: Contents, sheet: str) -> list[str]:
    return [name for name in SHEETS[sheet] if contents.archive.is_full or name not in FULL_ONLY]


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(value)
    return "" if value is None else str(value)


def write_csv(contents: Contents, file: IO[bytes]) -> None:
    """The byte order mark is what makes Excel read it as UTF-8."""
    text = TextIOWrapper(file, "utf-8-sig", newline="")
    writer, columns = csv.writer(text), _columns(contents, "Claims")
    writer.writerow(columns)
    for answer in contents.answers():
        for row in _claim_rows(answer):
            writer.writerow(_defused(_text(row.get(name))) for name in columns)
    text.detach()


def _defused(text: str) -> str:
    return f"'{text}" if text.lstrip(" ").startswith(FORMULA_STARTS) else text


def write_xlsx(contents: Contents, file: IO[bytes]) -> None:
    names = [name for name in SHEETS if contents.archive.is_full or name != "Decisions"]
    with TemporaryDirectory(dir=Path(file.name).parent) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        with Workbook(file, options) as book:
            sheets = {name: _Sheet(book, name, _columns(contents, name)) for name in names}
            _write_findings(book, contents)
            about = _Sheet(book, "Manifest", ["name", "value"])
            for name, value in _about(contents).items():
                about.add({"name": name, "value": value})
            for answer in contents.answers():
                for name, sheet in sheets.items():
                    for row in _ROWS[name](answer):
                        sheet.add(row)


def _about(contents: Contents) -> dict[str, Any]:
    index, archive = contents.index, contents.archive
    shares = headline.shares(archive.json(format.FIGURES)["results"]["overall"], archive.rules)
    return {
        "audit": index["audit"]["title"],
        **{name: index[name] for name in ("number", "edition", "as_of", "justification")},
        "hash": archive.hash,
        "quality_level": index["quality"]["level"],
        "is_sample": index["is_sample"],
        **{f"versions.{name}": value for name, value in index["versions"].items()},
        **levels.described(index["quality"], index["counts"]["claims"]),
        **{
            name: f"{part} of {whole}" if whole else "not measured"
            for name, (part, whole) in shares.items()
        },
    }


def _fitted(text: str) -> str:
    """Truncate a text that is too long for a cell, with a note that it was cut."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * MAX_CELL:
        return text
    note = f" [… cut: {len(text):,} characters in all. The manifest has the whole text.]"
    return units[: 2 * (MAX_CELL - len(note))].decode("utf-16-le", "ignore") + note


class _Sheet:
    """A worksheet that continues in a new one when it is full."""

    def __init__(self, book: Workbook, name: str, columns: Sequence[str]) -> None:
        self.book, self.name, self.columns, self.parts = book, name, columns, 0
        self._begin()

    def _begin(self) -> None:
        self.parts += 1
        self.sheet = self.book.add_worksheet(self.name + f" {self.parts}" * (self.parts > 1))
        self.sheet.freeze_panes(1, 0)
        for place, name in enumerate(self.columns):
            self.sheet.set_column(place, place, 60 if name in WIDE else 6 if len(name) == 1 else 18)
        self.sheet.write_row(0, 0, self.columns, self.book.add_format({"bold": True}))
        self.next_row = 1

    def add(self, row: Row) -> None:
        if self.next_row == MAX_ROWS:
            self._begin()
        for place, name in enumerate(self.columns):
            if text := _text(row.get(name)):
                self.sheet.write_string(self.next_row, place, _fitted(text))
        self.next_row += 1
