"""The evidence register: what facts say, and where their sources fall short."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet, prefetch_related_objects
from django.utils import timezone

from ledger.db.prepared import prepared
from ledger.models import (
    Audit,
    DraftFact,
    DraftSourcePolicy,
    Evidence,
    Fact,
    Pack,
)
from ledger.models.packs import EvidenceFields, FactFields, facts_in_version
from ledger.models.records import plain
from ledger.record.rows import json_rows
from standards.evidence import freshness, tiers

FACT_FIELDS = [field.name for field in FactFields._meta.fields]
EVIDENCE_FIELDS = [field.name for field in EvidenceFields._meta.fields]


@dataclass(frozen=True)
class SourceCriteria:
    """The criteria for rating sources: a locked pack's, or those that a lock today would have."""

    day: date
    thresholds: freshness.Thresholds
    source_policy: dict[str, Any]

    @classmethod
    def of_pack(cls, pack: Pack) -> "SourceCriteria":
        months = freshness.Thresholds(pack.stale_after_months, pack.out_of_date_after_months)
        return cls(pack.created_at.date(), months, pack.source_policy)

    @classmethod
    def of_draft(cls, audit: Audit) -> "SourceCriteria":
        months = freshness.Thresholds(audit.stale_after_months, audit.out_of_date_after_months)
        draft = DraftSourcePolicy.objects.filter(audit=audit).first()
        policy = draft.policy if draft else dict(tiers.DEFAULT_POLICY)
        return cls(timezone.now().date(), months, policy)

    def recommended_label(self, evidence: EvidenceFields) -> str:
        return freshness.recommended_label(evidence.source_date, self.day, self.thresholds)


def content(fact: Fact | DraftFact) -> dict[str, Any]:
    """All that a fact and its evidence say, as JSON. Equal content is an unchanged fact."""
    evidence = [_values(row, EVIDENCE_FIELDS) for row in fact.evidence.all()]
    return {**_values(fact, FACT_FIELDS), "evidence": evidence}


def _values(row: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: plain(getattr(row, name)) for name in names}


def all_contents(facts: QuerySet[Any], evidence: QuerySet[Any]) -> dict[str, dict[str, Any]]:
    """The `content` of many facts by key, several times as fast. `evidence` includes theirs."""
    by_id: dict[str, dict[str, Any]] = {
        row["id"]: {**_picked(row, FACT_FIELDS), "evidence": []} for row in json_rows(facts)
    }
    for row in json_rows(evidence.order_by("number")):
        if fact := by_id.get(row["fact"]):
            fact["evidence"].append(_picked(row, EVIDENCE_FIELDS))
    return {fact["key"]: fact for fact in by_id.values()}


def _picked(row: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: row[name] for name in names}


def backing_shortfalls(fact: dict[str, Any], criteria: SourceCriteria) -> list[str]:
    """`fact` is as `content` gives it."""
    backing = [row["source_url"] for row in fact["evidence"] if row["stance"] == "for"]
    found = tiers.shortfalls(criteria.source_policy, fact["statement"], fact["kind"], backing)
    return found if fact["evidence"] else ["It has no evidence.", *found]


def shortfalls(fact: dict[str, Any], criteria: SourceCriteria) -> list[str]:
    """Where a fact falls short. None of it stops a pack from being locked; all is on record."""
    found = backing_shortfalls(fact, criteria)
    for row in fact["evidence"]:
        day = date.fromisoformat(row["source_date"]) if row["source_date"] else None
        recommended = freshness.recommended_label(day, criteria.day, criteria.thresholds)
        if warning := freshness.override_warning(row["freshness_label"], recommended):
            found.append(f"{row['source_title']}: {warning}")
    return found


def facts_by_key(pack: Pack, keys: Iterable[str], *, with_evidence: bool = True) -> dict[str, Fact]:
    facts = _facts(pack.audit_id, pack.number, list(set(keys)))
    if with_evidence:
        prefetch_related_objects(facts, "evidence")
    return {fact.key: fact for fact in facts}


def keys_with_a_source(pack: Pack, keys: Iterable[str]) -> set[str]:
    """Those of the keys whose facts have any evidence, which is not loaded."""
    return {fact.key for fact in _sourced(pack.audit_id, pack.number, list(keys))}


@prepared
def _sourced(audit_id: UUID, number: int, keys: list[str]) -> QuerySet[Fact]:
    sources = Evidence.objects.filter(fact=OuterRef("pk"))
    return facts_in_version(audit_id, number).filter(Exists(sources), key__in=keys).only("key")


@prepared
def _facts(audit_id: UUID, number: int, keys: list[str]) -> QuerySet[Fact]:
    return facts_in_version(audit_id, number).filter(key__in=keys)
