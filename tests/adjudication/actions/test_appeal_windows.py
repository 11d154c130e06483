from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.dateparse import parse_datetime

from adjudication.actions import appeals
from ledger.errors import Conflict
from tests.team import claim_items


@pytest.fixture
def wait(monkeypatch):
    def wait(days):
        then = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return wait


def test_results_that_are_opened_late_have_their_whole_window_once(team, wait, api_for):
    first, second = claim_items(team.finished())
    other = team.finished()
    appeals.open_results(actor=team.owner, appellant=team.appellant, answers=[other.id])
    wait(40)
    appeals.open_results(actor=team.owner, appellant=team.appellant, everything=True)
    wait(29)

    opened = api_for(team.appellant).get(f"/api/v1/audits/acme/opened/{first.answer_id}").json()
    shown = opened["items"][0]
    assert shown["is_appealable"]
    assert timedelta() < parse_datetime(shown["appeal_deadline"]) - timezone.now() <= timedelta(1)
    assert team.appeal(first).result == first.result
    with pytest.raises(Conflict, match="window"):
        team.appeal(claim_items(other)[0])

    appeals.open_results(actor=team.owner, appellant=team.appellant)
    wait(2)
    with pytest.raises(Conflict, match="window"):
        team.appeal(second)
