from django.core.files.base import ContentFile

from adjudication.actions import facts, packs
from ledger.models import Evidence
from tests.team import Team, claim_items, entry


def seat_of(team, member, stage=None):
    return f"/api/v1/seats/{team.take(member, stage).id}"


def test_assistance_counts_in_the_masked_text(team, api_for):
    team.add_answer(text="I am Zephyr. Acme may refund 30 days later.", claims=["Acme may refund."])
    api, seat = api_for(team.extractor), seat_of(team, team.extractor)
    text = api.get(seat).json()["work"]["answer"]["text"]

    help = api.get(f"{seat}/assistance").json()
    claim = {"wording": "Acme refunds 30 days later.", "spans": help["sentences"][1:]}
    warnings = api.post(f"{seat}/warnings", {"claims": [claim]}).json()

    def read(spans):
        return [text[span["start"] : span["end"]] for span in spans]

    assert read(help["sentences"]) == ["I am [engine].", "Acme may refund 30 days later."]
    assert read(help["suggestions"][0]["spans"]) == ["Acme may refund 30 days later."]
    assert read(one["span"] for one in warnings if one["claim"] == 0) == ["may"]


def test_the_pack_is_ranked_searched_and_browsed_for_a_claim(team, api_for):
    team.lock_pack(
        {"fact_id": "a", "statement": "Founded in Leeds."},
        {"fact_id": "b", "statement": "Where it sells.", "excerpt": "Hello. It ships to Chile."},
    )
    answer = team.add_answer()
    team.extract()
    api, seat = api_for(team.mapper), seat_of(team, team.mapper)

    def found(**query):
        return api.get(f"{seat}/facts", {"claim": claim_items(answer)[1].id, **query}).json()

    def keys(**query):
        return [fact["key"] for fact in found(**query)["results"]]

    assert (keys(), keys(q="leeds"), keys(q="b"), keys(q="zzz")) == (["b", "a"], ["a"], ["b"], [])
    assert found(key="b")["results"][0]["evidence"][0]["passages"] == [{"start": 7, "end": 25}]


def test_a_snapshot_is_a_download_for_seats_that_see_the_pack(team, api_for):
    team.add_facts()
    fact = team.audit.draft_facts.first()
    page = ContentFile(b"<p>Terms</p>", "terms.html")
    facts.save_evidence(actor=team.owner, fact=fact, evidence=fact.evidence.get(), snapshot=page)
    packs.lock_pack(actor=team.owner, reason="Checked.")
    answer = team.add_answer()
    team.extract()
    team.add_answer()
    path = f"evidence/{Evidence.objects.exclude(snapshot={}).get().id}/snapshot"
    extractor, extracting = api_for(team.extractor), seat_of(team, team.extractor)

    served = api_for(team.mapper).get(f"{seat_of(team, team.mapper)}/{path}")

    assert served.getvalue() == b"<p>Terms</p>"
    assert served["Content-Disposition"].startswith("attachment")
    assert extractor.get(f"{extracting}/{path}").status_code == 404
    search = extractor.get(f"{extracting}/facts", {"claim": claim_items(answer)[0].id})
    assert search.status_code == 404


def test_an_attachment_waits_until_the_blind_review_is_in(team, api_for):
    item = claim_items(team.finished())[0]
    appeal = team.appeal(item, attachments=[ContentFile(b"Terms", "terms.txt")])
    team.admit()
    reviewer = team.appeal_reviewer
    api = api_for(reviewer)

    def status(number):
        return api.get(f"{seat_of(team, reviewer)}/appeals/{appeal.id}/attachments/{number}")

    blind = status(1).status_code
    team.decide(reviewer)

    assert (blind, status(1).getvalue(), status(2).status_code) == (404, b"Terms", 404)


def test_only_ones_own_reasons_on_other_answers_are_offered(team, api_for):
    team.ready_to_decide()
    earlier = team.decide(team.first, entry(reason="Mine."))
    api = api_for(team.first)
    on_the_same_answer = api.get(f"/api/v1/seats/{earlier.id}/assistance").json()["reasons"]
    team.decide(team.second, entry(reason="A colleague's."))
    team.ready_to_decide()

    offered = api.get(f"{seat_of(team, team.first)}/assistance").json()["reasons"]

    assert on_the_same_answer == []
    assert "Mine." in offered
    assert "A colleague's." not in offered
    assert api.get(f"/api/v1/seats/{earlier.id}/assistance").status_code == 409


def test_an_earlier_gap_is_not_offered_under_a_newer_pack(team, api_for):
    team.lock_pack()
    team.add_answer()
    team.extract()
    team.match({}, {"outcome": "gap"})
    team.lock_pack({"fact_id": "new", "statement": "Acme ships to Peru."})
    team.add_answer()
    team.extract()

    help = api_for(team.mapper).get(f"{seat_of(team, team.mapper)}/assistance").json()

    recurring, once_a_gap = (claim["earlier_match"] for claim in help["claims"])
    assert (recurring["facts"], once_a_gap) == (["refunds"], None)


def test_a_fact_that_settles_a_medicine_claim_is_offered_first(db, api_for):
    team = Team(profile="medicine")
    record = {"evidence_class": "authorisation_decision", "effective_from": "2025-01-01"}
    team.lock_pack(
        {"fact_id": "us", "statement": "Velmarin is approved.", "authority": "us_fda", **record},
        {"fact_id": "ae", "statement": "Velmarin has a licence.", "authority": "ae_ede", **record},
    )
    team.add_answer(text="Velmarin is approved in the UAE.")
    team.extract({"medicine": {"proposition": "P1", "market": ["AE"]}})

    help = api_for(team.mapper).get(f"{seat_of(team, team.mapper)}/assistance").json()

    assert [fact["key"] for fact in help["claims"][0]["facts"]] == ["ae", "us"]
