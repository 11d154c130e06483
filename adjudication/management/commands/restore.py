from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from adjudication.accounts.authenticators import locked_out
from adjudication.backup import restore
from adjudication.config.data_dir import make_data_dir
from adjudication.management.base import OfflineCommand


class Command(OfflineCommand):
    help = "Fill an empty installation, on either database, from a file that `backup` wrote."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="the backup to read")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        make_data_dir()
        restore(file)
        self.stdout.write(f"Restored {file}. Start the server, or restart it if it is running.")
        if names := locked_out():
            self.stderr.write(
                "The backup was made under another secret key, so these people's authenticators "
                f"cannot be read, and they cannot sign in: {', '.join(names)}. Set "
                "ADJUDICA_SECRET_KEY to the old key. If it is lost, run `adjudica "
                "remove_authenticator USERNAME --reason TEXT` for each."
            )
