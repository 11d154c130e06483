"""Keeping a file while its importer looks it over, or while a job takes it in."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.utils import timezone

from adjudication import jobs
from adjudication.actions import imports
from adjudication.actions.answers import IMPORTERS, refuse_errors, unreported
from adjudication.actions.base import acting, require_role
from adjudication.actions.imports import Checked, Choices
from adjudication.models import Upload
from ledger.errors import Conflict
from ledger.imports import MAX_FILE_BYTES
from ledger.models import Member

MOST_ROWS_IN_A_REQUEST = 2000
KEPT_FOR = timedelta(days=1)


def receive(*, actor: Member, contents: str, file: "File[Any]") -> Upload:
    require_role(actor, *IMPORTERS)
    if file.size > MAX_FILE_BYTES:
        raise ValidationError({"file": f"The file is over {MAX_FILE_BYTES >> 20} MB. Split it."})
    return Upload.objects.create(member=actor, contents=contents, name=file.name or "", file=file)


def check(upload: Upload, choices: Choices) -> Checked:
    try:
        with upload.file.open("rb") as file:
            data = file.read()
    except FileNotFoundError:
        raise Conflict(
            "The uploaded file is not in the data folder, which server and workers must share."
        ) from None
    return imports.check(
        actor=upload.member, contents=upload.contents, name=upload.name, data=data, choices=choices
    )


def is_large(checked: Checked) -> bool:
    return len(checked.reading.rows) > MOST_ROWS_IN_A_REQUEST


def confirm(*, actor: Member, upload: Upload, checked: Checked) -> Upload:
    """Import it now or, if it is large, by a job. Confirming twice does it once."""
    refuse_errors(checked.reading)
    with acting(actor, *IMPORTERS) as actor:
        upload = actor.uploads.get(pk=upload.pk)
        if upload.outcome or upload.is_running:
            return upload
        if not is_large(checked):
            return complete(upload, checked)
        upload.job = jobs.enqueue(
            "import_file",
            actor=actor.user,
            audit_id=actor.audit_id,
            upload_id=upload.id,
            choices=asdict(checked.choices),
        )
        upload.save()
        return upload


def complete(
    upload: Upload, checked: Checked, report: Callable[[int, int], None] = unreported
) -> Upload:
    upload.outcome = asdict(imports.take_in(actor=upload.member, checked=checked, report=report))
    upload.save(update_fields=["outcome"])
    transaction.on_commit(partial(upload.file.delete, save=False))
    return upload


def clear_old() -> None:
    old = Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).select_related("job")
    for upload in old:
        if not upload.is_running:
            upload.file.delete(save=False)
            upload.delete()
