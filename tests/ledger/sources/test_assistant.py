import json

import pytest
from django.core.exceptions import ValidationError

from ledger.models import OutsideAccess
from ledger.sources import CouldNotLook, draft_claims, suggest_verdict
from tests.ledger.sources.outside import Canned, completion

SOURCE = "Tea did not improve sleep. We enrolled 240 adults."
VERDICT = {"verdict": "contradicts", "quotation": "Tea did not improve sleep.", "reason": "No."}


@pytest.fixture
def model(db, server, clock):
    OutsideAccess(
        assistant_enabled=True,
        assistant_url="http://model.example/v1/",
        assistant_model="small",
        assistant_key="k",
    ).save()
    return lambda *replies: server.on("model.example/v1/chat/completions", *replies)


def test_a_draft_whose_span_is_not_in_the_answer_is_discarded(model):
    claims = [{"wording": "A claim.", "quotation": f"take {days} days"} for days in (30, 14)]
    model(completion({"claims": claims}))
    result = draft_claims("😀 Refunds take 30 days.")
    assert ([draft.span for draft in result.kept], result.discarded) == ([(10, 22)], 1)
    assert (result.model, result.prompt_version) == ("small", "draft-claims-1")


def test_a_long_answer_is_sent_in_parts_and_spans_still_refer_to_the_whole(model, server):
    answer = "Tea is old. " * 500 + "Tea is cheap."
    model(completion({"claims": [{"wording": "Tea is cheap.", "quotation": "Tea is cheap."}]}))
    (draft,) = draft_claims(answer).kept
    assert (answer[slice(*draft.span)], len(server.seen)) == ("Tea is cheap.", 2)


def test_a_verdict_comes_with_its_quotation_in_the_source(model, server):
    model(completion(VERDICT))
    (draft,) = suggest_verdict("Tea improves sleep.", SOURCE).kept
    assert (draft.verdict, draft.span) == ("contradicts", (0, 26))
    assert server.seen[0].headers["Authorization"] == "Bearer k"
    assert json.loads(server.seen[0].body)["response_format"]["json_schema"]["strict"]


def test_a_long_source_is_cut_down_to_what_bears_on_the_claim(model, server):
    model(completion(VERDICT))
    assert suggest_verdict("Tea improves sleep.", "Bridges rust. " * 2000 + SOURCE).kept
    assert b"did not improve" in server.seen[0].body
    assert len(server.seen[0].body) < 9000


@pytest.mark.parametrize(
    "reply",
    [
        completion(VERDICT | {"quotation": "Tea did improve sleep."}),
        completion(VERDICT | {"quotation": "We enrolled 24"}),
        completion(VERDICT | {"verdict": "unrelated", "quotation": ""}),
        completion(VERDICT | {"verdict": "false"}),
        completion(VERDICT | {"vector": {"F": "F-6"}}),
        completion(VERDICT, finish_reason="length"),
        completion(VERDICT, refusal="I can't."),
        completion("It contradicts it."),
        Canned({"choices": []}),
        Canned("<html></html>"),
    ],
)
def test_an_unsound_verdict_is_discarded(model, reply):
    model(reply)
    result = suggest_verdict("Tea improves sleep.", SOURCE)
    assert (result.kept, result.discarded) == ((), 1)


def test_a_model_that_refuses_a_temperature_is_asked_without(model, server):
    model(Canned(status=400), completion(VERDICT))
    assert suggest_verdict("Tea improves sleep.", SOURCE).kept
    assert ["temperature" in json.loads(seen.body) for seen in server.seen] == [True, False]


@pytest.mark.parametrize(("status", "error"), [(503, CouldNotLook), (401, ValidationError)])
def test_an_outage_is_told_from_a_wrong_set_up(model, status, error):
    model(Canned(status=status))
    with pytest.raises(error, match=str(status)):
        draft_claims("Tea helps.")


def test_no_model_is_asked_until_it_is_turned_on(model, server):
    OutsideAccess.objects.update(assistant_enabled=False, lookups_enabled=True)
    with pytest.raises(ValidationError, match="No model"):
        draft_claims("Tea helps.")
    assert server.seen == []
