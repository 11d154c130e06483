"""Signing in, through django-allauth, and the mail that it may send."""

from adjudication.config.settings.environment import OIDC_ISSUER as OIDC_ISSUER
from adjudication.config.settings.environment import env

AUTH_USER_MODEL = "ledger.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]

LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "account_login"

ACCOUNT_ADAPTER = "adjudication.accounts.adapter.AccountAdapter"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_FORMS = {"reset_password": "adjudication.views.accounts.forms.ResetPasswordForm"}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SESSION_REMEMBER = True
# A whole team may share one address, so the tight limit is on failures for one account.
ACCOUNT_RATE_LIMITS = {"login": "300/m/ip", "login_failed": "30/m/ip,5/5m/key"}

REQUIRE_TOTP: bool = env.bool("ADJUDICA_REQUIRE_TOTP", False)
MFA_ADAPTER = "adjudication.accounts.authenticators.MFAAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = "Adjudica"
MFA_TOTP_TOLERANCE = 1

if OIDC_ISSUER:
    _provider = {
        "provider_id": "sso",
        "name": env.str("ADJUDICA_OIDC_NAME", "single sign-on"),
        "client_id": env.str("ADJUDICA_OIDC_CLIENT_ID"),
        "secret": env.str("ADJUDICA_OIDC_CLIENT_SECRET"),
        # The well-known path is appended to it, after any last slash is dropped (Discovery §4).
        "settings": {"server_url": OIDC_ISSUER.rstrip("/"), "oauth_pkce_enabled": True},
    }
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [_provider]}}

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_MAIL:
    vars().update(env.email("EMAIL_URL"))
    DEFAULT_FROM_EMAIL = env.str("ADJUDICA_MAIL_FROM")
    EMAIL_TIMEOUT = 10
else:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
