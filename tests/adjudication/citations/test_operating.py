import pytest

from adjudication.jobs import run_waiting
from ledger.models import CustomSource, OutsideAccess, User
from tests.ledger.sources.outside import Canned
from tests.team import Team

OUTSIDE = "/api/v1/outside"
SOURCE = {
    "name": "Repository",
    "url": "https://repo.example/search?title={title}",
    "title_path": "name",
    "self_test_title": "A known report",
}


@pytest.fixture
def team(db):
    return Team(staff={})


@pytest.fixture
def operator(team):
    """The audit's owner, who also runs the server."""
    User.objects.filter(pk=team.owner.user_id).update(is_superuser=True)
    return team.owner


def states(api):
    return {row["source"]: row["state"] for row in api.get(f"{OUTSIDE}/health").json()["sources"]}


def test_only_an_operator_has_a_say(team, api_for, client_for):
    api, client = api_for(team.owner), client_for(team.owner)
    replies = [
        api.get(f"{OUTSIDE}/settings"),
        api.patch(f"{OUTSIDE}/settings", {"lookups_enabled": True}),
        api.post(f"{OUTSIDE}/sources", SOURCE),
        api.post(f"{OUTSIDE}/health"),
        client.get("/outside/"),
        client.post("/outside/settings/", {"lookups_enabled": "on"}),
    ]
    assert {reply.status_code for reply in replies} == {403}
    assert set(states(api).values()) == {"off"}


def test_turning_look_ups_on_tests_each_source(operator, server, clock, api_for):
    server.on("elife.01567", Canned(status=503))
    api = api_for(operator)
    assert api.post(f"{OUTSIDE}/health").status_code == 409
    api.patch(f"{OUTSIDE}/settings", {"lookups_enabled": True})
    run_waiting()
    assert (states(api)["PubMed"], states(api)["Crossref"]) == ("healthy", "failing")
    assert OutsideAccess.history.get().history_user == operator.user


def test_a_key_is_kept_until_forgotten_and_never_shown(operator, api_for, client_for):
    client = client_for(operator)
    client.post("/outside/settings/", {"pubmed_key": "s3cret"})
    client.post("/outside/settings/", {"contact_email": "audit@example.org"})
    assert OutsideAccess.current().pubmed_key == "s3cret"
    shown = client.get("/outside/settings/"), api_for(operator).get(f"{OUTSIDE}/settings")
    assert [b"s3cret" in reply.content for reply in shown] == [False, False]
    client.post("/outside/settings/", {"forget_pubmed_key": "on"})
    assert OutsideAccess.current().pubmed_key == ""
    assert (
        "give its endpoint" in client.post("/outside/settings/", {"assistant_enabled": "on"}).text
    )


@pytest.mark.parametrize(("found", "status"), [([{"name": "A known report"}], 201), ([], 400)])
def test_a_source_must_pass_its_self_test(operator, outside, api_for, found, status):
    outside.on("repo.example", Canned(found))
    api = api_for(operator)
    assert api.post(f"{OUTSIDE}/sources", SOURCE).status_code == status
    assert states(api).get("Repository") == ("healthy" if found else None)


def test_a_source_can_be_changed_and_removed(operator, api_for):
    api = api_for(operator)
    address = f"{OUTSIDE}/sources/{api.post(f'{OUTSIDE}/sources', SOURCE).json()['id']}"
    assert list(api.post(f"{OUTSIDE}/sources", SOURCE).json()["errors"]) == ["name"]
    assert api.patch(address, {"url": "http://repo.example/{title}"}).status_code == 400
    assert api.patch(address, {"name": "Repository", "year_path": "y"}).json()["year_path"] == "y"
    assert (api.delete(address).status_code, CustomSource.objects.count()) == (204, 0)


def test_a_trial_says_why_the_model_cannot_be_used(operator, server, clock, api_for):
    server.on("model.example", Canned(status=503))
    api = api_for(operator)
    model = {"assistant_url": "http://model.example/v1", "assistant_model": "small"}
    api.patch(f"{OUTSIDE}/settings", {"assistant_enabled": True, **model})
    api.post(f"{OUTSIDE}/model-trial")
    run_waiting()
    assert "HTTP 503" in api.get(f"{OUTSIDE}/model-trial").json()["error"]
