"""A large file is checked by a job while the request waits, and gets the same replies."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from adjudication import jobs
from adjudication.actions import awaited_checks, imports, previews, uploads
from adjudication.models import Job, Upload
from ledger.imports import spool
from ledger.models import Answer

CSV = b"prompt,text,answered_at,other\nWhy?,Because.,2026-03-01,x\nHow?,So.,2026-03-01,y\n"


@pytest.fixture
def send(team, api_for, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0

    def post(data=CSV, **more):
        sent = {"file": SimpleUploadedFile("a.csv", data), **more}
        reply = api_for(team.owner).post("/api/v1/audits/acme/answers/import", sent, "multipart")
        return reply.status_code, json.loads(reply.getvalue())

    return post


@pytest.fixture(params=["by a job", "with no process free"])
def as_large(request, monkeypatch):
    def start():
        monkeypatch.setattr(previews, "MOST_BYTES_IN_A_REQUEST", 0)
        monkeypatch.setattr(uploads, "MOST_ROWS_IN_A_REQUEST", 1)
        monkeypatch.setattr(spool, "LARGE_FILE_BYTES", 0)
        monkeypatch.setattr(awaited_checks, "LONGEST_QUEUED_SECONDS", 0)
        if request.param == "by a job":
            monkeypatch.setattr(awaited_checks, "sleep", lambda _: jobs.run_waiting())

    return start


def test_a_dry_run_and_refusals_are_the_same_and_leave_nothing(send, as_large):
    def replies():
        return [send(dry_run=True), send(CSV + b"Who?,I.,soon,z\n"), send(previewed="other")]

    small = replies()
    as_large()

    assert replies() == small
    assert [status for status, _ in small] == [200, 400, 409]
    assert not Upload.objects.exists()
    assert not Job.objects.filter(kind="check_file", finished_at=None).exists()


def test_it_is_imported_as_previewed(send, as_large):
    as_large()
    status, reply = send(previewed=send(dry_run=True)[1]["preview"]["fingerprint"])
    jobs.run_waiting()

    assert (status, len(reply["warnings"]), Answer.objects.count()) == (202, 1, 2)


@pytest.mark.parametrize("as_large", ["by a job"], indirect=True)
def test_a_check_that_fails_says_so(send, as_large, monkeypatch):
    as_large()
    monkeypatch.delattr(imports, "check")

    status, reply = send()

    assert (status, Upload.objects.count()) == (409, 0)
    assert "could not be checked" in str(reply)
