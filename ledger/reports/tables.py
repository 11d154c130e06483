"""Spreadsheets. Whatever a person or an engine wrote stays text, and never runs as a formula."""

import csv
from collections.abc import Iterator, Sequence
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from xlsxwriter import Workbook

from ledger.reports.contents import Contents, aspects, claims, value_in_words
from standards.manifest.bundles import Row
from standards.protocol.codes import DIMENSIONS
from standards.protocol.items import ANSWER_KINDS

ANSWER = ("answer_id", "key", "engine", "answered_at", "language", "wave", "prompt_family")
CLAIM = ("claim_id", "wording", "quotes", "offsets", "centrality", "risk")
RESULT = ("category", "labels", "status", *DIMENSIONS, "basis", "version", "facts", "reason")
DECISION = ("round", "purpose", "step", "by", "created_at", "is_blind", "value", "labels", "facts")
SHEETS = {
    "Claims": (*ANSWER, *CLAIM, *RESULT),
    "Answers": (*ANSWER, "question_market", "prompt", "text", "is_excluded", *ANSWER_KINDS),
    "Decisions": ("answer_id", "item", "kind", *DECISION, "reason", "fate"),
}
FULL_ONLY = ("key", "prompt", "text", "facts", "reason")
WIDE = ("wording", "quotes", "prompt", "text", "reason")

MAX_ROWS = 1_048_576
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
            "answer_id": answer["id"],
            "claim_id": item["id"],
            "quotes": " … ".join(span["text"] for span in claim["spans"]),
            "offsets": [f"[{span['start']}, {span['end']})" for span in claim["spans"]],
        }


def _answer_rows(answer: Row) -> Iterator[Row]:
    decided = (item for item in aspects(answer) if item["result"])
    said = {item["kind"]: value_in_words(item["kind"], item["result"]["value"]) for item in decided}
    yield {**answer, **said, "answer_id": answer["id"]}


def _decision_rows(answer: Row) -> Iterator[Row]:
    for row in answer["decisions"]:
        yield {**row, "answer_id": answer["id"], "value": value_in_words(row["kind"], row["value"])}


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
            about = _Sheet(book, "Manifest", ["name", "value"])
            for name, value in _about(contents).items():
                about.add({"name": name, "value": value})
            for answer in contents.answers():
                for name, sheet in sheets.items():
                    for row in _ROWS[name](answer):
                        sheet.add(row)


def _about(contents: Contents) -> dict[str, Any]:
    index = contents.index
    return {
        "audit": index["audit"]["title"],
        **{name: index[name] for name in ("number", "edition", "as_of", "justification")},
        "hash": contents.archive.hash,
        "quality_level": index["quality"]["level"],
        "is_sample": index["is_sample"],
        **{f"versions.{name}": value for name, value in index["versions"].items()},
    }


class _Sheet:
    """Goes on in a further worksheet when one is full."""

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
                self.sheet.write_string(self.next_row, place, text)
        self.next_row += 1
