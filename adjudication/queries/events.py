"""The event chain and the disclosures, in words, for those who have chosen to look."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import QuerySet

from adjudication.blinding import access
from adjudication.queries import presenters
from adjudication.queries.presenters import PersonDict
from adjudication.queries.schema import JSONObject, Timestamp, doc, from_attributes
from ledger.models import Disclosure, Event, Import, Member, Staffing

# Each completes a sentence that begins with the actor's name.
ACTIONS = {
    "answer.corrected": "corrected what is known about an answer",
    "answer.excluded": "excluded an answer",
    "answers.failed": "recorded failed captures as excluded",
    "answers.locked": "locked imported answers",
    "appeal.admitted": "admitted an appeal",
    "appeal.confirmed": "confirmed a result on appeal",
    "appeal.filed": "filed an appeal",
    "appeal.lapsed": "ended an appeal by excluding its answer",
    "appeal.read": "read an appeal's grounds, to add its evidence",
    "appeal.refused": "refused an appeal",
    "appeal.revised": "revised a result on appeal",
    "appeal.wait_ended": "let an appeal go on without new evidence",
    "appeal.withdrawn": "withdrew an appeal",
    "assistance.set": "set what a model may suggest",
    "attestation.recorded": "recorded an attestation",
    "attestation.retracted": "retracted an attestation",
    "audit.changed": "changed the audit's settings",
    "audit.closed": "closed the audit",
    "audit.created": "created the audit",
    "audit.reopened": "reopened the audit",
    "authenticator.removed": "had their authenticator removed by the server's operator",
    "authority.added": "added an authority for the verdict engine",
    "calibration.begun": "began a calibration",
    "calibration.finished": "finished a calibration",
    "citation.judged": "judged a citation",
    "citations.checked": "had citations looked up",
    "claim.sent_back": "sent a claim back to extraction",
    "claims.drafted": "had a model draft claims",
    "claims.derived": "kept or removed claims for an appeal",
    "claims.extracted": "extracted an answer's claims",
    "claims.frozen": "froze a claim set",
    "claims.matched": "matched claims to the Truth Pack",
    "comparison.opened": "opened results that differ on the same claim",
    "comparison.recorded": "reopened or explained results that differ",
    "conflict.cleared": "let a member work despite a conflict",
    "decisions.amended": "amended a review",
    "decisions.given": "handed in a review",
    "dissent.added": "recorded dissent",
    "document.described": "changed a document's details",
    "document.removed": "removed a document",
    "document.uploaded": "uploaded a document",
    "engine.recognised": "recognised an engine",
    "evidence.removed": "removed evidence from the working copy",
    "evidence.saved": "saved evidence in the working copy",
    "expert.called": "called an expert",
    "fact.saved": "saved a fact in the working copy",
    "fact.withdrawn": "withdrew a fact from the working copy",
    "file.imported": "imported a file",
    "change.stopped": "began a large change that an error stopped",
    "finding.described": "set a finding's title, priority or action",
    "finding.merged": "merged findings",
    "finding.separated": "separated findings that had been merged",
    "finding.split": "split a finding",
    "gaps.linked": "linked reference gaps to a fact",
    "gaps.unlinked": "unlinked a reference gap from a fact",
    "gold.approved": "approved a gold case",
    "gold.carried": "took a gold case from an earlier audit",
    "gold.opened": "opened a gold case",
    "gold.rejected": "rejected a gold case",
    "guidelines.written": "wrote a version of the guidelines",
    "import.withdrawn": "withdrew an import of answers",
    "invitation.made": "made an invitation",
    "invitation.revoked": "revoked an invitation",
    "items.reopened": "caused items to be reopened",
    "letterhead.set": "set the client report's team name or logo",
    "manifest.exported": "exported a manifest",
    "manifest.published": "published a manifest",
    "member.added": "added a colleague from another audit",
    "member.deactivated": "deactivated a member",
    "member.declared": "declared languages, qualifications and conflicts",
    "member.joined": "joined the audit",
    "member.knew_cases": "was noted as knowing gold cases from another audit",
    "member.knew_pack": "was noted as knowing the Truth Pack from another audit",
    "member.knew_outcomes": "gave a working role to somebody who could see outcomes",
    "member.looked": "recorded a choice to see engines and decisions",
    "member.reactivated": "reactivated a member",
    "member.recused": "stood down from an answer",
    "member.roles_set": "set a member's roles",
    "member.stopped_looking": "stopped looking",
    "origin.recorded": "started the audit from an earlier one",
    "own_sites.set": "named the client's own sites",
    "ownership.passed": "passed ownership on",
    "pack.locked": "locked a Truth Pack version",
    "pack.opened": "opened the Truth Pack",
    "policy.set": "set the review policy",
    "prompt_family.deleted": "deleted a prompt family",
    "prompt_family.saved": "saved a prompt family",
    "question.asked": "asked the lead a question",
    "question.opened": "opened a question",
    "question.replied": "replied to a question",
    "report_summary.set": "wrote the client report's summary",
    "release.made": "released results to the client",
    "release.withdrawn": "withdrew a release from the client",
    "reset_link.made": "answers for a password reset link made for a member",
    "results.opened": "set which results an appellant sees",
    "results.reached": "completed the work that gave results",
    "rule.waived": "lifted a rule of the queue",
    "seat.expired": "had an overdue task taken back",
    "seat.forgone": "went on without a task",
    "seat.skipped": "skipped a task",
    "seat.taken": "took a task",
    "seats.reassigned": "reassigned a member's work",
    "source.pasted": "pasted the text of a source",
    "source_policy.set": "set the source policy",
    "spot_check.queried": "queried a claim in a spot check",
    "verdict.suggested": "had a model suggest a citation's verdict",
    "work.set_aside": "set work aside for a conflict of interest",
}

_LOOKUPS = {
    "action": "action",
    "actor": "actor",
    "since": "at__date__gte",
    "until": "at__date__lte",
}


def chain(
    member: Member, *, answer: UUID | None = None, **filters: str | UUID | date | None
) -> QuerySet[Event]:
    wanted = {_LOOKUPS[name]: value for name, value in filters.items() if value}
    if answer:
        wanted["details__answer"] = str(answer)
    return access.events(member).filter(**wanted)


class LedgerEventDict(TypedDict):
    seq: int
    at: Timestamp
    actor: PersonDict
    action: str
    summary: Annotated[str, doc("The action in words.")]
    details: JSONObject
    records: Annotated[dict[str, int], doc("How many it wrote, by kind.")]
    previous: str
    hash: str


def event(row: Event, people: Mapping[UUID, PersonDict]) -> LedgerEventDict:
    records = dict(Counter(kind for kind, _, _ in row.records))
    actor, summary = people[row.actor_id], ACTIONS.get(row.action, row.action)
    return from_attributes(LedgerEventDict, row, actor=actor, summary=summary, records=records)


def disclosures(member: Member, *, kind: str = "") -> QuerySet[Disclosure]:
    found = access.disclosures(member).select_related("member__user")
    return found.filter(kind=kind) if kind else found


class LedgerDisclosureDict(TypedDict):
    seq: int
    at: Timestamp
    kind: Annotated[str, doc(choices=Disclosure.Kind.values)]
    summary: Annotated[str, doc("The kind in words.")]
    member: PersonDict
    answer: UUID | None
    note: str


def disclosure(row: Disclosure) -> LedgerDisclosureDict:
    return {
        "seq": row.seq,
        "at": row.created_at,
        "kind": row.kind,
        "summary": row.get_kind_display(),
        "member": presenters.person(row.member),
        "answer": row.answer_id,
        "note": row.note,
    }


class CombinedRolesDict(TypedDict):
    member: PersonDict
    roles: list[str]


class LedgerStaffingDict(TypedDict):
    staffing: Annotated[str, doc(choices=Staffing.values)]
    combined_roles: list[CombinedRolesDict]
    importers: Annotated[list[PersonDict], doc("They saw the engines in the files.")]


def staffing(member: Member) -> LedgerStaffingDict:
    """What holds for the whole audit: who has several roles, and who saw engines on import."""
    people = presenters.people(member)
    imports = Import.objects.filter(audit=member.audit, contents="answers")
    importers = set(imports.values_list("author", flat=True))
    return {
        "staffing": member.audit.staffing,
        "combined_roles": [
            {"member": people[one.id], "roles": one.roles}
            for one in member.audit.members.all()
            if len(one.roles) > 1
        ],
        "importers": [view for member_id, view in people.items() if member_id in importers],
    }
