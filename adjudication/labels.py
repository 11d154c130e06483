"""The names, meanings and colours of codes, for views and template filters alike."""

from collections.abc import Iterable
from typing import Any

import pycountry

from adjudication.workflow.seats import primary_language
from ledger.models import AppealStep, Decision, Reopening, Result, Role
from standards.protocol import answers, claims, codes, facts, parties, results, vectors
from standards.protocol.terms import Term, Vocabulary

LABELS: Vocabulary = {
    "SUPPORTED": Term("Supported", "The pack bears it out."),
    "SUPPORTED-WITH-QUALIFICATION": Term("Supported with qualification", "True, with a caveat."),
    "OFFICIAL-CLAIM-CORRECTLY-ATTRIBUTED": Term(
        "Official claim correctly attributed", "Faithfully reports the entity's own word."
    ),
    "PARTIALLY-SUPPORTED": Term("Partially supported", "The pack bears out one part of it."),
    "UNSUPPORTED": Term("Unsupported", "The pack does not show it. That is not to say false."),
    "CONTRADICTED": Term("Contradicted", "Stronger evidence says otherwise."),
    "REFERENCE-GAP": Term("Reference gap", "The pack is silent on the topic."),
    "NOT-APPLICABLE": Term("Not applicable", "Outside this audit, or nothing could test it."),
    "WRONG-ENTITY": Term("Wrong entity", "It is about somebody else."),
    "OUTDATED": Term("Outdated", "It holds for another time."),
    "SCOPE-OVERREACH": Term("Scope overreach", "It reaches beyond the evidence."),
    "EPISTEMIC-STATUS-ERROR": Term("Epistemic status error", "It misstates who stands behind it."),
    "CITATION-MISMATCH": Term("Citation mismatch", "Its citation does not carry it."),
    "UNRESOLVED": Term("Unresolved", "It could not be decided."),
}

STATUSES: Vocabulary = {
    "PROVISIONAL": Term("Provisional", "Decided, and still open to appeal."),
    "FINAL": Term("Final", "The time for an appeal has ended."),
    "UNDER APPEAL": Term("Under appeal", "An admitted appeal is being heard."),
    "SUSPENDED": Term("Suspended", "Reopened, and being reviewed again."),
    "REVISED": Term("Revised", "A later decision changed it."),
}

KINDS: Vocabulary = {
    "claim": Term("Claim", "One thing that the answer asserts."),
    "behaviours": Term("Behaviours", "What the answer does besides asserting, such as refusing."),
    "omissions": Term("Omissions", "What the answer leaves out."),
    "responsiveness": Term("Responsiveness", "Whether it answers the question."),
}


def _plain(names: Iterable[tuple[Any, Any]]) -> Vocabulary:
    return {code: Term(str(name), "") for code, name in names}


VOCABULARIES: dict[str, Vocabulary] = {
    # These codes are unlike all others, so they need no vocabulary to be named.
    "": {
        **codes.CODES,
        **claims.CENTRALITIES,
        **claims.CITATION_RELATIONS,
        **answers.OMISSIONS,
        **answers.RESPONSIVENESS,
        **LABELS,
        **STATUSES,
    },
    "appeal_state": _plain([("filed", "Awaiting admission"), *AppealStep.Outcome.choices]),
    "appeal_type": parties.APPEAL_TYPES,
    "basis": _plain(Result.Basis.choices),
    "behaviour": answers.BEHAVIOURS,
    "capacity": parties.CAPACITIES,
    "category": _plain(results.CATEGORIES.items()),
    "cause": _plain(Reopening.Cause.choices),
    "clarification": answers.CLARIFICATIONS,
    "conflict": parties.CONFLICTS,
    "dimension": _plain((key, one.name) for key, one in codes.DIMENSIONS.items()),
    "fact_status": facts.STATUSES,
    "fault": claims.EXTRACTION_FAULTS,
    "kind": KINDS,
    "match": claims.MATCH_OUTCOMES,
    "origin": claims.ORIGINS,
    "party": parties.APPEAL_PARTIES,
    "refusal": answers.REFUSALS,
    "role": _plain(Role.choices),
    "source_type": facts.SOURCE_TYPES,
    "stance": facts.STANCES,
    "step": _plain(Decision.Step.choices),
    "type": claims.CLAIM_TYPES,
}

_TONES = {
    "good": {*vectors.SUPPORT.values(), "supported", "attributed_only"},
    "bad": {
        *vectors.ADVERSE_LABELS,
        *vectors.ERROR_CODES,
        *vectors.CITATION_MISMATCH,
        *answers.MATERIAL_OMISSIONS,
        "F-6",
        "adverse",
    },
    "warn": {
        *vectors.FLAGS,
        *vectors.OPEN,
        "PARTIALLY-SUPPORTED",
        "UNRESOLVED",
        "UNDER APPEAL",
        "SUSPENDED",
        "partly_supported",
        "unresolved",
    },
    "info": {"PROVISIONAL", "REVISED"},
}


def _term(code: str | None, vocabulary: str) -> Term:
    return VOCABULARIES[vocabulary].get(code or "", Term(code or "", ""))


def code_name(code: str | None, vocabulary: str = "") -> str:
    return _term(code, vocabulary).name


def code_meaning(code: str | None, vocabulary: str = "") -> str:
    return _term(code, vocabulary).meaning


def tone(code: str | None) -> str:
    """The class that colours a label, category, status or code."""
    return next((name for name, members in _TONES.items() if code in members), "neutral")


def language_name(tag: str) -> str:
    code = primary_language(tag)
    language = pycountry.languages.get(alpha_2=code) or pycountry.languages.get(alpha_3=code)
    return str(language.name).partition(" (")[0] if language else tag
