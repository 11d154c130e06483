from typing import Any

from django.apps import AppConfig
from django.core.management import call_command
from django.db.models.signals import post_migrate


class AdjudicationConfig(AppConfig):
    name = "adjudication"

    def ready(self) -> None:
        from adjudication.accounts import authenticators

        post_migrate.connect(_create_cache_table, sender=self)
        post_migrate.connect(authenticators.encrypt_stored, sender=self)


def _create_cache_table(*, using: str, **_: Any) -> None:
    call_command("createcachetable", database=using, verbosity=0)
