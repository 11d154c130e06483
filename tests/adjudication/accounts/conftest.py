import pytest

from ledger.models import User

PASSWORD = "a long enough phrase"


@pytest.fixture
def user(db):
    return User.objects.create_user("curator", "curator@example.org", PASSWORD)


def sign_in(client, password=PASSWORD):
    return client.post("/accounts/login/", {"login": "curator", "password": password})


def is_signed_in(client):
    return "_auth_user_id" in client.session
