"""Looking an audit's citations up, so that everybody judges the same stored text."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from adjudication import jobs
from adjudication.actions import assistance
from adjudication.actions.base import acting
from adjudication.models import Job, Seat
from adjudication.queries.citations import managed_citations
from adjudication.queries.seat_citations import seat_citations
from ledger.errors import Conflict
from ledger.models import Audit, Citation, CitationCheck, Member, OutsideAccess, Role
from ledger.record import chain
from ledger.sources import Check, check_citation, supply_text
from ledger.sources.citations import Source
from standards.evidence import citations as found
from standards.evidence.gate import Status

MANAGERS = (Role.OWNER, Role.CURATOR)
JOB = "look_up_citations"
OFF = "Outside requests are off. An operator can turn them on; meanwhile, paste a source's text."
BATCH = 20
# How long the job waits without getting any further. A site that is down is often gone for good.
PATIENCE = timedelta(days=1)
PATIENCE_WITH_A_SITE = timedelta(minutes=15)


class _Deferred(NamedTuple):
    id: UUID
    kind: str
    status: Status
    retry_at: datetime

    def is_given_up(self, stalled_since: datetime) -> bool:
        patience = PATIENCE_WITH_A_SITE if self.kind == found.Kind.URL else PATIENCE
        return self.retry_at > stalled_since + patience


def start_lookups(*, actor: Member) -> Job:
    """Asks about each citation with no complete look-up. A complete one is never replaced."""
    with acting(actor, *MANAGERS) as actor:
        if not OutsideAccess.current().lookups_enabled:
            raise Conflict(OFF)
        last = latest_job(actor.audit)
        return last if last and last.state == Job.State.RUNNING else _enqueue(actor)


def start_everywhere() -> None:
    """Take up what each open audit imported while look-ups were off."""
    for audit in Audit.objects.filter(closed_at=None):
        if _outstanding(audit).exists():
            _enqueue(audit.owner)


def follow_import(actor: Member) -> None:
    """Queue whatever is turned on for new answers. The caller is an action."""
    if OutsideAccess.current().lookups_enabled and _outstanding(actor.audit).exists():
        _enqueue(actor)
    assistance.follow(actor)


def latest_job(audit: Audit) -> Job | None:
    return Job.objects.filter(audit_id=audit.id, kind=JOB).first()


def _enqueue(actor: Member) -> Job:
    last = latest_job(actor.audit)
    if last and jobs.restart(last, member=actor.id):
        return last
    return jobs.enqueue_for(actor, JOB, member=actor.id)


def _outstanding(audit: Audit) -> QuerySet[Citation]:
    complete = CitationCheck.objects.filter(citation=OuterRef("pk"), incomplete=False)
    return Citation.objects.filter(
        ~Exists(complete.exclude(status=Status.SUPPLIED)),
        answer__progress__audit=audit,
        answer__exclusion=None,
    )


def look_up(
    *,
    actor: Member,
    report: Callable[[int, int], None],
    waiting: Sequence[str] = (),
    counted: Mapping[str, int] | None = None,
    stalled_since: str = "",
) -> dict[str, int]:
    """The job's work, which is safe to repeat. Returns how many citations got each status.

    While a source is busy or failing it raises `Postponed`, with the last three arguments.
    """
    ranked = _outstanding(actor.audit).order_by("answer__progress__rank")
    ids = list(map(UUID, waiting)) or list(ranked.values_list("pk", flat=True))
    statuses, deferred = Counter(counted), list[_Deferred]()
    total = statuses.total() + len(ids)
    for citation, check in _check_each(actor, ids):
        if check.retry_at:
            deferred.append(_Deferred(citation.id, citation.kind, check.status, check.retry_at))
        else:
            statuses[str(check.status)] += 1
            stalled_since = ""
        report(statuses.total(), total)
    with acting(actor) as actor:
        assistance.follow(actor)
    since = datetime.fromisoformat(stalled_since) if stalled_since else timezone.now()
    statuses.update(str(one.status) for one in deferred if one.is_given_up(since))
    if left := [one for one in deferred if not one.is_given_up(since)]:
        raise jobs.Postponed(
            f"A source is busy or failing, which holds up {len(left):,} of the citations.",
            min(one.retry_at for one in left),
            waiting=_culprits_last(left),
            counted=statuses,
            stalled_since=since,
        )
    return dict(statuses)


def _check_each(actor: Member, ids: Sequence[UUID]) -> Iterator[tuple[Citation, Check]]:
    """Check those that are still outstanding, and record the checks batch by batch."""
    for start in range(0, len(ids), BATCH):
        batch, checks = ids[start : start + BATCH], dict[UUID, Check]()
        rows = _outstanding(actor.audit).in_bulk(batch)
        for citation in (rows[pk] for pk in batch if pk in rows):
            checks[citation.id] = check_citation(_as_found(citation))
            yield citation, checks[citation.id]
        _record(actor, checks)
        if any(check.status is Status.NOT_CHECKED for check in checks.values()):
            raise Conflict(OFF)


def _culprits_last(deferred: Sequence[_Deferred]) -> list[UUID]:
    """The first to meet a pause may be what the source fails on, and must not block the rest."""
    culprits = {one.retry_at: one.id for one in reversed(deferred)}
    return [one.id for one in sorted(deferred, key=lambda one: culprits[one.retry_at] == one.id)]


def _record(actor: Member, checks: dict[UUID, Check]) -> None:
    with acting(actor) as actor:
        # Another job may have finished some of them while the sources were asked.
        still_open = _outstanding(actor.audit).filter(pk__in=checks).prefetch_related("checks")
        rows = [
            _row(citation, checks[citation.id])
            for citation in still_open
            if _is_news(checks[citation.id], Source.of(citation).lookup)
        ]
        if rows:
            chain.record(actor, "citations.checked", rows, automatic=True)


def _is_news(check: Check, before: CitationCheck | None) -> bool:
    if before is None or not check.incomplete:
        return check.status is not Status.NOT_CHECKED
    return check.work is not None and (check.status, check.text) != (before.status, before.text)


def paste_text(*, actor: Member, citation: UUID, text: str, seat: Seat | None = None) -> None:
    """Keep an abstract or a passage. It takes the place of what was pasted for it before."""
    with acting(actor, *(() if seat else MANAGERS)) as actor:
        within = seat_citations(actor, seat) if seat else managed_citations(actor)
        row = get_object_or_404(within, pk=citation)
        before = Source.of(row).pasted
        if before is None or before.text != text.strip():
            check = supply_text(_as_found(row), text, actor=actor.user)
            chain.record(actor, "source.pasted", [_row(row, check)], answer=str(row.answer_id))
            assistance.follow(actor, row.answer_id)


def _as_found(row: Citation) -> found.Citation:
    return found.Citation(
        found.Kind(row.kind), row.identifier, row.url, row.title, marker=row.marker, **row.given
    )


def _row(citation: Citation, check: Check) -> CitationCheck:
    # Through JSON, so that the row is hashed as it will be read back: with lists, not tuples.
    work = json.loads(json.dumps(asdict(check.work))) if check.work else {}
    work.pop("abstract", None)
    return CitationCheck(
        citation=citation,
        status=check.status.value,
        explanation=check.explanation,
        work=work,
        text=check.text,
        is_stale=check.is_stale,
        incomplete=check.incomplete,
        receipts=[asdict(receipt) for receipt in check.receipts],
    )
