from datetime import timedelta
from typing import Any

from adjudication.actions import awaited_checks, previews, uploads
from adjudication.actions.imports import Choices
from adjudication.jobs import handler, periodic
from adjudication.models import Job, Upload


@handler("preview_file")
def preview_file(job: Job, upload_id: str, is_outdated: bool) -> None:
    previews.store(upload_id, job.id, is_outdated=is_outdated)


@handler("check_file")
def check_file(job: Job, upload_id: str, choices: dict[str, Any], **options: bool) -> None:
    awaited_checks.store(Upload.objects.get(pk=upload_id), Choices(**choices), **options)


@handler("import_file")
def import_file(job: Job, upload_id: str, choices: dict[str, Any], previewed: str = "") -> Any:
    upload = Upload.objects.get(pk=upload_id)
    if not (upload.outcome or uploads.resume(upload, job.report)):
        checked = uploads.check(upload, Choices(**choices))
        checked.preview.require(previewed)
        job.report(0, len(checked.reading.rows))
        uploads.complete(upload, checked, job.report)
    return upload.outcome


@periodic("clear_old_uploads", every=timedelta(hours=1))
def clear_old_uploads(job: Job) -> None:
    uploads.clear_old()
