"""Imports, and what was or must be corrected in their answers, for those who run it."""

from typing import Annotated, Any, TypedDict
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery

from adjudication.blinding import access
from adjudication.models import BulkChange
from adjudication.queries import answer_counts, answers, browsing
from adjudication.queries.schema import Timestamp, doc
from ledger.imports.preview import as_text
from ledger.models import Answer, Import, ImportWithdrawal, Member
from ledger.models.correctable import as_stored
from standards.records.answers import CORRECTABLE


def imports(member: Member) -> QuerySet[Any]:
    """Those that added answers, newest first."""
    withdrawals = ImportWithdrawal.objects.filter(source=OuterRef("pk"))
    found = Import.objects.filter(audit=member.audit, contents="answers", rows__gt=0)
    stopped = BulkChange.objects.filter(audit=member.audit, is_stopped=True)
    # One whose withdrawal was stopped halfway must be offered for withdrawal again.
    halfway = [one.details["withdraws"] for one in stopped if "withdraws" in one.details]
    with_state = found.annotate(
        withdrawn_for=Subquery(withdrawals.exclude(source__in=halfway).values("reason")[:1]),
        is_stopped=Q(pk__in=[one.details["source"] for one in stopped if "source" in one.details]),
    )
    return with_state.select_related("author__user").order_by("-seq")


class AnswerSourceDict(TypedDict):
    id: UUID
    at: Timestamp
    by: str
    file_name: Annotated[str | None, doc("Null unless it is yours, or you are looking.")]
    answers: Annotated[int, doc("How many it added.")]
    missing: Annotated[int, doc("How many more it would have added, had an error not stopped it.")]
    withdrawal: Annotated[str, doc("The reason, if it is withdrawn.")]


def shown(member: Member, row: Any) -> AnswerSourceDict:
    """A file's name can name its engine, or say that it holds gold cases."""
    knows_name = access.is_looking(member) or row.author_id == member.id
    added = row.answers().count() if row.is_stopped else row.rows
    return {
        "id": row.id,
        "at": row.created_at,
        "by": str(row.author.user),
        "file_name": row.file_name if knows_name else None,
        "answers": added,
        "missing": row.rows - added,
        "withdrawal": access.mask_for(member).text(row.withdrawn_for or ""),
    }


def without_language(member: Member) -> QuerySet[Answer]:
    found = answers.find(member).filter(language="", exclusion=None)
    # Finding that there is none would take a read of every answer.
    in_use = browsing.column_values(member, answer_counts.EXCLUDED, answer_counts.FAILED)
    return found if browsing.UNSET in in_use["language"] else found.none()


class ImportDifferenceDict(TypedDict):
    field: str
    old: Annotated[str | None, doc("Null if hidden from you.")]
    new: str


class AnswerCorrectionDict(TypedDict):
    at: Timestamp
    by: str
    reason: str
    differences: list[ImportDifferenceDict]


def corrections(member: Member, answer: Answer) -> list[AnswerCorrectionDict]:
    """Oldest first, for those who look: even which fields were corrected can hint at an engine."""
    if not access.is_looking(member):
        return []
    columns = [as_stored(field) for field in map(Answer._meta.get_field, CORRECTABLE)]  # type: ignore[arg-type]
    stored = Answer.objects.values_list(*columns).get(pk=answer.pk)
    before = dict(zip(CORRECTABLE, stored, strict=True))
    found: list[AnswerCorrectionDict] = []
    for row in answer.corrections.select_related("author__user").order_by("seq"):
        after = {name: getattr(row, name) for name in CORRECTABLE}
        differences: list[ImportDifferenceDict] = [
            {"field": name, "old": as_text(before[name]), "new": as_text(after[name])}
            for name in row.changed
        ]
        found.append(
            {
                "at": row.created_at,
                "by": str(row.author.user),
                "reason": row.reason,
                "differences": differences,
            }
        )
        before = after
    return found
