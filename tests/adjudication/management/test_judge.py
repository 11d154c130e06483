import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.standards.authority.requests import claim, decision, request

SETTLED = request(claim("P1"), decision())


def test_each_line_gets_its_own_reply_even_after_a_malformed_one(tmp_path):
    lines = ["{", json.dumps({"claim": {"proposition": "P1"}}), "", json.dumps(SETTLED)]
    (tmp_path / "in").write_text("\r\n".join(lines), encoding="utf-8-sig")
    out = StringIO()

    with pytest.raises(CommandError, match="Malformed requests: 2"):
        call_command("judge", tmp_path / "in", stdout=out)

    broken, undated, sound = map(json.loads, out.getvalue().splitlines())
    assert "not valid JSON" in broken["error"]
    assert undated["error"].startswith("claim.answerDate")
    assert sound["outcome"] == "settled"


def test_one_request_may_be_spread_over_lines(tmp_path):
    (tmp_path / "in").write_text(json.dumps(SETTLED, indent=2))
    out = StringIO()

    call_command("judge", tmp_path / "in", stdout=out)

    assert json.loads(out.getvalue())["outcome"] == "settled"
