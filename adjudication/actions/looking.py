"""Choosing to see what the blinding hides. It is recorded, and it costs eligibility."""

from django.db.models import Exists, OuterRef, Q

from adjudication.actions.base import acting, clean, require_role, save_as
from adjudication.blinding.pack_gate import MAY_OPEN_PACK, require_free_to_open
from adjudication.models import Involvement, Seat, Stage
from adjudication.workflow import flow
from adjudication.workflow.stages import (
    Needs,
    stages_where,
)
from ledger.models import Disclosure, Item, Member, Progress, Role, Staffing
from ledger.record import chain

MAY_LOOK = (Role.OWNER, Role.AUDITOR)


def look(*, actor: Member) -> Member:
    """From now on the actor sees engines and decisions, and gets no more blind work."""
    with acting(actor, *MAY_LOOK, while_closed=True) as actor:
        if not actor.is_looking:
            actor.is_looking = actor.has_seen_pack = True
            save_as(actor, actor)
            row = Disclosure(kind=Disclosure.Kind.LOOKED, member=actor)
            chain.record(actor, "member.looked", [row])
            blind = stages_where(lambda row: Needs.BLINDNESS in row.needs and not row.is_reserved)
            flow.clear_desk(actor, actor, blind)
        return actor


def stop_looking(*, actor: Member) -> Member:
    """The actor is blind again for answers imported from now on."""
    with acting(actor) as actor:
        end_looking(actor, actor)
        return actor


def end_looking(actor: Member, member: Member) -> None:
    if member.is_looking:
        chain.record(actor, "member.stopped_looking", member=str(member.id))
        member.is_looking, member.looked_through = False, chain.head(member.audit_id)[0]
        save_as(actor, member)


def note_outcomes_known(actor: Member, member: Member) -> None:
    """For somebody who could see gaps and disputes until now, and is about to work on answers."""
    decided = Item.objects.filter(answer=OuterRef("answer"), result__isnull=False)
    noted = Involvement.objects.filter(member=member, part=Involvement.KNEW_OUTCOME)
    reviewed = Progress.objects.filter(
        Q(Exists(decided)) | Q(phase=Progress.Phase.RESOLUTION), audit=member.audit
    ).exclude(answer__in=noted.values("answer"))
    parts = Involvement.objects.bulk_create(
        Involvement(member=member, answer_id=answer, part=Involvement.KNEW_OUTCOME)
        for answer in reviewed.values_list("answer", flat=True)
    )
    if parts:
        row = Disclosure(kind=Disclosure.Kind.KNEW_OUTCOMES, member=member)
        chain.record(actor, "member.knew_outcomes", [row], answers=len(parts))


def open_pack(*, actor: Member, knowingly: bool = False) -> Member:
    """Record that the actor opens the pack. An extractor must ask for it `knowingly`."""
    require_role(actor, *MAY_OPEN_PACK)
    if actor.has_seen_pack:
        return actor
    if not knowingly:
        require_free_to_open(actor)
    with acting(actor, *MAY_OPEN_PACK, while_closed=True) as actor:
        note_pack_seen(actor)
        return actor


def note_pack_seen(
    member: Member, action: str = "pack.opened", kind: str = Disclosure.Kind.OPENED_PACK
) -> None:
    if member.has_seen_pack:
        return
    member.has_seen_pack = True
    save_as(member, member)
    chain.record(member, action, [Disclosure(kind=kind, member=member)])
    if member.audit.staffing == Staffing.TEAM:
        flow.clear_desk(member, member, [Stage.EXTRACTION])


def recognise(*, actor: Member, seat: Seat, note: str = "") -> None:
    """Record "I recognised the engine". The actor may go on working."""
    with acting(actor) as actor:
        answer = actor.drafts.get(seat=seat).seat.answer
        row = Disclosure(kind=Disclosure.Kind.RECOGNISED, member=actor, answer=answer, note=note)
        clean(row)
        same = Disclosure.objects.filter(kind=row.kind, member=actor, answer=answer, note=note)
        if not same.exists():
            chain.record(actor, "engine.recognised", [row], answer=str(answer.id))
