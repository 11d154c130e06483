"""How long large work keeps other writers waiting: python -m benchmarks.holds"""

import random
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from django.core.files.base import ContentFile
from django.db import connection

from benchmarks import realistic
from benchmarks.__main__ import set_up_django


@contextmanager
def timed(work: str) -> Iterator[None]:
    """Print the block's time, and that of its longest transaction."""
    holds, began, switch = [(0.0, 0.0)], [0.0, 0.0], connection.set_autocommit

    def set_autocommit(is_on: bool, **options: Any) -> None:
        now = [time.perf_counter(), time.process_time()]
        if is_on:
            holds.append((now[0] - began[0], now[1] - began[1]))
        began[:] = now
        switch(is_on, **options)

    started = time.process_time()
    with patch.object(connection, "set_autocommit", set_autocommit):
        yield
    clock, processor = map(max, zip(*holds, strict=True))
    print(
        f"{work}: {time.process_time() - started:.2f} s of processor time; longest hold "
        f"{clock:.2f} s, or {processor:.2f} s of processor time",
        flush=True,
    )


def _fact(number: int) -> dict[str, str]:
    statement = realistic.statement(random.Random(number))
    return {
        "fact_id": f"f{number}",
        "statement": f"{statement}.",
        "source_url": f"https://source{number % 50}.example/{number}",
        "source_date": "2026-01-15",
        "excerpt": statement,
    }


def pack(owner: Any, count: int) -> None:
    from adjudication.actions import facts, imports, packs
    from benchmarks.audits import take_in

    rows = [_fact(number) for number in range(count)]
    with timed(f"Import {count:,} facts"):
        take_in(owner, imports.PACK, rows)
    with timed("Lock the first version"):
        packs.lock_pack(actor=owner)
    facts.save_fact(actor=owner, fact=owner.audit.draft_facts.first(), statement="Changed.")
    with timed("Preview one changed fact"):
        packs.plan_for(owner)
    with timed("Lock it"):
        packs.lock_pack(actor=owner, reason="Timed.")


def document(owner: Any, path: Path) -> None:
    from adjudication import jobs
    from adjudication.actions import documents
    from ledger.documents.library import DocumentLibrary

    with timed(f"Upload and read {path.name}"):
        documents.upload(actor=owner, file=ContentFile(path.read_bytes(), path.name))
        jobs.run_waiting()
    for which in ("first", "second"):
        with timed(f"Its {which} search"):
            DocumentLibrary.whole(owner.audit).search("the refund period")


def answers(owner: Any, count: int) -> None:
    from adjudication import jobs
    from adjudication.actions import audits, deletion, imports, withdrawals
    from benchmarks import material
    from benchmarks.audits import take_in
    from ledger.models import Import

    take_in(owner, imports.ANSWERS, [material.answer(number) for number in range(count)])
    with timed(f"Withdraw {count:,} answers"):
        source = Import.objects.get(audit=owner.audit, contents="answers")
        withdrawals.withdraw_import(actor=owner, source=source, reason="Timed.")
    audits.close_audit(actor=owner, reason="Timed.")
    with timed("Delete the audit"):
        deletion.delete_audit(actor=owner, confirm=owner.audit.slug)
        jobs.run_waiting()


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.holds", description=__doc__)
    parser.add_argument("--facts", type=int, default=10_000)
    parser.add_argument("--answers", type=int, default=20_000)
    parser.add_argument("--document", type=Path, help="a long PDF")
    parser.add_argument("--database", default="", help="an empty PostgreSQL one")
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        Path(folder, "adjudica").mkdir()
        set_up_django(Path(folder), given.database)
        # These import models, which must wait for the settings.
        from adjudication.config import database
        from benchmarks.audits import create

        database.migrate()
        owner = create("holds")
        if given.facts:
            pack(owner, given.facts)
        if given.document:
            document(owner, given.document)
        if given.answers:
            answers(owner, given.answers)


if __name__ == "__main__":
    main()
