from datetime import timedelta
from pathlib import Path

import pytest
from django.conf import settings
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.base import ContentFile
from django.db import connection
from django.http import Http404
from django.utils import timezone

from adjudication import jobs
from adjudication.actions import audits, deletion, invitations, manifests
from adjudication.models import Job
from adjudication.queries import deletions
from ledger.deletion import compacting, shared
from ledger.errors import Conflict
from ledger.manifests import live, storage
from ledger.models import Deletion, Document, Member, Receipt
from ledger.record import files
from standards.manifest import receipt
from standards.manifest.verifier import all_hold
from tests.adjudication.deletion.marked import (
    SHARED_FILE,
    WORD,
    files_with,
    filled,
    row_counts,
    tables_with,
)
from tests.ledger.record.test_triggers import assert_refused
from tests.team import Team


@pytest.fixture(autouse=True)
def own_files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def begin(team, **fields):
    return deletion.delete_audit(actor=team.owner, confirm=team.slug, **fields)


def close(team):
    audits.close_audit(actor=team.owner, reason="It is done.")
    return team


@pytest.mark.django_db(transaction=True)
def test_a_marked_word_is_in_no_row_or_file_afterwards_and_other_audits_are_whole():
    other = filled("other", "Plain")
    jobs.run_waiting()
    before, files_before = row_counts(), files_with("")
    team = filled("acme", WORD)
    files.store(ContentFile(f"{WORD}, from a form that was refused".encode(), "refused.txt"))
    assert {
        *("ledger_answer", "ledger_fact", "ledger_appeal", "ledger_snapshot", "ledger_event"),
        *("ledger_historicaldraftfact", "adjudication_draft", "adjudication_job"),
    } <= tables_with(WORD)
    assert {Path(one).parts[0] for one in files_with(WORD)} == {
        *("attachments", "manifests", "uploads")
    }

    begun = begin(team, reference="Contract\n7")
    jobs.run_waiting()

    assert tables_with(WORD) == files_with(WORD) == set()
    assert files_with("") == files_before
    assert files_with(SHARED_FILE.decode())
    assert {label for label, count in row_counts().items() if count != before[label]} == {
        *("ledger.Deletion", "ledger.DeletedManifest", "ledger.Receipt", "ledger.User"),
        "adjudication.Job",
    }
    connection.check_constraints()
    assert all_hold(live.check(other.audit.id, lambda *_: None))
    statement = receipt.verify(Receipt.objects.get().text).statement
    for stated in ("Contract 7", begun.head_hash, team.manifest.hash, begun.pseudonym):
        assert stated in statement
    assert (begun.counts["answers"], begun.counts["facts"]) == (2, 3)
    for table in ("event", "snapshot", "deletion", "receipt", "deletedmanifest"):
        assert_refused(f"DELETE FROM ledger_{table}")


def test_a_deletion_opens_no_other_audit_to_raw_sql_and_cannot_be_taken_back(team):
    other = Team("other", staff={})
    begin(close(team))

    assert_refused(f"DELETE FROM ledger_event WHERE audit_id = '{other.audit.id.hex}' AND seq = 2")
    assert_refused("UPDATE ledger_event SET seq = seq + 1000")
    assert_refused("DELETE FROM ledger_deletion")


def test_only_the_owner_deletes_only_a_closed_audit_and_only_by_its_name(team):
    with pytest.raises(Conflict, match="Close it first"):
        begin(team)
    close(team)
    with pytest.raises(PermissionDenied):
        deletion.delete_audit(actor=team.auditor, confirm="acme")
    with pytest.raises(ValidationError, match="short name"):
        deletion.delete_audit(actor=team.owner, confirm="other")
    assert not Deletion.objects.exists()

    owner = team.owner
    begin(team)
    with pytest.raises(PermissionDenied):
        audits.reopen_audit(actor=owner, reason="I changed my mind.")


def test_nothing_leads_to_the_audit_from_the_first_moment(team, client_for):
    token = invitations.invite(actor=team.owner, roles=["mapper"])
    owner, signed_in = team.owner, client_for(team.owner)

    begin(close(team))

    home = signed_in.get("/").text
    assert "Acme audit" not in home
    assert "deactivated" not in home
    assert signed_in.get("/audits/acme/").status_code == 404
    assert signed_in.get("/api/v1/audits").json()["results"] == []
    with pytest.raises(Http404):
        invitations.open_invitation(token)
    audits.create_audit(user=owner.user, slug="acme", title="The next", target_entity="Acme")


def test_an_outside_party_gains_no_right_to_create_audits(team):
    appellant, reviewer = team.appellant.user, team.first.user

    begin(close(team))
    jobs.run_waiting()

    for user in (appellant, reviewer):
        user.refresh_from_db()
    assert not audits.may_create_audit(appellant)
    assert audits.may_create_audit(reviewer)


def test_it_waits_for_a_job_that_could_still_write(team):
    running = jobs.enqueue(manifests.CHECK, actor=team.owner.user, audit_id=team.audit.id)
    held = Job.objects.filter(pk=running.pk)
    held.update(state="running", leased_until=timezone.now() + timedelta(minutes=1))

    begin(close(team))
    jobs.run_waiting()
    assert Member.objects.exists()

    Job.objects.update(leased_until=None)
    jobs.run_waiting()
    assert Receipt.objects.exists()
    assert not held.exists()


def test_a_deletion_whose_job_failed_starts_again(team):
    begin(close(team))
    Job.objects.update(state="failed", finished_at=timezone.now())

    deletion.resume_unfinished()
    deletion.resume_unfinished()

    assert Job.objects.filter(state="queued").count() == 1
    jobs.run_waiting()
    assert Receipt.objects.exists()


def test_a_file_that_another_audit_attaches_meanwhile_stays(team, monkeypatch):
    other = Team("other", staff={})
    stored = files.store(ContentFile(SHARED_FILE, "page.txt"))
    commits = lambda: Document.objects.create(audit=other.audit, file=stored)  # noqa: E731
    monkeypatch.setattr(shared, "wait_for_writers", commits)

    begin(close(team))
    jobs.run_waiting()

    assert files.content(stored) == SHARED_FILE


def test_what_a_killed_export_left_goes_and_a_running_ones_draft_stays(team):
    with storage.draft() as running:
        running.write(b"Another audit's.")
        running.flush()
        left = Path(settings.DATA_DIR, "tmp", "left.draft")
        left.write_text(WORD)
        Path(f"{left}-pages").mkdir()

        begin(close(team))
        jobs.run_waiting()

        assert Path(running.name).exists()
        assert not list(left.parent.glob("left*"))


def test_a_large_sqlite_file_is_rewritten_only_when_nobody_is_working(team, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL's VACUUM holds nobody up.")
    Team("other", staff={})
    monkeypatch.setattr(compacting, "QUICK_BYTES", 0)

    begin(close(team))
    jobs.run_waiting()
    assert "quiet" in Job.objects.get(kind="delete_audit").error
    assert not Receipt.objects.exists()

    monkeypatch.setattr(compacting, "QUIET_FOR", timedelta(0))
    Job.objects.update(leased_until=None)
    jobs.run_waiting()
    assert Receipt.objects.exists()


def test_the_list_says_what_holds_a_deletion_up(team, api_for):
    api = api_for(team.owner)
    audits.close_audit(actor=team.owner, reason="Over.")
    begun = deletion.delete_audit(actor=team.owner, confirm=team.slug)
    deletions.jobs_of(begun.id).update(error="A backup is running.")

    (listed,) = api.get("/api/v1/deletions").json()["results"]

    assert listed["waits_for"] == "A backup is running."
