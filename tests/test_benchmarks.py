import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.db import connection

ROOT = Path(__file__).parent.parent


def run(*arguments):
    command = [sys.executable, "-m", "benchmarks", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="The run makes its own database.")
def test_a_run_imports_reviews_and_exports_an_audit_of_copies_that_verifies():
    parts = ("import", "review", "crowd", "export")
    done = run("--answers", "40", "--claims", "2", "--json", "--only", *parts)
    assert done.returncode == 0, done.stderr
    figures = json.loads(done.stdout)
    assert figures.keys() >= {"import_s", "next_ms", "submit_ms", "export_mib", "verify_s"}
    # Of the 36 open seats, the pair has had 20.
    assert (figures["claims"], figures["crowd_reviews"], figures["crowd_errors"]) == (80, 16, 0)


def test_an_address_that_it_cannot_use_is_refused_at_once():
    refused = run("--label-studio", "https://127.0.0.1", "--token", "x")
    assert (refused.returncode, "on loopback" in refused.stderr) == (2, True)
