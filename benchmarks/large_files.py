"""Memory and time to check a large file in each format: python -m benchmarks.large_files"""

import json
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import xlsxwriter

from benchmarks import realistic
from benchmarks.__main__ import set_up_django
from benchmarks.load import write_file

Rows = Iterator[dict[str, Any]]

SLUG = "files"
# A process of its own is small, and Linux starts a child's peak at its parent's size.
_PEAK = (
    "import os, subprocess, sys;"
    "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL);"
    "_, status, used = os.wait4(child.pid, 0);"
    "print(f'{used.ru_maxrss / 1024:.0f} MiB, {used.ru_utime + used.ru_stime:.1f} s');"
    "sys.exit(bool(status))"
)


def _json(path: Path, rows: Rows, before: str = "", after: str = "") -> None:
    with path.open("w", encoding="utf-8") as file:
        for at, row in enumerate(rows):
            file.write(("," if at else f"{before}[") + json.dumps(row, ensure_ascii=False))
        file.write(f"]{after}")


def _workbook(path: Path, rows: Rows) -> None:
    """With its texts in the shared table, as Excel writes them."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, realistic.answer(0))
        for at, row in enumerate(rows, 1):
            sheet.write_row(
                at, 0, [v if isinstance(v, str) else json.dumps(v) for v in row.values()]
            )


def _task(row: dict[str, Any]) -> dict[str, Any]:
    return {"data": row, "annotations": []}


WRITERS: dict[str, Callable[[Path, Rows], None]] = {
    "array.json": _json,
    "nested.json": lambda path, rows: _json(path, rows, '{"run": {"answers": ', "}}"),
    "label-studio.json": lambda path, rows: _json(path, map(_task, rows)),
    "answers.xlsx": _workbook,
}
CASES = ("answers.csv", "answers.jsonl", *WRITERS, "joined.json")


def write(path: Path, count: int) -> list[str]:
    """Returns the command's arguments."""
    rows = map(realistic.answer, range(count))
    if path.name == "joined.json":
        second = path.with_suffix(".csv")
        second.write_text("id,wave\n" + "".join(f"a{n},{n % 2}\n" for n in range(count)))
        _json(path, rows)
        return [str(path), "--join", str(second), "--join-on", "id"]
    if path.name in WRITERS:
        WRITERS[path.name](path, rows)
    else:
        write_file(path, count)
    return [str(path)]


def measure(folder: Path, cases: list[str], count: int) -> None:
    # These import models, which must wait for the settings.
    from adjudication.config import database
    from benchmarks import audits

    database.migrate()
    audits.set_up(SLUG)
    command = [sys.executable, "manage.py", "import_answers", SLUG, "--dry-run", "--json"]
    for path in (folder / name for name in cases):
        arguments = write(path, count)
        print(f"{path.name}, {path.stat().st_size / 2**20:.0f} MiB: ", end="", flush=True)
        subprocess.run([sys.executable, "-c", _PEAK, *command, *arguments], check=True)
        path.unlink()


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.large_files", description=__doc__)
    parser.add_argument("--answers", type=int, default=20_000)
    parser.add_argument("--only", nargs="+", choices=CASES, default=CASES)
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        Path(folder, "adjudica").mkdir()
        set_up_django(Path(folder), "")
        measure(Path(folder), given.only, given.answers)


if __name__ == "__main__":
    main()
