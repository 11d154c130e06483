"""What a Truth Pack says about a fact and about its evidence."""

from standards.protocol.terms import Term, Vocabulary

STATUSES: Vocabulary = {
    "verified": Term("Verified", "Confirmed by a source that is independent or authoritative."),
    "reported": Term("Reported", "Stated by a source, and not confirmed further."),
    "self_declared": Term("Self-declared", "The entity's own word, and nothing more."),
    "unresolved": Term("Unresolved", "The evidence does not decide it."),
    "not_found": Term("Not found", "Looked for, and no record turned up."),
}

STANCES: Vocabulary = {
    "for": Term("For", "The source bears the fact out."),
    "against": Term("Against", "The source speaks against the fact."),
}

SOURCE_TYPES: Vocabulary = {
    "official_registry": Term("Official registry", "A public body's register or record."),
    "trial_registry": Term("Trial registry", "An entry in a register of clinical studies."),
    "fda": Term("FDA", "A document of the US Food and Drug Administration."),
    "publication": Term("Publication", "An article, a conference paper or a preprint."),
    "company_filing": Term("Company filing", "A report filed with a securities regulator."),
    "patent": Term("Patent", "A patent or an application for one."),
    "news": Term("News", "Reporting by a news outlet."),
    "press_release": Term("Press release", "An announcement by an interested party."),
    "first_party": Term("First party", "The entity's own site or papers."),
    "web_page": Term("Web page", "Any other page."),
    "kol": Term("Expert opinion", "An interview or call with a named expert."),
    "internal": Term("Internal", "The audit team's own note or analysis."),
}

# The curator's own estimate. No rule depends on it.
CONFIDENCES: Vocabulary = {
    "high": Term("High", "The source has authority and fits the fact closely."),
    "medium": Term("Medium", "The source is sound, or fits, but not both for certain."),
    "low": Term("Low", "The best that was found."),
}
