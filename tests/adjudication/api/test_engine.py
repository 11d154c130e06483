import json
import re

import pytest
from django.test import Client

from tests.standards.authority.requests import claim, decision, request

JUDGE = "/api/v1/evidence-authority/judge"


def post(body):
    return Client(enforce_csrf_checks=True).post(JUDGE, body, content_type="application/json")


def test_the_standards_samples_work_unchanged_with_no_token_or_database(shared):
    text = (shared / "spec/evidence-authority-3.0.txt").read_text(encoding="utf-8")
    samples = re.findall(rf"^POST {JUDGE}\n(\{{.*?^\}})", text, re.DOTALL | re.MULTILINE)

    verdicts = [post(sample).json()["verdict"] for sample in samples]

    assert verdicts == ["settles", "supports", "not_determinable"]


def test_a_malformed_request_is_refused_with_its_field():
    reply = post(request(claim("P1"), decision(evidenceClass="rumour")))

    assert reply.status_code == 400
    assert list(reply.json()["errors"]) == ["evidence.sources[0].evidenceClass"]


@pytest.mark.parametrize(
    "value", ["null", "[]", "7", '"x"', "{}", "NaN", "1e999", '"\\ud800"', "[" * 5000, "9" * 5000]
)
def test_no_json_value_is_a_server_error(value):
    inside = json.dumps(request(claim("P1", market="@"), decision(effectiveFrom="@")))

    assert post(value).status_code == 400
    assert post(inside.replace('"@"', value)).status_code in (200, 400)


def test_a_stranger_cannot_send_a_body_of_any_size(settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100

    assert post(request(claim("P1"), decision())).status_code == 400


def test_an_added_body_is_listed_and_named_where_it_would_settle(team, api_for):
    body = {"key": "ae_x", "name": "X", "places": ["AE"], "classes": ["register_entry"]}
    api = api_for(team.owner)

    added = api.post("/api/v1/audits/acme/authorities", {**body, "reason": "By statute."}).json()
    found = api.post("/api/v1/audits/acme/what-settles", {"claim": claim("P1")}).json()

    assert added == {**body, "is_added": True}
    assert added in api.get("/api/v1/audits/acme/authorities").json()["results"]
    assert sorted(found["authorities"]) == ["ae_ede", "ae_x"]
    assert "register_entry" in found["settles"]
    assert api.post("/api/v1/audits/acme/what-settles", {}).status_code == 400
    blank = {"claim": claim("P1") | {"proposition": ""}}
    assert api.post("/api/v1/audits/acme/what-settles", blank).status_code == 400
