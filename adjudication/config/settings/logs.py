"""Warnings and errors go to standard error."""

from adjudication.config.settings.environment import env

_formatter = "adjudication.config.log_format.DiscreetFormatter"
if env.bool("ADJUDICA_LOG_DETAILS", False):
    _formatter = "logging.Formatter"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {"class": _formatter, "format": "%(asctime)s %(levelname)s %(name)s %(message)s"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused request and a short queue are both everyday events.
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
