"""Previewing an upload: a small one in the request, and a large one by a job."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from tempfile import TemporaryFile
from typing import Any, NamedTuple
from uuid import UUID

from django.core.files import File

from adjudication import jobs
from adjudication.actions import import_summaries, uploads
from adjudication.actions.answers import IMPORTERS
from adjudication.actions.base import acting
from adjudication.actions.import_summaries import Summary
from adjudication.actions.imports import Checked, Choices
from adjudication.models import Upload
from ledger.imports import Entry

MOST_BYTES_IN_A_REQUEST = 4 * 1024 * 1024


class Previewed(NamedTuple):
    summary: Summary
    # By importance.
    entries: Sequence[Entry]
    # Only if it was checked just now.
    checked: Checked | None = None


def takes_a_job(upload: Upload) -> bool:
    return uploads.size(upload) > MOST_BYTES_IN_A_REQUEST


def make(upload: Upload, choices: Choices | None) -> Previewed:
    """Without `choices`, the file is read as its importer's earlier ones were."""
    used = choices or uploads.choices_carried_over(upload)
    checked = uploads.check(upload, used)
    is_carried_over = choices is None and used != Choices()
    summary = replace(import_summaries.summarize(checked), is_carried_over=is_carried_over)
    return Previewed(summary, checked.preview.by_importance(), checked)


def start(upload: Upload, choices: Choices | None, *, is_outdated: bool = False) -> None:
    """Queue a job to make its preview, in place of any earlier one."""
    with acting(upload.member, *IMPORTERS, while_closed=True) as actor:
        upload.refresh_from_db()
        upload.preview.delete(save=False)
        upload.choices = asdict(choices) if choices else {}
        upload.preview_job = jobs.enqueue_for(
            actor, "preview_file", upload_id=upload.id, is_outdated=is_outdated
        )
        upload.save(update_fields=["choices", "preview", "preview_job"])


def store(upload_id: str, job_id: UUID, *, is_outdated: bool) -> None:
    """The job's work. It is dropped if another preview has been asked for since."""
    wanted = Upload.objects.filter(pk=upload_id, preview_job=job_id, preview="")
    if (upload := wanted.first()) is None:
        return
    summary, entries, _ = make(upload, last_choices(upload))
    with TemporaryFile() as file:
        import_summaries.write(file, replace(summary, is_outdated=is_outdated), entries)
        upload.preview.save("", File(file), save=False)
    if not wanted.update(preview=upload.preview.name, choices=asdict(summary.choices)):
        upload.preview.delete(save=False)


def last_choices(upload: Upload) -> Choices | None:
    return Choices(**upload.choices) if upload.choices else None


def stored(upload: Upload) -> Previewed | None:
    """None unless a job has made one since the last attempt to import."""
    made, tried = upload.preview_job, upload.job
    if not (upload.preview and made) or (tried and tried.created_at > made.created_at):
        return None
    with uploads.opened(upload.preview) as file:
        summary = import_summaries.read(file)
    return Previewed(summary, _StoredEntries(upload, sum(summary.counts.values())))


class _StoredEntries(Sequence[Entry]):
    """Only the page that is asked for is decoded."""

    def __init__(self, upload: Upload, count: int) -> None:
        self._upload, self._count = upload, count

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        part = index if isinstance(index, slice) else slice(index, index + 1)
        with uploads.opened(self._upload.preview) as file:
            found = list(import_summaries.read_entries(file, part))
        return found if isinstance(index, slice) else found[0]
