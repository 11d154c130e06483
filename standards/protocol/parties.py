"""Who takes part, what they must disclose, and who may appeal on what (§77–81, §101–102)."""

from standards.protocol.terms import Term, Vocabulary

CAPACITIES: Vocabulary = {
    "extractor": Term("Claim extractor", "Splits the answer into claims."),
    "entity": Term("Entity resolver", "Says whom each claim is about."),
    "mapper": Term("Evidence mapper", "Links claims to the pack."),
    "language": Term("Language adjudicator", "Judges meaning in the answer's own language."),
    "domain": Term("Domain adjudicator", "Judges with expertise in the claim's field."),
    "citation": Term("Citation adjudicator", "Judges whether sources carry their claims."),
    "omission": Term("Omission reviewer", "Judges what the answer left out."),
    "senior": Term("Senior adjudicator", "Settles disputes and admits appeals."),
    "appeal": Term("Appeal reviewer", "Decides again, having had no part before."),
}

CONFLICTS: Vocabulary = {
    "audited_entity": Term("Work for the audited entity", "As an employee or a consultant."),
    "provider": Term("Tie to an AI provider", "Any that this audit may cover."),
    "competitor": Term("Tie to a competitor", "Of the audited entity."),
    "fee": Term("Pay that depends on the outcome", "From this audit."),
    "standard_setter": Term("Commercial tie to the standard's author", "Or to its publisher."),
    "public_opinion": Term("Strong view stated in public", "On the entity or on a provider."),
    "source": Term("Source of a claim", "An answer or the pack relies on you."),
}

APPEAL_PARTIES: Vocabulary = {
    "audited_entity": Term("Audited entity", "The subject of the answers."),
    "provider": Term("AI provider", "The maker of an audited engine."),
    "participant": Term("Participant", "On capture or translation."),
    "adjudicator": Term("Adjudicator", "Of this or another audit."),
    "researcher": Term("Independent researcher", "With no stake in the result."),
    "source_owner": Term("Source owner", "Of cited material."),
    "affected": Term("Affected user or institution", "Touched by the result."),
}

APPEAL_TYPES: Vocabulary = {
    "extraction": Term("Claim extraction", "A claim was missed, or cut or worded wrongly."),
    "entity": Term("Entity resolution", "The claim was pinned on the wrong entity."),
    "truth_pack": Term("Truth Pack", "The evidence is wrong or incomplete."),
    "scope": Term("Scope", "Its reach was misjudged."),
    "time": Term("Time", "Its date was misjudged."),
    "attribution": Term("Attribution", "The status of its source was misjudged."),
    "citation": Term("Citation mapping", "A citation was tied or read wrongly."),
    "omission": Term("Omission", "Something left out was misjudged."),
    "language": Term("Language and translation", "The wording was misunderstood."),
    "conflict": Term("Conflict of interest", "An adjudicator was not independent."),
    "protocol": Term("Protocol version", "The wrong rules were applied."),
}
