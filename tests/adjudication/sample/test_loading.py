import os

import pytest
from django.core.management import CommandError, call_command

from adjudication import cli
from adjudication.sample import loading
from adjudication.sample.story import Story
from ledger.models import Audit, User


def test_the_demo_refuses_an_installation_with_real_audits(team):
    with pytest.raises(CommandError, match="holds real audits"):
        call_command("demo", "--no-serve")
    assert not loading.is_loaded()


def test_the_demo_refuses_an_installation_with_a_real_account(db):
    User.objects.create_user("operator")
    with pytest.raises(CommandError, match="holds accounts"):
        call_command("demo", "--no-serve")


def test_a_load_that_is_cut_short_leaves_nothing(db, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Story, "import_answers", interrupt)
    with pytest.raises(KeyboardInterrupt):
        loading.load()
    assert (Audit.objects.count(), User.objects.count()) == (0, 0)


@pytest.mark.parametrize("folder", ["", "/srv/sample"])
def test_the_demo_has_no_public_address_and_keeps_from_a_teams_database(
    folder, monkeypatch, settings
):
    settings.DEMO, settings.LOGOUT_REDIRECT_URL = False, "/"
    team = {"DATABASE_URL": "postgres:///real", "ADJUDICA_URL": "https://audits.example"}
    monkeypatch.setattr(os, "environ", {"ADJUDICA_DATA_DIR": folder, **team})
    monkeypatch.setattr("sys.argv", ["adjudica", "demo"])
    monkeypatch.setattr(cli, "execute_from_command_line", lambda arguments: None)

    cli.main()

    assert settings.DEMO
    assert "ADJUDICA_URL" not in os.environ
    assert ("DATABASE_URL" in os.environ) == bool(folder)
    assert os.environ["ADJUDICA_DATA_DIR"].endswith(folder or "-demo")
