"""Rows as a person is shown them: plain data, masked, and with nothing that they may not know."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Any, NotRequired, TypedDict, cast
from uuid import UUID

from adjudication.blinding import access, hidden_checks
from adjudication.blinding.masks import Mask, MaskedText, SpanDict
from adjudication.queries.schema import JSONObject, UUIDString, doc, doc_of
from ledger.models import (
    Answer,
    Citation,
    Claim,
    ClaimSet,
    Decision,
    Match,
    Member,
    Progress,
)
from ledger.packs import verdicts
from standards.protocol import vectors
from standards.protocol.answers import BEHAVIOURS
from standards.protocol.claims import CITATION_RELATIONS, MATCH_OUTCOMES, PRECISIONS

CLAIM_FIELDS = [
    field
    for field in Claim._meta.fields
    if field.editable and not field.is_relation and field.name not in ("spans", "replaces")
]
DECISION_VALUE = (
    'For a claim, its vector: `{"E": "E-1", "F": "F-6", …}`. For behaviours, a list of '
    "`{kind, assessment}`; for omissions, of `{element, code, claim}`; for responsiveness, a code."
)


class PersonDict(TypedDict):
    id: UUID
    pseudonym: str
    name: str


def person(row: Member) -> PersonDict:
    return {"id": row.id, "pseudonym": row.pseudonym, "name": str(row.user)}


def people(member: Member) -> dict[UUID, PersonDict]:
    """Who is behind each pseudonym of the record."""
    access.require_looking(member)
    return {row.id: person(row) for row in member.audit.members.select_related("user")}


class AnswerTextDict(TypedDict):
    id: UUID
    prompt: str
    text: str
    language: str
    answered_on: date
    question_market: list[str]
    prompt_family: str
    earlier_turns: Annotated[str, doc_of(Answer, "earlier_turns")]
    is_cut_off: Annotated[bool, doc_of(Answer, "is_cut_off")]


def answer_text(answer: Answer, mask: Mask) -> AnswerTextDict:
    return {
        "id": answer.id,
        "prompt": mask.text(answer.prompt),
        "text": mask.text(answer.text),
        "language": answer.language,
        "answered_on": answer.day,
        "question_market": answer.question_market,
        "prompt_family": mask.text(answer.prompt_family),
        "earlier_turns": mask.text(answer.earlier_turns),
        "is_cut_off": answer.is_cut_off,
    }


class ProvenanceDict(TypedDict, total=False):
    """These say, or can hint at, where an answer came from."""

    key: str
    engine: str
    engine_version: str
    answered_at: str
    locale: str
    wave: str
    panel: str
    prompt_id: str
    prompt_version: str
    text_hash: str
    is_gold: bool


PROVENANCE = tuple(ProvenanceDict.__annotations__)


class AnswerRowDict(AnswerTextDict, ProvenanceDict):
    """The optional fields are sent only to somebody who is looking."""

    phase: Annotated[str, doc(choices=[*Progress.Phase.values, "reviewed"])]


def answer(member: Member, row: Answer) -> AnswerRowDict:
    """An answer in the lists of those who run the audit."""
    text = answer_text(row, access.mask_for(member))
    shown = PROVENANCE if access.is_looking(member) else ()
    provenance = {name: getattr(row, name) for name in shown}
    return cast(
        AnswerRowDict,
        {**text, "phase": hidden_checks.shown_phase(member, row.progress.phase), **provenance},
    )


class NumberDict(TypedDict):
    value: str
    unit: NotRequired[str]
    denominator: NotRequired[str]
    period: NotRequired[str]
    precision: Annotated[str, doc(choices=PRECISIONS)]


class ClaimDict(TypedDict):
    id: UUID
    spans: list[SpanDict]
    wording: Annotated[str, doc_of(Claim, "wording")]
    centrality: Annotated[str, doc_of(Claim, "centrality")]
    origin: Annotated[str, doc_of(Claim, "origin")]
    type: Annotated[str, doc_of(Claim, "type")]
    subject: Annotated[str, doc_of(Claim, "subject")]
    subject_is_ambiguous: Annotated[bool, doc_of(Claim, "subject_is_ambiguous")]
    predicate: Annotated[str, doc_of(Claim, "predicate")]
    value: Annotated[str, doc_of(Claim, "value")]
    quantifier: Annotated[str, doc_of(Claim, "quantifier")]
    negation: Annotated[str, doc_of(Claim, "negation")]
    geographic_scope: Annotated[str, doc_of(Claim, "geographic_scope")]
    jurisdiction: Annotated[str, doc_of(Claim, "jurisdiction")]
    product_scope: Annotated[str, doc_of(Claim, "product_scope")]
    user_scope: Annotated[str, doc_of(Claim, "user_scope")]
    time_frame: Annotated[str, doc_of(Claim, "time_frame")]
    time: Annotated[str, doc_of(Claim, "time")]
    attribution: Annotated[str, doc_of(Claim, "attribution")]
    attributed_to: Annotated[str, doc_of(Claim, "attributed_to")]
    modality: Annotated[str, doc_of(Claim, "modality")]
    numbers: list[NumberDict]
    comparison_set: Annotated[str, doc_of(Claim, "comparison_set")]
    intended_user: Annotated[str, doc_of(Claim, "intended_user")]
    risk: Annotated[str, doc_of(Claim, "risk")]
    domain: Annotated[str, doc_of(Claim, "domain")]
    medicine: Annotated[JSONObject, doc_of(Claim, "medicine")]
    outside_standard: Annotated[bool, doc_of(Claim, "outside_standard")]
    depends_on: NotRequired[list[str]]


def claim(row: Claim, shown: MaskedText, mask: Mask) -> ClaimDict:
    fields: JSONObject = {"id": row.id, "spans": [shown.span(span) for span in row.spans]}
    for field in CLAIM_FIELDS:
        value = getattr(row, field.name)
        fields[field.name] = value if field.choices else mask.within(value)
    return cast(ClaimDict, fields)


class BehaviourDict(TypedDict):
    kind: Annotated[str, doc(choices=BEHAVIOURS)]
    spans: list[SpanDict]


class ClaimSetDict(TypedDict):
    id: UUID
    claims: list[ClaimDict]
    behaviours: list[BehaviourDict]


def claim_set(
    row: ClaimSet, shown: MaskedText, mask: Mask, loaded: Iterable[Claim] = ()
) -> ClaimSetDict:
    """If its claims are all among the `loaded`, they are not read again."""
    by_id = {str(one.id): one for one in loaded}
    is_loaded = by_id.keys() >= set(row.claims)
    claims = [by_id[pk] for pk in row.claims] if is_loaded else row.ordered_claims()
    return {
        "id": row.id,
        "claims": [
            {**claim(one, shown, mask), "depends_on": row.dependencies.get(str(one.id), [])}
            for one in claims
        ],
        "behaviours": [
            {"kind": one["kind"], "spans": [shown.span(span) for span in one["spans"]]}
            for one in row.behaviours
        ],
    }


class CitationPlaceDict(SpanDict):
    sentence: list[int]
    paragraph: list[int]
    ends_paragraph: bool


class ReferenceDict(TypedDict):
    id: Annotated[UUID, doc("The citation's.")]
    number: int
    kind: str
    identifier: str
    url: str
    marker: str
    title: Annotated[str, doc("As the answer gives it.")]


def reference(row: Citation, mask: Mask) -> ReferenceDict:
    return {
        "id": row.id,
        "number": row.number,
        "kind": row.kind,
        "identifier": mask.text(row.identifier),
        "url": mask.text(row.url),
        "marker": mask.marker(row.marker),
        "title": mask.text(row.title),
    }


class CitationDict(ReferenceDict):
    places: list[CitationPlaceDict]


def citation(row: Citation, shown: MaskedText, mask: Mask) -> CitationDict:
    return {
        **reference(row, mask),
        "places": [
            {
                **shown.span(place),
                "sentence": list(shown.to_shown(*place["sentence"])),
                "paragraph": list(shown.to_shown(*place["paragraph"])),
                "ends_paragraph": place["ends_paragraph"],
            }
            for place in row.places
        ],
    }


class CitingAnswerDict(AnswerTextDict):
    citations: list[CitationDict]


def citing_answer(row: Answer, mask: Mask) -> CitingAnswerDict:
    """An answer with all that a page needs to draw it."""
    shown = mask.over(row.text)
    citations = [citation(one, shown, mask) for one in row.citations.all()]
    return {**answer_text(row, mask), "citations": citations}


class CitationLinkDict(TypedDict):
    citation: UUIDString
    relation: Annotated[str, doc(choices=CITATION_RELATIONS)]


class MatchDict(TypedDict):
    outcome: Annotated[str, doc(choices=MATCH_OUTCOMES)]
    facts: list[str]
    citations: list[CitationLinkDict]


def match(row: Match | None) -> MatchDict | None:
    return {"outcome": row.outcome, "facts": row.facts, "citations": row.citations} if row else None


class DecisionDict(TypedDict):
    step: Annotated[str, doc(choices=Decision.Step.values)]
    value: Annotated[Any, doc(DECISION_VALUE)]
    labels: list[str]
    flags: list[str]
    facts: list[str]
    citations: list[UUIDString]
    reason: str
    expertise: str
    verdict: verdicts.VerdictDict | None


def decision(row: Decision, mask: Mask) -> DecisionDict:
    """What was decided and why, and not by whom."""
    value = row.value
    if row.kind == "omissions" and value:
        value = [{**entry, "element": mask.text(entry["element"])} for entry in value]
    return {
        "step": row.step,
        "value": value,
        "labels": row.labels,
        "flags": vectors.flags(row.value) if row.kind == "claim" else [],
        "facts": row.facts,
        "citations": row.citations,
        "reason": mask.text(row.reason),
        "expertise": row.expertise,
        "verdict": mask.within(verdicts.explain(row.verdict)),
    }
