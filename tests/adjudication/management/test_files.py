import json
import os

import pytest
from django.core.management import CommandError

from adjudication.management import inputs
from ledger.models import Disclosure, Manifest
from tests.adjudication.management.test_importing import run
from tests.installation import Installation

ANSWERS = "id,prompt,text,answered_at\na,Où?,Ici.,2026-03-31\n"


@pytest.mark.parametrize(
    ("command", "text"),
    [
        (["import_answers", "acme", "--dry-run"], ANSWERS),
        (["agreement"], "unit,rater,value\n1,Zoë,y\n1,B,y\n"),
        (["check_citations"], "Le thé aide (PMID 9500320)."),
    ],
    ids=["answers", "ratings", "article"],
)
def test_a_code_page_is_refused_with_the_option_that_reads_it(team, tmp_path, command, text):
    windows, unicode = tmp_path / "windows.txt", tmp_path / "unicode.txt"
    windows.write_bytes(text.encode("windows-1252"))
    unicode.write_bytes(text.encode("utf-8-sig"))
    named = ["--json", "--encoding", "windows-1252"]

    with pytest.raises(CommandError, match="pass --encoding"):
        run(*command, windows)

    expected = json.loads(run(*command, unicode, "--json"))
    assert json.loads(run(*command, windows, *named)) == expected
    assert json.loads(run(*command, unicode, *named)) == expected


@pytest.mark.parametrize("command", ["agreement", "check_citations", "judge"])
def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch, command):
    monkeypatch.setattr(inputs, "MAX_FILE_BYTES", 10)
    (tmp_path / "large").write_text(ANSWERS)

    with pytest.raises(CommandError, match="Split it"):
        run(command, tmp_path / "large")


def test_text_that_the_terminal_cannot_show_is_escaped(tmp_path):
    (tmp_path / "article.md").write_text("茶 (PMID 9500320).", encoding="utf-8")
    installation = Installation(tmp_path / "data", PYTHONIOENCODING="ascii")

    assert r"\u8336" in installation.run("check_citations", tmp_path / "article.md").stdout


def test_a_damaged_database_gets_one_message(tmp_path):
    (tmp_path / "adjudica.sqlite3").write_text("Not a database." * 100)

    result = Installation(tmp_path).run("check_ledger", "acme", check=False)

    assert result.stderr.startswith("CommandError: The database cannot be used")


def test_an_export_that_cannot_be_written_leaves_nothing_on_record(team, tmp_path, monkeypatch):
    # A folder's mode would not stop the superuser, who runs the tests in a container.
    monkeypatch.setattr(os, "access", lambda path, mode: False)

    with pytest.raises(CommandError, match="cannot be written"):
        run("export_manifest", "acme", tmp_path / "out.zip")

    assert not Manifest.objects.exists()
    assert not Disclosure.objects.filter(kind="looked", member=team.owner).exists()
