"""Which prompts were captured from which engine, in which market and wave."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, product
from typing import Annotated, NamedTuple, TypedDict

from django.db.models import Q

from adjudication.blinding import access
from adjudication.queries import answer_counts, browsing
from adjudication.queries.browsing import UNSET
from adjudication.queries.schema import doc
from ledger.models import Member
from standards.waves.counts import prompt_key

MOST_COLUMNS = 60
EVEN, UNEVEN, MISSING, EXCLUDED, NOT_ASKED = STATES = (
    "even",
    "uneven",
    "missing",
    "excluded",
    "not_asked",
)
Column = tuple[str, str, str]  # A wave, a market and an engine.


@dataclass
class Prompt:
    """The answers with one prompt id or, lacking that, with one wording."""

    prompt_id: str
    wordings: set[str] = field(default_factory=set)
    answers: dict[Column, int] = field(default_factory=dict)
    excluded: dict[Column, int] = field(default_factory=dict)
    # Those of the excluded that failed.
    failed: dict[Column, int] = field(default_factory=dict)
    markets: set[str] = field(default_factory=set)


class _Tally(NamedTuple):
    prompts: dict[str, Prompt]
    columns: set[Column]
    usual: int


def _tally(member: Member) -> _Tally:
    access.require_looking(member)
    return browsing.until_answers_change(member, "captures", lambda: _count(member))


def _count(member: Member) -> _Tally:
    """An answer for several markets counts in each, as it does in the results."""
    rows = answer_counts.BY_PROMPT.current(member.audit_id)
    prompts, columns, key_of = dict[str, Prompt](), dict[Column, Column](), cache(prompt_key)
    for (state, prompt_id, wording, wave, engine, *markets), number in rows.items():
        if state in (answer_counts.GOLD, answer_counts.CARRIED):
            continue
        key = f"id:{prompt_id}" if prompt_id else key_of(wording)
        prompt = prompts.get(key) or prompts.setdefault(key, Prompt(prompt_id))
        prompt.wordings.add(wording)
        counts = prompt.answers if state == answer_counts.LIVE else prompt.excluded
        for market in set(markets) or [UNSET]:
            column = (wave or UNSET, market, engine or UNSET)
            column = columns.setdefault(column, column)  # Shared, which keeps the cache small.
            counts[column] = counts.get(column, 0) + number
            if state == answer_counts.FAILED:
                prompt.failed[column] = prompt.failed.get(column, 0) + number
            prompt.markets.add(market)
    _join_to_ids(prompts)
    sizes = Counter(size for prompt in prompts.values() for size in prompt.answers.values())
    usual = max(sizes, key=lambda size: (sizes[size], size), default=0)
    ordered = sorted(prompts.items(), key=lambda one: _in_order(min(one[1].wordings)))
    return _Tally(dict(ordered), set(columns), usual)


def _join_to_ids(prompts: dict[str, Prompt]) -> None:
    """One file may give ids and the next none. A wording that has one id belongs to it."""
    having = defaultdict(set)
    for key, prompt in prompts.items():
        for wording in prompt.wordings if prompt.prompt_id else ():
            having[prompt_key(wording)].add(key)
    for key, owners in having.items():
        if len(owners) == 1 and (bare := prompts.pop(key, None)):
            prompt = prompts[owners.pop()]
            prompt.wordings |= bare.wordings
            prompt.markets |= bare.markets
            prompt.answers = dict(Counter(prompt.answers) + Counter(bare.answers))
            prompt.excluded = dict(Counter(prompt.excluded) + Counter(bare.excluded))
            prompt.failed = dict(Counter(prompt.failed) + Counter(bare.failed))


def _in_order(text: str) -> tuple[bool, list[tuple[float, str]], str]:
    """Wave 10 follows wave 9, and a value that is not given comes last."""
    parts = re.findall(r"([0-9]{1,9})|([^0-9]+)", text.casefold())
    return text == UNSET, [(float(number or "inf"), words) for number, words in parts], text


def of_prompt(member: Member, key: str) -> Q:
    """The answers in one row of the table."""
    prompts = _tally(member).prompts
    if (prompt := prompts.get(key)) is None:
        return Q(pk__in=[])
    if not prompt.prompt_id:
        return Q(prompt_id="", prompt__in=prompt.wordings)
    joined = [one for one in prompt.wordings if prompt_key(one) not in prompts]
    return Q(prompt_id=prompt.prompt_id) | Q(prompt_id="", prompt__in=joined)


class CaptureColumnDict(TypedDict):
    """`-` stands for a value that the answers do not give."""

    wave: str
    market: str
    engine: str


class CaptureCellDict(TypedDict):
    state: Annotated[str, doc("`not_asked`: it is not expected there.", choices=STATES)]
    answers: Annotated[int, doc("Without the failed and the excluded ones.")]
    failed: Annotated[int, doc("Captures that brought no answer.")]
    excluded: Annotated[int, doc("Answers that the owner excluded.")]


class CaptureRowDict(TypedDict):
    key: Annotated[str, doc("Give it as `prompt` to list or correct the row's answers.")]
    prompt: str
    prompt_id: str
    wordings: Annotated[int, doc("How many different wordings have this id.")]
    cells: Annotated[list[CaptureCellDict], doc("One for each of `columns`.")]


class CaptureSummaryDict(TypedDict):
    prompts: int
    usual: Annotated[int, doc("The commonest number of answers in a cell, in the whole audit.")]
    cells: Annotated[dict[str, int], doc("How many have each state, in all columns and pages.")]
    columns: Annotated[list[CaptureColumnDict], doc(f"The first {MOST_COLUMNS}.")]
    column_count: int


class Table:
    """Every engine is expected in every wave, and in each market where the prompt was asked."""

    def __init__(self, member: Member, gaps_only: bool = False, **chosen: str) -> None:
        self._prompts, seen, self._usual = _tally(member)
        self.in_use = {
            name: sorted({column[place] for column in seen}, key=_in_order)
            for place, name in enumerate(CaptureColumnDict.__annotations__)
        }
        self._columns = {column for column in seen if _is_chosen(column, chosen)}
        self._waves, self._markets, self._engines = (
            [value for value in _expected(name, values) if value == chosen.get(name, value)]
            for name, values in self.in_use.items()
        )
        self._strays = {one for one in self._columns if not self._is_expected(one)}
        expected = islice(product(self._waves, self._markets, self._engines), MOST_COLUMNS)
        self._shown = sorted([*expected, *self._strays], key=lambda one: list(map(_in_order, one)))
        del self._shown[MOST_COLUMNS:]
        self._states = {key: self._count_states(one) for key, one in self._prompts.items()}
        self.keys = [
            key
            for key, states in self._states.items()
            if states[UNEVEN] or states[MISSING] or states[EXCLUDED] or not gaps_only
        ]

    def _is_expected(self, column: Column) -> bool:
        wave, _, engine = column
        return wave in self._waves and engine in self._engines

    def _count_states(self, prompt: Prompt) -> Counter[str]:
        """From the filled cells alone, since the empty ones may be far more."""
        filled = self._columns.intersection(prompt.answers.keys() | prompt.excluded.keys())
        states = Counter(self._state(prompt, column) for column in filled)
        asked = len(prompt.markets.intersection(self._markets))
        in_a_market = len(self._waves) * len(self._engines)
        states[MISSING] = asked * in_a_market - len(filled - self._strays)
        states[NOT_ASKED] = (len(self._markets) - asked) * in_a_market
        states[NOT_ASKED] += len(self._strays) - len(filled & self._strays)
        return states

    def _state(self, prompt: Prompt, column: Column) -> str:
        if count := prompt.answers.get(column):
            return EVEN if count == self._usual else UNEVEN
        if column in prompt.excluded:
            return EXCLUDED
        return MISSING if column[1] in prompt.markets and column not in self._strays else NOT_ASKED

    def summary(self) -> CaptureSummaryDict:
        return {
            "prompts": len(self._prompts),
            "usual": self._usual,
            "cells": _totals(self._states.values()),
            "columns": [{"wave": w, "market": m, "engine": e} for w, m, e in self._shown],
            "column_count": len(self._waves) * len(self._markets) * len(self._engines)
            + len(self._strays),
        }

    def row(self, key: str) -> CaptureRowDict:
        prompt = self._prompts[key]
        return {
            "key": key,
            "prompt": min(prompt.wordings),
            "prompt_id": prompt.prompt_id,
            "wordings": len(set(map(prompt_key, prompt.wordings))),
            "cells": [
                {
                    "state": self._state(prompt, column),
                    "answers": prompt.answers.get(column, 0),
                    "failed": prompt.failed.get(column, 0),
                    "excluded": prompt.excluded.get(column, 0) - prompt.failed.get(column, 0),
                }
                for column in self._shown
            ],
        }


def _is_chosen(column: Column, chosen: Mapping[str, str]) -> bool:
    named = zip(CaptureColumnDict.__annotations__, column, strict=True)
    return all(value == chosen.get(name, value) for name, value in named)


def _expected(name: str, values: list[str]) -> list[str]:
    """A few answers with no wave or engine do not make one that every prompt should have."""
    return values if name == "market" else [one for one in values if one != UNSET] or values


def _totals(rows: Iterable[Mapping[str, int]]) -> dict[str, int]:
    totals = Counter(dict.fromkeys(STATES, 0))
    for states in rows:
        totals.update(states)
    return dict(totals)
