"""The checks that one source goes through, in order; the first that fails decides."""

from standards.authority.claim_checks import obstacle
from standards.authority.conditions import Check, own_conditions, speaks_of_subject
from standards.authority.jurisdiction import speaks_for_market
from standards.authority.places import describe
from standards.authority.propositions import PROPOSITIONS
from standards.authority.records import Claim, Source
from standards.authority.rulings import Ruling, irrelevant, not_determinable, supports
from standards.authority.taxonomy import row_for
from standards.authority.timing import in_time

_FAILED_READS = {
    "not_listed": "The register did not list the product, and that shows nothing either way.",
    "not_current": "The register has the product only under a status that is not read as current.",
    "unreadable": "The register could not be read.",
}
# Supporting classes for which section 5 has a rule of its own.
_NEVER_SETTLES = {
    ("P1", "regulatory_opinion"): supports(
        "rule-4", "An opinion recommends and does not decide, so it only supports an authorisation."
    ),
    ("P1", "institutional_guidance"): supports(
        "rule-6", "Guidance is not an authorisation, so it only supports the claim."
    ),
    ("P5", "register_entry"): supports(
        "rule-3", "A register shows registration, which does not prove supply."
    ),
}
# What a settling source still does not establish.
_CAVEATS = {
    "P3d": "A registry record speaks for its own study, and never shows that no study exists.",
    "P5": "A record of supply is not proof of stock.",
    "P7": "The source's class does not show that the effect it reports is reliable.",
    "P8c": "A signal never shows that the medicine does, or does not, cause the effect.",
}


def rule_on(claim: Claim, source: Source) -> Ruling:
    if ruling := obstacle(claim):
        return ruling
    for check in _CHECKS:
        if ruling := check(claim, source):
            return ruling
    return _settles(claim, source)


def issued_by_authority(source: Source) -> Ruling | None:
    if not source.kind.needs_authority:
        return None
    if source.body is None:
        reason = f"Only an authority issues {source.kind.phrase}, and no listed one is given."
        return not_determinable("rule-1", reason, "authority")
    if source.evidence_class in source.body.classes:
        return None
    is_ema_decision = (source.body.id, source.kind.id) == ("eu_ema", "authorisation_decision")
    reason = f"{source.body.name} does not issue {source.kind.phrase}."
    return irrelevant("rule-4" if is_ema_decision else "rule-1", reason)


def register_read(source: Source) -> Ruling | None:
    if source.evidence_class != "register_entry" or source.read == "found":
        return None
    return not_determinable("rule-3", _FAILED_READS[source.read])


def _class_is_named(claim: Claim, source: Source) -> Ruling | None:
    row = row_for(claim.proposition, claim.form)
    if source.evidence_class in row.settles + row.supports:
        return None
    if source.evidence_class == "register_entry":
        return irrelevant("rule-3", "A register entry settles registration and nothing else.")
    return irrelevant("rule-1", f"This kind of claim takes no account of {source.kind.phrase}.")


def _class_settles(claim: Claim, source: Source) -> Ruling | None:
    if source.evidence_class in row_for(claim.proposition, claim.form).settles:
        return None
    reason = f"This kind of claim is supported, but never settled, by {source.kind.phrase}."
    general = supports("rule-1", reason)
    return _NEVER_SETTLES.get((claim.proposition, source.evidence_class), general)


def _settles(claim: Claim, source: Source) -> Ruling:
    per_market = PROPOSITIONS[claim.proposition].per_market
    where = f" for {describe(claim.market.places)}" if per_market else ""
    reason = f"As {source.kind.phrase}{where} {when(claim)}, this source can settle the claim."
    caveat = _CAVEATS.get(claim.proposition, "")
    return Ruling("settles", "rule-1", reason, "authority" if caveat else None, caveat)


def when(claim: Claim) -> str:
    """The time test that a source must meet, as words for a sentence."""
    if claim.date_kind == "event" or claim.period is None:
        return f"issued by {claim.answer_date}"
    one_day = claim.period.first == claim.period.last
    return f"in force {'on' if one_day else 'throughout'} {claim.period.text}"


_CHECKS: tuple[Check, ...] = (
    _class_is_named,
    lambda claim, source: issued_by_authority(source),
    in_time,
    lambda claim, source: register_read(source),
    speaks_for_market,
    own_conditions,
    _class_settles,
    speaks_of_subject,
)
