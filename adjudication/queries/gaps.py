"""Reference gaps, with the claims that are the same as one group."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from itertools import islice
from math import inf
from typing import Annotated, Any, NamedTuple, TypedDict
from uuid import UUID

from django.db.models import Count, Min, QuerySet

from adjudication.blinding import access, pack_gate
from adjudication.blinding.masks import TOKEN
from adjudication.queries.schema import doc
from ledger.models import Answer, Item, Member
from standards import sameness

FIRST_BATCH, LARGEST_BATCH = 25, 1600
PASSAGES = 3
_COLUMNS = (
    *("id", "rank", "wording_key", "answer"),
    *("answer__language", "answer__answered_at", "answer__question_market"),
    *(f"claim__{name}" for name in sameness.FIELDS),
)


class _Claim(NamedTuple):
    id: UUID
    rank: int
    answer_id: UUID
    key: str
    market: tuple[str, ...]
    stated: sameness.Stated


@dataclass(frozen=True)
class Group:
    """Claims that are the same as the first, in answers of one market."""

    claims: Sequence[_Claim]

    @property
    def ids(self) -> list[UUID]:
        return [claim.id for claim in self.claims]

    @property
    def days(self) -> list[date]:
        return [date.fromisoformat(claim.stated.day) for claim in self.claims]

    @property
    def unmasked_wording(self) -> str:
        return str(self.claims[0].stated.record["wording"]) if self.claims else ""

    @property
    def order(self) -> tuple[int, int]:
        return -len(self.claims), self.claims[0].rank


class GapGroupDict(TypedDict):
    id: Annotated[UUID, doc("That of its first claim.")]
    wording: str
    prompt: Annotated[str, doc("That of its first claim's answer.")]
    market: list[str]
    count: Annotated[int, doc("How many claims it has.")]
    first_answered_on: date
    last_answered_on: date
    facts: Annotated[list[str], doc("The keys of the facts that its claims are linked to.")]


class GapPassageDict(TypedDict):
    document: UUID
    document_name: str
    page: int
    text: str
    statement: Annotated[str, doc("What its fact says, unless it is reworded.")]


class GapLineDict(GapGroupDict):
    passages: Annotated[list[GapPassageDict], doc("Best first. A linked group has none.")]


class Groups:
    """The open or the linked groups, largest first. A slice compares only what it needs.

    A linked gap has a fact, and waits to be matched again.
    `after` has the id and the size of a group, which need not exist any longer.
    """

    def __init__(
        self, member: Member, *, linked: bool = False, after: tuple[UUID, int] | None = None
    ) -> None:
        is_linked = pack_gate.working_copy(member).is_linked()
        self._all, self._linked, self._comparer = access.gaps(member), linked, _Comparer(member)
        self._is_listed = is_linked if linked else ~is_linked
        last = after and self._all.filter(pk=after[0]).first()
        # Where that gap is gone, the groups of its size are all shown again.
        self._after = (-after[1], last.rank if last else -inf) if after else (-inf, -inf)

    @cached_property
    def _keys(self) -> list[tuple[str, int, int, int]]:
        """Each wording key's gaps, how many of them are listed, and the first rank of those."""
        keys = self._all.values_list("wording_key").annotate(
            total=Count("*"),
            size=Count("pk", filter=self._is_listed),
            first=Min("rank", filter=self._is_listed),
        )
        return list(keys.order_by())

    def counts(self) -> dict[str, int]:
        """Of gaps, not of groups."""
        listed = sum(size for _, _, size, _ in self._keys)
        others = sum(total for _, total, _, _ in self._keys) - listed
        linked, unlinked = (listed, others) if self._linked else (others, listed)
        return {"open": unlinked, "linked": linked}

    def __getitem__(self, part: slice) -> list[Group]:
        return list(islice(self, part.start, part.stop))

    def __iter__(self) -> Iterator[Group]:
        # A group lies within one wording key, so it cannot come earlier than its key would.
        unread = sorted((-size, first, key) for key, _, size, first in self._keys if size)
        unread = [one for one in unread if one[0] < -1 or one[:2] > self._after]
        ready: list[tuple[tuple[int, int], UUID, Group]] = []
        gaps, size = self._all.filter(self._is_listed), FIRST_BATCH
        while unread:
            batch, unread, size = unread[:size], unread[size:], min(2 * size, LARGEST_BATCH)
            for claims in _by_key(gaps, [key for *_, key in batch]).values():
                for group in self._comparer.groups(claims):
                    if group.order > self._after:
                        heapq.heappush(ready, (group.order, group.claims[0].id, group))
            while ready and (not unread or ready[0][0] <= unread[0][:2]):
                yield heapq.heappop(ready)[-1]


