"""A large file is previewed by a job, and its page works as a small one's does."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from adjudication import jobs
from adjudication.actions import imports, previews
from adjudication.models import Job, Upload
from ledger.models import Answer
from tests.adjudication.views.test_import_pages import upload

CSV = b"id,prompt,text,other,answered_at\n" + b"".join(
    b"n%d,Why?,Because %d.,So %d.,2026-03-01\n" % (n, n, n) for n in range(52)
)


@pytest.fixture
def client(team, client_for, monkeypatch):
    monkeypatch.setattr(previews, "MOST_BYTES_IN_A_REQUEST", 0)
    return client_for(team.owner)


def preview(client, url):
    assert "Checking the file" in client.get(url).text
    jobs.run_waiting()
    return client.get(url)


def press_import(client, page, **choices):
    sent = {"import": page.context["form"].fingerprint(), **choices}
    return client.post(page.request["PATH_INFO"], sent, follow=True)


def test_no_request_reads_the_file(client, monkeypatch, django_capture_on_commit_callbacks):
    url = upload(client, CSV)
    page = preview(client, url)
    stored = Upload.objects.get().preview

    with monkeypatch.context() as in_requests:
        in_requests.delattr(imports, "check")
        assert "52 rows are ready" in client.get(url).text
        assert [one.key for one in client.get(f"{url}?page=2").context["page"]] == ["n50", "n51"]
        assert "Waiting to start" in press_import(client, page, is_gold="on").text
    with django_capture_on_commit_callbacks(execute=True):
        jobs.run_waiting()

    assert "52 answers added." in client.get(url).text
    assert Answer.objects.filter(is_gold=True).count() == 52
    assert not stored.storage.exists(stored.name)


def test_other_choices_are_previewed_before_they_are_imported(client):
    url = upload(client, CSV)
    press_import(client, preview(client, url), **{"map.text": "other"})

    page = preview(client, url)

    assert "Check the new preview" in page.text
    assert "So 0." in page.text
    assert not Answer.objects.exists()


def test_a_second_file_is_previewed_before_it_is_imported(client):
    url = upload(client, CSV)
    second = SimpleUploadedFile("b.csv", b"id,wave\nn1,March\n")
    press_import(client, preview(client, url), second_file=second)

    assert "March" in preview(client, url).text
    assert not Answer.objects.exists()


def test_the_last_choices_win(client):
    url = upload(client, CSV)
    client.post(url, {"map.text": "other"})
    client.post(url, {"map.text": "text"})

    assert "So 0." not in preview(client, url).text


def test_a_preview_that_the_audit_has_outdated_is_made_again(client):
    first, second = upload(client, CSV), upload(client, CSV, "copy.csv")
    for page in [preview(client, first), preview(client, second)]:
        press_import(client, page)
    jobs.run_waiting()

    page = preview(client, second)

    assert "The audit has changed since the preview" in page.text
    assert "52 to skip" in page.text


def test_a_check_that_failed_can_be_tried_again(client):
    url = upload(client, CSV)
    client.get(url)
    Job.objects.filter(kind="preview_file").update(state=Job.State.FAILED, error="No room.")

    assert "No room." in client.get(url).text
    client.post(url, {"again": "1"})
    assert "52 rows are ready" in preview(client, url).text
