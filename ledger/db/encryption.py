"""Secrets that the database holds only in encrypted form, under the installation's secret key."""

from base64 import urlsafe_b64encode
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.apps import apps as current_apps
from django.apps.registry import Apps
from django.db import connections, models
from django.db.models.query_utils import DeferredAttribute
from django.utils.crypto import salted_hmac

PREFIX = "fernet:"


def _cipher() -> Fernet:
    key = salted_hmac("adjudica.encrypted-fields", "", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))


def encrypt(text: str) -> str:
    """A text that is already encrypted comes back as it is."""
    return text if text.startswith(PREFIX) else PREFIX + _cipher().encrypt(text.encode()).decode()


def decrypt(stored: str) -> str | None:
    """None if it was saved under another secret key. A text in clear comes back as it is."""
    if not stored.startswith(PREFIX):
        return stored
    try:
        return _cipher().decrypt(stored.removeprefix(PREFIX).encode()).decode()
    except InvalidToken:
        return None


class _Decrypted(DeferredAttribute):
    def __get__(self, instance: Any, cls: Any = None) -> Any:
        stored = super().__get__(instance, cls)
        return (decrypt(stored) or "") if isinstance(stored, str) else stored

    def __set__(self, instance: models.Model, value: Any) -> None:
        instance.__dict__[self.field.attname] = value


class EncryptedCharField(models.CharField[str, str]):
    """Only the model's attribute is decrypted: `values()` and backups get the ciphertext.

    A value saved under another secret key reads as empty, but stays stored until it is replaced,
    so that putting the old key back recovers it. The field cannot be searched.
    """

    descriptor_class = _Decrypted

    def get_internal_type(self) -> str:
        # `max_length` is that of the secret. Its ciphertext is longer.
        return "TextField"

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        return model_instance.__dict__[self.attname]

    def get_db_prep_save(self, value: Any, connection: Any) -> Any:
        if isinstance(value, str) and value:
            value = encrypt(value)
        return super().get_db_prep_save(value, connection)


def is_unreadable(row: models.Model, name: str) -> bool:
    """Whether the field holds a secret that was saved under another secret key."""
    return not getattr(row, name) and bool(row.__dict__[name])


def encrypt_stored(using: str = "default", apps: Apps = current_apps, **signal: Any) -> None:
    """Encrypt what an earlier release stored in clear, and erase the old bytes from the files.

    It runs after the migrations, and not as one of them, because VACUUM allows no transaction.
    """
    tables = {
        model._meta.db_table
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if isinstance(field, EncryptedCharField) and _encrypt_column(model, field.name, using)
    }
    erase_old_bytes(tables, using)


def erase_old_bytes(tables: set[str], using: str) -> None:
    """Rewrite the tables' files, which still hold what an update has replaced."""
    connection = connections[using]
    if not tables or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        else:
            cursor.execute(f"VACUUM FULL {', '.join(sorted(tables))}")


def _encrypt_column(model: type[models.Model], name: str, using: str) -> int:
    rows = model._base_manager.using(using)
    in_clear = rows.exclude(**{name: ""}).exclude(**{f"{name}__startswith": PREFIX})
    return sum(
        rows.filter(pk=pk).update(**{name: value}) for pk, value in in_clear.values_list("pk", name)
    )
