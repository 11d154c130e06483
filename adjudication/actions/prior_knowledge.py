"""Putting on record what a member knows from other audits, before it bears on their work."""

from adjudication.actions.looking import note_pack_seen
from adjudication.models import Involvement, Seat
from adjudication.workflow import flow, knowledge
from ledger.models import Disclosure, Member
from ledger.record import chain


def catch_up(member: Member) -> None:
    """A transaction of its own, so that it stands when the action that follows is refused."""
    if member.audit.lineage is None:
        return
    if not (known := knowledge.elsewhere(member)):
        return
    with chain.locked(member.audit_id):
        member = Member.objects.select_related("audit", "user").get(pk=member.pk)
        if (member.audit.lineage, knowledge.PACK) in known:
            note_pack_seen(member, "member.knew_pack", Disclosure.Kind.KNEW_PACK)
        own_ids = {first: own for own, first in knowledge.cases(member.audit_id).items()}
        noted = Involvement.objects.filter(member=member, answer__in=own_ids.values())
        parts = {(own_ids[case], part) for case, part in known if case in own_ids}
        if new := parts - set(noted.values_list("answer", "part")):
            Involvement.objects.bulk_create(
                Involvement(member=member, answer_id=answer, part=part) for answer, part in new
            )
            row = Disclosure(kind=Disclosure.Kind.KNEW_CASES, member=member)
            chain.record(
                member, "member.knew_cases", [row], answers=sorted({str(a) for a, _ in new})
            )
            _withdraw_hidden_checks(member)


def _withdraw_hidden_checks(member: Member) -> None:
    """A check on a case whose standard they have now seen, would measure nothing."""
    seen = Involvement.objects.filter(member=member, part=Involvement.KNEW_STANDARD)
    held = Seat.objects.filter(
        holder=member, state=Seat.State.HELD, answer__in=seen.values("answer")
    )
    for seat in held.filter(round__spot_check__turn__isnull=False):
        flow.hand_back(member, seat)
