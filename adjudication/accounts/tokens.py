"""API tokens. A token is long and random, so one round of SHA-256 protects it."""

import secrets
from contextlib import suppress
from datetime import datetime
from uuid import UUID

from django.db import OperationalError
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from adjudication.models.accounts import ApiToken
from ledger.db import patience
from ledger.db.prepared import first, prepared
from ledger.models import User
from standards.manifest.chain import text_hash

# Lets a secret scanner, or a person, tell what has leaked.
PREFIX = "adj_"


def issue_token(user: User, name: str, *, expires_at: datetime | None = None) -> str:
    """Make a token and return its secret, which cannot be had again."""
    secret = PREFIX + secrets.token_urlsafe(32)
    ApiToken.objects.create(user=user, name=name, digest=text_hash(secret), expires_at=expires_at)
    return secret


def revoke_token(user: User, token_id: UUID) -> None:
    token = get_object_or_404(user.api_tokens, id=token_id)
    token.revoked_at = token.revoked_at or timezone.now()
    token.save(update_fields=["revoked_at"])


def revoke_all_tokens(user: User) -> int:
    """Revoke every token that still works, and return how many there were."""
    now = timezone.now()
    working = user.api_tokens.filter(revoked_at=None).exclude(expires_at__lte=now)
    return working.update(revoked_at=now)


def revocation_notice(count: int) -> str:
    tokens = "1 API token is" if count == 1 else f"{count} API tokens are"
    return f"{tokens} revoked along with the old password. Scripts need a new token."


def user_of_token(secret: str) -> User | None:
    token = first(_with_digest(text_hash(secret)))
    if token is None or token.revoked_at or token.has_expired or not token.user.is_active:
        return None
    _note_use(token)
    return token.user


@prepared
def _with_digest(digest: str) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(digest=digest).select_related("user").order_by()


def _note_use(token: ApiToken) -> None:
    # By the day, so that reading through the API does not write on every request.
    if token.last_used_on != timezone.localdate():
        token.last_used_on = timezone.localdate()
        # Reading goes on when the disk is full, or the database is busy.
        with suppress(OperationalError), patience.limited(most_patient=0):
            token.save(update_fields=["last_used_on"])
