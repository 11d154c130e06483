"""The operator's settings for outside requests. They apply to every audit."""

from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from adjudication import jobs
from adjudication.actions import lookups
from adjudication.actions.base import assign, changed_by
from adjudication.models import Job
from ledger.errors import Conflict
from ledger.models import CustomSource, OutsideAccess, User
from ledger.sources import CouldNotLook, asking, custom, draft_claims
from standards.candidates import candidates

PROBE_JOB = "probe_sources"
TRIAL_JOB = "try_model"
KEYS = ("pubmed_key", "openfda_key", "assistant_key")
ACCESS_FIELDS = [field.name for field in OutsideAccess._meta.fields if field.editable]
SOURCE_FIELDS = [field.name for field in CustomSource._meta.fields if field.editable]
TRIAL_TEXT = "The museum opens at nine. It is closed on Mondays."


def require_operator(user: User) -> None:
    if not user.is_superuser:
        raise PermissionDenied("This is for whoever operates the server.")


@transaction.atomic
def set_access(*, user: User, **fields: Any) -> OutsideAccess:
    """What is not given stays as it is. Turning look-ups on tests the sources, and uses them."""
    require_operator(user)
    access = OutsideAccess.objects.select_for_update().first() or OutsideAccess()
    was_on = access.lookups_enabled
    assign(access, fields, ACCESS_FIELDS)
    access.full_clean()
    changed_by(user, access).save()
    if access.lookups_enabled and not was_on:
        start_probe(user=user)
        lookups.start_everywhere()
    return access


def save_source(*, user: User, source: CustomSource | None = None, **fields: Any) -> CustomSource:
    """While look-ups are on, a source that fails its self-test is refused."""
    require_operator(user)
    row = CustomSource.objects.get(pk=source.pk) if source else CustomSource()
    assign(row, fields, SOURCE_FIELDS)
    row.full_clean()
    try:
        if OutsideAccess.current().lookups_enabled:
            asking.self_test(custom.source_for(row))
    except CouldNotLook as error:
        raise ValidationError(f"The source failed its self-test: {error}.") from None
    changed_by(user, row).save()
    return row


def remove_source(*, user: User, source: CustomSource) -> None:
    require_operator(user)
    changed_by(user, source).delete()


def start_probe(*, user: User) -> Job:
    require_operator(user)
    if not OutsideAccess.current().lookups_enabled:
        raise Conflict("Outside requests are off, so no source can be tested.")
    return _start(PROBE_JOB, user)


def start_trial(*, user: User) -> Job:
    require_operator(user)
    if not OutsideAccess.current().assistant_enabled:
        raise Conflict("No model is turned on.")
    return _start(TRIAL_JOB, user)


def latest_job(kind: str) -> Job | None:
    """The last that an operator asked for."""
    return Job.objects.filter(audit_id=None, kind=kind, requested_by__isnull=False).first()


def _start(kind: str, user: User) -> Job:
    last = latest_job(kind)
    return last if last and not last.is_finished else jobs.enqueue(kind, actor=user)


def try_model() -> dict[str, Any]:
    try:
        drafts = draft_claims(TRIAL_TEXT, candidates(TRIAL_TEXT, "en", []), "en", [])
    except CouldNotLook as error:
        raise ValidationError(f"The endpoint gave no usable reply: {error}.") from None
    claims = [draft.wording for draft in drafts.kept]
    return {"model": drafts.model, "claims": claims, "discarded": drafts.discarded}
