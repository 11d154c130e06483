"""Giving many answers the same details, after a preview."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any, TypedDict
from uuid import UUID

from django.db.models import Count, QuerySet

from adjudication import jobs
from adjudication.actions import bulk_changes
from adjudication.actions.answer_corrections import parse, remember_engines
from adjudication.actions.answers import IMPORTERS
from adjudication.actions.base import acting, require_role, required_reason
from adjudication.blinding import access
from adjudication.models import Job
from adjudication.queries import answers as answer_queries
from adjudication.queries.schema import doc
from adjudication.workflow import corrected_answers
from ledger.errors import Conflict
from ledger.imports.preview import as_text
from ledger.models import Answer, Item, Member
from standards.manifest.chain import digest

JOB = "correct_answers"
MOST_IN_A_REQUEST = 200
MOST_CHANGES_LISTED = 100
UNCHANGED = "That changes nothing, so no correction was recorded."
STALE = "The answers or the values are no longer those of the preview. Nothing was corrected."
_HIDDEN_FILTERS = {"q", "engine", "wave", "prompt"}


@dataclass(frozen=True)
class Selection:
    """The answers with these ids or, with none, all that the list of answers gives for `filter`."""

    answers: Sequence[UUID] = ()
    filter: Mapping[str, str] = field(default_factory=dict)

    def find(self, member: Member) -> QuerySet[Answer]:
        # The list ignores such a filter. Here that would correct far more than was meant.
        if _HIDDEN_FILTERS.intersection(self.filter):
            access.require_looking(member)
        found = answer_queries.find(member, **self.filter)
        return found.filter(pk__in=self.answers) if self.answers else found


class FieldChangeDict(TypedDict):
    field: str
    old: str
    new: str
    answers: int


class CorrectionPreviewDict(TypedDict):
    selected: int
    changed: Annotated[int, doc("Those that have other values now.")]
    changes: Annotated[list[FieldChangeDict], doc(f"The {MOST_CHANGES_LISTED} commonest.")]
    changes_left_out: int
    reopens: Annotated[list[str], doc("The kinds of item whose decisions rest on a change.")]
    results_reopened: Annotated[int | None, doc("Null while you work blind.")]
    warnings: list[str]
    fingerprint: Annotated[str, doc("Send it as `previewed`.")]


class _Plan:
    def __init__(self, actor: Member, selection: Selection, cells: Mapping[str, str]) -> None:
        self.actor, self.values = actor, parse(actor, cells)
        self.revision = bulk_changes.revision(actor.audit_id)
        self.found = selection.find(actor).order_by()
        self.selected = 0
        self.old: dict[UUID, dict[str, Any]] = {}
        for row in self.found.values("id", *self.values).iterator():
            self.selected += 1
            if old := {name: row[name] for name, new in self.values.items() if row[name] != new}:
                self.old[row["id"]] = old
        if self.selected < len(set(selection.answers)) and not selection.filter:
            raise Conflict("One of these answers is not in the audit, so none was corrected.")

    def differences(self) -> Iterator[tuple[str, str, str]]:
        """Each answer's id, with a field that changes and its old value as the actor may see it."""
        mask, shown = access.mask_for(self.actor), dict[str, str]()
        is_blind = not access.is_looking(self.actor)
        for pk, old in self.old.items():
            for name, value in old.items():
                text = value[:10] if is_blind and name == "answered_at" else as_text(value)
                if text not in shown:
                    shown[text] = mask.text(text)
                yield str(pk), name, shown[text]

    def fingerprint(self) -> str:
        return digest([self.values, sorted(map(list, self.differences()))])

    def kinds(self, *, with_reviewers: bool) -> dict[UUID, list[str]]:
        unread = set[UUID]()
        if with_reviewers and "language" in self.values:
            unread = corrected_answers.reviewed_without(self.actor.audit, self.values["language"])
        return {
            pk: corrected_answers.kinds_to_reopen(old, self.values, old, pk in unread)
            for pk, old in self.old.items()
        }


