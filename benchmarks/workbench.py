"""What a reviewer waits for, in Chromium against `serve`: python -m benchmarks.workbench"""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.__main__ import _rounded, set_up_django
from benchmarks.server import Failure


def measure(folder: Path) -> dict[str, Any]:
    # These import models, which must wait for the settings.
    from adjudication.config import database
    from benchmarks import waits
    from benchmarks.adjudica import Adjudica
    from benchmarks.browser import chromium

    database.migrate()
    waits.build_audits()
    with Adjudica(folder).serving() as server, chromium(folder / "profile", server.url) as page:
        return {
            "submit_to_ready_ms": waits.submit_to_ready(page, server.url),
            "open_matching_ms": waits.open_matching(page, server.url),
        }


def _lines(figures: dict[str, Any]) -> Iterator[str]:
    for title, rows in figures.items():
        yield title
        for name, row in rows.items():
            yield f"  {name:24}" + ", ".join(f"{key} {value:g}" for key, value in row.items())


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.workbench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--database", default="", metavar="URL", help="an empty PostgreSQL one")
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        Path(folder, "adjudica").mkdir()
        set_up_django(Path(folder), given.database)
        try:
            figures = _rounded(measure(Path(folder)))
        except Failure as failure:
            sys.exit(str(failure))
    print(json.dumps(figures, indent=2) if given.json else "\n".join(_lines(figures)))


if __name__ == "__main__":
    main()
