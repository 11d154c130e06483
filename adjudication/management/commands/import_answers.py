from argparse import ArgumentParser

from adjudication.actions.answer_plans import OnDifference
from adjudication.actions.imports import ANSWERS
from adjudication.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Lock a file's answers into an audit: all of them, or none if any row has an error."
    contents = ANSWERS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add(
            "--engine-column",
            metavar="HEADING",
            action="append",
            default=[],
            help="a column of one engine's answers; give it for each engine",
        )
        add(
            "--keep-rows-apart",
            action="store_true",
            help="rows that differ only in their citation or brand are separate answers",
        )
        add(
            "--conversation",
            metavar="ID",
            action="append",
            default=[],
            help="of ChatGPT's export, import this one; give it for each, or give all",
        )
        add("--join", metavar="FILE", help="a second file, such as a batch's requests")
        add("--join-on", metavar="HEADING[=HEADING]", help="the key, if not the id that both have")
        parser.add_argument(
            "--gold", action="store_true", help="they are gold cases, kept out of every result"
        )
        parser.add_argument(
            "--on-difference",
            choices=[choice.value for choice in OnDifference],
            default="",
            help="what becomes of rows that differ from a known answer",
        )
        parser.add_argument("--reason", default="", help="why, if corrections are recorded")