def same_as(member: Member, claim_ids: Collection[UUID]) -> dict[UUID, Group]:
    """For each of these that is a claim of the audit, the gaps that are the same as it.

    The claim itself is among them only while it is a gap, so a group may be empty.
    """
    gaps, comparer, found = access.gaps(member), _Comparer(member), {}
    remaining = iter(claim_ids)
    while batch := list(islice(remaining, LARGEST_BATCH)):
        named = _claims(member.audit.items.filter(claim__in=batch))
        by_key = _by_key(gaps, {claim.key for claim in named})
        for claim in named:
            alike = by_key.get((claim.key, claim.market), [])
            others = [one for one in alike if one.id != claim.id]
            same = comparer.same_as(claim, others)
            found[claim.id] = Group([claim, *same] if len(others) < len(alike) else same)
    return found


def describe(member: Member, groups: Sequence[Group]) -> list[GapGroupDict]:
    """What was said, how often and when, and nothing of the engines or of how it was judged."""
    mask, links = cache(access.mask_for(member).text), pack_gate.working_copy(member).links()
    answers = Answer.objects.only("prompt").in_bulk({one.claims[0].answer_id for one in groups})
    return [
        {
            "id": group.claims[0].id,
            "wording": mask(group.unmasked_wording),
            "prompt": mask(answers[group.claims[0].answer_id].prompt),
            "market": list(group.claims[0].market),
            "count": len(group.claims),
            "first_answered_on": min(group.days),
            "last_answered_on": max(group.days),
            "facts": sorted({key for one in group.ids for key in links.get(one, ())}),
        }
        for group in groups
    ]


def with_passages(member: Member, groups: Sequence[Group], query: str = "") -> list[GapLineDict]:
    """The passages are those for each group's wording, unless there is a `query`."""
    library = pack_gate.documents(member)

    def passages(line: GapGroupDict) -> list[GapPassageDict]:
        return [
            {
                "document": hit.document.id,
                "document_name": hit.document.name,
                "page": hit.page,
                "text": hit.text,
                "statement": hit.statement,
            }
            for hit in ([] if line["facts"] else library.search(query or line["wording"], PASSAGES))
        ]

    return [{**line, "passages": passages(line)} for line in describe(member, groups)]


class _Comparer:
    """Compares claims of one wording key and market.

    A claim with a masked name stays alone, or its group would tell which claims name one engine.
    """

    def __init__(self, member: Member) -> None:
        mask = access.mask_for(member)
        self._is_masked = cache(lambda text: TOKEN in mask.text(text))

    def groups(self, claims: Sequence[_Claim]) -> list[Group]:
        if len(claims) == 1:
            return [Group(claims)]
        plain: list[_Claim] = []
        alone: list[_Claim] = []
        for claim in claims:
            (alone if self._names_an_engine(claim) else plain).append(claim)
        found = sameness.groups([one.stated for one in plain])
        together = [Group([plain[place] for place in places]) for places in found]
        return together + [Group([one]) for one in alone]

    def same_as(self, claim: _Claim, others: Sequence[_Claim]) -> Sequence[_Claim]:
        groups = self.groups([claim, *others])
        return next(one.claims[1:] for one in groups if one.claims[0] is claim)

    def _names_an_engine(self, claim: _Claim) -> bool:
        values = claim.stated.record.values()
        return any(self._is_masked(one) for one in values if one and isinstance(one, str))


def _by_key(
    gaps: QuerySet[Item], keys: Iterable[str]
) -> dict[tuple[str, tuple[str, ...]], list[_Claim]]:
    found = defaultdict(list)
    for claim in _claims(gaps.filter(wording_key__in=keys)):
        found[claim.key, claim.market].append(claim)
    return found


def _claims(items: QuerySet[Item]) -> list[_Claim]:
    # Sorted here, since an ORDER BY would have the database walk all of the audit's items.
    return sorted(map(_claim, items.order_by().values_list(*_COLUMNS)), key=lambda one: one.rank)


def _claim(row: Sequence[Any]) -> _Claim:
    claim_id, rank, key, answer_id, language, answered_at, market, *values = row
    record = dict(zip(sameness.FIELDS, values, strict=True))
    stated = sameness.Stated(record, language, answered_at[:10])
    return _Claim(claim_id, rank, answer_id, key, tuple(sorted(market)), stated)
