"""Checking a large file by a job while its request waits, so that the web process stays free."""

import json
from dataclasses import asdict, dataclass
from tempfile import TemporaryFile
from time import monotonic, sleep
from typing import IO, NamedTuple

import msgspec
from django.core.files import File

from adjudication import jobs
from adjudication.actions import imports, uploads
from adjudication.actions.answers import MOST_ERRORS_TOLD
from adjudication.actions.imports import Choices
from adjudication.models import Job, Upload
from ledger.errors import Conflict
from ledger.imports import Problem

POLL_SECONDS = 0.1
LONGEST_QUEUED_SECONDS = 5


@dataclass(frozen=True)
class Findings:
    choices: Choices
    errors: list[Problem]
    warnings: list[Problem]
    fingerprint: str
    is_large: bool


class Awaited(NamedTuple):
    findings: Findings
    # The reply to a dry run, as JSON. The caller closes it.
    reply: IO[bytes]


def check(upload: Upload, choices: Choices, *, is_remembered: bool, is_dry: bool) -> Awaited | None:
    """None if no job's process is free, so that the caller must check the file itself."""
    job = jobs.enqueue_for(
        upload.member,
        "check_file",
        upload_id=upload.id,
        choices=asdict(choices),
        is_remembered=is_remembered,
        is_dry=is_dry,
    )
    if not _wait_for(job):
        return None
    upload.refresh_from_db(fields=["preview"])
    file = uploads.opened(upload.preview)
    upload.preview.delete()
    return Awaited(msgspec.convert(json.loads(file.readline()), Findings), file)


def _wait_for(job: Job) -> bool:
    deadline = monotonic() + LONGEST_QUEUED_SECONDS
    while not job.is_finished:
        sleep(POLL_SECONDS)
        job.refresh_from_db(fields=["state", "error"])
        is_overdue = job.state == Job.State.QUEUED and monotonic() > deadline
        if is_overdue and Job.objects.filter(pk=job.pk, state=Job.State.QUEUED).delete()[0]:
            break
    if job.error:
        raise Conflict(f"The file could not be checked. {job.error}")
    return job.is_finished


def store(upload: Upload, choices: Choices, *, is_remembered: bool, is_dry: bool) -> None:
    """The job's work: a line of `Findings`, and then the reply to a dry run."""
    checked = uploads.check(
        upload, uploads.remembered(upload, choices) if is_remembered else choices
    )
    findings = Findings(
        checked.choices,
        checked.reading.errors[:MOST_ERRORS_TOLD],
        checked.warnings,
        checked.preview.fingerprint,
        uploads.is_large(checked),
    )
    with TemporaryFile() as file:
        file.write(json.dumps(asdict(findings)).encode() + b"\n")
        if is_dry:
            lines = imports.json_lines(checked.reading.rows, checked.as_json(with_rows=False))
            file.writelines(map(str.encode, lines))
        upload.preview.delete(save=False)
        upload.preview.save("", File(file), save=False)
    upload.save(update_fields=["preview"])
