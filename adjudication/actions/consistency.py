"""Keeping the list of results that differ up to date, and ruling on them."""

from collections.abc import Collection
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet

from adjudication.actions.base import acting, required_reason
from adjudication.actions.looking import note_pack_seen
from adjudication.blinding import comparing
from adjudication.models import ConsistencyCheck, Inconsistency, Involvement, Notice
from adjudication.queries import consistency as queries
from adjudication.workflow import corrections
from ledger.errors import Conflict
from ledger.models import Audit, Comparison, Item, Member, Reopening, Result
from ledger.quality import consistency
from ledger.record import chain
from standards.protocol import RULES_VERSION

# Past this many new events, going through every claim is no slower than following them.
MOST_EVENTS = 2000
MOST_CLAIMS_IN_A_REQUEST = 2000
# The batch size, since the audit's lock blocks other writers meanwhile.
AT_ONCE = 200
CHANGED = "These results have changed since you opened them. Look at them again."


def refresh_for(*, actor: Member) -> bool:
    """Bring the list up to date if that is quick, and say whether it is. Else a job will."""
    comparing.inconsistencies(actor)
    return refresh(actor.audit_id, most_claims=MOST_CLAIMS_IN_A_REQUEST)


def refresh(audit_id: UUID, *, most_claims: int | None = None) -> bool:
    """Compare again the claims of the answers that events have named since the last time.

    The comparing holds no lock. What happens meanwhile is taken in next time.
    """
    since, head = _compared_through(audit_id), chain.head(audit_id)[0]
    if since == head:
        return True
    audit = Audit.objects.get(pk=audit_id)
    items, stored = _to_compare(audit, since, head)
    if most_claims is not None and items[most_claims:].exists():
        return False
    found = _found(audit, items)
    with chain.locked(audit_id):
        if _compared_through(audit_id) == since:
            _replace(audit, stored, found)
            fresh = {"seq": head, "rules": RULES_VERSION}
            ConsistencyCheck.objects.update_or_create(audit=audit, defaults=fresh)
    return True


def has_much_to_compare(audit_id: UUID) -> bool:
    since, head = _compared_through(audit_id), chain.head(audit_id)[0]
    if since == head:
        return False
    items, _ = _to_compare(Audit.objects.get(pk=audit_id), since, head)
    return items[MOST_CLAIMS_IN_A_REQUEST:].exists()


def _compared_through(audit_id: UUID) -> int:
    checks = ConsistencyCheck.objects.filter(audit_id=audit_id, rules=RULES_VERSION)
    return checks.values_list("seq", flat=True).first() or 0


def _to_compare(
    audit: Audit, since: int, head: int
) -> tuple[QuerySet[Item], QuerySet[Inconsistency]]:
    """The items to compare again, and the stored rows that the outcome replaces."""
    items, stored = consistency.standing(audit), audit.inconsistencies.all()
    if (touched := _touched(audit, since, head)) is None:
        return items, stored
    keys = touched.values("wording_key")
    return items.filter(wording_key__in=keys), stored.filter(wording_key__in=keys)


def _touched(audit: Audit, since: int, head: int) -> QuerySet[Item] | None:
    """The items that these events may have changed, or None for any."""
    events = audit.events.filter(seq__gt=since, seq__lte=head)
    if not since or head - since > MOST_EVENTS or events.filter(action="audit.changed").exists():
        return None
    answers = {details.get("answer") for details in events.values_list("details", flat=True)}
    return Item.objects.filter(answer__in=answers - {None}, result__isnull=False)


def _found(audit: Audit, items: QuerySet[Item]) -> list[Inconsistency]:
    return [
        Inconsistency(
            id=UUID(group[0].result),
            audit=audit,
            wording_key=key,
            wording=group[0].record["wording"],
            outcomes=consistency.by_outcome(group),
            size=len(group),
        )
        for key, group in consistency.differing_among(audit, items)
    ]


def _replace(audit: Audit, stored: QuerySet[Inconsistency], found: list[Inconsistency]) -> None:
    known = set(stored.filter(explanation=None).values_list("pk", flat=True))
    stored.delete()
    if not found:
        return
    explanations = consistency.explanations(audit)
    for row in found:
        explanation = explanations.of(row.results)
        row.explanation_id = explanation["id"] if explanation else None
    # A claim whose answer changed during the comparing may not have been among `stored`.
    Inconsistency.objects.bulk_create(found, ignore_conflicts=True)
    if not audit.closed_at and any(not row.explanation_id and row.id not in known for row in found):
        _tell(audit)


