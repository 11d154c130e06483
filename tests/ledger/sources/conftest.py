from datetime import timedelta

import pytest
from django.utils import timezone

from ledger.models import OutsideAccess
from ledger.sources import check_citation, links, network, pacing
from standards.evidence.citations import find_citations
from tests.ledger.sources.outside import Outside, pass_self_tests


class Clock:
    """Lets time pass without waiting for it."""

    def __init__(self):
        self.real_now, self.ahead = timezone.now, timedelta()

    def now(self):
        return self.real_now() + self.ahead

    def monotonic(self):
        return self.now().timestamp()

    def sleep(self, seconds):
        self.ahead += timedelta(seconds=seconds)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", clock.now)
    monkeypatch.setattr(pacing, "time", clock)
    return clock


@pytest.fixture
def server(monkeypatch):
    """Every request ends at this server, whatever host it names."""
    with Outside() as server:
        monkeypatch.setattr(network, "default_transport", server.transport)
        monkeypatch.setattr(links, "open_transport", server.transport)
        monkeypatch.setattr(links, "resolve_host", lambda host: ["93.184.215.14"])
        pass_self_tests(server)
        yield server
        server.shutdown()


@pytest.fixture
def outside(db, server, clock):
    """The server, with look-ups turned on."""
    OutsideAccess(lookups_enabled=True).save()
    return server


@pytest.fixture
def check():
    return lambda text: check_citation(find_citations(text)[0])
