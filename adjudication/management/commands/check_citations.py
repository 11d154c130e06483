import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection

from adjudication.management.base import OfflineCommand
from adjudication.management.inputs import add_encoding_option, read_input
from ledger.imports.encodings import decode
from ledger.models import OutsideAccess
from ledger.sources import NOT_CHECKED, check_citation, check_text

_GATE = {True: "passes", False: "fails", None: "is undetermined"}


class Command(OfflineCommand):
    help = (
        "Find the citations in a Markdown text, look them up if outside requests are on, and "
        "apply the citation gate. Exits with 1 if the gate fails."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the text; - is standard input")
        parser.add_argument("--json", action="store_true", help="print the report as JSON")
        parser.add_argument(
            "--verdicts", metavar="REPORT", help="an earlier JSON report with verdicts filled in"
        )
        add_encoding_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        text = decode(read_input(options["file"]), options["encoding"])
        judged = _judged_rows(options["verdicts"]) if options["verdicts"] else []
        if _lookups_are_on():
            report = check_text(text, judged, check=check_citation, progress=self._progress)
        else:
            self.stderr.write("Outside requests are off, so nothing is looked up.")
            report = check_text(text, judged, check=lambda citation: NOT_CHECKED)
        self.stdout.write(json.dumps(report, indent=2) if options["json"] else _in_words(report))
        if report["passing"] is False:
            raise CommandError("The citation gate fails.")

    def _progress(self, done: int, total: int) -> None:
        self.stderr.write(f"Looked up {done} of {total}.")


def _judged_rows(name: str) -> Any:
    try:
        return json.loads(read_input(name))["citations"]
    except (KeyError, TypeError, ValueError, RecursionError):
        raise CommandError(f"{name} is not a report that --json printed.") from None


def _lookups_are_on() -> bool:
    """Connecting to SQLite would create the database, which this command must not need."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    is_migrated = OutsideAccess._meta.db_table in connection.introspection.table_names()
    return is_migrated and OutsideAccess.current().lookups_enabled


def _in_words(report: dict[str, Any]) -> str:
    if not report["citations"]:
        return "The text has no citations."
    rows = [
        f"{row['kind']} {row['id']}: {row['status']}, {row['verdict'] or 'not judged'}\n"
        f"  {' '.join(row['sentence'].split())}\n  {row['explanation']}"
        for row in report["citations"]
    ]
    return "\n\n".join([*rows, f"The gate {_GATE[report['passing']]}."])
