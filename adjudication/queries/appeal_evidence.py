"""What a curator sees of an appeal that waits for new evidence: no result, engine or name."""

from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404

from adjudication.blinding import access
from adjudication.blinding.masks import SpanDict
from adjudication.models import Involvement
from adjudication.queries import presenters
from adjudication.queries.hearings import attachments
from adjudication.queries.schema import Timestamp, doc
from adjudication.workflow import new_evidence
from ledger.models import Appeal, Member
from ledger.record import files
from standards.protocol.items import KINDS
from standards.protocol.parties import APPEAL_PARTIES, APPEAL_TYPES


def waiting(curator: Member) -> QuerySet[Appeal]:
    hearings = new_evidence.awaited_by(curator.audit)
    read = Involvement.objects.filter(
        member=curator,
        part=Involvement.SAW_GROUNDS,
        round__in=hearings,
        round__appeals=OuterRef("pk"),
    )
    appeals = Appeal.objects.filter(rounds__in=hearings).annotate(is_read=Exists(read))
    appeals = appeals.select_related("answer", "result__item__claim")
    return appeals.prefetch_related("answer__citations").order_by("seq")


def appeal_for(curator: Member, appeal_id: UUID) -> Appeal:
    return get_object_or_404(waiting(curator), pk=appeal_id)


class AppealCaseDict(TypedDict):
    party: Annotated[str, doc(choices=APPEAL_PARTIES)]
    type: Annotated[str, doc(choices=APPEAL_TYPES)]
    grounds: str
    attachments: list[files.StoredFileDict]


class EvidenceRequestDict(TypedDict):
    id: Annotated[UUID, doc("The appeal's.")]
    kind: Annotated[str | None, doc("Null for a missed claim.", choices=KINDS)]
    wording: str
    spans: list[SpanDict]
    answer: presenters.CitingAnswerDict
    filed_at: Timestamp
    case: Annotated[AppealCaseDict | None, doc("Null until you choose to read it.")]


def request(curator: Member, row: Appeal) -> EvidenceRequestDict:
    """`row` comes from `waiting`. Its `case` is None until the curator has chosen to read it."""
    mask, item = access.mask_for(curator), row.result.item if row.result else None
    shown, claim = mask.over(row.answer.text), item.claim if item else None
    case: AppealCaseDict = {
        "party": row.party,
        "type": row.type,
        "grounds": mask.text(row.grounds),
        "attachments": attachments(row, mask),
    }
    return {
        "id": row.id,
        "kind": item.kind if item else None,
        "wording": mask.text(claim.wording) if claim else "",
        "spans": [shown.span(span) for span in (claim.spans if claim else row.spans)],
        "answer": presenters.citing_answer(row.answer, mask),
        "filed_at": row.created_at,
        "case": case if vars(row)["is_read"] else None,
    }


def attachment(curator: Member, appeal_id: UUID, number: int) -> FileResponse:
    case = request(curator, appeal_for(curator, appeal_id))["case"]
    return files.download(files.numbered(case["attachments"] if case else [], number))
