"""Replies and exports through the page, the API and the command, and what becomes of them."""

import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from adjudication.actions import looking, lookups
from ledger.models import Answer, Exclusion
from ledger.sources.locating import given_by
from tests.adjudication.views.test_import_pages import confirm, upload
from tests.ledger.imports.replies.samples import CLAIM, PROMPT, THOUGHT, URL, WHEN, chat, read
from tests.manifests.conftest import exported
from tests.manifests.forgery import Forgery, objection
from tests.manifests.test_reports import written
from tests.team import ANSWER

SHARED = Path(__file__).parents[4] / "shared"
CUT_OFF = "This reply was stopped before its end."


@pytest.fixture(params=["page", "api", "command"])
def take_in(request, team, client_for, api_for, tmp_path):
    def imported(data, **constants):
        if request.param == "page":
            client = client_for(team.owner)
            given = {f"set.{name}": value for name, value in constants.items()}
            confirm(client, upload(client, data, "a.json"), **given)
        elif request.param == "api":
            sent = {"file": SimpleUploadedFile("a.json", data), "constants": json.dumps(constants)}
            api_for(team.owner).post("/api/v1/audits/acme/answers/import", sent, format="multipart")
        else:
            (tmp_path / "a.json").write_bytes(data)
            given = [f"--set={name}={value}" for name, value in constants.items()]
            path = str(tmp_path / "a.json")
            call_command(
                "import_answers", "acme", path, *given, stdout=StringIO(), stderr=StringIO()
            )
        return Answer.objects.order_by("seq", "key")

    return imported


def test_reasoning_is_kept_and_a_reply_with_nothing_else_is_excluded(take_in):
    whole = chat(f"<think>{THOUGHT} See {URL}/old [2].</think>{CLAIM}[1]") | {"citations": [URL]}
    cut = chat(f"<think>{THOUGHT}", "length") | {"id": "c2"}

    first, second = take_in(json.dumps([whole, cut]).encode(), prompt=PROMPT).order_by("key")

    assert (first.text, [one.url for one in first.citations.all()]) == (f"{CLAIM}[1]", [URL])
    assert (second.text, second.reasoning, second.is_cut_off) == ("", THOUGHT, True)
    assert Exclusion.objects.get().answer == second


@pytest.mark.skipif(not SHARED.is_dir(), reason="the real replies are not here")
def test_real_replies_give_their_right_results(take_in):
    def last(name):
        given = {"prompt": PROMPT, "answered_at": WHEN} if "replies" in name else {}
        return take_in((SHARED / name).read_bytes(), **given).last()

    def placed(answer):
        return [one.url or one.title for one in answer.citations.all() if one.places]

    thinking = last("cases/13-think.jsonl")
    assert (thinking.text, placed(thinking)) == ("Refunds take 14 days[1].", [URL])
    assert last("cases/19-conversations.json").text == "Refunds take 30 days."
    groq = last("services/replies/groq_think_tags.json")
    assert groq.reasoning.startswith("Okay, so")
    assert "think>" not in groq.text
    assert "cut off" in last("services/replies/hf_cut_off_inside_think.json").exclusion.reason
    assert last("services/replies/gemini_max_tokens.json").is_cut_off
    assert len(placed(last("services/replies/gemini_file_search.json"))) == 1
    assert last("services/replies/openai_commentary_phase.json").text.startswith("Here are some")
    assert placed(last("services/replies/gemini_interactions.json"))
    assert last("services/replies/openai_captcha_title.json").citations.get().title == ""
    assert Answer.objects.count() == 9


def test_a_draft_claim_is_offered_at_its_own_span(team):
    team.add_answer(text=f"{CLAIM} {CLAIM}", claims=[CLAIM], claim_spans=[{"start": 22, "end": 43}])

    (offered,) = team.work(team.extractor, team.take(team.extractor))["suggestions"]

    assert offered["spans"] == [{"start": 22, "end": 43, "text": CLAIM}]


def test_only_somebody_who_looks_is_sent_the_reasoning(team, client_for, api_for):
    answer = team.add_answer(text=f"<think>{THOUGHT}</think>{CLAIM}", is_cut_off=True)
    page = f"/audits/acme/answers/{answer.id}/"
    work = team.work(team.extractor, team.take(team.extractor))

    assert work["answer"]["is_cut_off"]
    assert THOUGHT not in str(work)
    in_ledger = f"/audits/acme/ledger/answers/{answer.id}"
    assert THOUGHT in client_for(team.auditor).get(f"{in_ledger}/").text
    assert api_for(team.auditor).get(f"/api/v1{in_ledger}").json()["reasoning"] == THOUGHT
    both = client_for(team.join("both", "curator", "extractor"))
    blind = both.get(page).text
    assert CUT_OFF in blind
    assert THOUGHT not in blind
    looking.look(actor=team.owner)
    assert THOUGHT in client_for(team.owner).get(page).text


def test_the_results_and_the_manifest_count_what_was_cut_off(team, client_for, tmp_path):
    team.finished(text=f"<think>{THOUGHT}</think>{ANSWER['text']}", finish_reason="length")
    team.add_answer(text=f"<think>{THOUGHT}")
    full, public = exported(team), exported(team, "public")

    assert (
        "1 failed capture, 0 excluded, 1 cut off"
        in client_for(team.auditor).get("/audits/acme/results/").text
    )
    assert objection(full) is objection(public) is None
    assert b"Answers cut off" in written(full, "client-html", tmp_path)
    assert all(CUT_OFF.encode() in written(one, "html", tmp_path) for one in (full, public))
    shown = Forgery(public, tmp_path / "a.zip").answers
    assert [one["is_cut_off"] for one in shown] == [True, True]
    assert THOUGHT not in str(shown)
    for change in ({"reasoning": "Sure of it."}, {"is_cut_off": False}):
        forgery = Forgery(full, tmp_path / "a.zip")
        forgery.find("answer", reasoning=THOUGHT).update(change)
        assert objection(forgery.signed()).startswith("4 failed")


def test_a_title_that_the_provider_read_off_a_page_is_kept_but_not_compared(team):
    source = {
        "url": "https://pubmed.ncbi.nlm.nih.gov/12345678/",
        "title": "Un instant, je vous prie",
    }
    reply = chat(CLAIM, annotations=[{"url_citation": source}])

    crawled = team.add_answer(citations=read(reply)["citations"]).citations.get()
    written = team.add_answer(citations=[source]).citations.get()

    assert crawled.title == written.title == source["title"]
    assert [given_by(lookups._as_found(one)).title for one in (crawled, written)] == [
        "",
        source["title"],
    ]


@pytest.mark.blinding
def test_reviewers_read_a_chats_earlier_turns_with_the_engine_masked(team, client_for, tmp_path):
    answer = team.add_answer(earlier_turns="Reply: I am Zephyr.")

    work = team.work(team.extractor, team.take(team.extractor))

    assert work["answer"]["earlier_turns"] == "Reply: I am [engine]."
    page = client_for(team.auditor).get(f"/audits/acme/ledger/answers/{answer.id}/").text
    assert "Reply: I am Zephyr." in page
    forgery = Forgery(exported(team), tmp_path / "forged.zip")
    forgery.find("answer")["earlier_turns"] = "Reply: Nothing."
    assert objection(forgery.signed()).startswith("4 failed")
