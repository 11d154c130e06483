import json
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from ledger.models import Answer, Import

EXAMPLES = settings.STATICFILES_DIRS[0] / "examples"


def run(*arguments, out=None):
    out = out or StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=StringIO())
    return out.getvalue()


def test_every_example_file_is_imported_without_a_warning_and_only_once(team):
    for path in sorted(EXAMPLES.iterdir()):
        command = "import_pack" if "pack" in path.name else "import_answers"

        first, again = (json.loads(run(command, "acme", path, "--json")) for _ in range(2))

        assert first["warnings"] == []
        assert (again["added"], again["known"]) == (0, first["added"])
    assert (Answer.objects.count(), team.audit.draft_facts.count()) == (5, 4)


def test_a_dry_run_prints_rows_as_read_and_writes_nothing(team, tmp_path):
    (tmp_path / "a.csv").write_text("id,Frage,text,date\n007,NA,Ja.,03/04/2026\n")
    dry = ["import_answers", "acme", tmp_path / "a.csv", "--dry-run", "--json"]
    dry += ["--map", "prompt=Frage"]
    asked = StringIO()

    with pytest.raises(CommandError, match=r"row 2, column answered_at: .*two dates.*\n.*--date-o"):
        run(*dry, out=asked)
    (row,) = json.loads(run(*dry, "--date-order", "dmy", "--set", "wave=w1"))["rows"]

    assert list(json.loads(asked.getvalue())) == ["rows", "errors", "warnings"]
    assert [row[name] for name in ("id", "prompt", "answered_at", "wave")] == [
        *("007", "NA", "2026-04-03", "w1")
    ]
    assert not Answer.objects.exists()


def test_the_actor_is_whoever_is_named_and_must_have_the_role(team):
    command = ["import_answers", "acme", EXAMPLES / "answers.csv", "--gold", "--as"]

    with pytest.raises(CommandError, match="takes the role of owner or curator"):
        run(*command, "acme-first")
    with pytest.raises(CommandError, match="not an active member"):
        run(*command, "nobody")
    with pytest.raises(CommandError, match="The audits are: acme"):
        run("import_pack", "acne", EXAMPLES / "pack.csv")
    run(*command, "acme-curator")

    assert Import.objects.get().author == team.curator
    assert set(Answer.objects.values_list("is_gold", flat=True)) == {True}


def test_a_later_file_cannot_end_a_fact_before_it_begins(team, tmp_path):
    (tmp_path / "a.csv").write_text("fact_id,statement,valid_from\nF1,Open.,2026-01-20\n")
    (tmp_path / "b.csv").write_text("fact_id,statement,valid_to\nF1,Open.,2026-01-19\n")
    (tmp_path / "c.csv").write_text("fact_id,statement,valid_to\nF1,Open.,2026-01-20\n")
    run("import_pack", "acme", tmp_path / "a.csv")

    with pytest.raises(CommandError, match=r"row 2, column valid_to: .* before it begins"):
        run("import_pack", "acme", tmp_path / "b.csv")
    assert "1 changed" in run("import_pack", "acme", tmp_path / "c.csv")
