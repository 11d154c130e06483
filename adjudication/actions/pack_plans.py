"""What locking the working copy would do."""

from dataclasses import dataclass, replace

from django.db.models import Q

from adjudication.workflow import corrections
from ledger.models import Audit, Item, Pack
from ledger.packs import differences, register
from ledger.packs.differences import Change
from ledger.packs.register import SourceCriteria
from ledger.record import chain
from standards.manifest.chain import digest

TERMS = ("source_policy", "stale_after_months", "out_of_date_after_months")
# How the actions of events that can change the working copy, its terms or the last version begin.
CHANGES_TO_THE_PACK = (
    "audit.",
    "change.stopped",
    "evidence.",
    "fact.",
    "file.",
    "gaps.",
    "pack.locked",
    "source_policy.",
)


class Overtaken(Exception):
    """The pack has changed since it was compared. Leave the lock, and compare it again."""


@dataclass(frozen=True)
class Plan:
    """What locking would do. `version` is unsaved."""

    version: Pack
    changes: list[Change]
    reopens: list[Item]
    changes_terms: bool
    by_match_only: bool
    obstacle: str


@dataclass(frozen=True)
class Comparison:
    """The slow part of a plan, which needs no lock. It takes in at least the events up to `seq`."""

    seq: int
    version: Pack
    changes: list[Change]
    affected: list[Item]


def compare(audit: Audit, *, by_match_only: bool = False) -> Comparison:
    seq = chain.head(audit.id)[0]
    audit = Audit.objects.get(pk=audit.pk)
    last, criteria = Pack.current(audit), SourceCriteria.of_draft(audit)
    draft = differences.of_draft(audit)
    shortfalls = [
        {"fact": key, "message": message}
        for key, fact in draft.items()
        for message in register.shortfalls(fact, criteria)
    ]
    changes = differences.between(differences.of_pack(last), draft)
    pack = Pack(
        number=last.number + 1 if last else 1,
        content_hash=digest([draft[key] for key in sorted(draft)]),
        fact_count=len(draft),
        source_policy=criteria.source_policy,
        stale_after_months=audit.stale_after_months,
        out_of_date_after_months=audit.out_of_date_after_months,
        shortfalls=shortfalls,
    )
    affected = differences.affected(audit, changes, by_match_only=by_match_only) if last else []
    return Comparison(seq, pack, changes, affected)


def has_changed_since(audit: Audit, seq: int) -> bool:
    actions = audit.events.filter(seq__gt=seq).values_list("action", flat=True)
    return any(action.startswith(CHANGES_TO_THE_PACK) for action in actions)


def brought_up_to_date(audit: Audit, earlier: Comparison) -> Comparison:
    """Under the lock, redo only what the events since then may have changed."""
    if has_changed_since(audit, earlier.seq):
        return compare(audit)
    since = list(audit.events.filter(seq__gt=earlier.seq).values_list("details", flat=True))
    if not since or earlier.version.number == 1:
        return earlier
    answers = {details.get("answer") for details in since}
    # An event that names no answer may have changed any.
    among = (
        Q()
        if None in answers
        else Q(answer__in=answers) | Q(pk__in=[item.pk for item in earlier.affected])
    )
    return replace(earlier, affected=differences.affected(audit, earlier.changes, among=among))


def plan_lock(audit: Audit, *, by_match_only: bool = False) -> Plan:
    """`by_match_only` leaves out what rests on a result, for somebody who may not know results."""
    return plan_of(audit, compare(audit, by_match_only=by_match_only), by_match_only=by_match_only)


def plan_of(audit: Audit, compared: Comparison, *, by_match_only: bool = False) -> Plan:
    last, pack, changes = Pack.current(audit), compared.version, compared.changes
    # Which items are left out would reveal appeals, and so results.
    reopens = [
        one for one in compared.affected if by_match_only or corrections.reopens_with_pack(one)
    ]
    changes_terms = last is not None and any(getattr(last, n) != getattr(pack, n) for n in TERMS)
    obstacle = "" if changes or changes_terms else _nothing_to_lock(audit, last)
    return Plan(pack, changes, reopens, changes_terms, by_match_only, obstacle)


def _nothing_to_lock(audit: Audit, last: Pack | None) -> str:
    if last is None:
        return "The pack is empty. Add or import facts first."
    fills_gaps = audit.draft_facts.filter(gaps__isnull=False).exists()
    return "" if fills_gaps else f"Nothing has changed since version {last.number}."
