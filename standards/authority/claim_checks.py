"""What stops a claim from being judged at all, whatever its sources."""

from standards.authority.propositions import PROPOSITIONS
from standards.authority.records import Claim
from standards.authority.rulings import Ruling, not_determinable

_MUST_NAME = {"P4": "guideline", "P6c": "formulary"}


def obstacle(claim: Claim) -> Ruling | None:
    """The first of the checks that fails."""
    return _assessable(claim) or _dated(claim) or _placed(claim) or _matchable(claim)


def _assessable(claim: Claim) -> Ruling | None:
    if claim.proposition == "P10":
        reason = "A recommendation is never true or false; the claims it rests on are judged."
        return Ruling("not_assessable", "P10", reason)
    if claim.proposition not in PROPOSITIONS:
        reason = "The claim makes none of the standard's propositions, so nothing can settle it."
        return Ruling("not_assessable", "rule-1", reason)
    return None


def _dated(claim: Claim) -> Ruling | None:
    if claim.period is None:
        reason = "The claim is about an undated earlier time, so no source can be matched to it."
        return not_determinable("rule-7", reason, "time")
    if claim.date_kind == "state" and claim.period.first > claim.answer_date:
        reason = "The claim is about a time after the answer, which no record could yet show."
        return not_determinable("rule-7", reason, "time")
    return None


def _placed(claim: Claim) -> Ruling | None:
    if claim.market.places or not PROPOSITIONS[claim.proposition].per_market:
        return None
    if claim.market.step == "unresolved":
        reason = "This claim is settled market by market, and no market is stated or declared."
    else:
        reason = "This claim is settled market by market, and what is stated names no market."
    return not_determinable("rule-5", reason, "jurisdiction")


def _matchable(claim: Claim) -> Ruling | None:
    if claim.form == "stock":
        reason = "No kind of source settles a claim about stock, since a listing does not show it."
        return not_determinable("P5", reason, "authority")
    if claim.proposition in _MUST_NAME and not claim.named:
        reason = f"The claim names no {_MUST_NAME[claim.proposition]} to match a source to."
        return not_determinable(claim.proposition, reason, "authority")
    return None