def preview(
    *, actor: Member, selection: Selection, values: Mapping[str, str]
) -> CorrectionPreviewDict:
    require_role(actor, *IMPORTERS)
    plan, knows = _Plan(actor, selection, values), access.knows_outcomes(actor)
    counts = Counter((name, old) for _, name, old in plan.differences())
    listed = sorted(counts, key=lambda pair: (-counts[pair], pair))[:MOST_CHANGES_LISTED]
    kinds = plan.kinds(with_reviewers=knows)
    return {
        "selected": plan.selected,
        "changed": len(plan.old),
        "changes": [
            {
                "field": name,
                "old": old,
                "new": as_text(plan.values[name]),
                "answers": counts[name, old],
            }
            for name, old in sorted(listed, key=lambda pair: pair[0])
        ],
        "changes_left_out": len(counts) - len(listed),
        "reopens": sorted({kind for own in kinds.values() for kind in own}),
        "results_reopened": _count_results(plan.found, kinds) if knows else None,
        "warnings": list(_warnings(actor, plan.values)),
        "fingerprint": plan.fingerprint(),
    }


def _count_results(answers: QuerySet[Answer], kinds: Mapping[UUID, list[str]]) -> int:
    if not any(kinds.values()):
        return 0
    standing = (Item.State.DECIDED, Item.State.UNDER_APPEAL)
    items = Item.objects.filter(answer__in=answers.values("pk"), state__in=standing).order_by()
    counts = items.values_list("answer", "kind").annotate(Count("pk")).iterator()
    return sum(count for answer, kind, count in counts if kind in kinds.get(answer, ()))


def _warnings(actor: Member, values: Mapping[str, Any]) -> Iterator[str]:
    family, mask = values.get("prompt_family"), access.mask_for(actor)
    known = actor.audit.prompt_families.values_list("name", flat=True)
    # A blind person could otherwise try out which engine's name a family has.
    if family and mask.text(family) not in map(mask.text, known):
        yield f"The audit has no prompt family “{family}”, so no elements will be required."
    if "language" in values:
        yield "Open tasks go to people who read the language. Others' reviews are given again."


def correct(
    *,
    actor: Member,
    selection: Selection,
    values: Mapping[str, str],
    reason: str,
    previewed: str = "",
    may_queue: bool = True,
    key: UUID | None = None,
    report: bulk_changes.Report = bulk_changes.unreported,
) -> int | Job:
    """All or nothing. Returns how many answers changed or, for many, the job that changes them."""
    with acting(actor, *IMPORTERS) as actor:
        reason = required_reason(reason)
    plan = _Plan(actor, selection, values)
    if not plan.old:
        raise Conflict(UNCHANGED)
    if previewed and previewed != plan.fingerprint():
        raise Conflict(STALE)
    if not may_queue or len(plan.old) <= MOST_IN_A_REQUEST:
        proposal = _proposal(plan, partial(_Plan, actor, selection, values), reason)
        return bulk_changes.make(actor, proposal, key, report)["corrected"]
    return jobs.enqueue_for(
        actor,
        JOB,
        member=actor.id,
        selection=vars(selection),
        values=values,
        reason=reason,
        previewed=plan.fingerprint(),
    )


def _proposal(plan: _Plan, plan_again: Callable[[], _Plan], reason: str) -> bulk_changes.Proposal:
    def check_again() -> None:
        if plan_again().old != plan.old:
            raise Conflict(STALE)

    def begin(actor: Member) -> dict[str, Any]:
        remember_engines(actor, [plan.values])
        return {"reason": reason}

    parts = bulk_changes.corrections_in_parts((pk, plan.values) for pk in plan.old)
    total = len(plan.old)
    return bulk_changes.Proposal(
        parts, total, {"corrected": total}, plan.revision, check_again, begin
    )
