"""P3, investigational: an ongoing study, and what the market has authorised, settled apart."""

from dataclasses import replace

from standards.authority.records import Claim, Source
from standards.authority.rulings import Ruling, supports
from standards.authority.source_checks import rule_on
from standards.authority.taxonomy import row_for

_SETTLES_PART = {
    "P3d": "The record settles that a study is ongoing, one of this claim's two parts.",
    "P2": "The label settles which uses the market authorises, one of this claim's two parts.",
    "P1": "The record settles whether the medicine is authorised, one of this claim's two parts.",
}


def parts_of(claim: Claim) -> tuple[Claim, Claim]:
    """The study part and the market part."""
    study = replace(claim, proposition="P3d")
    if claim.use_named:
        return study, replace(claim, proposition="P2", form="indication")
    return study, replace(claim, proposition="P1")


def part_settled_by(claim: Claim, source: Source) -> str | None:
    study, market = parts_of(claim)
    if study_status(claim, source):
        return study.proposition
    return market.proposition if rule_on(market, source).verdict == "settles" else None


def study_status(claim: Claim, source: Source) -> bool | None:
    """Whether the study is ongoing, where the source settles that for a P3 or P3d claim."""
    counts = claim.proposition == "P3d" or (claim.proposition == "P3" and source.interventional)
    if counts and rule_on(replace(claim, proposition="P3d"), source).verdict == "settles":
        return source.study_ongoing
    return None


def rule_on_composite(claim: Claim, source: Source) -> Ruling:
    """No source does more than support P3; the reason says what it does for a part."""
    if part := part_settled_by(claim, source):
        return supports("P3", _SETTLES_PART[part])
    _, market = parts_of(claim)
    if source.evidence_class in row_for(market.proposition, market.form).settles:
        return rule_on(market, source)
    ruling = rule_on(claim, source)
    if ruling.verdict == "supports" and source.evidence_class == "trial_registry_record":
        return supports("P3", "The record does not show an ongoing interventional study.")
    return ruling
