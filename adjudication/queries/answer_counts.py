"""An audit's answers, counted by what is known about them. Callers decide who may see the counts.

A large audit has a stored count up to some event. The answers that later events touched are taken
out of it as they were then and put back as they are now, so the result is always current.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from adjudication.models import Summary
from ledger.models import Answer, AnswerCorrection, Event, Exclusion, ImportWithdrawal
from ledger.models.correctable import as_stored
from ledger.record import chain

# The correctable fields that each count goes by, after the markets.
COUNTS = {
    "columns": ("engine", "language", "wave", "prompt_family"),
    "captures": ("prompt_id", "prompt", "wave", "engine"),
}
CHANGES = (AnswerCorrection, Exclusion, ImportWithdrawal)
# What an answer is, apart from its fields.
LIVE, EXCLUDED, FAILED, GOLD, CARRIED = "live", "excluded", "failed", "gold", "carried"

# A state from above, the markets, and then the count's fields.
Key = tuple[Any, ...]


def current(audit_id: UUID, name: str) -> Counter[Key]:
    """Withdrawn answers are left out."""
    return _counted(audit_id, name, chain.head(audit_id)[0])


def to_store(audit_id: UUID, name: str) -> dict[str, Any]:
    head = chain.head(audit_id)[0]
    return {"seq": head, "counts": list(_counted(audit_id, name, head).items())}


def is_behind(audit_id: UUID, name: str, most: int) -> bool:
    """Whether more than so many answers have come or changed since the stored count."""
    since = _stored(audit_id, name).values_list("content__seq", flat=True).first() or 0
    later = (kind.objects.filter(audit=audit_id, seq__gt=since) for kind in (Answer, *CHANGES))
    return sum(rows.order_by()[: most + 1].count() for rows in later) > most


def _stored(audit_id: UUID, name: str) -> QuerySet[Summary]:
    return Summary.objects.filter(audit=audit_id, name=name)


def _counted(audit_id: UUID, name: str, head: int) -> Counter[Key]:
    stored = _stored(audit_id, name).values_list("content", flat=True).first()
    since, rows = (stored["seq"], stored["counts"]) if stored else (0, [])
    # A job may have stored a later count since the caller read the head.
    head = max(head, since)
    counts = Counter({(state, tuple(markets), *rest): n for (state, markets, *rest), n in rows})
    counts.update(_keys(audit_id, Answer.objects.filter(audit=audit_id, seq__gt=since), name, head))
    if since:
        changes = (kind.objects.filter(audit=audit_id, seq__gt=since) for kind in CHANGES)
        first, *others = (rows.order_by().values_list("answer", flat=True) for rows in changes)
        touched = Answer.objects.filter(pk__in=first.union(*others), seq__lte=since)
        counts.subtract(_keys(audit_id, touched, name, since))
        counts.update(_keys(audit_id, touched, name, head))
    return +counts


def _keys(audit_id: UUID, answers: QuerySet[Answer], name: str, as_of: int) -> Iterator[Key]:
    """The key of each of the answers as it was at that event."""
    fields = ("question_market", *COUNTS[name])
    answers = answers.filter(seq__lte=as_of).exclude(withdrawal__seq__lte=as_of).order_by()
    corrections = AnswerCorrection.objects.filter(answer__in=answers, seq__lte=as_of)
    in_turn = corrections.order_by("seq").values_list("answer", *fields)
    corrected = {pk: values for pk, *values in in_turn}
    stored = (as_stored(Answer._meta.get_field(field)) for field in fields)  # type: ignore[arg-type]
    rows = answers.values_list("pk", "is_gold", "carried__seq", "exclusion__seq", *stored)
    failures = Event.objects.filter(
        audit=audit_id, seq__in=answers.values("exclusion__seq"), action="answers.failed"
    )
    failed_at = set(failures.values_list("seq", flat=True))
    for pk, is_gold, carried_at, excluded_at, *values in rows.iterator():
        if is_gold:
            state = CARRIED if carried_at else GOLD
        elif excluded_at and excluded_at <= as_of:
            state = FAILED if excluded_at in failed_at else EXCLUDED
        else:
            state = LIVE
        markets, *rest = corrected.get(pk, values)
        yield state, tuple(markets), *rest
