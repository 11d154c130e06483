import base64
import io
import time

from allauth.mfa.models import Authenticator
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.core.management import call_command

from tests.adjudication.accounts.conftest import PASSWORD, is_signed_in, sign_in

ACTIVATE = "/accounts/2fa/totp/activate/"


def code(secret, seconds_ahead=0):
    app = TOTP(base64.b32decode(secret), 6, SHA1(), 30, enforce_key_length=False)
    return app.generate(time.time() + seconds_ahead).decode()


def set_up_authenticator(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get(ACTIVATE).context["form"].secret
    client.post(ACTIVATE, {"code": code(secret)})
    return secret


def test_with_an_authenticator_the_password_is_not_enough(client, user):
    sign_in(client)
    secret = set_up_authenticator(client)
    client.logout()
    challenge = sign_in(client).url
    assert not is_signed_in(client)
    client.post(challenge, {"code": code(secret, seconds_ahead=30)})
    assert is_signed_in(client)


def test_a_required_authenticator_comes_before_any_page_or_api_call(client, user, settings):
    settings.REQUIRE_TOTP = True
    sign_in(client)
    assert client.get("/accounts/tokens/").url == ACTIVATE
    assert client.get("/api/v1/schema").status_code == 403
    set_up_authenticator(client)
    assert client.get("/accounts/tokens/").status_code == 200


def recovery_codes():
    return Authenticator.objects.get(type="recovery_codes").wrap().get_unused_codes()


def test_no_secret_of_an_authenticator_is_stored_in_clear(client, user):
    sign_in(client)
    secret = set_up_authenticator(client)
    client.logout()

    stored = {one.type: one.data for one in Authenticator.objects.all()}
    assert secret not in str(stored)
    assert stored["recovery_codes"]["seed"].startswith("fernet:")
    client.post(sign_in(client).url, {"code": recovery_codes()[0]})
    assert is_signed_in(client)


def test_under_another_secret_key_no_code_passes_and_there_are_two_ways_in(client, user, settings):
    sign_in(client)
    secret, spare = set_up_authenticator(client), recovery_codes()[0]
    client.logout()
    first_key, settings.SECRET_KEY = str(settings.SECRET_KEY), "another secret key"

    challenge = sign_in(client).url
    # An unreadable secret must not count as an empty one, whose codes anybody can work out.
    for typed in (code(secret, 30), spare, code("")):
        assert "another secret key" in client.post(challenge, {"code": typed}).text
        assert not is_signed_in(client)

    settings.SECRET_KEY = first_key
    client.post(sign_in(client).url, {"code": spare})
    assert is_signed_in(client)

    client.logout()
    settings.SECRET_KEY = "another secret key"
    call_command("remove_authenticator", user.username, reason="Key lost.", stdout=io.StringIO())
    sign_in(client)
    assert is_signed_in(client)
