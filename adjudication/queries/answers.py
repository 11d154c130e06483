"""Finding answers, for those who run the audit. A filter may not tell what a page would not."""

from typing import Annotated

from django.db.models import Q, QuerySet

from adjudication.blinding import access, hidden_checks
from adjudication.queries import answer_counts, browsing, captures, presenters, recorded
from adjudication.queries.schema import doc
from ledger.db.search import has_words
from ledger.models import Answer, Member, Progress


def phases(member: Member) -> list[str]:
    return list(
        dict.fromkeys(hidden_checks.listed_phase(member, one) for one in Progress.Phase.values)
    )


def values_offered(member: Member) -> dict[str, list[str]]:
    """What the member may filter each column by."""
    in_use, mask = _values_in_use(member), access.mask_for(member)
    if access.is_looking(member):
        return in_use
    families = sorted(set(map(mask.text, in_use["prompt_family"])), key=str.casefold)
    return {"market": in_use["market"], "language": in_use["language"], "prompt_family": families}


def _values_in_use(member: Member) -> dict[str, list[str]]:
    """With the gold cases, since a value that was left out would give one away."""
    access.managed_answers(member)
    hidden = () if access.is_looking(member) else (answer_counts.CARRIED,)
    return browsing.column_values(member, *hidden)


def _in_columns(member: Member, prompt: str = "", **columns: str) -> Q:
    if access.is_looking(member):
        found = browsing.of_answer("", columns)
        return found & captures.of_prompt(member, prompt) if prompt else found
    family = columns.get("prompt_family", "")
    found = browsing.of_answer("", {name: columns.get(name, "") for name in ("market", "language")})
    if family in ("", browsing.UNSET):
        return found & browsing.of_answer("", {"prompt_family": family})
    # A family is matched as it is shown, masked.
    mask, names = access.mask_for(member), _values_in_use(member)["prompt_family"]
    return found & Q(prompt_family__in=[name for name in names if mask.text(name) == family])


def find(member: Member, phase: str = "", q: str = "", **columns: str) -> QuerySet[Answer]:
    """`q`, `engine`, `wave` and `prompt` count only for those who look: they would unmask."""
    answers = access.managed_answers(member).select_related("exclusion")
    answers = answers.filter(_in_columns(member, **columns))
    if phase:
        actual = [
            one for one in Progress.Phase.values if hidden_checks.listed_phase(member, one) == phase
        ]
        answers = answers.filter(progress__phase__in=actual)
    if q and access.is_looking(member):
        answers = answers.filter(has_words(q, "key", "prompt", "text"))
    return answers.order_by(*hidden_checks.listed_order(member, "progress__rank"))


class AnswerDict(presenters.AnswerRowDict):
    """While you work blind, the phase `reviewed` hides how far the review is.

    The optional fields are sent only to somebody who is looking.
    """

    exclusion: Annotated[str, doc("The reason, if it is excluded.")]


def shown(member: Member, row: Answer) -> AnswerDict:
    reason = row.exclusion.reason if row.progress.phase == Progress.Phase.EXCLUDED else ""
    return {
        **presenters.answer(member, row),
        "phase": hidden_checks.listed_phase(member, row.progress.phase),
        "exclusion": access.mask_for(member).text(reason),
    }


def citations(member: Member, row: Answer) -> list[recorded.CheckedCitationDict]:
    return recorded.citations(row, access.mask_for(member))


def reasoning(member: Member, row: Answer) -> str:
    """Only for those who look. Its style, and that there is any, would tell the engine."""
    return row.reasoning if access.is_looking(member) else ""
