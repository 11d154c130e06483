"""A malformed request is refused with the field named."""

import pytest

from standards.authority import RequestError, judge
from tests.standards.authority.requests import (
    claim,
    decision,
    listing,
    request,
    source,
)


@pytest.mark.parametrize(
    ("malformed", "field"),
    [
        ([], "request"),
        ({"claim": claim("P1")}, "evidence"),
        ({**request(claim("P1")), "extra": 1}, "extra"),
        (request({"proposition": "P1"}), "claim.answerDate"),
        (request(claim("P1", answerDate="14/10/2026")), "claim.answerDate"),
        (request(claim("P1", statedDate="2023-13")), "claim.statedDate"),
        (request(claim("P1", market="AE")), "claim.market"),
        (request(claim("P1", hedged="no")), "claim.hedged"),
        (request(claim("P2", form="stock")), "claim.form"),
        (request(claim("P4", named="x" * 10_001)), "claim.named"),
        (request(claim("P1", **{"\ud800": 1})), "claim.\\ud800"),
        (request(claim("P1"), judged="some"), "evidence.judged"),
        (request(claim("P1"), judged="single"), "evidence.sources"),
        (request(claim("P5"), listing(13), judged="bracket"), "evidence.sources"),
        (request(claim("P1"), *[decision()] * 1001), "evidence.sources"),
        (request(claim("P1"), decision(), source("blog")), "evidence.sources[1].evidenceClass"),
        (
            request(claim("P1"), decision(procedureNumber="1")),
            "evidence.sources[0].procedureNumber",
        ),
    ],
)
def test_the_field_at_fault_is_named(malformed, field):
    with pytest.raises(RequestError) as caught:
        judge(malformed)
    assert caught.value.field == field
    assert str(caught.value).startswith(f"{field}: ")
