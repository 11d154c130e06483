"""Rules 2 and 5: a source must speak for every place of the claim's market."""

from standards.authority.places import describe, lies_in
from standards.authority.propositions import PROPOSITIONS
from standards.authority.records import Claim, Source
from standards.authority.rulings import Ruling, not_determinable, supports


def speaks_for_market(claim: Claim, source: Source) -> Ruling | None:
    if not PROPOSITIONS[claim.proposition].per_market:
        return None
    places = source.places
    if not places:
        reason = "The source does not state a recognised market, and this claim needs one."
        return not_determinable("rule-5", reason, "jurisdiction")
    if source.is_from_eu_body and claim.procedure == "national":
        reason = "The medicine is authorised nationally, so an EU body's record is a benchmark."
        return supports("rule-2", reason, "jurisdiction")
    if _covers(source, places, claim.market.places) or _is_local_guidance(claim, source):
        return None
    reason = (
        f"The source speaks for {describe(places)} and the claim is about "
        f"{describe(claim.market.places)}, so it is a benchmark that settles nothing."
    )
    return supports("rule-2", reason, "jurisdiction")


def _covers(source: Source, places: frozenset[str], market: frozenset[str]) -> bool:
    # Supply somewhere in a country says nothing of any one place in it.
    if source.evidence_class == "supply_record":
        return market <= places
    return all(lies_in(place, places) for place in market)


def _is_local_guidance(claim: Claim, source: Source) -> bool:
    """Rule 6 has its own answer for a body inside the market, such as Dubai's in the UAE."""
    if (claim.proposition, source.evidence_class) != ("P1", "institutional_guidance"):
        return False
    return all(lies_in(place, claim.market.places) for place in source.places)
