"""Filtering the ledger, for those who have chosen to look."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from django.core.cache import caches
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from adjudication.blinding import access
from adjudication.queries import answer_counts
from ledger.db.citing import is_of_outer_item
from ledger.db.search import has_word, words
from ledger.models import (
    Answer,
    Citation,
    Item,
    Member,
    Progress,
)
from standards.figures.rates import CORE
from standards.protocol.codes import CODES
from standards.protocol.dependencies import derived_errors
from standards.protocol.items import CLAIM
from standards.protocol.results import CATEGORIES, CHECKED

Kept = TypeVar("Kept")

# An empty parameter means "any", so this stands for a value that the answer does not have.
UNSET = "-"
EVERY_KIND = "all"
WITHDRAWN = "WITHDRAWN"

COLUMNS = ("engine", "market", "language", "wave", "prompt_family")


def answers(member: Member, *, q: str = "", **filters: str) -> QuerySet[Answer]:
    found = access.recorded_answers(member).filter(of_answer("", filters), is_gold=False)
    return found.filter(_search(member, q, "pk", "key", "prompt", "text"))


def items(member: Member, *, kind: str = "", q: str = "", **filters: str) -> QuerySet[Item]:
    """Claims, unless another kind is named. What is withdrawn comes only when it is asked for."""
    found = access.ledger_items(member).filter(
        of_answer("answer__", filters),
        _search(member, q, "answer", "claim__wording", "answer__key", "answer__prompt"),
        *(test(filters[name]) for name, test in _ITEM_TESTS.items() if filters.get(name)),
    )
    if error := filters.get("error"):
        is_derived = Q(pk__in=_derived_errors(member))
        found = found.filter(
            _has_category("adverse"), ~is_derived if error == "root" else is_derived
        )
    if kind != EVERY_KIND:
        found = found.filter(kind=kind or CLAIM)
    if filters.get("status") == WITHDRAWN or filters.get("phase") == Progress.Phase.EXCLUDED:
        return found
    return found.exclude(state=Item.State.WITHDRAWN)


def _search(member: Member, query: str, answer: str, *fields: str) -> Q:
    """Each word is in one of the fields, or in a citation of the answer, or of the item's claim."""
    citations = Citation.objects.filter(audit=member.audit).order_by().values("answer")
    found = Q()
    for word in words(query):
        citing = citations.filter(has_word(word, "url", "title", "identifier"))
        cites = Q((f"{answer}__in", citing))
        if answer != "pk":
            cites &= Q(Exists(citing.filter(is_of_outer_item())))
        found &= has_word(word, *fields) | cites
    return found


def _derived_errors(member: Member) -> set[str]:
    """Dependencies are a graph in JSON, so the few answers that have any are walked here."""
    adverse = access.ledger_items(member).filter(_has_category("adverse"))
    graph = "answer__progress__claim_set__dependencies"
    current = adverse.exclude(state=Item.State.WITHDRAWN).exclude(**{graph: {}}).order_by()
    claims, rests_on = set[str](), dict[str, list[str]]()
    for claim_id, dependencies in current.values_list("pk", graph).iterator():
        claims.add(str(claim_id))
        rests_on |= dependencies
    return derived_errors(claims, rests_on)


def of_answer(path: str, filters: Mapping[str, str]) -> Q:
    wanted: dict[str, Any] = {}
    for name in COLUMNS:
        if value := filters.get(name):
            wanted |= _in_market(value) if name == "market" else _equal(name, value)
    if phase := filters.get("phase"):
        wanted["progress__phase"] = phase
    found = Q(**{path + lookup: value for lookup, value in wanted.items()})
    return found & _has_core(path, filters["core"]) if filters.get("core") else found


