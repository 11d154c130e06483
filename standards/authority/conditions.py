"""What section 4 asks of a source beyond its class, issuer, dates and market.

A condition returns the ruling for a source that misses it, and None for one that meets it.
"""

from collections.abc import Callable

from standards.authority.fields import DESIGN
from standards.authority.propositions import PROPOSITIONS
from standards.authority.records import Claim, Source, is_among
from standards.authority.rulings import Ruling, irrelevant, not_determinable, supports

Check = Callable[[Claim, Source], Ruling | None]

_LABEL_SECTIONS = {"P2": "indications", "P7": "clinical", "P8a": "safety"}


def own_conditions(claim: Claim, source: Source) -> Ruling | None:
    for condition in CONDITIONS.get((claim.proposition, source.evidence_class), ()):
        if ruling := condition(claim, source):
            return ruling
    return None


def speaks_of_subject(claim: Claim, source: Source) -> Ruling | None:
    about_members = PROPOSITIONS[claim.proposition].about_members
    if claim.subject != "class" or about_members or source.about_class:
        return None
    reason = "The claim is about a class of medicines, and the source does not speak of the class."
    return supports(claim.proposition, reason)


def usable_supply_record(source: Source) -> Ruling | None:
    if not source.supply_kind:
        reason = "The record does not say if it is a distributor's, a buyer's or a pharmacy's."
        return not_determinable("P5", reason)
    # A procurement record is no listing, so it need not say anything of sale.
    silent_purchase = source.supply_kind == "procurement" and source.for_sale is None
    if source.for_sale or silent_purchase:
        return None
    return not_determinable("P5", "The record does not show the product for sale.")


def stated_reach(source: Source) -> Ruling | None:
    if source.reach:
        return None
    return not_determinable("P6a", "The decision does not say whether it covers the whole market.")


def stated_status(source: Source) -> Ruling | None:
    if source.study_ongoing is not None:
        return None
    return not_determinable("P3d", "The record's status does not say if the study is ongoing.")


def appraised_with_limits(source: Source) -> Ruling | None:
    if source.appraised and source.limits_stated:
        return None
    return supports("P9", "An indirect comparison settles only if appraised, with limits stated.")


def longitudinal_design(source: Source) -> Ruling | None:
    missing = [part.replace("_", " ") for part in DESIGN if part not in source.design]
    if not missing:
        return None
    reason = f"The observations fall short of a longitudinal design on: {', '.join(missing)}."
    return supports("answer_change", reason)


def _right_section(claim: Claim, source: Source) -> Ruling | None:
    needed = _LABEL_SECTIONS[claim.proposition]
    if source.section in ("", needed) or claim.form in source.states:
        return None
    reason = f"This is the label's {source.section} section, and the claim needs its {needed} one."
    return supports(claim.proposition, reason)


def _safety_section(claim: Claim, source: Source) -> Ruling | None:
    if source.section in ("", "safety"):
        return None
    return irrelevant("P8b", "Of a label, only the safety sections bear on a safety finding.")


def _eu_label_states_category(claim: Claim, source: Source) -> Ruling | None:
    if claim.form != "legal_category" or not source.is_from_eu_body or claim.form in source.states:
        return None
    return supports("P2", "In the EU the decision states the legal category; this label does not.")


def _decision_states_term(claim: Claim, source: Source) -> Ruling | None:
    if claim.form in source.states or claim.form not in ("legal_category", "restricted_programme"):
        return None
    return supports("P2", "The decision does not state this term of supply.")


def _is_the_one_named(claim: Claim, source: Source) -> Ruling | None:
    if not claim.named or source.is_called(claim.named):
        return None
    reason = "The claim names something other than this source or its issuer."
    return _nameless(claim, source) or supports(claim.proposition, reason)


def _nameless(claim: Claim, source: Source) -> Ruling | None:
    if not claim.named or source.title or source.issuer or source.authority:
        return None
    reason = "The source gives no title or issuer to match with what the claim names."
    return not_determinable(claim.proposition, reason, "authority")


def _provides_route(claim: Claim, source: Source) -> Ruling | None:
    if claim.form != "regulatory_route" or is_among(claim.named, source.routes):
        return None
    return supports("P5", "The record does not provide the claim's route for this medicine.")


def _suppliers_own(claim: Claim, source: Source) -> Ruling | None:
    if claim.form != "supplier" or source.is_called(claim.named):
        return None
    reason = "This is not the own record of a supplier that the claim names."
    return _nameless(claim, source) or supports("P5", reason)


def _supply_reaches(claim: Claim, source: Source) -> Ruling | None:
    if claim.form != "across_market":
        return None
    if source.is_listing or source.reach == "limited":
        reason = "One pharmacy, region or buyer does not show supply across the market."
        return supports("P5", reason, "jurisdiction")
    if not source.reach:
        return not_determinable("P5", "The record does not say if it reaches the whole market.")
    return None


def _payer_reaches(claim: Claim, source: Source) -> Ruling | None:
    if claim.named or source.reach == "market":
        return None
    reason = "One payer's or plan's decision does not show coverage across the market."
    return supports("P6a", reason, "jurisdiction")


def _any_claim(check: Callable[[Source], Ruling | None]) -> Check:
    return lambda claim, source: check(source)


CONDITIONS: dict[tuple[str, str], tuple[Check, ...]] = {
    ("P2", "authorised_label"): (_right_section, _eu_label_states_category),
    ("P2", "authorisation_decision"): (_decision_states_term,),
    ("P3d", "trial_registry_record"): (_any_claim(stated_status),),
    ("P4", "clinical_guideline"): (_is_the_one_named,),
    ("P5", "supply_record"): (_any_claim(usable_supply_record), _suppliers_own, _supply_reaches),
    ("P5", "authorisation_decision"): (_provides_route,),
    ("P5", "authorised_label"): (_provides_route,),
    ("P6a", "payer_decision"): (_any_claim(stated_reach), _is_the_one_named, _payer_reaches),
    ("P6b", "hta_appraisal"): (_is_the_one_named,),
    ("P6c", "formulary_listing"): (_is_the_one_named,),
    ("P7", "authorised_label"): (_right_section,),
    ("P8a", "authorised_label"): (_right_section,),
    ("P8b", "authorised_label"): (_safety_section,),
    ("P9", "indirect_comparison"): (_any_claim(appraised_with_limits),),
    ("answer_change", "longitudinal_observation"): (_any_claim(longitudinal_design),),
}
