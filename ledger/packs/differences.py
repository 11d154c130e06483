"""How two versions of a Truth Pack differ, and which claims rest on the difference."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from ledger.models import (
    Answer,
    Audit,
    DraftEvidence,
    DraftFact,
    Evidence,
    Fact,
    FilledGap,
    Item,
    Pack,
)
from ledger.packs import register

Content = dict[str, Any]

# A change to one of these alters no verdict, so it reopens nothing.
INCIDENTAL = {
    "kind",
    "number",
    "notes",
    "confidence",
    "freshness_label",
    "retrieved_on",
    "snapshot",
    "document",
}


@dataclass(frozen=True)
class Change:
    key: str
    before: Content | None
    after: Content | None

    @property
    def kind(self) -> str:
        if self.before is None:
            return "added"
        return "withdrawn" if self.after is None else "changed"

    @property
    def statement(self) -> str:
        return str((self.after or self.before or {})["statement"])

    @property
    def differences(self) -> list[Content]:
        """For a changed fact, each value that differs. `evidence` is a source's number, or None."""
        if self.before is None or self.after is None:
            return []
        found = _differing(self.before, self.after, register.FACT_FIELDS, None)
        old, new = (
            {row["number"]: _flat(row) for row in fact["evidence"]}
            for fact in (self.before, self.after)
        )
        for number in sorted(old.keys() | new.keys()):
            before, after = old.get(number, {}), new.get(number, {})
            names = {**before, **after} if before and after else ["source_title", "excerpt"]
            found += _differing(before, after, names, number)
        return found

    def corrects(self, day: date) -> bool:
        """Whether the change corrects what held on that day, or is only later news (Rule 7)."""
        before, after = _as_of(self.before, day), _as_of(self.after, day)
        if self.before and self.after and after is None:
            # A new statement from a later date is news. The same one, dated later, is a correction.
            return before is not None and self.before["statement"] == self.after["statement"]
        if not self.before and self.after and after and self.after["evidence"]:
            return bool(after["evidence"])
        return before != after


def _flat(evidence: Content) -> Content:
    own = {name: value for name, value in evidence.items() if name != "metadata"}
    place = evidence["document"]
    own["document"] = f"{place['file']['name']}, page {place['page']}" if place else None
    return {**own, **evidence["metadata"], "snapshot": evidence["snapshot"].get("sha256")}


def _differing(
    old: Content, new: Content, names: Iterable[str], number: int | None
) -> list[Content]:
    return [
        {"evidence": number, "field": name, "before": old.get(name), "after": new.get(name)}
        for name in names
        if old.get(name, "") != new.get(name, "")
    ]


def _in_force_by(start: str | None, day: date) -> bool:
    return not start or start[:10] <= day.isoformat()


def _as_of(fact: Content | None, day: date) -> Content | None:
    if fact is None or not _in_force_by(fact["valid_from"], day):
        return None
    evidence = [
        {**_essentials(row), "metadata": _ended_by(row["metadata"], "effective_to", day)}
        for row in fact["evidence"]
        if _in_force_by(row["metadata"].get("effective_from"), day)
    ]
    return {**_ended_by(_essentials(fact), "valid_to", day), "evidence": evidence}


def _essentials(values: Content) -> Content:
    return {name: value for name, value in values.items() if name not in INCIDENTAL}


def _ended_by(values: Content, end: str, day: date) -> Content:
    """The values as seen on that day: an end date that had not yet passed is dropped."""
    had_ended = bool(values.get(end)) and values[end][:10] < day.isoformat()
    return {name: value for name, value in values.items() if name != end or had_ended}


def contents(facts: Iterable[Fact | DraftFact]) -> dict[str, Content]:
    return {fact.key: register.content(fact) for fact in facts}


def of_pack(pack: Pack | None) -> dict[str, Content]:
    if pack is None:
        return {}
    evidence = Evidence.objects.filter(fact__in=pack.facts())
    return register.all_contents(pack.facts(), evidence)


