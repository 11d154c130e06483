import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tests.ledger.sources.outside import NO_ARTICLES, Canned, article

TEXT = "Thé improves sleep (PMID 42). It is cheap."


@pytest.fixture
def text(tmp_path):
    path = tmp_path / "answer.md"
    path.write_text(TEXT, encoding="utf-8-sig")
    return path


def test_citations_are_listed_with_no_database_and_none_is_made(text, tmp_path):
    environment = os.environ | {"ADJUDICA_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": ""}
    environment["DJANGO_SETTINGS_MODULE"] = "adjudication.config.settings"
    command = [sys.executable, "manage.py", "check_citations", text, "--json"]
    report = json.loads(subprocess.check_output(command, env=environment))
    (row,) = report["citations"]
    assert (row["kind"], row["id"], row["status"]) == ("pmid", "42", "not_checked")
    assert (row["sentence"], report["passing"]) == ("Thé improves sleep (PMID 42).", None)
    assert not (tmp_path / "data").exists()


def test_the_gate_passes_once_a_person_has_judged_each_pair(outside, text, tmp_path, capsys):
    outside.on("id=42", article(42, "Tea", "We met. Sleep improved."))
    call_command("check_citations", text, "--json")
    report = json.loads(capsys.readouterr().out)
    assert report["passing"] is None
    assert report["citations"][0]["source_sentences"][0] == "Sleep improved."

    report["citations"][0]["verdict"] = "Supports"
    (tmp_path / "judged.json").write_text(json.dumps(report))
    call_command("check_citations", text, "--verdicts", tmp_path / "judged.json")
    assert "The gate passes." in capsys.readouterr().out


def test_a_citation_that_does_not_exist_fails_the_command(outside, text, capsys):
    outside.on("id=42", NO_ARTICLES)
    with pytest.raises(CommandError, match="gate fails"):
        call_command("check_citations", text, "--json")
    assert json.loads(capsys.readouterr().out)["passing"] is False


@pytest.mark.parametrize("report", ["nonsense", "[]", '{"citations": [{"verdict": "fine"}]}'])
def test_a_malformed_file_of_verdicts_gets_a_message(db, text, tmp_path, report):
    (tmp_path / "judged.json").write_text(report)
    with pytest.raises(CommandError, match=r"not a report|needs its id"):
        call_command("check_citations", text, "--verdicts", tmp_path / "judged.json")


def test_source_health_names_the_source_that_fails(outside, capsys):
    outside.on("api.crossref.org", Canned(status=503))
    with pytest.raises(CommandError, match=r"Failing: Crossref\.$"):
        call_command("source_health", "--json")
    states = [source["state"] for source in json.loads(capsys.readouterr().out)["sources"]]
    assert states == ["healthy", "failing", *["healthy"] * 4]
