"""What the two import commands share."""

import json
import shlex
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from adjudication.actions import imports
from adjudication.actions.answers import MOST_ERRORS_TOLD
from adjudication.management.base import AuditCommand
from adjudication.management.inputs import ENCODING_ADVICE, add_encoding_option, open_input
from ledger.imports import Preview, Problem
from ledger.models import Member

MOST_ROWS_UNREPORTED = 500


def _pair(argument: str) -> tuple[str, str]:
    column, equals, value = argument.partition("=")
    if not equals:
        raise ArgumentTypeError(f"{argument!r} has no = after the column's name")
    return column.strip(), value


class ImportCommand(AuditCommand):
    contents: str
    _tenths_told = 0

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        pairs: dict[str, Any] = {"action": "append", "type": _pair, "default": []}
        add("file", metavar="FILE", help="CSV, TSV, XLSX, JSON or JSON Lines; - is standard input")
        add("--dry-run", action="store_true", help="list what it would do, and import nothing")
        add("--json", action="store_true", help="print the report as JSON")
        add(
            "--sheet", default="", help="the sheet or JSON list with the rows, if not the likeliest"
        )
        add("--remembered", action="store_true", help="read it like your last with these headings")
        add_encoding_option(parser)
        add("--date-order", choices=["dmy", "mdy"], help="how to read a date such as 03/04/2026")
        add("--map", metavar="COLUMN=HEADING", help="read a column from that heading", **pairs)
        add("--set", metavar="COLUMN=VALUE", help="one value for the whole file", **pairs)

    def handle(self, *args: Any, **options: Any) -> None:
        actor = self.actor(options)
        with ExitStack() as files:
            checked = self._check(actor, options, files)
        if options["dry_run"] or checked.reading.errors:
            self._tell_preview(checked, options)
            return
        outcome = imports.take_in(actor=actor, checked=checked, report=self._progress)
        if options["json"]:
            warnings = [asdict(problem) for problem in checked.warnings]
            self.stdout.write(json.dumps({**outcome.as_json(), "errors": [], "warnings": warnings}))
        else:
            self._tell("Warning", checked.warnings)
            self.stdout.write(imports.in_words(self.contents, outcome))

    def _check(self, actor: Member, options: dict[str, Any], files: ExitStack) -> imports.Checked:
        given: dict[str, Any] = {"actor": actor, "contents": self.contents}
        data = files.enter_context(open_input(options["file"]))
        given |= {"name": Path(options["file"]).name, "data": data}
        choices, path = _choices(options), options.get("join")
        if options["remembered"]:
            choices = imports.remembered(**given, choices=choices)
        second = None
        if path:
            second = imports.SecondFile(Path(path).name, files.enter_context(open_input(path)))
        return imports.check(**given, choices=choices, second=second)

    def _tell_preview(self, checked: imports.Checked, options: dict[str, Any]) -> None:
        reading = checked.reading
        if options["json"]:
            for line in imports.json_lines(reading.rows, checked.as_json(with_rows=False)):
                self.stdout.write(line)
        else:
            self._tell("Warning", checked.warnings)
        if reading.errors:
            lines = ["Nothing was imported.", *_lines(reading.errors), *_advice(checked)]
            raise CommandError("\n".join(lines))
        if not options["json"]:
            self.stdout.write("\n".join(_preview_lines(checked.preview)))
            self.stdout.write(f"Rows read: {len(reading.rows):,}. Nothing was imported.")

    def _tell(self, kind: str, problems: Sequence[Problem]) -> None:
        for line in _lines(problems):
            self.stderr.write(f"{kind}: {line}")

    def _progress(self, done: int, total: int) -> None:
        if total > MOST_ROWS_UNREPORTED and (tenths := 10 * done // total) > self._tenths_told:
            self._tenths_told = tenths
            self.stderr.write(f"{tenths}0% done.")


def _choices(options: dict[str, Any]) -> imports.Choices:
    return imports.Choices(
        sheet=options["sheet"],
        encoding=options["encoding"],
        date_order=options["date_order"],
        mapping=dict(options["map"]),
        constants=dict(options["set"]),
        engine_columns=options.get("engine_column", []),
        keep_rows_apart=options.get("keep_rows_apart", False),
        conversations=options.get("conversation", []),
        join_on=options["join_on"].split("=", 1) if options.get("join_on") else [],
        is_gold=options.get("gold", False),
        on_difference=options.get("on_difference", ""),
        reason=options.get("reason", ""),
    )


def _preview_lines(preview: Preview) -> Iterator[str]:
    for entry in preview.by_importance():
        yield f"{entry.effect:6} row {entry.row}: {entry.key or entry.summary}"
        for one in entry.differences:
            old = "(hidden from you)" if one.old is None else repr(one.old)
            yield f"       {one.field}: {old} -> {one.new!r}"
        if entry.note:
            yield f"       {entry.note}"
    yield ", ".join(f"{count:,} to {effect}" for effect, count in preview.counts.items()) + "."


def _advice(checked: imports.Checked) -> Iterator[str]:
    """Name the command-line options that would resolve the import's open questions."""
    reading = checked.reading
    if proposed := reading.proposed_engine_columns:
        yield f"To name them, pass {shlex.join(f'--engine-column={one}' for one in proposed)}."
    if reading.needs_conversations:
        yield "Pass --conversation ID for each, or --conversation all:"
        yield from (f"  {one.id}  {one}" for one in reading.conversations)
    if heading := reading.proposed_citations:
        yield f"Pass {shlex.quote(f'--map=citations={heading}')}, or --keep-rows-apart."
    if checked.second and checked.table is checked.first:
        yield "--join-on HEADING names the key, and --join-on FIRST=SECOND its two headings."
    elif any(error.column == "prompt" and not error.row for error in reading.errors):
        yield "If the prompts are in another file, pass --join FILE."
    if reading.needs_encoding:
        yield ENCODING_ADVICE
    if reading.needs_date_order:
        yield "To say which comes first, pass --date-order dmy or --date-order mdy."
    if any(error.column and not error.row for error in reading.errors):
        yield "--map COLUMN=HEADING chooses a column, and --set COLUMN=VALUE fills one."


def _lines(problems: Sequence[Problem]) -> list[str]:
    lines = [str(problem) for problem in problems[:MOST_ERRORS_TOLD]]
    if untold := len(problems) - len(lines):
        lines.append(f"… and {untold:,} more, which --dry-run --json lists.")
    return lines
