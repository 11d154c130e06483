"""What the product's commands share."""

import sys
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied, ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError
from django.http import Http404

from adjudication.config import database
from ledger.errors import Conflict


class OfflineCommand(BaseCommand):
    """Needs no database or data folder. A user's mistake gets one message and exit status 1."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            self.prepare()
            return super().execute(*args, **options)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        except (Conflict, PermissionDenied, Http404, ObjectDoesNotExist) as error:
            raise CommandError(str(error) or "That is not available to this account.") from error
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from error
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise CommandError(f"{place}{error.strerror or error}") from error
        except KeyboardInterrupt:
            sys.exit(130)

    def prepare(self) -> None:
        """Run before `handle`, under the same care for errors."""


class DatabaseCommand(OfflineCommand):
    """Creates or upgrades the database, quietly, before it runs."""

    def prepare(self) -> None:
        database.make_data_dir()
        if not database.is_up_to_date():
            database.migrate()
