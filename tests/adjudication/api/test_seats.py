import pytest

from ledger.models import Decision, Event
from tests.team import claim_items, claims_in, entry

NEXT = "/api/v1/audits/acme/next"


def take(api):
    package = api.post(NEXT).json()
    return f"/api/v1/seats/{package['id']}", package["work"]


def review(work, **said):
    plain = {"behaviours": [], "omissions": [], "responsiveness": "DIRECTLY_RESPONSIVE"}
    return [
        {"item": item["id"], "facts": item["match"]["facts"], **entry(), **said}
        if item["kind"] == "claim"
        else {"item": item["id"], "value": plain[item["kind"]]}
        for item in work["items"]
    ]


def test_an_answer_goes_through_the_three_stages(team, api_for):
    team.lock_pack()
    answer = team.add_answer()

    api = api_for(team.extractor)
    seat, work = take(api)
    claims = claims_in(work["answer"]["text"])
    assert api.post(f"{seat}/claims", {"claims": claims}).json()["state"] == "done"
    api = api_for(team.mapper)
    seat, work = take(api)
    matches = [{"item": item["id"], "facts": ["refunds"]} for item in work["items"]]
    assert api.post(f"{seat}/matches", {"matches": matches}).json()["state"] == "done"
    for reviewer, state in ((team.first, "amendable"), (team.second, "done")):
        api = api_for(reviewer)
        seat, work = take(api)
        assert api.post(f"{seat}/decisions", {"decisions": review(work)}).json()["state"] == state

    assert [item.result.category for item in claim_items(answer)] == ["supported"] * 2
    assert api.post(NEXT).status_code == 204


@pytest.mark.parametrize(
    ("claim", "field"),
    [
        ({"spans": [{"start": 0, "end": 999}]}, "claims.0.spans"),
        ({"spans": [{"start": 0, "end": 4, "text": "Acne"}]}, "claims.0.spans"),
        ({"spans": []}, "claims.0.spans"),
        ({"centrality": "CL-9"}, "claims.0.centrality"),
        ({"centralty": "CL-1"}, "claims.0.centralty"),
        ({"id": "a", "depends_on": ["a"]}, "claims.0.depends_on"),
        ({"risk": "high"}, "claims.0.domain"),
    ],
)
def test_a_faulty_claim_is_refused_with_its_field(team, api_for, claim, field):
    team.add_answer()
    api = api_for(team.extractor)
    seat, _ = take(api)
    sound = {"wording": "Acme exists.", "spans": [{"start": 0, "end": 4}]}

    refused = api.post(f"{seat}/claims", {"claims": [sound | claim]})

    assert (refused.status_code, list(refused.json()["errors"])) == (400, [field])
    assert api.post(f"{seat}/claims", {"claims": [sound]}).status_code == 200


def test_a_double_submit_records_once(team, api_for):
    team.ready_to_decide()
    api = api_for(team.first)
    seat, work = take(api)
    api.post(f"{seat}/decisions", {"decisions": review(work)})
    events = Event.objects.count()

    again = api.post(f"{seat}/decisions", {"decisions": review(work)})

    assert (again.status_code, Event.objects.count()) == (200, events)


def test_a_stale_tab_records_nothing_and_its_text_is_kept(team, api_for):
    team.ready_to_decide()
    api = api_for(team.first)
    seat, work = take(api)
    api.put(f"{seat}/draft", {"content": {"note": "newer tab"}, "revision": 0})

    saved = api.put(f"{seat}/draft", {"content": {"note": "older tab"}, "revision": 0})
    late = {"decisions": review(work, reason="typed late"), "revision": 0}
    submitted = api.post(f"{seat}/decisions", late)

    assert (saved.status_code, submitted.status_code, Decision.objects.count()) == (409, 409, 0)
    draft = api.get(seat).json()["draft"]
    assert draft["content"] == {"note": "newer tab"}
    assert draft["kept"][0] == {"note": "older tab"}
    assert draft["kept"][1]["decisions"][0]["reason"] == "typed late"


def test_nobody_reads_or_changes_a_colleagues_review(team, api_for):
    team.ready_to_decide()
    first, second = api_for(team.first), api_for(team.second)
    seat, work = take(first)
    first.post(f"{seat}/decisions", {"decisions": review(work)})
    take(second)
    change = {"decisions": review(work, reason="Changed."), "reason": "A slip."}

    assert second.get(seat).status_code == 404
    assert second.post(f"{seat}/amendments", change).status_code == 404
    assert not Decision.objects.exclude(amends=None).exists()
    assert first.post(f"{seat}/amendments", change).status_code == 200
    assert Decision.objects.exclude(amends=None).count() == 2


def test_labels_and_refusals_show_before_submitting(team, api_for):
    team.ready_to_decide()
    api = api_for(team.first)
    seat, work = take(api)
    unbacked = {"item": work["items"][0]["id"], **entry("F-6")}

    [check] = api.post(f"{seat}/checks", {"decisions": [unbacked]}).json()

    assert check["labels"] == ["CONTRADICTED"]
    assert check["refusals"] == {"facts": "Cite at least one fact for F-6."}


def test_the_desk_lists_a_review_until_its_partner_is_in(team, api_for):
    team.ready_to_decide()
    team.decide(team.first)
    api = api_for(team.first)

    before = api.get("/api/v1/audits/acme/seats").json()["results"]
    team.decide(team.second)

    assert [seat["state"] for seat in before] == ["amendable"]
    assert api.get("/api/v1/audits/acme/seats").json()["results"] == []
