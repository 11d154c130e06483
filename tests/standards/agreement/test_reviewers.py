from itertools import combinations

from standards.agreement import Pairings

PAIRS = list(combinations("abcd", 2))
WAVES = ["May", "June"]


def audit(answers, *waves):
    """Each wave says how many of ten claims a reviewer finds against: three by default."""
    pairings = Pairings()
    for wave, found in zip(WAVES, waves, strict=False):
        for answer in range(answers):
            first, second = PAIRS[answer % len(PAIRS)]
            excess = found.get(first, 3) - found.get(second, 3)
            pairings.add(first, second, claims=10, excess=excess, wave=wave)
    return pairings


def flags(found):
    return {reviewer: result.flag for reviewer, result in found.items() if result.flag}


def test_a_strict_reviewer_is_flagged_and_their_partners_are_not():
    found = audit(120, {"a": 6}).strictness()
    assert flags(found) == {"a": "stricter"}
    assert (found["a"].difference.value, found["b"].difference.value) == (0.3, -0.1)


def test_a_lenient_reviewer_is_flagged():
    assert flags(audit(120, {"c": 0}).strictness()) == {"c": "more_lenient"}


def test_few_answers_bear_no_flag():
    assert flags(audit(12, {"a": 10}).strictness()) == {}


def test_a_reviewer_who_turns_strict_is_flagged_by_the_trend():
    found = audit(60, {}, {"a": 6}).trend(WAVES)
    assert flags(found) == {"a": "stricter"}
    assert [estimate.value for estimate in found["a"].waves.values()] == [0, 0.3]
    assert found["a"].change.value == 0.3


def test_steady_strictness_is_no_trend():
    assert flags(audit(60, {"a": 6}, {"a": 6}).trend(WAVES)) == {}


def test_one_wave_has_no_change():
    assert audit(60, {}).trend(WAVES)["a"].change.value is None
