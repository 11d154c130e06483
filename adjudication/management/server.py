"""The built-in web server."""

import signal
import socket
import sys
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.server import create_server

from adjudication.config import garbage
from adjudication.jobs.threads import start_job_threads
from ledger.manifests import keys

DEFAULT_PORT = 8000
LOOPBACK = "127.0.0.1"


def serve(
    *, port: int = DEFAULT_PORT, host: str = LOOPBACK, announce: Callable[[str], object]
) -> None:
    """Serve until interrupted. `announce` is given the address once the port is ours."""
    listener = _listen(host, port)
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        ident="Adjudica",
        threads=settings.SERVER_THREADS,
        connection_limit=1000,
        asyncore_use_poll=True,
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        **_proxy_options(),
    )
    keys.signing_key()
    announce(settings.PUBLIC_URL or f"http://{LOOPBACK}:{listener.getsockname()[1]}")
    sys.stdout.flush()
    connection.close()
    garbage.spare_what_is_loaded()
    start_job_threads()
    # Waitress lets the requests under way finish when it is interrupted.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0].rstrip(".")
        message = f"Cannot serve on {host}:{port}: {reason}. Choose another with --port."
        raise CommandError(message) from error


def _proxy_options() -> dict[str, Any]:
    if not settings.PUBLIC_URL:
        return {}
    return {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
