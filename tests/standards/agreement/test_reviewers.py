from itertools import combinations

from standards.agreement import Judgement, strictness, trend

PAIRS = list(combinations("abcd", 2))


def audit(answers, limits, wave=""):
    """A reviewer finds against the claims numbered below their limit, 3 of 10 by default."""
    return [
        Judgement((wave, answer), claim, reviewer, claim < limits.get(reviewer, 3), wave)
        for answer in range(answers)
        for reviewer in PAIRS[answer % len(PAIRS)]
        for claim in range(10)
    ]


def flags(found):
    return {reviewer: result.flag for reviewer, result in found.items() if result.flag}


def test_a_strict_reviewer_is_flagged_and_their_partners_are_not():
    found = strictness(audit(120, {"a": 6}))
    assert flags(found) == {"a": "stricter"}
    assert (found["a"].difference.value, found["b"].difference.value) == (0.3, -0.1)


def test_a_lenient_reviewer_is_flagged():
    assert flags(strictness(audit(120, {"c": 0}))) == {"c": "more_lenient"}


def test_few_answers_bear_no_flag():
    assert flags(strictness(audit(12, {"a": 10}))) == {}


def test_claims_reviewed_alone_say_nothing():
    assert strictness([Judgement(1, 1, "a", adverse=True)]) == {}


def test_a_reviewer_who_turns_strict_is_flagged_by_the_trend():
    found = trend(audit(60, {}, "May") + audit(60, {"a": 6}, "June"), ["May", "June"])
    assert flags(found) == {"a": "stricter"}
    assert [estimate.value for estimate in found["a"].waves.values()] == [0, 0.3]
    assert found["a"].change.value == 0.3


def test_steady_strictness_is_no_trend():
    judgements = audit(60, {"a": 6}, "May") + audit(60, {"a": 6}, "June")
    assert flags(trend(judgements, ["May", "June"])) == {}


def test_one_wave_has_no_change():
    assert trend(audit(60, {}, "May"), ["May"])["a"].change.value is None