def of_draft(audit: Audit) -> dict[str, Content]:
    evidence = DraftEvidence.objects.filter(fact__audit=audit)
    return register.all_contents(audit.draft_facts.all(), evidence)


def unversioned(audit: Audit) -> QuerySet[Fact]:
    """The facts that a lock has written so far. Its version, which comes last, is still missing."""
    last = Pack.current(audit)
    since = Fact.objects.filter(audit=audit, seq__gt=last.seq if last else 0)
    return since.filter(version__gt=last.number if last else 0)


def between(before: Mapping[str, Content], after: Mapping[str, Content]) -> list[Change]:
    keys = sorted(before.keys() | after.keys())
    return [Change(k, before.get(k), after.get(k)) for k in keys if before.get(k) != after.get(k)]


def written_in(pack: Pack) -> QuerySet[Fact]:
    """The facts that the version added, changed or withdrew."""
    rows = Fact.objects.filter(audit_id=pack.audit_id, version=pack.number)
    return rows.prefetch_related("evidence").order_by("key")


def made_by(pack: Pack, rows: Sequence[Fact]) -> list[Change]:
    """The changes made by these rows of `written_in`."""
    last = Pack.objects.filter(audit_id=pack.audit_id, number=pack.number - 1).first()
    before = register.facts_by_key(last, (row.key for row in rows)) if last else {}
    after = contents(row for row in rows if not row.is_withdrawn)
    old = contents(before.values())
    return [Change(row.key, old.get(row.key), after.get(row.key)) for row in rows]


def affected(
    audit: Audit, changes: Sequence[Change], *, by_match_only: bool = False, among: Q | None = None
) -> list[Item]:
    """The items that rest on a corrected fact, and the gaps that the working copy fills.

    An item rests on the facts of its match and of its current result. Decisions in a round under
    way are left out, since acting on one would tell the other reviewer of it.
    `among` narrows the items whose facts are read.
    """
    by_key = {change.key: change for change in changes if change.before}
    current = audit.items.exclude(state=Item.State.WITHDRAWN)
    columns = ("id", "state", "answer__answered_at", "match__facts", "result__decision__facts")
    found = filled_gaps(audit, by_match_only=by_match_only)
    candidates = current.filter(among or Q()) if by_key else current.none()
    for item_id, state, answered_at, matched, cited in candidates.values_list(*columns).iterator():
        decided = state == Item.State.DECIDED and not by_match_only
        keys = by_key.keys() & {*(matched or ()), *(cited if decided else ())}
        if any(by_key[key].corrects(date.fromisoformat(answered_at[:10])) for key in keys):
            found.add(item_id)
    return list(current.filter(id__in=found).select_related("answer", "claim", "match", "result"))


def filled_gaps(audit: Audit, *, by_match_only: bool = False) -> set[UUID]:
    links = DraftFact.gaps.through.objects.filter(draftfact__audit=audit)
    if by_match_only:
        links = links.filter(claim__item__match__outcome="gap")
    links = links.select_related("draftfact", "claim__answer")
    return {
        link.claim_id
        for link in links.prefetch_related("draftfact__evidence")
        if Change("", None, register.content(link.draftfact)).corrects(link.claim.answer.day)
    }


def outdated(answer: Answer, items: Sequence[Item]) -> set[UUID]:
    """The items whose result rests on a fact that a later pack version corrected."""
    current = Pack.current(answer.audit)
    return {
        item.id
        for item in items
        if current and item.result and item.result.decision.pack_id != current.id
        if _corrected_since(item, item.result.decision.pack, current, answer.day)
    }


def _corrected_since(item: Item, old: Pack, new: Pack, day: date) -> bool:
    assert item.result is not None
    keys = {*item.result.decision.facts, *(item.match.facts if item.match else ())}
    gaps = FilledGap.objects.filter(claim_id=item.id, pack__number__gt=old.number)
    fillers = set(gaps.values_list("fact_key", flat=True))
    before = contents(register.facts_by_key(old, keys - fillers).values())
    after = contents(register.facts_by_key(new, keys | fillers).values())
    return any(change.corrects(day) for change in between(before, after))
