"""What was found: final decisions by engine, market, language, wave, family and centrality."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from standards.agreement import Tally
from standards.figures import shapes
from standards.figures.shapes import Json
from standards.protocol import vectors
from standards.protocol.answers import ASSESSMENTS, MATERIAL_OMISSIONS, RESPONSIVENESS
from standards.protocol.claims import CENTRALITIES
from standards.protocol.dependencies import derived_errors
from standards.protocol.results import CATEGORIES, CHECKED
from standards.protocol.rules import Rules
from standards.records.answers import is_failed
from standards.records.bundles import Bundle, ItemState, Row, current_claim_set

FACETS = ("engine", "market", "language", "wave", "prompt_family")
MOST_GROUPS = 200
CORE = "CL-1"
ERROR_LABELS = [label for label in vectors.LABELS if label in vectors.ADVERSE_LABELS]
DECIDED_CATEGORIES = [name for name in CATEGORIES if name != "pending"]
ASPECT_CODES = {
    "behaviours": list(ASSESSMENTS),
    "omissions": ["material", *sorted(MATERIAL_OMISSIONS)],
    "responsiveness": list(RESPONSIVENESS),
}

_ALL = ""
_MOST_CELLS = 1000

# An answer's values for each of FACETS. Only of markets can it have several.
_Cell = tuple[tuple[str, ...], ...]


class _Group:
    """The counts for some of the audit's answers."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.counts: Counter[str] = Counter()
        # Of decided and of checked claims by centrality, of answers' cores, and of each aspect.
        self.tallies: dict[str, Tally] = defaultdict(Tally)

    def merge(self, other: "_Group") -> None:
        self.counts.update(other.counts)
        for name, tally in other.tallies.items():
            self.tallies[name].merge(tally)

    def add(self, bundle: Bundle, states: Sequence[ItemState]) -> None:
        self.counts["answers"] += 1
        if bundle["answer"][0].get("is_cut_off") and "exclusion" not in bundle:
            self.counts["cut_off"] += 1
        if not states:
            self.counts["excluded" if "exclusion" in bundle else "unextracted"] += 1
            self.counts["failed"] += is_failed(bundle)
            return
        self._add_claims(bundle, [one for one in states if one.claim])
        for aspect in states:
            if not aspect.claim and aspect.decision and aspect.decision["value"] is not None:
                codes = _aspect_codes(aspect.kind, aspect.decision["value"])
                self.tallies[aspect.kind].add(1, dict.fromkeys(codes, 1))

    def _add_claims(self, bundle: Bundle, claims: Sequence[ItemState]) -> None:
        derived = derived_claims(bundle, claims)
        found: dict[str, list[str]] = defaultdict(list)
        for one in claims:
            assert one.claim is not None
            if one.result:
                found[one.claim["centrality"]] += _marks(one, one.id in derived)
            else:
                self.counts.update(["pending", f"pending{one.claim['centrality']}"])
        found[_ALL] = [mark for marks in found.values() for mark in marks]
        for centrality, marks in found.items():
            counts = Counter(marks)
            self.tallies[centrality].add(counts.pop("decided", 0), counts)
            self.tallies[f"checked{centrality}"].add(counts["checked"], {"error": counts["error"]})
        if not all(one.result for one in claims) or "result" not in bundle:
            return
        core = core_outcome(
            [one.result["category"] for one in claims if one.result and is_core(one.claim)]
        )
        if core or not self._rules.needs_core_claim:
            hits = {"adverse": core == "adverse", "checked": core != "unchecked"}
            self.tallies["core"].add(1, hits)

    def result(self) -> Json:
        split = ({"value": code, **self._claims(code)} for code in CENTRALITIES)
        return {
            **{name: self.counts[name] for name in ("answers", "excluded", "unextracted")},
            **({"cut_off": self.counts["cut_off"]} if self._rules.states_cut_off else {}),
            **({"failed": self.counts["failed"]} if self._rules.states_failed else {}),
            **self._claims(_ALL),
            "adverse_core": shapes.rate(self.tallies["core"], "adverse"),
            **self._coverage(core_coverage=("core", "checked")),
            **{kind: _rates(self.tallies[kind], codes) for kind, codes in ASPECT_CODES.items()},
            "by_centrality": [part for part in split if part["claims"]],
        }

    def _claims(self, centrality: str) -> Json:
        decided, pending = self.tallies[centrality], self.counts[f"pending{centrality}"]
        return {
            "claims": decided.n + pending,
            "pending": pending,
            **{name: decided.count(name) for name in ("suspended", "under_appeal", "derived")},
            "errors": shapes.rate(decided, "error"),
            **self._coverage(
                coverage=(centrality, "checked"),
                errors_among_checked=(f"checked{centrality}", "error"),
            ),
            "categories": _rates(decided, DECIDED_CATEGORIES),
            "error_labels": _rates(decided, ERROR_LABELS),
            "flags": _rates(decided, filter(decided.count, sorted(vectors.FLAGS))),
        }

    def _coverage(self, **rates: tuple[str, str]) -> Json:
        """Each rate is named by its tally, and by what it counts there."""
        stated = rates.items() if self._rules.states_coverage else ()
        return {name: shapes.rate(self.tallies[tally], mark) for name, (tally, mark) in stated}


