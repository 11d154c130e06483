from tests.ledger.sources.conftest import clock, outside, server

__all__ = ["clock", "outside", "server"]
