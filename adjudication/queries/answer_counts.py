"""An audit's answers, counted by what is known about them. Callers decide who may see the counts.

A key is an answer's state, the count's fields and its markets. Withdrawn answers are left out.
"""

from collections import Counter
from functools import partial
from uuid import UUID

from django.db.models import QuerySet

from adjudication.queries.running_counts import Counts, RunningCount
from ledger.models import Answer, AnswerCorrection, Event, Exclusion, ImportWithdrawal, Record
from ledger.models.correctable import as_stored

LIVE, EXCLUDED, FAILED, GOLD, CARRIED = "live", "excluded", "failed", "gold", "carried"
CHANGED_BY: dict[type[Record], str] = {
    Answer: "pk",
    **dict.fromkeys((AnswerCorrection, Exclusion, ImportWithdrawal), "answer"),
}


def _count(names: tuple[str, ...], audit_id: UUID, answers: QuerySet[Answer], seq: int) -> Counts:
    fields = (*names, "question_market")
    answers = answers.filter(seq__lte=seq).exclude(withdrawal__seq__lte=seq).order_by()
    corrections = AnswerCorrection.objects.filter(answer__in=answers, seq__lte=seq).order_by("seq")
    corrected = {pk: values for pk, *values in corrections.values_list("answer", *fields)}
    failures = Event.objects.filter(
        audit=audit_id, seq__in=answers.values("exclusion__seq"), action="answers.failed"
    )
    failed_at = set(failures.values_list("seq", flat=True))
    stored = (as_stored(Answer._meta.get_field(field)) for field in fields)  # type: ignore[arg-type]
    rows = answers.values_list("pk", "is_gold", "carried__seq", "exclusion__seq", *stored)
    counts: Counts = Counter()
    for pk, is_gold, carried_at, excluded_at, *imported in rows.iterator():
        if is_gold:
            state = CARRIED if carried_at else GOLD
        elif excluded_at and excluded_at <= seq:
            state = FAILED if excluded_at in failed_at else EXCLUDED
        else:
            state = LIVE
        *values, markets = corrected.get(pk, imported)
        counts[state, *values, *markets] += 1
    return counts


def _by(name: str, *fields: str) -> RunningCount:
    return RunningCount(name, CHANGED_BY, partial(_count, fields))


BY_COLUMNS = _by("columns", "engine", "language", "wave", "prompt_family")
BY_PROMPT = _by("prompts", "prompt_id", "prompt", "wave", "engine")
