import subprocess
import sys
from pathlib import Path

import pytest

from ledger.imports import Options, read_answers, read_pack, read_table

DATA = Path(__file__).parents[4] / "shared" / "data"

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets are not here")


def table(path):
    return read_table(path.read_bytes(), path.name)


def test_factcheck_bench_reads_without_an_error(tmp_path):
    folder = DATA / "factcheck-bench"
    command = [sys.executable, folder / "convert", folder / "dev" / "answers.jsonl", tmp_path]
    subprocess.run(command, check=True, capture_output=True)

    answers = read_answers(table(tmp_path / "answers.jsonl"))
    pack = read_pack(table(tmp_path / "pack.csv"))

    assert answers.errors == pack.errors == []
    assert (len(answers.rows), len(pack.rows)) == (56, 1450)
    assert sum(len(row["claims"]) for row in answers.rows) == 384


def test_mu_shroom_needs_only_a_date():
    options = Options(constants={"answered_at": "2025-01-01"})

    reading = read_answers(table(DATA / "multilingual" / "dev" / "answers.jsonl"), options)

    assert (reading.errors, len(reading.rows)) == ([], 60)
    assert {row["language"] for row in reading.rows} == {"ar", "fa", "hi", "zh", "cs", "de", "fi"}
