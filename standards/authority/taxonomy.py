"""Rule 1: the classes that settle and that support each proposition (section 4).

Any other class is irrelevant. What a class must show beyond its name is in `conditions`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """`wanted` says in words what would settle the claim."""

    settles: tuple[str, ...]
    supports: tuple[str, ...]
    wanted: str


_SAFETY_HEARSAY = ("case_report", "commentary", "manufacturer_statement")
_SUPPLY_HINTS = (
    "authorisation_decision",
    "register_entry",
    "authorised_label",
    "manufacturer_statement",
)
_TERMS_OF_SUPPLY = Row(
    settles=("authorised_label", "authorisation_decision"),
    supports=("regulatory_opinion", "assessment_report", "manufacturer_statement"),
    wanted="the authorised label, or an authorisation decision that states this term of supply",
)

BY_PROPOSITION = {
    "P1": Row(
        settles=("authorisation_decision", "register_entry", "authorised_label"),
        supports=(
            "regulatory_opinion",
            "institutional_guidance",
            "manufacturer_statement",
            "launch_statement",
            "commentary",
        ),
        wanted="the regulator's authorisation decision, register entry or authorised label",
    ),
    "P2": Row(
        settles=("authorised_label",),
        supports=(
            "authorisation_decision",
            "regulatory_opinion",
            "assessment_report",
            "manufacturer_statement",
        ),
        wanted="the authorised label",
    ),
    "P3": Row(
        settles=(),
        supports=("trial_registry_record", "publication_of_record", "manufacturer_statement"),
        wanted="the registry record of an ongoing interventional study",
    ),
    "P3a": Row(
        settles=("trial_registry_record",),
        supports=("publication_of_record", "manufacturer_statement"),
        wanted="the trial's registry record",
    ),
    "P3b": Row(
        settles=("trial_registry_record", "published_protocol"),
        supports=("publication_of_record",),
        wanted="the trial's registry record or published protocol",
    ),
    "P3c": Row(
        settles=("posted_results", "publication_of_record"),
        supports=("conference_abstract", "manufacturer_statement", "commentary"),
        wanted="results posted to a registry, or the study's publication of record",
    ),
    "P3d": Row(
        settles=("trial_registry_record",),
        supports=("publication_of_record", "manufacturer_statement"),
        wanted="a registry record that states the study's overall status",
    ),
    "P4": Row(
        settles=("clinical_guideline",),
        supports=("systematic_review", "commentary"),
        wanted="the guideline that the claim names",
    ),
    "P5": Row(
        settles=("launch_statement", "supply_record"),
        supports=_SUPPLY_HINTS,
        wanted="a launch statement or a supply record (if a pharmacy listing, of that very day)",
    ),
    "P6a": Row(
        settles=("payer_decision",),
        supports=("hta_appraisal", "formulary_listing", "manufacturer_statement", "commentary"),
        wanted="a coverage decision of the payer named or, if none is, one of market-wide reach",
    ),
    "P6b": Row(
        settles=("hta_appraisal",),
        supports=("manufacturer_statement", "commentary"),
        wanted="the assessment body's own published appraisal",
    ),
    "P6c": Row(
        settles=("formulary_listing",),
        supports=("payer_decision", "manufacturer_statement", "commentary"),
        wanted="the named formulary's own listing",
    ),
    "P7": Row(
        settles=(
            "publication_of_record",
            "systematic_review",
            "assessment_report",
            "authorised_label",
        ),
        supports=("posted_results", "conference_abstract", "manufacturer_statement"),
        wanted=(
            "the trial's publication of record, a systematic review, "
            "an assessment report or the clinical section of a label"
        ),
    ),
    "P8a": Row(
        settles=("authorised_label", "safety_communication"),
        supports=_SAFETY_HEARSAY,
        wanted="the label's safety sections or the regulator's safety communication",
    ),
    "P8b": Row(
        settles=("systematic_review",),
        supports=(
            "publication_of_record",
            "assessment_report",
            "authorised_label",
            "safety_communication",
            "safety_signal_record",
            *_SAFETY_HEARSAY,
        ),
        wanted="a systematic review",
    ),
    "P8c": Row(
        settles=("safety_signal_record", "safety_communication"),
        supports=("assessment_report", *_SAFETY_HEARSAY),
        wanted="a regulator's or pharmacovigilance body's signal record or safety communication",
    ),
    "P9": Row(
        settles=("head_to_head_trial", "indirect_comparison"),
        supports=("commentary",),
        wanted="a head-to-head trial, or an appraised indirect comparison that states its limits",
    ),
    "answer_change": Row(
        settles=("longitudinal_observation",),
        supports=("single_answer",),
        wanted="observations with a fixed battery, recorded parameters and a statistical floor",
    ),
}

# Forms whose evidence differs from that of their proposition.
BY_FORM = {
    ("P2", "legal_category"): _TERMS_OF_SUPPLY,
    ("P2", "restricted_programme"): _TERMS_OF_SUPPLY,
    ("P5", "across_market"): Row(
        settles=("launch_statement", "supply_record"),
        supports=_SUPPLY_HINTS,
        wanted="a launch statement, or a distributor's or procurement record of market-wide reach",
    ),
    ("P5", "regulatory_route"): Row(
        settles=("authorisation_decision", "authorised_label"),
        supports=(
            "institutional_guidance",
            "supply_record",
            "launch_statement",
            "register_entry",
            "manufacturer_statement",
        ),
        wanted="the regulator's decision or label that provides the named route for this medicine",
    ),
    ("P5", "supplier"): Row(
        settles=("supply_record",),
        supports=("launch_statement", *_SUPPLY_HINTS),
        wanted="the named supplier's own supply record",
    ),
}


def row_for(proposition: str, form: str) -> Row:
    return BY_FORM.get((proposition, form), BY_PROPOSITION[proposition])
