import base64
import time

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP

from tests.adjudication.accounts.conftest import PASSWORD, is_signed_in, sign_in

ACTIVATE = "/accounts/2fa/totp/activate/"


def code(secret, seconds_ahead=0):
    app = TOTP(base64.b32decode(secret), 6, SHA1(), 30)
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
