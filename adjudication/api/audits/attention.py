"""Work that nobody on the team can move, and the owner's ways out."""

from collections.abc import Callable
from typing import Annotated, Any, TypedDict
from uuid import UUID

from django.http import Http404
from rest_framework.request import Request

from adjudication.actions.unblocking import excludable
from adjudication.api.audits.serializers import RULE_NAMES, BlockageKeySerializer, WayOutSerializer
from adjudication.api.base import OwnerView, operation
from adjudication.api.pagination import Page
from adjudication.blinding import access
from adjudication.queries import overview, presenters
from adjudication.queries.schema import doc
from adjudication.workflow.attention import Blockage
from adjudication.workflow.stages import STAGES


class BlockageDict(TypedDict):
    rule: Annotated[str, doc(choices=RULE_NAMES)]
    stage: Annotated[str, doc(choices=STAGES)]
    seats: int
    problem: str
    way_out: str
    needs: Annotated[list[str], doc("The missing languages or qualifications.")]
    waits_for: Annotated[list[UUID], doc("The ids of the members who are away.")]
    can_waive: bool
    can_forgo: bool
    can_exclude: bool


def _blockage(blockage: Blockage) -> BlockageDict:
    return {
        "rule": blockage.rule.name,
        "stage": blockage.stage,
        "seats": blockage.count,
        "problem": blockage.rule.problem,
        "way_out": blockage.rule.way_out,
        "needs": blockage.needs,
        "waits_for": [member.id for member in blockage.waits_for],
        "can_waive": blockage.rule.waivable,
        "can_forgo": blockage.can_forgo,
        "can_exclude": excludable(blockage).exists(),
    }


class UnblockedDict(TypedDict):
    count: Annotated[int, doc("How many seats, or answers, it applied to.")]


class BlockagesView(OwnerView):
    @operation("List what nobody can move")
    def get(self, request: Request) -> Page[BlockageDict]:
        """For an owner who works blind, blocked disputes are left out."""
        return self.paginate(overview.blockages(self.member), _blockage)


class BlockedAnswersView(OwnerView):
    @operation("List the answers that a rule holds up at a stage", query=BlockageKeySerializer)
    def get(self, request: Request) -> Page[presenters.AnswerTextDict]:
        blockage = overview.blockage(self.member, **self.query())
        if blockage is None:
            raise Http404
        answers = overview.blocked_answers(self.member, blockage)
        mask = access.mask_for(self.member)
        return self.paginate(answers, lambda answer: presenters.answer_text(answer, mask))


def way_out_view(action: Callable[..., int], summary: str) -> Any:
    class WayOutView(OwnerView):
        @operation(summary, body=WayOutSerializer)
        def post(self, request: Request) -> UnblockedDict:
            return {"count": action(actor=self.member, **self.body())}

    return WayOutView.as_view()
