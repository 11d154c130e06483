"""The `adjudica` command."""

import os
import sys
from textwrap import fill

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands, load_command_class

from adjudication.config import garbage
from adjudication.config.folders import default_data_dir


def main() -> None:
    garbage.collect_less_often()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "adjudication.config.settings")
    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(_overview())
        return
    if sys.argv[1] == "demo":
        set_up_demo()
    execute_from_command_line(sys.argv)


def _overview() -> str:
    """The product's own commands, which Django's listing would bury among fifty others."""
    django.setup()
    lines = ["Usage: adjudica COMMAND [--help]", ""]
    for name, app in sorted(get_commands().items()):
        if app in ("adjudication", "ledger"):
            summary = load_command_class(app, name).help
            lines.append(
                fill(summary, 99, initial_indent=f"  {name:18}", subsequent_indent=" " * 20)
            )
    return "\n".join([*lines, "", "`adjudica help --commands` lists Django's commands too."])


def set_up_demo() -> None:
    if not os.environ.get("ADJUDICA_DATA_DIR"):
        os.environ["ADJUDICA_DATA_DIR"] = f"{default_data_dir()}-demo"
        for team_setting in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(team_setting, None)
    # Anybody can sign in to the demo, so it has no public address and asks for no second factor.
    for access_setting in ("ADJUDICA_URL", "ADJUDICA_REQUIRE_TOTP", "ADJUDICA_OIDC_ISSUER"):
        os.environ.pop(access_setting, None)
    # Not read from the environment, so that no other command can offer the sign-in by role.
    settings.DEMO = True
    settings.LOGOUT_REDIRECT_URL = "demo"
