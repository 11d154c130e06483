"""Locking the working copy as the Truth Pack's next version."""

from collections.abc import Sequence
from dataclasses import dataclass

from adjudication.actions.base import required_reason
from adjudication.actions.facts import curating
from adjudication.workflow import corrections
from ledger import chain, pack_changes, register
from ledger.errors import Conflict
from ledger.models import (
    Audit,
    DraftFact,
    Evidence,
    Fact,
    FilledGap,
    Item,
    Member,
    Pack,
    Record,
    Reopening,
)
from ledger.pack_changes import Change
from ledger.register import Yardstick
from standards.manifest.chain import digest


@dataclass(frozen=True)
class Plan:
    """What locking would do. `pack` is unsaved."""

    pack: Pack
    changes: list[Change]
    reopens: list[Item]
    obstacle: str


def plan_lock(audit: Audit, *, by_match_only: bool = False) -> Plan:
    """`by_match_only` leaves out what rests on a result, for somebody who may not know results."""
    last, yardstick = Pack.current(audit), Yardstick.of_draft(audit)
    draft = pack_changes.of_draft(audit)
    changes = pack_changes.between(pack_changes.of_pack(last), draft)
    facts = audit.draft_facts.prefetch_related("evidence").iterator(2000)
    pack = Pack(
        number=last.number + 1 if last else 1,
        content_hash=digest([draft[key] for key in sorted(draft)]),
        fact_count=len(draft),
        source_policy=yardstick.source_policy,
        stale_after_months=audit.stale_after_months,
        out_of_date_after_months=audit.out_of_date_after_months,
        shortfalls=[
            {"fact": fact.key, "message": message}
            for fact in facts
            for message in register.shortfalls(fact, yardstick)
        ],
    )
    affected = pack_changes.affected(audit, changes, by_match_only=by_match_only) if last else []
    reopens = [item for item in affected if corrections.reopens_with_pack(item)]
    return Plan(pack, changes, reopens, _obstacle(audit, last, pack))


def _obstacle(audit: Audit, last: Pack | None, pack: Pack) -> str:
    if last is None:
        return "" if pack.fact_count else "The pack is empty. Add or import facts first."
    terms = ("content_hash", "source_policy", "stale_after_months", "out_of_date_after_months")
    same = all(getattr(last, name) == getattr(pack, name) for name in terms)
    if same and not audit.draft_facts.filter(gaps__isnull=False).exists():
        return f"Nothing has changed since version {last.number}."
    return ""


def lock_pack(*, actor: Member, reason: str = "") -> Pack:
    with curating(actor) as actor:
        plan = plan_lock(actor.audit)
        if plan.obstacle:
            raise Conflict(plan.obstacle)
        pack = plan.pack
        pack.reason = required_reason(reason) if pack.number > 1 or reason.strip() else ""
        links = DraftFact.gaps.through.objects.filter(draftfact__audit=actor.audit)
        filled = [
            FilledGap(pack=pack, claim_id=claim, fact_key=key)
            for claim, key in links.values_list("claim", "draftfact__key")
        ]
        rows = [pack, *_fact_rows(pack, plan.changes), *filled]
        chain.record(actor, "pack.locked", rows, number=pack.number)
        links.delete()
        corrections.redo_all(actor, plan.reopens, Reopening.Cause.PACK)
        return pack


def _fact_rows(pack: Pack, changes: Sequence[Change]) -> list[Record]:
    rows: list[Record] = []
    for change in changes:
        fields = dict(change.after or change.before or {})
        evidence = fields.pop("evidence")
        fact = Fact(version=pack.number, is_withdrawn=change.after is None, **fields)
        rows.append(fact)
        if change.after:
            rows += [Evidence(fact=fact, **values) for values in evidence]
    return rows
