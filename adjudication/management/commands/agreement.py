import json
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from adjudication.management.base import OfflineCommand
from adjudication.management.inputs import add_encoding_option, read_input
from ledger.imports.ratings import Layout, read_ratings
from standards.agreement.report import COEFFICIENTS, report


class Command(OfflineCommand):
    help = (
        "Measure agreement in a table with the columns unit, rater and value. An empty cell, NULL "
        "or a dash is a missing rating."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="CSV, TSV, XLSX, JSON or JSON Lines; - is standard input")
        add("--json", action="store_true", help="print the coefficients as JSON")
        repeatable: dict[str, Any] = {"action": "append", "default": []}
        add("--unit", metavar="COLUMN", help="names the unit; may be repeated", **repeatable)
        add("--rater", metavar="COLUMN", default="", help="names the rater")
        add(
            "--value",
            metavar="COLUMN",
            help="holds the rating; or one for each rater",
            **repeatable,
        )
        add("--missing", metavar="TEXT", help="also means no rating, as NA may", **repeatable)
        add("--sheet", default="", help="the workbook's sheet to read")
        add_encoding_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        layout = Layout(**{field.name: options[field.name] for field in fields(Layout)})
        ratings = read_ratings(read_input(options["file"]), options["file"], layout)
        for warning in ratings.warnings:
            self.stderr.write(f"Warning: {warning}")
        found = report(ratings.rows, ratings.clusters)
        self.stdout.write(_as_json(found) if options["json"] else "\n".join(_in_words(found)))


def _as_json(found: dict[str, Any]) -> str:
    figures = {
        name: {part: estimate[part] for part in ("value", "low", "high")}
        for name, estimate in found["coefficients"].items()
    }
    return json.dumps(figures, indent=2)


def _in_words(found: dict[str, Any]) -> Iterator[str]:
    yield f"Units: {found['units']:,}. Raters: {found['raters']:,}.\n"
    for name, label in COEFFICIENTS.items():
        one = found["coefficients"][name]
        if one["value"] is None:
            yield f"{label:22}undefined"
        else:
            interval = f"95% interval {one['low']:.3f} to {one['high']:.3f}"
            yield f"{label:22}{one['value']:.3f}  {interval}, n = {one['n']:,}"
    if found["confusion"]["disagreements"]:
        yield "\nMost frequent disagreements, in pairs of ratings:"
    for one in found["confusion"]["disagreements"]:
        yield f"{one['pairs']:8,}  {one['first']} / {one['second']}"
    yield "\nAgreement is not accuracy: raters who share a mistake agree."
