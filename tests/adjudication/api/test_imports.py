import json

from django.core.files.uploadedfile import SimpleUploadedFile

from adjudication import jobs
from adjudication.actions import uploads
from adjudication.models import Job, Upload
from ledger.models import Answer
from tests.team import ANSWER, FACT, FACTS

ANSWERS = "/api/v1/audits/acme/answers/import"


def test_rows_are_imported_once_and_a_pack_is_locked(team, api_for):
    api = api_for(team.curator)
    rows = {"rows": [ANSWER, ANSWER]}

    assert len(api.post(ANSWERS, {**rows, "dry_run": True}).json()["rows"]) == 2
    assert not Answer.objects.exists()
    assert api.post(ANSWERS, rows).json() == {"added": 2, "changed": 0, "known": 0, "warnings": []}
    assert api.post(ANSWERS, rows).json()["added"] == 0

    facts = {"rows": [FACT | fact for fact in FACTS]}
    assert api.post("/api/v1/audits/acme/pack/import", facts).json()["added"] == 2
    assert api.post("/api/v1/audits/acme/pack/lock").json()["fact_count"] == 2


def test_one_bad_cell_is_named_and_stops_the_whole_import(team, api_for):
    reply = api_for(team.owner).post(ANSWERS, {"rows": [ANSWER, ANSWER | {"answered_at": "soon"}]})

    assert reply.status_code == 400
    assert list(reply.json()["errors"]) == ["row.2.answered_at"]
    assert not Answer.objects.exists()


def test_a_file_takes_its_choices_as_form_fields(team, api_for):
    sent = {
        "file": SimpleUploadedFile("a.csv", "Frage;text\nWie viel?;5 €\n".encode("cp1252")),
        "encoding": "windows-1252",
        "mapping": json.dumps({"prompt": "Frage"}),
        "constants": json.dumps({"answered_at": "2026-03-01"}),
        "is_gold": "true",
    }

    assert api_for(team.owner).post(ANSWERS, sent, format="multipart").status_code == 201
    assert Answer.objects.values_list("prompt", "text", "is_gold").get() == (
        "Wie viel?",
        "5 €",
        True,
    )


def test_a_large_import_is_a_job_that_leaves_no_file_behind(
    team, api_for, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(uploads, "MOST_ROWS_IN_A_REQUEST", 2)

    reply = api_for(team.owner).post(ANSWERS, {"rows": [ANSWER] * 3})
    file = Upload.objects.get().file
    assert (reply.status_code, Answer.objects.count()) == (202, 0)
    assert file.storage.exists(file.name)

    with django_capture_on_commit_callbacks(execute=True):
        jobs.run_waiting()
    job = Job.objects.get(pk=reply.json()["job"])
    assert (job.result["added"], job.progress) == (3, (3, 3))
    assert not file.storage.exists(file.name)


def test_a_known_fact_keeps_what_a_later_file_has_no_column_for(team, api_for):
    team.add_facts(FACTS[0] | {"entity": "Acme", "valid_from": "2020-01-01"})
    later = FACTS[0] | {"scope": "Peru", "url": "https://example.org", "date": "2026-02-01"}

    reply = api_for(team.owner).post("/api/v1/audits/acme/pack/import", {"rows": [later]})

    fact = team.audit.draft_facts.get()
    assert (reply.json()["changed"], fact.evidence.count()) == (1, 2)
    assert (fact.status, fact.entity, fact.scope) == ("verified", "Acme", "Peru")
