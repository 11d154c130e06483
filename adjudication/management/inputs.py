"""How a command reads the file that it is given."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from django.core.management import CommandError

from ledger.imports.limits import MAX_FILE_BYTES, MEGABYTE

ENCODING_ADVICE = "To name it, pass --encoding, as in --encoding windows-1252."


def add_encoding_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", default="", help="for a text file that is not Unicode: windows-1252, …"
    )


def read_input(name: str) -> bytes:
    """The file, or standard input for `-`. Reading stops at the limit, so memory is not used up."""
    if name == "-":
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    else:
        with Path(name).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise CommandError(f"The file is over {MAX_FILE_BYTES // MEGABYTE} MB. Split it.")
    return data
