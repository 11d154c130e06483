import pytest

from ledger.models import User
from tests.ledger.sources.conftest import clock, outside, server

__all__ = ["clock", "outside", "server"]


@pytest.fixture
def operator(team):
    """The audit's owner, who also runs the server."""
    User.objects.filter(pk=team.owner.user_id).update(is_superuser=True)
    return team.owner
