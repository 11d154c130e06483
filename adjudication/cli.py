"""The `adjudica` command."""

import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line

from adjudication.config.folders import default_data_dir


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "adjudication.config.settings")
    if sys.argv[1:2] == ["demo"]:
        _set_up_demo()
    execute_from_command_line(sys.argv)


def _set_up_demo() -> None:
    if not os.environ.get("ADJUDICA_DATA_DIR"):
        os.environ["ADJUDICA_DATA_DIR"] = f"{default_data_dir()}-demo"
        for team_setting in ("DATABASE_URL", "REDIS_URL", "ADJUDICA_URL"):
            os.environ.pop(team_setting, None)
    # Not read from the environment, so that no other command can offer the sign-in by role.
    settings.DEMO = True
