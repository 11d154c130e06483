"""A reviewer's marks on gold cases, and whether they count as calibrated now."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from ledger.models import Audit, Calibration, Decision, Item, Policy, Result
from standards.protocol import calibration as rules

STANDINGS = {
    "calibrated": "Calibrated",
    "lapsed": "Must calibrate again",
    "failed": "Not passed yet",
    "untried": "Not calibrated",
}


class Mark(NamedTuple):
    item: Item
    given: Decision | None
    standard: Decision
    is_right: bool


def marks(item_ids: Iterable[str], round: int, until: int) -> list[Mark]:
    """One round's decisions against the results that stood at event `until`.

    What was left undecided is wrong, so that passing over a hard claim gains nothing.
    """
    ids = [UUID(item_id) for item_id in item_ids]
    results = Result.objects.filter(item__in=ids, seq__lte=until).order_by("item__rank", "version")
    standards = {one.item_id: one for one in results.select_related("item__claim", "decision")}
    decisions = Decision.objects.filter(item__in=ids, round=round, amendment=None)
    given = {decision.item_id: decision for decision in decisions}
    found = []
    for item_id, result in standards.items():
        own = given.get(item_id)
        if result.basis != Result.Basis.UNRESOLVED:
            mark = rules.mark(result.item.kind, own and own.value, result.decision.value)
            if mark is not None:
                found.append(Mark(result.item, own, result.decision, mark))
    return found


def last_call(audit: Audit) -> int:
    return rules.last_call(Policy.objects.filter(audit=audit).values("seq", "recalibrate"))


def standing(attempts: Iterable[Calibration], called_at: int) -> str:
    """One of STANDINGS, from one person's attempts."""
    attempts = list(attempts)
    if any(rules.counts(attempt.as_json(), called_at) for attempt in attempts):
        return "calibrated"
    if any(attempt.passed for attempt in attempts):
        return "lapsed"
    return "failed" if attempts else "untried"
