"""Findings, sources and questions for the client, for those who have chosen to look."""

from collections.abc import Collection
from typing import cast
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404

from adjudication.blinding import access
from adjudication.queries import figures
from adjudication.queries.figure_types import FiguresDict
from ledger.db.search import words
from ledger.models import Member, Role
from ledger.quality import findings
from standards.findings.shapes import Changes, Finding, FindingClaim, Found
from standards.reading.folding import fold
from standards.waves.statuses import changes_between, last_two

EDITORS = (Role.OWNER, Role.SENIOR)


def may_edit(member: Member) -> bool:
    return access.is_looking(member) and member.has(*EDITORS)


def found(member: Member, counted: FiguresDict | None = None, wave: str = "") -> Found:
    """What people said of each finding is current, even where a large audit's counts are not.

    With `wave`, only its answers count, and ValidationError is raised if there is no such wave.
    Raises Http404 until a large audit's figures are first computed.
    """
    counted = _counted(member, counted)
    stored = _of_wave(member, wave) if wave else counted["findings"]
    grouping = findings.grouping(member.audit_id)
    current = [
        cast(Finding, {**one, **grouping.judgement(one["id"], one["default_title"])})
        for one in stored["findings"]
    ]
    for one in current:
        one["by_wave"] = figures.in_wave_order(counted, one["by_wave"])
    return {**stored, "findings": current}


def _of_wave(member: Member, wave: str) -> Found:
    if stored := figures.detail(member, "findings", wave):
        return cast(Found, stored)
    raise ValidationError({"wave": f"The results have no wave named “{wave}”."})


def changes(member: Member, counted: FiguresDict | None = None, wave: str = "") -> Changes | None:
    """From the wave before to this one, or to the latest, as the client report has it."""
    counted = _counted(member, counted)
    judged = {one["value"] for one in counted["results"]["by"]["wave"] if one["errors"]["n"]}
    pair = last_two(counted["wave_order"], judged, wave)
    return changes_between(found(member, counted)["findings"], *pair) if pair else None


def _counted(member: Member, counted: FiguresDict | None) -> FiguresDict:
    access.require_looking(member)
    if counted := counted or figures.latest(member).figures:
        return counted
    raise Http404("This audit's figures have not been computed yet.")


def matching(among: Found, *, q: str = "", kind: str = "", priority: str = "") -> list[Finding]:
    return [
        one
        for one in among["findings"]
        if kind in ("", one["kind"]) and priority in ("", one["priority"]) and _has_words(one, q)
    ]


def _has_words(finding: Finding, query: str) -> bool:
    texts = (
        finding["title"],
        *(variant["wording"] for variant in finding["variants"]),
        *(fact["statement"] for fact in finding["facts"]),
        *(source["page"] for source in finding["sources"]),
    )
    return all(any(word in fold(text) for text in texts) for word in words(query))


def one_of(among: Found, finding_id: UUID | str) -> Finding:
    for finding in among["findings"]:
        if finding["id"] == str(finding_id):
            return finding
    raise Http404("There is no such finding. It may have been merged into another.")


def current_id(member: Member, finding_id: UUID | str) -> str:
    """The finding's own id, or that of the one that it has been merged into."""
    access.require_looking(member)
    return findings.grouping(member.audit_id).current(str(finding_id))


def answers_with(member: Member, finding: Finding) -> list[str]:
    return figures.detail(member, "answers with", finding["id"]) or []


def claims(member: Member, finding: Finding, answers: Collection[str]) -> list[FindingClaim]:
    access.require_looking(member)
    errors = findings.occurrences(member.audit_id, finding["id"], answers)
    return [one.as_claim(answer) for answer, one in errors]


def own_sites(member: Member) -> list[str]:
    access.require_looking(member)
    return findings.own_sites(member.audit_id)