def _has_core(path: str, outcome: str) -> Q:
    """`standards.figures.rates.core_outcome`, as a query."""
    own = Item.objects.filter(answer=OuterRef(f"{path}pk"), kind=CLAIM)
    claims = own.exclude(state=Item.State.WITHDRAWN)
    core = claims.filter(claim__centrality=CORE)
    is_decided = Q(Exists(core), ~Exists(claims.filter(result=None)))
    is_adverse = Q(Exists(core.filter(_has_category("adverse"))))
    is_checked = is_adverse | Q(~Exists(core.filter(_has_coverage("unchecked"))))
    return is_decided & {"decided": Q(), "checked": is_checked, "adverse": is_adverse}[outcome]


def _equal(name: str, value: str) -> dict[str, Any]:
    return {f"{name}__in": ["", UNSET]} if value == UNSET else {name: value}


def _in_market(value: str) -> dict[str, Any]:
    if value == UNSET or "," in value:
        return {"question_market": [] if value == UNSET else value.replace(",", " ").split()}
    return _holds("question_market", value)


def _holds(field: str, text: str) -> dict[str, Any]:
    """SQLite cannot ask what a JSON list contains, so the quoted text is looked for in it."""
    return {f"{field}__icontains": json.dumps(text)}


def _has_category(category: str) -> Q:
    return Q(result=None) if category == "pending" else Q(result__category=category)


def _has_coverage(coverage: str) -> Q:
    categories = CHECKED if coverage == "checked" else CATEGORIES.keys() - CHECKED
    return Q(result__category__in=sorted(categories))


def _has_code(code: str) -> Q:
    if code in CODES:
        return Q((f"result__decision__value__{code[0]}", code))
    return Q(**_holds("result__decision__value", code))


def _has_status(status: str) -> Q:
    """`Item.status`, as a query."""
    decided = Q(state=Item.State.DECIDED)
    unrevised = decided & Q(result__is_revised=False)
    return {
        "PROVISIONAL": unrevised & Q(result__appealable_until__gt=timezone.now()),
        "FINAL": unrevised & Q(result__appealable_until__lte=timezone.now()),
        "REVISED": decided & Q(result__is_revised=True),
        "UNDER APPEAL": Q(state=Item.State.UNDER_APPEAL),
        "SUSPENDED": Q(state=Item.State.SUSPENDED),
        WITHDRAWN: Q(state=Item.State.WITHDRAWN),
    }[status]


_ITEM_TESTS: dict[str, Callable[[str], Q]] = {
    "category": _has_category,
    "label": lambda label: Q(**_holds("result__decision__labels", label)),
    "coverage": _has_coverage,
    "code": _has_code,
    "status": _has_status,
    "centrality": lambda centrality: Q(claim__centrality=centrality),
}


def values_in_use(member: Member) -> dict[str, list[str]]:
    """What each column holds, outside the gold cases."""
    access.require_looking(member)
    return column_values(member, answer_counts.GOLD, answer_counts.CARRIED)


def until_answers_change(member: Member, name: str, read: Callable[[], Kept]) -> Kept:
    """Call `read` once after each import, correction, exclusion or withdrawal in the audit."""
    changes = (kind._default_manager for kind in answer_counts.CHANGED_BY)
    last = (rows.filter(audit=member.audit).aggregate(at=Max("seq")) for rows in changes)
    key, version = f"{name}:{member.audit_id}", max(one["at"] or 0 for one in last)
    read_at, found = caches["process"].get(key, (None, None))
    if read_at != version:
        found = read()
        caches["process"].set(key, (version, found), timeout=24 * 3600)
    return cast(Kept, found)


def column_values(member: Member, *left_out: str) -> dict[str, list[str]]:
    """Unmasked, and of all answers but those in these states of `answer_counts`."""
    counts = until_answers_change(
        member, "columns", lambda: answer_counts.BY_COLUMNS.current(member.audit_id)
    )
    found: dict[str, set[str]] = {name: set() for name in COLUMNS}
    for state, engine, language, wave, family, *markets in counts:
        if state not in left_out:
            found["market"].update(markets or [UNSET])
            plain = {"engine": engine, "language": language, "wave": wave, "prompt_family": family}
            for name, value in plain.items():
                found[name].add(value or UNSET)
    return {name: sorted(values, key=str.casefold) for name, values in found.items()}
