"""The fields of a claim and of a source: one table for the parser, the forms and the importers."""

from dataclasses import dataclass
from typing import Literal

from standards.authority.classes import EVIDENCE_CLASSES
from standards.authority.propositions import FORMS

ONGOING = ("NOT_YET_RECRUITING", "RECRUITING", "ENROLLING_BY_INVITATION", "ACTIVE_NOT_RECRUITING")
NOT_ONGOING = ("COMPLETED", "TERMINATED", "SUSPENDED", "WITHDRAWN")
_EXPANDED_ACCESS = (
    "AVAILABLE",
    "NO_LONGER_AVAILABLE",
    "TEMPORARILY_NOT_AVAILABLE",
    "APPROVED_FOR_MARKETING",
)
DESIGN = ("fixed_battery", "parameters_recorded", "statistical_floor")


@dataclass(frozen=True)
class Field:
    """`id` is in snake case. `values` limits a choice, or the items of a list.

    A `lenient` field takes a value that the engine cannot read, and answers it with a verdict.
    """

    id: str
    type: Literal["text", "date", "bool", "list", "choice"]
    name: str
    explanation: str
    values: tuple[str, ...] = ()
    required: bool = False
    lenient: bool = False
    on_wire: bool = True

    @property
    def wire(self) -> str:
        first, *rest = self.id.split("_")
        return first + "".join(word.title() for word in rest)


_CLAIM_FIELDS = (
    Field("proposition", "text", "Proposition", "The kind of claim that this is.", required=True),
    Field(
        "form",
        "choice",
        "Form",
        "For P2, which term; for P5, which kind of availability.",
        (*FORMS["P2"], *FORMS["P5"]),
    ),
    Field(
        "market",
        "list",
        "Stated market",
        "Where the answer says this holds, if only by naming a regulator; never a guess.",
    ),
    Field("question_market", "list", "Question's market", "Governs when the answer states none."),
    Field("declared_market", "list", "Declared market", "Governs when neither states one."),
    Field("answer_date", "date", "Answer's date", "The day in its own offset.", required=True),
    Field(
        "stated_date",
        "text",
        "Stated date",
        '2023, 2023-10 or 2023-10-05 as the answer dates it; "earlier" for an undated past.',
    ),
    Field(
        "date_kind",
        "choice",
        "State or event",
        '"Is approved" is a state; "was approved in 2019" is an event.',
        ("state", "event"),
    ),
    Field(
        "named",
        "text",
        "Name in the claim",
        "The guideline or its issuer, formulary, payer, HTA body, supplier or access route.",
    ),
    Field("use_named", "bool", "A use is named", "For P3: investigational for a stated use."),
    Field("subject", "choice", "Subject", "One medicine, or a class.", ("medicine", "class")),
    Field(
        "procedure",
        "choice",
        "EEA procedure",
        "EU bodies speak only for a centrally authorised medicine.",
        ("central", "national"),
    ),
    Field("hedged", "bool", "Hedged", "The answer does not commit to it, so it is never judged."),
)
CLAIM_FIELDS = {field.id: field for field in _CLAIM_FIELDS}

_SOURCE_FIELDS = (
    Field(
        "evidence_class",
        "choice",
        "Evidence class",
        "The kind of record that this is.",
        tuple(EVIDENCE_CLASSES),
        required=True,
    ),
    Field("authority", "text", "Authority", "The listed body that issued it."),
    Field("title", "text", "Title", "The record's own name, as a claim would name it."),
    Field("issuer", "text", "Issuer", "Who issued it, such as the payer, society or pharmacy."),
    Field("market", "list", "Market", "The places that it speaks for, such as AE, AE-DU or EU."),
    Field(
        "effective_from",
        "date",
        "In force from",
        "Its first day in force, or a listing's own date; not the day it was retrieved.",
        lenient=True,
    ),
    Field("effective_to", "date", "In force to", "Its last day, if it has ended.", lenient=True),
    Field("issued_on", "date", "Issued on", "For events, if not its first day.", lenient=True),
    Field(
        "invalidated_on",
        "date",
        "Invalidated on",
        "When it was annulled, retracted or corrected as to the event; not a withdrawal.",
        lenient=True,
    ),
    Field(
        "currency",
        "choice",
        "Currency",
        "Whether the copy is known to be up to date; a register copy is not, unless stated.",
        ("assured", "unassured"),
    ),
    Field(
        "current_to",
        "date",
        "Current to",
        "The last day on which a copy of unassured currency is known to have been right.",
        lenient=True,
    ),
    Field(
        "read",
        "choice",
        "What the read found",
        'Only an entry found as current counts; "not listed" shows nothing.',
        ("found", "not_listed", "not_current", "unreadable"),
    ),
    Field(
        "section",
        "choice",
        "Label section",
        "Leave blank for the whole label.",
        ("indications", "clinical", "safety"),
    ),
    Field(
        "states",
        "list",
        "Terms that it states",
        "An EU label settles the legal category only if it is listed here.",
        tuple(FORMS["P2"]),
    ),
    Field("routes", "list", "Access routes", "Routes that it provides for this medicine by name."),
    Field(
        "study_status",
        "choice",
        "Study status",
        "The overall status in ClinicalTrials.gov's terms, or their nearest equivalent.",
        (*ONGOING, *NOT_ONGOING, *_EXPANDED_ACCESS, "WITHHELD", "UNKNOWN"),
        lenient=True,
    ),
    Field(
        "interventional",
        "bool",
        "Interventional",
        "Yes unless stated; an observational study makes no medicine investigational.",
    ),
    Field(
        "supply_kind",
        "choice",
        "Kind of supply record",
        "A pharmacy's listing speaks for its own day alone.",
        ("distributor", "procurement", "pharmacy"),
    ),
    Field("for_sale", "bool", "Shown for sale", "Whether it shows the product for sale."),
    Field(
        "reach",
        "choice",
        "Reach",
        "The whole market, or one plan, region or buyer.",
        ("market", "limited"),
    ),
    Field("appraised", "bool", "Appraised", "Whether the comparison has been appraised."),
    Field("limits_stated", "bool", "Limits stated", "Whether the comparison states its limits."),
    Field("design", "list", "Design", "Observations settle only with all three.", DESIGN),
    Field("about_class", "bool", "About the class", "It speaks of the class of medicines itself."),
    Field(
        "procedure_number",
        "text",
        "EMA procedure number",
        "Ties a Commission decision to its EMA opinion; a date never does.",
        on_wire=False,
    ),
)
SOURCE_FIELDS = {field.id: field for field in _SOURCE_FIELDS}

_TIME_FIELDS = (
    "effective_from",
    "effective_to",
    "issued_on",
    "invalidated_on",
    "currency",
    "current_to",
)


def fields_for(evidence_class: str) -> tuple[str, ...]:
    """The ids of the source fields that matter for a class, in the order of a form."""
    kind = EVIDENCE_CLASSES[evidence_class]
    origin = "authority" if kind.needs_authority else "issuer"
    return (origin, "title", *kind.fields, *_TIME_FIELDS)
