import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import CommandError
from django.core.serializers.json import DjangoJSONEncoder

from adjudication.management.base import DatabaseCommand
from ledger.sources import probe_sources, source_health


class Command(DatabaseCommand):
    help = (
        "Ask each outside source for a record that it must know, and show its state. "
        "Asks nobody while outside requests are off. Exits with 1 if a source is failing."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the states as JSON")
        parser.add_argument("--no-probe", action="store_true", help="show the last known states")

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["no_probe"]:
            probe_sources()
        states = source_health()
        if options["json"]:
            report = {"sources": [asdict(health) for health in states]}
            self.stdout.write(json.dumps(report, indent=2, cls=DjangoJSONEncoder))
        else:
            for health in states:
                self.stdout.write(f"{health.source:<20} {health.state:<9} {health.problem}".strip())
        if failing := [health.source for health in states if health.state == "failing"]:
            raise CommandError(f"Failing: {', '.join(failing)}.")
