"""A second file's columns, added to a table's rows by a key."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from ledger.imports.answer_columns import ANSWER_COLUMNS
from ledger.imports.columns import folded_names, match_headings
from ledger.imports.files.sheet import check_size
from ledger.imports.problems import Problem, UnreadableFile, quoted
from ledger.imports.replies import batches
from ledger.imports.spool import Spool, kept_like
from ledger.imports.table import Table
from ledger.imports.values.words import fold
from standards.manifest.chain import digest

# For each value of the key, the positions of the second file's distinct rows.
Partners = dict[str, list[int]]
# The key's heading in the first file, and in the second.
Key = tuple[str, str]

MOST_CANDIDATES = 12
MOST_NAMED = 5
NO_REPLY = "The batch's output has no reply to this request."

_KEY_HEADING = re.compile(r"(?:id|key)$|^(?:prompt|question|query)$")
# In the second file, these may describe its own rows: a question's `id` is not its answers' id.
_OF_ITS_OWN = folded_names(["id", "uuid", "status"])


def join(table: Table, second: Table, key: Sequence[str] = ()) -> Table:
    """Raise `UnreadableFile` if no key is given and none stands out, or if it fits no row.

    A row with several partners is repeated for each. One with none has blank cells.
    A batch's request that has no reply becomes a failed capture.
    """
    own, other = _checked(table, second, key) if any(key) else _likeliest_key(table, second)
    partners = _by_key(second, other)
    _check_pairing(table, own, partners)
    if _is_a_batch(table, second, other):
        table = _with_unanswered(table, own, partners)
    names = _names(table, second, other)
    counts = [len(partners.get(_value(row[own]), [None])) for row in table.rows]
    check_size(sum(counts), len(table.columns) + len(names))
    joined = (
        row | {name: partner.get(heading, "") for heading, name in names.items()}
        for row in table.rows
        for partner in [second.rows[at] for at in partners.get(_value(row[own]), ())] or [{}]
    )
    rows = kept_like(second.rows if isinstance(second.rows, Spool) else table.rows, joined)
    numbers = [n for n, count in zip(table.row_numbers, counts, strict=True) for _ in range(count)]
    of_second = [Problem(None, None, f"In the second file: {one}") for one in second.warnings]
    return replace(
        table,
        columns=[*table.columns, *names.values()],
        rows=rows,
        row_numbers=numbers,
        warnings=[*table.warnings, *of_second, *_warnings(table, (own, other), partners)],
        inherited=table.inherited | set(names.values()),
        joined_sha256=second.sha256,
    )


def _value(cell: str) -> str:
    """pandas writes a column of whole numbers as decimals once it has a blank."""
    value = " ".join(cell.split())
    return value.removesuffix(".0") if value[:-2].isdecimal() else value


def _checked(table: Table, second: Table, key: Sequence[str]) -> Key:
    own, other = key[0] or key[-1], key[-1] or key[0]
    return _heading(table, own, "first"), _heading(second, other, "second")


def _heading(table: Table, typed: str, which: str) -> str:
    if (heading := table.heading(typed)) is None:
        raise UnreadableFile(f"The {which} file has no column {quoted(typed)} to join by.")
    return heading


def _likeliest_key(table: Table, second: Table) -> Key:
    """The pair of key-like headings that gives most rows a partner, if no other does as well."""
    theirs = {one: {_value(row[one]) for row in second.rows} - {""} for one in _key_like(second)}
    fits: dict[Key, tuple[int, bool]] = {}
    for own in _key_like(table):
        values = [_value(row[own]) for row in table.rows]
        for other, known in theirs.items():
            # An `id` in both files often numbers each file's own rows.
            is_namesake = fold(own) == fold(other) != "id"
            if len(known) == len(second.rows) or len(set(values)) == len(values) or is_namesake:
                fits[own, other] = sum(value in known for value in values), is_namesake
    best = max(fits.values(), default=(0, False))
    keys = [key for key, fit in fits.items() if fit == best] if best[0] else []
    if len({_pairing(table, second, key) for key in keys}) == 1:
        return keys[0]
    doubt = "Several columns could join" if keys else "No id is in both of"
    raise UnreadableFile(f"{doubt} the two files. Say which column of each is the key.")


def _key_like(table: Table) -> list[str]:
    return [one for one in table.columns if _KEY_HEADING.search(fold(one))][:MOST_CANDIDATES]


def _pairing(table: Table, second: Table, key: Key) -> tuple[int | None, ...]:
    positions = {_value(row[key[1]]): position for position, row in enumerate(second.rows)}
    return tuple(positions.get(_value(row[key[0]])) for row in table.rows)


def _by_key(second: Table, heading: str) -> Partners:
    distinct: dict[str, dict[str, int]] = defaultdict(dict)
    for position, row in enumerate(second.rows):
        distinct[_value(row[heading])][digest(list(map(str, row.values())))] = position
    return {value: list(rows.values()) for value, rows in distinct.items() if value}


def _check_pairing(table: Table, own: str, partners: Partners) -> None:
    seen: set[str] = set()
    for value in (_value(row[own]) for row in table.rows):
        if value in seen and len(partners.get(value, ())) > 1:
            raise UnreadableFile(
                f"Both files have {quoted(value)} on several rows, so those cannot be paired. "
                "Choose a key that is unique in one of them."
            )
        seen.add(value)
    if seen.isdisjoint(partners):
        raise UnreadableFile(f"No {quoted(own)} of the first file is in the second.")


def _is_a_batch(table: Table, second: Table, other: str) -> bool:
    """A list of prompts may hold some that were never asked, and an error file omits replies."""
    are_requests = second.is_json and other in batches.KEYS and "prompt" in second.columns
    are_replies = table.is_json and {"text", "failure"} <= set(table.columns)
    return are_requests and are_replies and any(row["text"] for row in table.rows)


def _with_unanswered(table: Table, own: str, partners: Partners) -> Table:
    answered = {_value(row[own]) for row in table.rows}
    failed = dict.fromkeys(table.columns, "") | {"failure": NO_REPLY}
    rows = [failed | {own: value} for value in partners if value not in answered]
    after = table.row_numbers[-1] + 1
    numbers = [*table.row_numbers, *range(after, after + len(rows))]
    return replace(table, rows=kept_like(table.rows, chain(table.rows, rows)), row_numbers=numbers)


def _names(table: Table, second: Table, other: str) -> dict[str, str]:
    """The heading that each of the second file's columns takes."""
    taken = {*map(fold, table.columns), *_OF_ITS_OWN}
    if "text" in match_headings(table.columns, ANSWER_COLUMNS):
        taken.add("text")
    wanted = [one for one in second.columns if one != other]
    names = {one: f"joined.{one}" if fold(one) in taken else one for one in wanted}
    return {heading: name for heading, name in names.items() if name not in table.columns}


def _warnings(table: Table, key: Key, partners: Partners) -> Iterator[Problem]:
    own, other = key
    yield Problem(None, own, f"The second file is joined where its {quoted(other)} equals this.")
    values = [_value(row[own]) for row in table.rows]
    for number, value in zip(table.row_numbers, values, strict=True):
        if (count := len(partners.get(value, ()))) != 1:
            rows = f"{count:,} rows" if count else "no row"
            yield Problem(number, own, f"The second file has {rows} for {quoted(value)}.")
    used = set(values)
    if left := [value for value in partners if value not in used]:
        named = ", ".join(map(quoted, islice(left, MOST_NAMED)))
        message = f"Of the second file's keys, {len(left):,} found no row and are not imported"
        yield Problem(None, None, f"{message}: {named}{', …' * (len(left) > MOST_NAMED)}.")
