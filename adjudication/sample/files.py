"""Reading the sample's data files."""

import tomllib
from pathlib import Path
from typing import Any

from ledger.imports import Table, read_table

Data = dict[str, Any]

FOLDER = Path(__file__).parent
SLUGS = ("demo", "demo-medicine")


def toml(*path: str) -> Data:
    return tomllib.loads(FOLDER.joinpath(*path).read_text(encoding="utf-8"))


def table(slug: str, name: str) -> Table:
    return read_table((FOLDER / slug / name).read_bytes(), name)


def people() -> dict[str, Data]:
    """The sample's accounts by username."""
    return toml("people.toml")