def _tell(audit: Audit) -> None:
    for member in filter(comparing.may_rule, audit.members.filter(is_active=True)):
        if not member.notices.filter(kind=Notice.Kind.RESULTS_DIFFER, is_read=False).exists():
            Notice.objects.create(member=member, kind=Notice.Kind.RESULTS_DIFFER)


def open_inconsistency(*, actor: Member, inconsistency: Inconsistency) -> None:
    """Record that the actor sees these results. Later rounds on their answers then go to others."""
    with acting(actor, *comparing.READERS, while_closed=True) as actor:
        _note_seen(actor, queries.shown_results(queries.one(actor, inconsistency.id)))


def _note_seen(member: Member, results: QuerySet[Result]) -> None:
    recusals = Involvement.objects.filter(member=member, part=Involvement.RECUSED)
    if recusals.filter(answer__in=results.values("answer")).exists():
        raise Conflict("You stood down from one of these answers, so a colleague compares them.")
    if answers := queries.unopened_answers(member, results):
        note_pack_seen(member)
        Involvement.objects.bulk_create(
            Involvement(member=member, answer_id=answer, part=Involvement.COMPARED)
            for answer in answers
        )
        chain.record(member, "comparison.opened", answers=sorted(map(str, answers)))


def compare(
    *,
    actor: Member,
    inconsistency: Inconsistency,
    version: UUID,
    reason: str,
    reopen: Collection[str] = (),
) -> Comparison:
    """Reopen the results with the outcomes in `reopen`. With none, record why they all stand.

    `version` is that of the results which the actor was shown. At most `AT_ONCE` are reopened.
    """
    with acting(actor, *comparing.RULERS) as actor:
        row = _as_shown(actor, inconsistency.id, version)
        reopened = _to_reopen(row, reopen)
        _note_seen(actor, queries.shown_results(row) | Result.objects.filter(pk__in=reopened))
        comparison = Comparison(
            results=row.results, reopened=reopened, reason=required_reason(reason)
        )
        if not reopened and row.explanation and row.explanation.reason == comparison.reason:
            return row.explanation
        chain.record(actor, "comparison.recorded", [comparison], reason=comparison.reason)
        if reopened:
            row.delete()
            items = Item.objects.filter(result__pk__in=reopened).select_related("answer")
            corrections.redo_all(actor, items, Reopening.Cause.CONSISTENCY)
        else:
            row.explanation = comparison
            row.save(update_fields=["explanation"])
        return comparison


def _as_shown(actor: Member, inconsistency_id: UUID, version: UUID) -> Inconsistency:
    """The stored row, if the results are still those of `version`. The list may lag behind them."""
    row = comparing.inconsistencies(actor).filter(pk=inconsistency_id).first()
    if not comparing.may_rule(actor):
        raise PermissionDenied("Your conflict of interest awaits a ruling.")
    if row is None or row.version != version:
        raise Conflict(CHANGED)
    if queries.unopened_answers(actor, queries.shown_results(row)):
        raise Conflict("Open these results first.")
    now = _found(actor.audit, consistency.standing(actor.audit).filter(wording_key=row.wording_key))
    if all(one.version != version for one in now):
        raise Conflict(CHANGED)
    return row


def _to_reopen(row: Inconsistency, outcomes: Collection[str]) -> list[str]:
    """A ruling on appeal is the last word, so it stays."""
    known = {one["outcome"]: one["results"] for one in row.outcomes}
    if not known.keys() >= set(outcomes):
        raise ValidationError({"reopen": f"Choose among: {', '.join(known)}."})
    ruled = Item.objects.filter(
        audit=row.audit, wording_key=row.wording_key, result__basis=Result.Basis.APPEAL
    )
    final = {str(result) for result in ruled.values_list("result", flat=True)}
    chosen = [result for outcome in dict.fromkeys(outcomes) for result in known[outcome]]
    if chosen and final.issuperset(chosen):
        raise ValidationError(
            {"reopen": "A ruling on appeal is final. Reopen the others, or say why they differ."}
        )
    return [result for result in chosen if result not in final][:AT_ONCE]
