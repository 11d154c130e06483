"""What a blind person sends to each route, and which of it has to be accepted."""

from tests.access.objects import MISSING
from tests.team import PLAIN, claims_in, entry

WHY = {"reason": "It came up."}
# Words that stand in one twin's secrets, and in nothing that the person may see.
GUESSES = ("Zephyr", "otherwise")
SEARCHES = {"answers", "pack", "ledger", "api:answers", "api:ledger", "api:seat_facts"}
SEARCHES |= {"documents", "document", "api:search_documents"}
JUDGING = ("decision", "expert", "reconciliation", "resolution", "appeal_review")
# Even with the person's own ids, these name something that a scene lacks or that is not theirs.
MAY_FAIL = {
    "demo",
    "invitation",
    "api:verify",
    "blockage",
    "api:attention_answers",
    "api:citation_lookup",
    "document",
    "document_file",
    "document_image",
    "api:document",
    "api:document_file",
    "api:document_page",
    "api:document_image",
    "feedback_result",
    "api:feedback_result",
    "gold_case",
    "api:gold_case",
    "worker_question",
    "api:worker_question",
    "pack_gap",
    "fill_gap",
    "pack_snapshot",
    "api:pack_snapshot",
    "api:seat_snapshot",
    "api:seat_attachment",
    "api:seat_facts",
    "api:seat_ranked_facts",
    "api:seat_citations",
}


def bodies(route, method, stage, work):
    if method != "GET":
        return [_sound_bodies(stage, work).get(route.name, {})]
    queries = [{}, *({"q": guess} for guess in GUESSES if route.name in SEARCHES)]
    if route.name in ("api:seat_facts", "api:seat_ranked_facts") and work["items"]:
        return [query | {"claim": work["items"][0]["id"]} for query in queries]
    return queries


def must_succeed(route, method, body, objects):
    has_objects = all(objects[name] != MISSING for name in route.parameters)
    if method == "GET":
        return has_objects and (route.name not in MAY_FAIL or "claim" in body)
    return bool(body)


def _sound_bodies(stage, work):
    sound = {
        "take_next": {"stage": stage},
        "open_next": {"after": stage},
        "api:next": {"stage": stage},
        "api:seat_draft": {"content": {"typed": "So far."}, "revision": 0},
        "api:seat_skip": WHY,
        "api:seat_recusal": WHY,
        "api:seat_recognition": {"note": "Its style."},
        "api:declarations": {"languages": ["en"], "conflicts": ["fee"], "note": "A bonus."},
    }
    if stage == "extraction":
        claims = claims_in(work["answer"]["text"])
        based_on = work["claim_set"] and work["claim_set"]["id"]
        sound["api:seat_warnings"] = sound["api:seat_cues"] = {"claims": claims}
        sound["api:seat_fields"] = {"claims": [{"wording": one["wording"]} for one in claims]}
        sound["api:seat_split"] = {**claims[0], "cursor": claims[0]["wording"].index(" ")}
        sound["api:seat_claims"] = {"claims": claims, "based_on": based_on}
    if stage != "admission":
        sound["api:seat_questions"] = {"text": "Which rule applies?"}
    if stage == "choice":
        sound["api:seat_choice"] = {"claim_set": work["candidates"][0]["id"], **WHY}
    if stage == "admission":
        sound["api:seat_admission"] = {"admit": True, **WHY}
    if stage == "appeal_ruling":
        decisions = [{"item": one["id"], **_plain(one)} for one in work["items"]]
        appeals = [appeal["id"] for appeal in work["appeals"]]
        sound["api:seat_ruling"] = {"decisions": decisions, "appeals": appeals, **WHY}
    if stage == "matching":
        matches = [{"item": item["id"], "outcome": "gap"} for item in work["items"]]
        sound["api:seat_matches"] = {"matches": matches}
    if stage in JUDGING:
        decisions = {"decisions": [{"item": one["id"], **_plain(one)} for one in work["items"]]}
        sound["api:seat_checks"] = decisions
        sound["api:seat_resolution" if stage == "resolution" else "api:seat_decisions"] = decisions
    if stage in ("matching", "decision", "expert", "reconciliation", "resolution"):
        sound["api:seat_send-back"] = {"fault": "wording", "claim": work["items"][0]["id"]}
    return sound


def _plain(item):
    return entry(facts=["refunds"]) if item["kind"] == "claim" else {"value": PLAIN[item["kind"]]}
