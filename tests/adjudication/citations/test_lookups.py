import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from adjudication.jobs import run_waiting
from ledger.models import CitationCheck, Event, OutsideAccess, Snapshot
from standards.manifest.chain import record_hash
from tests.adjudication.citations.cases import ABSTRACT, TEXT, Desk, publish
from tests.ledger.sources.outside import NO_ARTICLES, Canned, article

CITATIONS = "/api/v1/audits/acme/citations"
PAGE = "/audits/acme/answers/citations/"


def statuses(api, query=""):
    return [row["status"] for row in api.get(CITATIONS + query).json()["results"]]


def look_up(api):
    assert api.post(f"{CITATIONS}/lookup").status_code == 202
    run_waiting()
    return api.get(f"{CITATIONS}/lookup").json()


def test_an_import_is_followed_by_look_ups_whose_replies_are_chained(team, outside, api_for):
    publish(outside)
    outside.on("id=222222", NO_ARTICLES)
    team.add_answer(text=TEXT)
    run_waiting()
    api = api_for(team.curator)
    assert statuses(api) == ["found", "not_found"]
    assert statuses(api, "?status=not_found") == ["not_found"]
    check = CitationCheck.objects.get(status="found")
    event = Event.objects.get(audit=team.audit, seq=check.seq)
    assert ["citation_check", str(check.id), record_hash(check.as_json())] in event.records
    assert Snapshot.objects.get(pk=check.receipts[0]["snapshot"]).sha256 in str(check.receipts)


def test_only_what_could_not_be_looked_at_is_asked_again(team, outside, clock, api_for):
    publish(outside)
    outside.on("id=222222", Canned(status=400))
    team.add_answer(text=TEXT)
    api = api_for(team.owner)
    look_up(api)
    look_up(api)
    assert (statuses(api), CitationCheck.objects.count()) == (["found", "could_not_look"], 2)
    clock.sleep(3 * 86_400)
    publish(outside)
    outside.on("id=111111", article(111111, "A trial of tea", "Rewritten since."))
    assert look_up(api) | {"id": 0} == {
        "id": 0,
        "state": "done",
        "done": 1,
        "total": 1,
        "error": "",
    }
    first, second = api.get(CITATIONS).json()["results"]
    assert (ABSTRACT in first["texts"][0]["text"], second["status"]) == (True, "found")


@pytest.mark.parametrize(("reply", "code"), [(Canned(status=500), None), (NO_ARTICLES, "C-7")])
def test_an_outage_suggests_no_c7(team, outside, api_for, reply, code):
    outside.on("id=111111", reply)
    team.ready_to_decide(text=TEXT)
    look_up(api_for(team.owner))
    assert Desk(api_for(team.first), team.take(team.first)).read()["suggested_code"] == code


def test_while_off_nothing_is_sent_and_an_abstract_can_be_pasted(team, server, api_for, client_for):
    citation = team.add_answer(text=TEXT).citations.first()
    api = api_for(team.curator)
    assert api.post(f"{CITATIONS}/lookup").status_code == 409
    run_waiting()
    page = client_for(team.curator).post(f"{PAGE}{citation.id}/", {"text": ABSTRACT}, follow=True)
    assert ABSTRACT in page.text
    assert (statuses(api), server.seen) == (["supplied", "not_checked"], [])
    assert statuses(api, "?status=supplied") == ["supplied"]
    assert statuses(api, "?status=not_checked") == ["not_checked"]


def test_turning_off_stops_a_look_up_that_was_queued(team, outside, api_for):
    team.add_answer(text=TEXT)
    api = api_for(team.owner)
    api.post(f"{CITATIONS}/lookup")
    OutsideAccess.objects.update(lookups_enabled=False)
    run_waiting()
    assert (api.get(f"{CITATIONS}/lookup").json()["state"], outside.seen) == ("failed", [])


def test_pasted_text_does_not_hide_that_a_source_was_not_found(team, outside, api_for):
    outside.on("id=111111", NO_ARTICLES)
    citation = team.add_answer(text="Tea helps (PMID 111111).").citations.get()
    api = api_for(team.owner)
    look_up(api)
    assert api.put(f"{CITATIONS}/{citation.id}/text", {"text": ABSTRACT}).status_code == 204
    assert statuses(api) == statuses(api, "?status=not_found") == ["not_found"]


def test_reviewers_do_not_get_the_list_and_auditors_do_not_change_it(team, api_for, client_for):
    citation = team.add_answer(text=TEXT).citations.first()
    assert api_for(team.first).get(CITATIONS).status_code == 403
    assert client_for(team.first).get(PAGE).status_code == 403
    paste = api_for(team.auditor).put(f"{CITATIONS}/{citation.id}/text", {"text": ABSTRACT})
    assert paste.status_code == 403


def test_the_list_is_masked_and_takes_as_many_queries_for_three_rows(team, client_for):
    client, counts = client_for(team.owner), []
    for answers in (1, 2):
        team.add_answers(*[{"text": "See https://a.example/?utm_source=chatgpt.com"}] * answers)
        with CaptureQueriesContext(connection) as queries:
            page = client.get(PAGE).text
        counts.append(len(queries))
    assert (page.count("a.example"), "chatgpt" in page, counts[0]) == (3, False, counts[1])
