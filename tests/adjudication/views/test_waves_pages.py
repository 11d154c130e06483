import pytest

from adjudication import jobs
from adjudication.actions import answers
from adjudication.queries import figures
from ledger.quality import details
from tests import varied_audit
from tests.adjudication.views.test_results_pages import RESULTS, links_with_counts
from tests.gold import gold_case
from tests.varied_audit import WRONG, decided

API = f"/api/v1{RESULTS}"
SPRING = {"wave": "Spring", "answered_at": "2026-03-02", "engine_version": "4"}
AUTUMN = {"wave": "Autumn", "answered_at": "2026-09-02", "engine_version": "5"}


@pytest.fixture
def two_waves(team):
    team.lock_pack()
    for prompt in ("Where?", "How much?"):
        decided(team, [], [WRONG, WRONG], prompt=prompt, **SPRING)
        decided(team, [], [{}, WRONG], prompt=prompt.upper(), **AUTUMN)
    decided(team, [], [WRONG], prompt="Who <b>owns</b> it?", **AUTUMN)
    gold_case(team, prompt="Where?", **AUTUMN)
    cut_off = team.add_answer(prompt="Where?", **SPRING)
    answers.exclude_answer(actor=team.owner, answer=cut_off, reason="Cut off.")


def counted(rate):
    return rate["count"], rate["n"]


@pytest.mark.parametrize("worked_out_ahead", [1, 2])
def test_the_latest_waves_are_compared_alike_in_small_and_large_audits(
    team, two_waves, client_for, api_for, monkeypatch, worked_out_ahead
):
    monkeypatch.setattr(details, "WAVES_AHEAD", worked_out_ahead)
    client, api = client_for(team.auditor), api_for(team.auditor)
    found = api.get(f"{API}waves").json()["figures"]
    change = found["comparison"]
    assert [one["wave"] for one in found["waves"]] == ["Spring", "Autumn"]
    assert [counted(change["overall"][side]) for side in ("before", "after")] == [(4, 4), (2, 4)]
    assert [(one["reason"], one["answers"]) for one in change["left_out"]] == [
        ("excluded", 1),
        ("prompt", 1),
    ]
    assert api.get(f"{API}waves?before=Autumn&after=Spring").json()["figures"] == found
    assert {one["status"] for one in change["findings"]} == {"persisting"}
    page = client.get(f"{RESULTS}waves/").text
    for words in (
        "No clear change in errors",
        "changed from 4 to 5",
        "Persisting",
        "Who &lt;b&gt;owns",
    ):
        assert words in page

    rows = client.get(f"{RESULTS}?by=wave").context["table"].rows
    assert [row.name for row in rows] == ["Spring", "Autumn"]

    for query, refusal in [
        ("waves?before=Autumn&after=Autumn", "two different waves"),
        ("waves?after=Winter", "no wave named"),
        ("crossing?rows=wave&columns=wave", "two different facets"),
    ]:
        reply = api.get(API + query)
        assert (reply.status_code, refusal in reply.text) == (400, True)
        assert refusal in client.get(RESULTS + query.replace("?", "/?")).text

    routes = [f"{API}waves", f"{API}crossing?columns=centrality", f"{API[:-1]}?wave=Spring"]
    routes += [f"{API}crossing?columns=language&wave=Spring"]
    at_once = [api.get(route).json()["figures"] for route in routes]
    assert counted(at_once[2]["overall"]["errors"]) == (4, 4)
    monkeypatch.setattr(figures, "MOST_ITEMS_AT_ONCE", 1)
    assert [api.get(route).json()["figures"] for route in routes] == [None] * 4
    api.post(f"{API}refresh")
    jobs.run_waiting()
    assert [api.get(route).json()["figures"] for route in routes] == at_once


def test_each_crossed_cell_and_each_figure_of_one_wave_opens_what_it_counts(team, client_for):
    varied_audit.fill(team)
    client, links = client_for(team.auditor), set()
    pairs = [("market", "centrality"), ("engine", "wave"), ("prompt_family", "language")]
    queries = [f"crossing/?rows={one}&columns={other}" for one, other in pairs]
    queries += ["crossing/?columns=market&wave=May", "?wave=May&by=market"]
    for query in queries:
        links.update(links_with_counts(client.get(RESULTS + query).text))

    assert ("/audits/acme/ledger/?market=CL&centrality=CL-1&error=root", 1) in links
    assert ("/audits/acme/ledger/?wave=May&market=PE&error=root", 1) in links
    for link, count in links:
        assert len(client.get(link).context["page"]) == count, link
    assert "There is one wave so far" in client.get(f"{RESULTS}waves/").text
    assert client.get(f"{RESULTS}?wave=June").status_code == 404