def is_core(claim: Row | None) -> bool:
    return claim is not None and claim["centrality"] == CORE


def core_outcome(categories: Sequence[str]) -> str | None:
    """What an answer's decided core claims come to: adverse, not_adverse or unchecked.

    None if it has no core claim.
    """
    if not categories:
        return None
    if "adverse" in categories:
        return "adverse"
    return "not_adverse" if set(categories).issubset(CHECKED) else "unchecked"


def _rates(tally: Tally, names: Iterable[str]) -> Json:
    return {name: shapes.rate(tally, name) for name in names}


def _marks(claim: ItemState, is_derived: bool) -> list[str]:
    """The keys under which a decided claim is counted."""
    assert claim.result is not None
    assert claim.decision is not None
    category = claim.result["category"]
    marks = ["decided", category, *vectors.FLAGS.intersection(claim.decision["value"].values())]
    if claim.state != "decided":
        marks.append(claim.state)
    if category in CHECKED:
        marks.append("checked")
    if category == "adverse":
        labels = vectors.ADVERSE_LABELS.intersection(claim.decision["labels"])
        marks += ["derived"] if is_derived else ["error", *labels]
    return marks


def derived_claims(bundle: Bundle, claims: Sequence[ItemState]) -> set[str]:
    """The ids of the adverse claims that rest on another, and so are no errors of their own."""
    adverse = {one.id for one in claims if one.result and one.result["category"] == "adverse"}
    claim_set = current_claim_set(bundle) if len(adverse) > 1 else None
    return derived_errors(adverse, claim_set["dependencies"]) if claim_set else set()


def _aspect_codes(kind: str, value: Sequence[Row] | str) -> set[str]:
    if isinstance(value, str):
        return {value}
    if kind == "behaviours":
        return {entry["kind"] for entry in value}
    material = {entry["code"] for entry in value} & MATERIAL_OMISSIONS
    return material and {"material", *material}


class Rates:
    """Answers are counted once, in their cell, and cells are added up into each facet's groups."""

    def __init__(self, rules: Rules) -> None:
        group = partial(_Group, rules)
        self._cells: dict[_Cell, _Group] = defaultdict(group)
        self._overall = group()
        self._groups: dict[str, dict[str, _Group]] = {name: defaultdict(group) for name in FACETS}
        self._cut_short: set[str] = set()

    def add(self, bundle: Bundle, states: Sequence[ItemState]) -> None:
        answer = bundle["answer"][0]
        markets = tuple(answer["question_market"]) or ("",)
        cell = tuple(markets if name == "market" else (answer[name],) for name in FACETS)
        self._cells[cell].add(bundle, states)
        if len(self._cells) > _MOST_CELLS:
            self._add_up()

    def _add_up(self) -> None:
        for cell, counted in self._cells.items():
            self._overall.merge(counted)
            for facet, values in zip(FACETS, cell, strict=True):
                for value in set(values):
                    self._groups[facet][value].merge(counted)
        self._cells.clear()
        for facet, groups in self._groups.items():
            # By name, so that a group which is kept has been kept from its first answer on.
            for value in sorted(groups)[MOST_GROUPS:]:
                del groups[value]
                self._cut_short.add(facet)

    def result(self) -> Json:
        self._add_up()
        return {
            "overall": self._overall.result(),
            "by": {
                facet: [{"value": value, **groups[value].result()} for value in sorted(groups)]
                for facet, groups in self._groups.items()
            },
            "cut_short": sorted(self._cut_short),
        }
