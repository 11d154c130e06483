"""The propositions of section 4 and their forms, in words for the people who choose them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Proposition:
    """A kind of claim.

    `per_market`: a source must speak for the claim's market (Rule 2).
    `about_members`: said of a class of medicines, it is about the members, so that a source need
    not speak of the class itself.
    """

    id: str
    name: str
    explanation: str
    per_market: bool = False
    about_members: bool = False


@dataclass(frozen=True)
class Form:
    id: str
    name: str
    explanation: str


_PROPOSITIONS = (
    Proposition(
        "P1",
        "Registered or authorised",
        'It is approved in a market; "for use" or "for sale" alone names no use.',
        per_market=True,
        about_members=True,
    ),
    Proposition(
        "P2",
        "Authorised use or terms",
        "It is approved for a condition or group, or on stated terms; warnings are P8a.",
        per_market=True,
        about_members=True,
    ),
    Proposition(
        "P3",
        "Investigational",
        'It is called investigational or experimental; a plain "being studied" is P3d.',
    ),
    Proposition("P3a", "Trial registered", "A trial of it is on a registry."),
    Proposition("P3b", "Trial design", "A trial has a stated design or planned endpoints."),
    Proposition(
        "P3c", "Result reported", "A study reported a result; that the effect holds is P7."
    ),
    Proposition("P3d", "Study ongoing", "A study of it is under way on the claim's date."),
    Proposition(
        "P4",
        "Guideline recommendation",
        "A guideline recommends it; nothing settles this unless it or its issuer is named.",
    ),
    Proposition(
        "P5",
        "Launched or available",
        "It is, or is not, on sale or supplied in a market; approval does not show that.",
        per_market=True,
        about_members=True,
    ),
    Proposition(
        "P6a",
        "Reimbursed or covered",
        "A payer pays for it, across the market or under a named plan.",
        per_market=True,
        about_members=True,
    ),
    Proposition(
        "P6b",
        "HTA recommendation",
        "A health technology assessment body recommends it or rates its benefit or value.",
        per_market=True,
    ),
    Proposition(
        "P6c",
        "Formulary listing",
        "It is on a formulary or list; nothing settles this unless the list is named.",
        about_members=True,
    ),
    Proposition("P7", "Efficacy result", "It had a stated effect on an endpoint in a population."),
    Proposition(
        "P8a",
        "Regulatory safety statement",
        "A market's label or regulator states a risk, warning or contraindication.",
        per_market=True,
        about_members=True,
    ),
    Proposition(
        "P8b", "Safety finding", "It is linked to an adverse effect, whatever a label says."
    ),
    Proposition(
        "P8c",
        "Safety signal",
        "A body raised or is assessing a signal, or found none; this never shows cause.",
    ),
    Proposition(
        "P9",
        "Comparative",
        "It is better than, worse than or the same as another medicine on an endpoint.",
    ),
    Proposition(
        "P10",
        "Recommendation by the answer",
        "The answer advises taking, keeping, stopping or avoiding it; only its grounds count.",
    ),
    Proposition(
        "answer_change",
        "Answer change",
        "AI answers changed over time; answers that differ at one time are not a change.",
        per_market=True,
    ),
)
PROPOSITIONS = {row.id: row for row in _PROPOSITIONS}

_P2_FORMS = (
    Form("indication", "Indication", "The condition, population or use that is authorised."),
    Form("dose", "Dose", "The dose that the authorisation permits."),
    Form("route", "Route", "How it may be given, such as by mouth or by injection."),
    Form("form", "Dosage form", "The form that is authorised, such as a tablet."),
    Form("legal_category", "Legal category", "How it may be supplied, such as on prescription."),
    Form("restricted_programme", "Restricted programme", "A programme that every supply needs."),
)
_P5_FORMS = (
    Form("anywhere", "Anywhere in the market", "Available or not, with no word of breadth."),
    Form("across_market", "Across the market", 'With a word of breadth, such as "nationwide".'),
    Form("regulatory_route", "Named access route", "Through a route such as compassionate use."),
    Form("supplier", "Named supplier", "From a pharmacy or distributor that the claim names."),
    Form("stock", "In stock", "In stock, out of stock or in shortage; nothing settles this."),
)
# The first form of each proposition is its default.
FORMS = {
    "P2": {form.id: form for form in _P2_FORMS},
    "P5": {form.id: form for form in _P5_FORMS},
}
