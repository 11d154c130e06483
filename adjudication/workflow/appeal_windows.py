"""Until when a result can be appealed."""

from datetime import datetime, timedelta

from django.utils import timezone

from ledger.models import Answer, Item, Member, Result, Role


class AppealWindows:
    """One person's windows on one answer. An appellant's never start before they could see it."""

    def __init__(self, member: Member, answer: Answer) -> None:
        self._opened_at = _first_opened(member, answer) if member.has(Role.APPELLANT) else None

    def end(self, result: Result) -> datetime:
        unseen = self._opened_at - result.created_at if self._opened_at else timedelta()
        return result.appealable_until + max(unseen, timedelta())

    def is_open(self, item: Item) -> bool:
        """Whether its result can be appealed. A suspended one cannot; its replacement can."""
        stands = item.state in (Item.State.DECIDED, Item.State.UNDER_APPEAL)
        return stands and item.result is not None and timezone.now() < self.end(item.result)


def _first_opened(appellant: Member, answer: Answer) -> datetime | None:
    for opening in appellant.openings.order_by("seq"):
        if (
            opening.everything
            or answer.engine in opening.engines
            or str(answer.id) in opening.answers
        ):
            return opening.created_at
    return None
