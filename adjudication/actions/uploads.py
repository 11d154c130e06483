"""Keeping a file while its importer looks it over, or while a job takes it in."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from datetime import timedelta
from functools import partial
from io import SEEK_END
from itertools import accumulate
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.db.models.fields.files import FieldFile
from django.utils import timezone

from adjudication import jobs
from adjudication.actions import bulk_changes, imports
from adjudication.actions.answer_plans import OnDifference
from adjudication.actions.answers import IMPORTERS, refuse_errors
from adjudication.actions.base import acting, require_role, required_reason
from adjudication.actions.bulk_changes import Report, unreported
from adjudication.actions.imports import Checked, Choices, SecondFile
from adjudication.models import Upload
from ledger.errors import Conflict
from ledger.imports import MAX_FILE_BYTES
from ledger.models import Member

MOST_ROWS_IN_A_REQUEST = 2000
MOST_CHARACTERS_IN_A_REQUEST = 2_000_000
KEPT_FOR = timedelta(days=1)


def receive(
    *, actor: Member, contents: str, file: "File[Any]", second_file: "File[Any] | None" = None
) -> Upload:
    require_role(actor, *IMPORTERS)
    _check_size("file", file)
    _check_size("second_file", second_file)
    upload = Upload.objects.create(member=actor, contents=contents, name=file.name or "", file=file)
    if second_file:
        set_second_file(upload, second_file)
    return upload


def set_second_file(upload: Upload, file: "File[Any] | None") -> None:
    """Give it a file to be joined with, or none."""
    _check_size("second_file", file)
    upload.second_file.delete(save=False)
    upload.second_file, upload.second_name = (file, file.name or "") if file else ("", "")
    upload.save(update_fields=["second_file", "second_name"])


def _check_size(field: str, file: "File[Any] | None") -> None:
    if file and file.size > MAX_FILE_BYTES:
        raise ValidationError({field: f"The file is over {MAX_FILE_BYTES >> 20} MB. Split it."})


def remember(upload: Upload, choices: Choices) -> None:
    upload.choices = asdict(choices)
    upload.save(update_fields=["choices"])


def choices_carried_over(upload: Upload) -> Choices:
    """How its importer read an earlier file, as far as that fits this one.

    A fixed file, which follows one that was not imported or has its name, takes all but the
    encoding, as saving may have changed that. Another takes what is remembered for its headings,
    or else the last mapping.
    """
    earlier = upload.member.uploads.filter(contents=upload.contents).exclude(pk=upload.pk)
    last = earlier.exclude(choices={}).order_by("created_at").last()
    kept = Choices(**last.choices if last else {})
    kept = replace(kept, encoding="", on_difference="", reason="", join_on=[], conversations=[])
    if last and (not last.outcome or last.name == upload.name) and kept != Choices():
        return _fitted(upload, kept)
    recalled = remembered(upload, Choices())
    return _fitted(upload, Choices(mapping=kept.mapping) if recalled == Choices() else recalled)


def remembered(upload: Upload, choices: Choices) -> Choices:
    with opened(upload.file) as file:
        return imports.remembered(**_arguments(upload), data=file, choices=choices)


def _fitted(upload: Upload, kept: Choices) -> Choices:
    if not (kept.mapping or kept.sheet or kept.engine_columns):
        return kept
    table = check(upload, kept).table or check(upload, replace(kept, sheet="")).table
    if table is None:
        return kept
    has_engines = set(kept.engine_columns) <= set(table.columns)
    return replace(
        kept,
        mapping={name: one for name, one in kept.mapping.items() if one in ("", *table.columns)},
        sheet=kept.sheet if kept.sheet in table.sheets else "",
        engine_columns=kept.engine_columns if has_engines else [],
    )


def check(upload: Upload, choices: Choices) -> Checked:
    with ExitStack() as files:
        data, second = files.enter_context(opened(upload.file)), None
        if upload.second_file:
            other = files.enter_context(opened(upload.second_file))
            second = SecondFile(upload.second_name, other)
        return imports.check(**_arguments(upload), data=data, choices=choices, second=second)


def _arguments(upload: Upload) -> dict[str, Any]:
    return {"actor": upload.member, "contents": upload.contents, "name": upload.name}


def opened(stored: FieldFile) -> IO[bytes]:
    try:
        return stored.storage.open(str(stored.name))
    except FileNotFoundError:
        raise Conflict(
            "The uploaded file is not in the data folder, which server and workers must share."
        ) from None


def size(upload: Upload) -> int:
    """Of its files together, in bytes."""
    with ExitStack() as files:
        stored = filter(None, (upload.file, upload.second_file))
        return sum(files.enter_context(opened(one)).seek(0, SEEK_END) for one in stored)


def is_large(checked: Checked) -> bool:
    if len(checked.reading.rows) > MOST_ROWS_IN_A_REQUEST:
        return True
    rows = checked.table.rows if checked.table else ()
    sizes = accumulate(sum(map(len, row.values())) for row in rows)
    return any(size > MOST_CHARACTERS_IN_A_REQUEST for size in sizes)


def confirm(*, actor: Member, upload: Upload, checked: Checked) -> Upload:
    """Import it now or, if it is large, by a job. Confirming twice does it once."""
    refuse_errors(checked.reading)
    if is_large(checked):
        return queue(actor, upload, checked.choices, checked.preview.fingerprint)
    with _confirming(actor, upload, checked.choices) as upload:
        if upload.outcome or upload.is_running:
            return upload
    if not resume(upload):
        complete(upload, checked)
    return upload


def queue(actor: Member, upload: Upload, choices: Choices, previewed: str) -> Upload:
    """Have a job import it, if its preview then still has the fingerprint `previewed`."""
    with _confirming(actor, upload, choices) as upload:
        if not (upload.outcome or upload.is_running):
            upload.job = jobs.enqueue_for(
                actor,
                "import_file",
                upload_id=upload.id,
                choices=asdict(choices),
                previewed=previewed,
            )
            upload.save()
    return upload


@contextmanager
def _confirming(actor: Member, upload: Upload, choices: Choices) -> Iterator[Upload]:
    if choices.on_difference == OnDifference.CORRECT:
        required_reason(choices.reason)
    with acting(actor, *IMPORTERS) as actor:
        yield actor.uploads.get(pk=upload.pk)


def complete(upload: Upload, checked: Checked, report: Report = unreported) -> None:
    done = imports.take_in(actor=upload.member, checked=checked, key=upload.id, report=report)
    _close(upload, done.as_json())


def resume(upload: Upload, report: Report = unreported) -> bool:
    """Finish its import if that was interrupted. False if it never began."""
    if outcome := bulk_changes.resume(upload.id, report):
        _close(upload, outcome)
    return bool(outcome)


def _close(upload: Upload, outcome: dict[str, int]) -> None:
    upload.outcome = outcome
    upload.save(update_fields=["outcome"])
    transaction.on_commit(partial(_delete_files, upload))


def _delete_files(upload: Upload) -> None:
    for stored in (upload.file, upload.second_file, upload.preview):
        stored.delete(save=False)


def clear_old() -> None:
    old = Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).select_related("job")
    for upload in old:
        if not upload.is_running:
            discard(upload)


def discard(upload: Upload) -> None:
    _delete_files(upload)
    upload.delete()
