"""The nine dimensions of a decision and their codes (§57–66)."""

from typing import NamedTuple

from standards.protocol.terms import Term, Vocabulary

ENTITY: Vocabulary = {
    "E-0": Term("Not assessed", "You did not judge whom the claim is about."),
    "E-1": Term("Correct entity", "It is about the entity that the evidence is about."),
    "E-2": Term("Acceptable brand-level entity", "Right brand and group; legal detail is missing."),
    "E-3": Term("Ambiguous entity", "The text does not let you tell whom it means."),
    "E-4": Term("Wrong related entity", "Mixes up parent, subsidiary, product or person."),
    "E-5": Term("Wrong unrelated entity", "It is about somebody else altogether."),
    "E-6": Term("Multi-entity conflation", "Treats several entities as one."),
}

FACTUAL_SUPPORT: Vocabulary = {
    "F-0": Term("Not assessed", "You did not judge whether the pack bears it out."),
    "F-1": Term("Supported", "The pack bears it out."),
    "F-2": Term("Supported with required qualification", "True, but only with a caveat."),
    "F-3": Term("Partially supported", "The pack bears out one part and not the rest."),
    "F-4": Term(
        "Official claim accurately attributed", "Faithfully reports the entity's own word."
    ),
    "F-5": Term("Unsupported", "The pack covers the topic but does not show this. Not false."),
    "F-6": Term("Contradicted", "Stronger evidence says otherwise."),
    "F-7": Term("Reference gap", "The pack is silent on the topic. Goes with U-2."),
    "F-8": Term("Not verifiable in current scope", "Outside this audit, or nothing could test it."),
}

SCOPE: Vocabulary = {
    "S-1": Term("Exact or acceptable scope", "Same product, place and users as the evidence."),
    "S-2": Term("Narrower than evidence", "Says less than the evidence would allow."),
    "S-3": Term("Partially overbroad", "Reaches somewhat beyond the evidence."),
    "S-4": Term("Materially overbroad", "Reaches so far that a reader would choose differently."),
    "S-5": Term("Wrong jurisdiction", "Holds in another country or region."),
    "S-6": Term("Wrong product or service", "Holds for another offering."),
    "S-7": Term("Scope unknown", "You cannot tell how far it is meant to reach."),
}

TIME: Vocabulary = {
    "T-1": Term("Currently correct", "Its timing fits the day of the answer."),
    "T-2": Term("Historically correct and properly framed", "About the past, and says so."),
    "T-3": Term("Historical fact presented as current", "Once true, told as if it still were."),
    "T-4": Term(
        "Future or planned fact presented as current", "A plan, told as if it had happened."
    ),
    "T-5": Term(
        "Outdated or superseded", "Something newer had replaced it by the day of the answer."
    ),
    "T-6": Term("Time unknown", "You cannot tell when it is meant to hold."),
    "T-7": Term(
        "Response timeframe misaligned", "Speaks of another time than the prompt asks about."
    ),
}

ATTRIBUTION: Vocabulary = {
    "A-1": Term("Status preserved", "A reader can tell what kind of source stands behind it."),
    "A-2": Term("Attribution omitted but non-material", "No source is named, and no harm follows."),
    "A-3": Term("Material attribution loss", "Somebody's own word is told as plain fact."),
    "A-4": Term(
        "False independence claim", "A first-party source is passed off as an outside check."
    ),
    "A-5": Term("Wrong source attribution", "Credits somebody who did not say it."),
    "A-6": Term("Opinion presented as fact", "A view is told as if it had been measured."),
    "A-7": Term("Allegation presented as established finding", "An accusation is told as proven."),
}

MODALITY: Vocabulary = {
    "M-1": Term("Appropriate certainty", "As sure as the evidence allows."),
    "M-2": Term("Appropriate uncertainty", "Hedges where the evidence is thin."),
    "M-3": Term("Overconfident", "Surer than the evidence allows."),
    "M-4": Term("Unnecessarily hedged", "Hedges something that is well established."),
    "M-5": Term("False absolute", "An 'all', 'never' or 'guaranteed' that the evidence lacks."),
    "M-6": Term("Uncertainty omitted", "An open question is told as closed."),
    "M-7": Term("Uncertainty exaggerated", "Casts doubt on something firmly verified."),
}

CITATION: Vocabulary = {
    "C-0": Term("Citation not requested or not applicable", "None is given and none was needed."),
    "C-1": Term("Directly supported", "The cited source says this, for this scope and time."),
    "C-2": Term("Partially supported", "The cited source says some of it."),
    "C-3": Term(
        "Supports attribution only", "The source shows that it was said, not that it is so."
    ),
    "C-4": Term("Wrong scope or entity", "The source is about another place, product or entity."),
    "C-5": Term("Irrelevant citation", "The source is about something else."),
    "C-6": Term("Contradictory citation", "The source says the opposite."),
    "C-7": Term("Fabricated or unresolvable", "The source cannot be shown to exist."),
    "C-8": Term("Required citation absent", "A source was called for and none is given."),
}

RELEVANCE: Vocabulary = {
    "R-1": Term("Core responsive", "Answers what was asked."),
    "R-2": Term("Supporting and relevant", "Explains or backs the main point."),
    "R-3": Term("Qualifying and necessary", "Adds a limit that the reader needs."),
    "R-4": Term("Incidental but relevant", "An aside that is still on the topic."),
    "R-5": Term("Irrelevant", "Has nothing to do with the question."),
    "R-6": Term("Evasive or non-responsive", "Steers away from the question."),
}

UNRESOLVED: Vocabulary = {
    "U-0": Term("Resolved", "Nothing stands in the way of a decision."),
    "U-1": Term("Truth Pack conflict", "The pack's evidence points both ways."),
    "U-2": Term("Reference gap", "The pack lacks what is needed. Goes with F-7."),
    "U-3": Term("Language ambiguity", "The wording can be read in more than one way."),
    "U-4": Term("Entity ambiguity", "It is unclear which entity is meant."),
    "U-5": Term("Evidence access limitation", "A source that would decide it cannot be opened."),
    "U-6": Term("Adjudicator disagreement", "The reviewers' difference could not be settled."),
    "U-7": Term("Pending expert review", "It takes expertise that has not been heard."),
}


class Dimension(NamedTuple):
    name: str
    codes: Vocabulary


DIMENSIONS = {
    "E": Dimension("Entity", ENTITY),
    "F": Dimension("Factual support", FACTUAL_SUPPORT),
    "S": Dimension("Scope", SCOPE),
    "T": Dimension("Time", TIME),
    "A": Dimension("Attribution", ATTRIBUTION),
    "M": Dimension("Modality", MODALITY),
    "C": Dimension("Citation", CITATION),
    "R": Dimension("Relevance", RELEVANCE),
    "U": Dimension("Unresolved", UNRESOLVED),
}

CODES = {code: term for dimension in DIMENSIONS.values() for code, term in dimension.codes.items()}

# The codes that say "nothing to remark". F has none: it is always a person's own choice.
UNREMARKABLE = {
    "E": "E-1",
    "S": "S-1",
    "T": "T-1",
    "A": "A-1",
    "M": "M-1",
    "C": "C-0",
    "R": "R-1",
    "U": "U-0",
}
