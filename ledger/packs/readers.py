"""Read access to a Truth Pack. Pages, routes and queries get these from `blinding.pack_gate`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.shortcuts import get_object_or_404

from ledger.db.search import has_word, words
from ledger.models import (
    Audit,
    Claim,
    DraftEvidence,
    DraftFact,
    Evidence,
    Fact,
    FilledGap,
    Item,
    Pack,
)
from ledger.packs import differences, register, search_index, source_advice
from ledger.packs.differences import Change
from ledger.packs.register import SourceCriteria
from ledger.packs.search_index import MOST_HITS
from ledger.packs.source_advice import ties

__all__ = ["MOST_HITS", "Change", "LockedPack", "LockedVersions", "WorkingCopy", "search", "ties"]

Facts = TypeVar("Facts", QuerySet[Fact], QuerySet[DraftFact])


class LockedPack:
    """One locked version."""

    def __init__(self, version: Pack) -> None:
        self.version, self.criteria = version, SourceCriteria.of_pack(version)

    def facts(self) -> QuerySet[Fact]:
        return self.version.facts().prefetch_related("evidence")

    def facts_by_key(self, keys: Iterable[str]) -> dict[str, Fact]:
        return register.facts_by_key(self.version, keys)

    def version_numbers(self) -> dict[UUID, int]:
        """The number of each version up to this one, by its id."""
        so_far = Pack.objects.filter(audit=self.version.audit_id, number__lte=self.version.number)
        return dict(so_far.values_list("id", "number"))

    def evidence(self) -> QuerySet[Evidence]:
        return Evidence.objects.filter(fact__in=self.version.facts())

    def index(self, language: str) -> search_index.PackSearch:
        return search_index.of(self.version, language)

    def changed_facts(self) -> QuerySet[Fact]:
        return differences.written_in(self.version)

    def changes(self, changed_facts: Sequence[Fact]) -> list[Change]:
        return differences.made_by(self.version, changed_facts)


class LockedVersions:
    """All the locked versions of an audit's pack."""

    def __init__(self, audit: Audit) -> None:
        self._audit = audit

    def all(self) -> QuerySet[Pack]:
        return Pack.objects.filter(audit=self._audit).order_by("-seq")

    def get(self, number: int) -> LockedPack:
        return LockedPack(get_object_or_404(self.all(), number=number))

    def evidence(self) -> QuerySet[Evidence]:
        return Evidence.objects.filter(audit=self._audit, fact__version__lte=self._latest())

    def history(self, key: str) -> QuerySet[Fact]:
        return self._facts().filter(key=key).order_by("-version")

    def _facts(self) -> QuerySet[Fact]:
        """Without those of a version that is still being written."""
        return Fact.objects.filter(audit=self._audit, version__lte=self._latest())

    def _latest(self) -> Subquery:
        return Subquery(self.all().values("number")[:1])

    def fact(self, fact_id: UUID, number: str) -> tuple[LockedPack, Fact]:
        """A fact with the version of that number, or else with the last that holds the fact."""
        facts = self._facts().prefetch_related("evidence")
        fact = get_object_or_404(facts, pk=fact_id, is_withdrawn=False)
        holding = self.all().filter(number__gte=fact.version)
        if successor := self.history(fact.key).filter(version__gt=fact.version).last():
            holding = holding.filter(number__lt=successor.version)
        version = next((one for one in holding if str(one.number) == number), holding[0])
        return LockedPack(version), fact


class WorkingCopy:
    """The facts that the curator edits."""

    def __init__(self, audit: Audit) -> None:
        self._audit = audit

    @cached_property
    def criteria(self) -> SourceCriteria:
        return SourceCriteria.of_draft(self._audit)

    @cached_property
    def adviser(self) -> source_advice.Adviser:
        return source_advice.Adviser(self._audit)

    def facts(self) -> QuerySet[DraftFact]:
        return self._audit.draft_facts.prefetch_related("evidence")

    def fact(self, fact_id: UUID) -> DraftFact:
        return get_object_or_404(self.facts(), pk=fact_id)

    def evidence(self) -> QuerySet[DraftEvidence]:
        return DraftEvidence.objects.filter(fact__audit=self._audit)

    def shortfalls(self, fact: DraftFact) -> list[str]:
        return register.backing_shortfalls(register.content(fact), self.criteria)

    def prefetch_facts_filling(self, gaps: QuerySet[Item]) -> QuerySet[Item]:
        return gaps.prefetch_related("claim__draft_facts")

    def facts_filling(self, gap: Claim) -> QuerySet[DraftFact]:
        return gap.draft_facts.all()

    def is_linked(self) -> Q:
        """A condition on gaps: that `links` has them."""
        draft, locked = self._draft_links(), self._locked_links()
        return Q(pk__in=draft.values("claim")) | Q(pk__in=locked.values("claim"))

    def links(self) -> dict[UUID, set[str]]:
        """The keys of the facts that fill each gap."""
        found = defaultdict(set)
        for claim, key in (
            *self._draft_links().values_list("claim", "draftfact__key"),
            *self._locked_links().values_list("claim", "fact_key"),
        ):
            found[claim].add(key)
        return dict(found)

    def _draft_links(self) -> QuerySet[Any]:
        return DraftFact.gaps.through.objects.filter(draftfact__audit=self._audit)

    def _locked_links(self) -> QuerySet[FilledGap]:
        """A locked link counts until its claim is matched again, or its fact is withdrawn."""
        return FilledGap.objects.filter(
            audit=self._audit,
            pack__number__gt=F("claim__item__match__pack__number"),
            fact_key__in=self._audit.draft_facts.values("key"),
        )


def search(facts: Facts, q: str = "", status: str = "", contested: bool = False) -> Facts:
    """Each word of `q` stands somewhere in the fact, or in the title or excerpt of a source."""
    model = Evidence if facts.model is Fact else DraftEvidence
    sources = model.objects.filter(fact=OuterRef("pk"))
    for word in words(q):
        in_source = sources.filter(has_word(word, "source_title", "excerpt"))
        facts = facts.filter(has_word(word, "key", "statement", "entity") | Exists(in_source))
    if contested:
        facts = facts.filter(*(Exists(sources.filter(stance=one)) for one in ("for", "against")))
    return facts.filter(status=status) if status else facts
