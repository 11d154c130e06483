"""Import a file of answers or of facts: validate it, then import all of it or none."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import chain, repeat
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.core.files.base import ContentFile

from adjudication.actions import answers, mappings, pack_import
from adjudication.actions.answer_plans import Plan, plan_import
from adjudication.actions.answers import IMPORTERS, Imported
from adjudication.actions.base import require_role
from adjudication.actions.bulk_changes import Report, unreported
from ledger import imports
from ledger.imports import Options, Preview, Problem, Reading, Table, UnreadableFile
from ledger.imports.characters import storable
from ledger.imports.problems import NeedsEncoding
from ledger.imports.table import Source
from ledger.imports.values.dates import DateOrder
from ledger.models import Audit, Member

ANSWERS, PACK = "answers", "pack"
COLUMNS = {ANSWERS: imports.ANSWER_COLUMNS, PACK: imports.PACK_COLUMNS}
READERS = {ANSWERS: imports.read_answers, PACK: imports.read_pack}


@dataclass(frozen=True)
class Choices:
    """What the importer says about a file. See `ledger.imports.Options`."""

    sheet: str = ""
    encoding: str = ""
    date_order: DateOrder | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)
    constants: Mapping[str, str] = field(default_factory=dict)
    engine_columns: Sequence[str] = field(default_factory=list)
    keep_rows_apart: bool = False
    conversations: Sequence[str] = field(default_factory=list)
    # The key's heading in the file and in a second file. One heading stands for both.
    join_on: Sequence[str] = field(default_factory=list)
    is_gold: bool = False
    # An `OnDifference`, and the reason for any corrections.
    on_difference: str = ""
    reason: str = ""

    def options(self, audit: Audit) -> Options:
        return Options(
            self.mapping,
            self.constants,
            self.date_order,
            self.engine_columns,
            self.keep_rows_apart,
            self.conversations,
            [audit.target_entity, *audit.aliases, *audit.related_entities],
        )


class SecondFile(NamedTuple):
    name: str
    data: Source


@dataclass(frozen=True)
class Checked:
    """A file as it was read. With no `table`, the one error says why none could be had."""

    contents: str
    name: str
    choices: Choices
    table: Table | None
    reading: Reading
    preview: Preview = field(default_factory=Preview)
    # What becomes of a row that is at odds with the audit, where nobody has chosen.
    assumptions: Sequence[Problem] = ()
    # The two files of a join, each by itself.
    first: Table | None = None
    second: Table | None = None
    plan: Plan | None = None

    @property
    def warnings(self) -> list[Problem]:
        return [*self.reading.warnings, *self.assumptions]

    def as_json(self, *, with_rows: bool = True) -> dict[str, Any]:
        reading = self.reading if with_rows else replace(self.reading, rows=[])
        warnings = [asdict(problem) for problem in self.warnings]
        preview = {} if reading.errors else {"preview": self.preview.as_json()}
        return {**reading.as_json(), "warnings": warnings, **preview}


def json_lines(rows: Sequence[Mapping[str, Any]], rest: Mapping[str, Any]) -> Iterator[str]:
    """`Checked.as_json` as text, with a line for each row, so that few are in memory at once."""
    return _lines("", {**rest, "rows": rows}, "\n")


def _lines(before: str, value: Any, after: str) -> Iterator[str]:
    if not (value and isinstance(value, dict | list)):
        yield f"{before}{json.dumps(value)}{after}"
        return
    is_object, ends = isinstance(value, dict), chain(repeat(",\n", len(value) - 1), "\n")
    yield before + ("{\n" if is_object else "[\n")
    for one, end in zip(value, ends, strict=True):
        if is_object:
            yield from _lines(f"{json.dumps(one)}: ", value[one], end)
        else:
            yield json.dumps(one, default=dict) + end
    yield ("}" if is_object else "]") + after


def check(
    *,
    actor: Member,
    contents: str,
    name: str,
    data: Source,
    choices: Choices,
    second: SecondFile | None = None,
) -> Checked:
    """Find all that would stop the import. Nothing is written."""
    require_role(actor, *IMPORTERS)
    checked = Checked(contents, name, choices, None, Reading())
    try:
        table = imports.read_table(data, name, choices.sheet, COLUMNS[contents], choices.encoding)
        checked = replace(checked, table=table, first=table)
        if second:
            other = _read_second(second, choices)
            checked = replace(checked, second=other)
            table = imports.join(table, other, choices.join_on)
    except UnreadableFile as error:
        unread = Reading(errors=[Problem(None, None, str(error))])
        unread.needs_encoding = isinstance(error, NeedsEncoding)
        return replace(checked, reading=unread)
    reading = READERS[contents](table, choices.options(actor.audit))
    return _compared(actor, replace(checked, table=table, reading=reading))


def _read_second(second: SecondFile, choices: Choices) -> Table:
    try:
        return imports.read_table(second.data, second.name, "", COLUMNS[ANSWERS], choices.encoding)
    except UnreadableFile as error:
        raise type(error)(f"In the second file: {error}") from None


def _compared(actor: Member, checked: Checked) -> Checked:
    reading, choices = checked.reading, checked.choices
    if checked.contents == PACK:
        preview, assumptions = pack_import.compare(actor, reading)
        return replace(checked, preview=preview, assumptions=assumptions)
    plan = plan_import(actor, reading, is_gold=choices.is_gold, on_difference=choices.on_difference)
    reading.errors += plan.errors
    return replace(checked, preview=plan.preview, assumptions=plan.warnings, plan=plan)


def remembered(
    *, actor: Member, contents: str, name: str, data: Source, choices: Choices
) -> Choices:
    """`choices`, completed with the actor's last ones for a file with these headings."""

    def read(sheet: str) -> Table | None:
        try:
            return imports.read_table(data, name, sheet, COLUMNS[contents], choices.encoding)
        except UnreadableFile:
            return None

    recalled = mappings.recall(actor, contents, read)
    unset = {key: value for key, value in recalled.items() if not getattr(choices, key)}
    unset["mapping"] = {**recalled.get("mapping", {}), **choices.mapping}
    return replace(choices, **unset)


