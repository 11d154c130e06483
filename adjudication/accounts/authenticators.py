"""Authenticators' secrets and the seeds of recovery codes, encrypted under the secret key."""

from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.apps import apps as current_apps
from django.apps.registry import Apps
from django.core.exceptions import ValidationError

from ledger.db import encryption

# Where allauth keeps the secret, in the `data` of each type of authenticator.
_SECRETS = ("secret", "seed")
UNREADABLE = (
    "Your authenticator was saved under another secret key than this server now has, so no code "
    "can be checked. Ask its operator to put the old key back, or to remove your authenticator."
)


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def encrypt(self, text: str) -> str:
        return encryption.encrypt(text)

    def decrypt(self, encrypted_text: str) -> str:
        """Raises ValidationError under another secret key, which the code's form shows."""
        secret = encryption.decrypt(encrypted_text)
        if secret is None:
            raise ValidationError(UNREADABLE)
        return secret


def _secrets_of(data: dict[str, Any]) -> dict[str, str]:
    return {name: data[name] for name in _SECRETS if name in data}


def locked_out() -> list[str]:
    """The usernames of those whose authenticator was saved under another secret key."""
    rows = Authenticator.objects.values_list("user__username", "data")
    return sorted(
        {name for name, data in rows if None in map(encryption.decrypt, _secrets_of(data).values())}
    )


def encrypt_stored(using: str = "default", apps: Apps = current_apps, **signal: Any) -> None:
    """Encrypt what an earlier release stored in clear. It runs after the migrations."""
    try:
        model = apps.get_model("mfa", "Authenticator")
    except LookupError:
        return
    rows, changed = model._base_manager.using(using), 0
    for pk, data in rows.values_list("pk", "data"):
        secrets = {name: encryption.encrypt(text) for name, text in _secrets_of(data).items()}
        if data | secrets != data:
            changed += rows.filter(pk=pk).update(data=data | secrets)
    if changed:
        encryption.erase_old_bytes({model._meta.db_table}, using)
