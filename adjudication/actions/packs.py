"""Locking the working copy as the Truth Pack's next version.

Many changes are written in turns. The version's own record comes last, and nobody reads its facts
until then.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from adjudication.actions import bulk_changes, pack_plans, rankings
from adjudication.actions.base import require_role, required_reason
from adjudication.actions.bulk_changes import Part, Proposal
from adjudication.actions.facts import CURATORS, curating
from adjudication.actions.looking import note_pack_seen, open_pack
from adjudication.actions.pack_plans import Comparison, Overtaken, Plan, plan_lock
from adjudication.blinding import access
from adjudication.workflow import corrections, new_evidence
from ledger.errors import Conflict
from ledger.models import (
    Audit,
    DraftFact,
    Evidence,
    Fact,
    FilledGap,
    Member,
    Pack,
    Record,
    Reopening,
)
from ledger.packs import differences
from ledger.packs.differences import Change
from ledger.record import chain

ROWS_A_TURN = chain.RECORDS_PER_EVENT


def plan_for(actor: Member) -> Plan:
    """The plan quotes the working copy, so this opens the pack."""
    require_role(actor, *CURATORS)
    return plan_lock(open_pack(actor=actor).audit, by_match_only=not access.knows_outcomes(actor))


def lock_pack(*, actor: Member, reason: str = "", content_hash: str = "") -> Pack:
    """Lock the next version. With `content_hash`, refuse if it has changed since the preview."""
    require_role(actor, *CURATORS)
    while True:
        compared = pack_plans.compare(actor.audit)
        if sum(map(_row_count, compared.changes)) <= ROWS_A_TURN:
            return _lock_at_once(actor, compared, reason, content_hash)
        with suppress(Overtaken):
            return _lock_in_turns(actor, compared, reason, content_hash)


def _lock_at_once(actor: Member, compared: Comparison, reason: str, content_hash: str) -> Pack:
    with curating(actor) as actor:
        plan = pack_plans.plan_of(actor.audit, pack_plans.brought_up_to_date(actor.audit, compared))
        if plan.obstacle:
            raise Conflict(plan.obstacle)
        reason = _checked_reason(plan.version, reason, content_hash)
        _record(actor, plan, reason, fact_rows(plan.version.number, plan.changes))
        return plan.version


def _lock_in_turns(actor: Member, compared: Comparison, reason: str, content_hash: str) -> Pack:
    audit, number = actor.audit, compared.version.number
    reason = _checked_reason(compared.version, reason, content_hash)

    def begin(current: Member) -> dict[str, Any]:
        if pack_plans.has_changed_since(audit, compared.seq):
            raise Overtaken
        note_pack_seen(current)
        return {"audit": str(audit.id), "number": number, "reason": reason}

    written = set(differences.unversioned(audit).values_list("key", flat=True))
    parts = list(_parts([one for one in compared.changes if one.key not in written]))
    bulk_changes.make(actor, Proposal.of_facts(parts, {}, begin))
    return Pack.objects.get(audit=audit, number=number)


def _checked_reason(pack: Pack, reason: str, content_hash: str) -> str:
    if content_hash not in ("", pack.content_hash):
        raise Conflict("The working copy has changed meanwhile. Read the differences again.")
    return required_reason(reason) if pack.number > 1 or reason.strip() else ""


def _row_count(change: Change) -> int:
    return 1 + len(change.after["evidence"]) if change.after else 1


def _parts(changes: Sequence[Change]) -> Iterator[Part]:
    for batch in bulk_changes.batches(changes, _row_count, ROWS_A_TURN):
        yield Part(bulk_changes.LOCKED_FACTS, [vars(change) for change in batch])
    yield Part(bulk_changes.VERSION, [None])


def facts_writer(items: list[Any], details: dict[str, Any]) -> Callable[[Member], None]:
    rows = fact_rows(details["number"], [Change(**item) for item in items])
    return lambda actor: chain.record(actor, "pack.locked", rows, number=details["number"])


def version_writer(items: list[Any], details: dict[str, Any]) -> Callable[[Member], None]:
    """The working copy is as it was, but claims may have been matched and decided meanwhile."""
    compared = pack_plans.compare(Audit.objects.get(pk=details["audit"]))

    def write(actor: Member) -> None:
        plan = pack_plans.plan_of(actor.audit, pack_plans.brought_up_to_date(actor.audit, compared))
        _record(actor, plan, details["reason"], [])

    return write


def _record(actor: Member, plan: Plan, reason: str, facts: list[Record]) -> None:
    pack = plan.version
    pack.reason = reason
    links = DraftFact.gaps.through.objects.filter(draftfact__audit=actor.audit)
    filled = [
        FilledGap(pack=pack, claim_id=claim, fact_key=key)
        for claim, key in links.values_list("claim", "draftfact__key")
    ]
    new_evidence.end_wait(new_evidence.awaited_by(actor.audit))
    chain.record(actor, "pack.locked", [pack, *facts, *filled], number=pack.number)
    links.delete()
    corrections.redo_all(actor, plan.reopens, Reopening.Cause.PACK)
    rankings.look_ahead()


def fact_rows(number: int, changes: Sequence[Change]) -> list[Record]:
    rows: list[Record] = []
    for change in changes:
        fields = dict(change.after or change.before or {})
        evidence = fields.pop("evidence")
        fact = Fact(version=number, is_withdrawn=change.after is None, **fields)
        rows.append(fact)
        if change.after:
            rows += [Evidence(fact=fact, **values) for values in evidence]
    return rows