def rows_as_file(rows: Sequence[Mapping[str, Any]], name: str) -> "ContentFile[bytes]":
    """Encode typed or posted rows as a file, so that they go through the same import."""
    return ContentFile(json.dumps(rows).encode(), name=name)


def take_in(
    *, actor: Member, checked: Checked, key: UUID | None = None, report: Report = unreported
) -> Imported:
    """Import what was checked. Raises `Conflict` if that would now have another effect."""
    answers.refuse_errors(checked.reading)
    outcome = _take_in(actor, checked, key, report)
    if checked.first:
        mappings.remember(actor, checked.contents, checked.first, checked.choices)
    return outcome


def _take_in(actor: Member, checked: Checked, key: UUID | None, report: Report) -> Imported:
    file: dict[str, Any] = {
        "table": checked.table,
        "reading": checked.reading,
        "file_name": storable(checked.name),
        "previewed": checked.preview.fingerprint if checked.preview.entries else "",
        "key": key,
        "report": report,
    }
    if checked.contents == PACK:
        return pack_import.import_pack(actor=actor, **file)
    return answers.import_answers(
        actor=actor,
        is_gold=checked.choices.is_gold,
        on_difference=checked.choices.on_difference,
        reason=checked.choices.reason,
        plan=checked.plan,
        **file,
    )


def check_one_answer(*, actor: Member, row: Mapping[str, str], is_gold: bool = False) -> Checked:
    """A typed answer. Its errors are keyed by column, as a form's are by field."""
    data, choices = rows_as_file([row], "").read(), Choices(is_gold=is_gold)
    checked = check(actor=actor, contents=ANSWERS, name="", data=data, choices=choices)
    if errors := checked.reading.errors:
        raise ValidationError({one.column or NON_FIELD_ERRORS: one.message for one in errors})
    return checked


def in_words(contents: str, outcome: Imported) -> str:
    noun = "answer" if contents == ANSWERS else "fact"
    parts = [f"{outcome.added:,} {noun}{'' if outcome.added == 1 else 's'} added"]
    if outcome.excluded:
        captures = "a failed capture" if outcome.excluded == 1 else "failed captures"
        parts.append(f"{outcome.excluded:,} of them excluded as {captures}")
    changed = "corrected" if contents == ANSWERS else "changed"
    parts += [f"{outcome.changed:,} {changed}"] if outcome.changed else []
    parts += [f"{outcome.known:,} already there"] if outcome.known else []
    if outcome.linked:
        parts.append(f"{outcome.linked:,} claim{'' if outcome.linked == 1 else 's'} linked")
    if outcome.differing:
        parts.append(f"{outcome.differing:,} of them with other values, which were not taken")
    return f"{', '.join(parts)}."
