from datetime import timedelta

import pytest
from django.utils import timezone

from adjudication.accounts.tokens import issue_token, user_of_token
from adjudication.models import ApiToken
from ledger.models import User


def test_a_token_is_shown_once_and_stored_only_as_a_hash(client, user):
    client.force_login(user)
    secret = client.post("/accounts/tokens/", {"name": "Import", "days": 7}).context["secret"]
    assert user_of_token(secret) == user
    assert secret not in client.get("/accounts/tokens/").text
    assert secret not in str(ApiToken.objects.values().get())


@pytest.mark.parametrize(("hours", "works"), [(1, True), (-1, False)])
def test_a_token_works_until_it_expires(user, hours, works):
    secret = issue_token(user, "Import", expires_at=timezone.now() + timedelta(hours=hours))
    assert (user_of_token(secret) == user) == works


@pytest.mark.parametrize("is_holder", [True, False])
def test_only_its_holder_revokes_a_token(client, user, is_holder):
    secret = issue_token(user, "Import")
    client.force_login(user if is_holder else User.objects.create_user("colleague"))
    client.post(f"/accounts/tokens/{ApiToken.objects.get().id}/revoke/")
    assert (user_of_token(secret) is None) == is_holder


def test_a_closed_account_has_no_working_token(user):
    secret = issue_token(user, "Import")
    User.objects.update(is_active=False)
    assert user_of_token(secret) is None
