"""A seat opens with the facts of its first claims, and fetches the others in time."""

import pytest
from playwright.sync_api import expect

from ledger.models import Match
from tests.browser.workbench import Workbench
from tests.team import Team

NUMBERS = range(101, 117)


@pytest.fixture
def team(transactional_db):
    team = Team()
    team.lock_pack(*({"fact_id": f"f{n}", "statement": f"Model {n} exists."} for n in NUMBERS))
    team.add_answer(text=" ".join(f"Acme sells item {n}." for n in NUMBERS))
    team.extract()
    return team


def test_every_claim_of_a_long_answer_gets_its_facts(team, page_as):
    page = page_as(team.mapper.user)
    # The requests are held until the route is removed.
    page.route("**/ranked-facts?*", lambda route: None)
    bench = Workbench(page).take("matching")

    bench.press(*["1", "Enter"] * 4, "1")
    expect(page.get_by_text("Ranking the facts…")).to_be_visible()
    expect(page.get_by_text("The facts are still on their way.")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    for number in NUMBERS[4:]:
        expect(page.get_by_label(f"Link f{number}")).to_be_visible()
        bench.press("1", "Enter")
    bench.submit()

    assert sorted(match.facts for match in Match.objects.all()) == [[f"f{n}"] for n in NUMBERS]


def test_gaps_are_not_confirmed_before_their_nearest_facts_are_shown(team, page_as):
    team.match(*[{"outcome": "gap"}] * len(NUMBERS))
    page = page_as(team.first.user)
    page.route("**/ranked-facts?*", lambda route: None)
    bench = Workbench(page).take("decision")

    bench.press("g", "Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_text("The facts are still on their way.")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    expect(dialog.get_by_text(f"Model {NUMBERS[-1]} exists.")).to_be_visible()
    bench.press("Enter")

    expect(page.get_by_text(f"Confirmed {len(NUMBERS)} gaps.")).to_be_visible()
