"""Bringing a large audit's figures up to date, and recording an outside attestation."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from adjudication import jobs
from adjudication.actions.base import acting, assign, clean, required_reason
from adjudication.actions.looking import MAY_LOOK
from adjudication.blinding import access
from adjudication.models import Job
from adjudication.queries import figures
from ledger.errors import Conflict
from ledger.models import Attestation, Member, Retraction
from ledger.record import chain

ATTESTED = ("attested_by", "attested_on", "replication", "outside_audit", "reference")


def refresh_figures(*, actor: Member) -> Job:
    """The actor's job that is under way, or else a new one."""
    with acting(actor, *MAY_LOOK, while_closed=True) as actor:
        access.require_looking(actor)
        waiting = figures.jobs(actor.audit).filter(finished_at=None, requested_by=actor.user)
        return waiting.first() or jobs.enqueue_for(actor, figures.JOB)


def attest(*, actor: Member, **fields: Any) -> Attestation:
    """An outside audit usually comes once the work is over, so a closed audit takes it too."""
    with acting(actor, *MAY_LOOK, while_closed=True) as actor:
        access.require_looking(actor)
        attestation = Attestation()
        assign(attestation, fields, ATTESTED)
        clean(attestation)
        # It may already be tomorrow where the attester is.
        if attestation.attested_on > timezone.localdate() + timedelta(days=1):
            raise ValidationError({"attested_on": "This day has yet to come."})
        chain.record(actor, "attestation.recorded", [attestation])
        return attestation


def retract(*, actor: Member, attestation: Attestation, reason: str) -> None:
    with acting(actor, *MAY_LOOK, while_closed=True) as actor:
        attestation = figures.attestations(actor).get(pk=attestation.pk)
        if hasattr(attestation, "retraction"):
            raise Conflict("This attestation is already retracted.")
        row = Retraction(attestation=attestation, reason=required_reason(reason))
        chain.record(actor, "attestation.retracted", [row])
