"""What the page shows of a checked file. It holds few rows, so a job can hand it to a request."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain, islice
from typing import IO

import msgspec

from adjudication.actions.answers import MOST_ERRORS_TOLD
from adjudication.actions.imports import ANSWERS, Checked, Choices
from ledger.imports import Entry, Preview, Reading, Table
from ledger.imports.preview import as_text

ROWS_SHOWN = 5
TALLIED = ("language", "question_market", "prompt_family")


@dataclass(frozen=True)
class Summary:
    """Its tables have no rows, and its reading has only the first rows, errors and warnings."""

    contents: str
    choices: Choices
    table: Table | None
    first: Table | None
    second: Table | None
    reading: Reading
    row_count: int
    error_count: int
    warning_count: int
    failed: int
    # By effect. Answers that differ are counted apart, since their fate is yet to be chosen.
    counts: dict[str, int]
    may_be_new: bool
    fingerprint: str
    # For some columns of answers, how many rows have each value.
    tallies: dict[str, dict[str, int]]
    is_carried_over: bool = False
    is_outdated: bool = False

    @property
    def differing(self) -> int:
        return self.counts.get("differing", 0)


def summarize(checked: Checked) -> Summary:
    reading = checked.reading
    return Summary(
        contents=checked.contents,
        choices=checked.choices,
        table=_headings(checked.table),
        first=_headings(checked.first),
        second=_headings(checked.second),
        reading=_shortened(reading),
        row_count=len(reading.rows),
        error_count=len(reading.errors),
        warning_count=len(reading.warnings),
        failed=sum(bool(row.get("failure")) for row in reading.rows),
        counts=_counts(checked),
        may_be_new=any(entry.may_be_new for entry in checked.preview.entries),
        fingerprint=checked.preview.fingerprint,
        tallies=_tallies(reading) if checked.contents == ANSWERS and reading.rows else {},
    )


def _headings(table: Table | None) -> Table | None:
    return table and replace(table, rows=[], row_numbers=[], warnings=[])


def _shortened(reading: Reading) -> Reading:
    numbers = reading.row_numbers[:ROWS_SHOWN]
    # A default is left out, since a known fact does not take it.
    rows = [
        dict(row) | dict.fromkeys(reading.assumed.get(number, ()))
        for number, row in zip(numbers, reading.rows, strict=False)
    ]
    errors, warnings = reading.errors[:MOST_ERRORS_TOLD], reading.warnings[:MOST_ERRORS_TOLD]
    return replace(
        reading, rows=rows, row_numbers=numbers, errors=errors, warnings=warnings, assumed={}
    )


def _counts(checked: Checked) -> dict[str, int]:
    entries = checked.preview.entries
    settled = Preview([entry for entry in entries if not entry.differences])
    if checked.contents != ANSWERS or len(settled.entries) == len(entries):
        return checked.preview.counts
    return settled.counts | {"differing": len(entries) - len(settled.entries)}


def _tallies(reading: Reading) -> dict[str, dict[str, int]]:
    found = {name: dict(Counter(as_text(row[name]) for row in reading.rows)) for name in TALLIED}
    return found | {"answered_at": dict(Counter(row["answered_at"][:10] for row in reading.rows))}


def write(file: IO[bytes], summary: Summary, entries: Sequence[Entry]) -> None:
    """JSON Lines: the summary, and then each entry."""
    for one in chain([asdict(summary)], map(Entry.as_json, entries)):
        file.write(json.dumps(one, default=list).encode() + b"\n")


def read(file: IO[bytes]) -> Summary:
    return msgspec.convert(json.loads(file.readline()), Summary)


def read_entries(file: IO[bytes], part: slice) -> Iterator[Entry]:
    for line in islice(file, part.start + 1, part.stop + 1):
        yield msgspec.convert(json.loads(line), Entry)
