"""Imports of facts, locks and withdrawals that take several turns."""

from datetime import timedelta

import pytest
from django.http import Http404

from adjudication.actions import bulk_changes, facts, pack_import, packs, withdrawals
from adjudication.blinding import pack_gate
from adjudication.models import BulkChange, Seat
from adjudication.queries import imports as sources
from ledger.errors import Conflict
from ledger.manifests import live
from ledger.models import Fact, Import, ImportWithdrawal, Pack, Progress
from ledger.packs import differences
from standards.manifest.verifier import all_hold
from tests.adjudication.actions.test_bulk_changes import ROWS, Crash, take
from tests.team import claim_items

FACTS = [{"fact_id": f"f{n}", "statement": f"Plan {n} is free."} for n in range(4)]
CORRECTED = {"fact_id": "refunds", "statement": "Acme refunds within 14 days."}


@pytest.fixture(autouse=True)
def short_turns(monkeypatch):
    monkeypatch.setattr(pack_import, "ROWS_A_TURN", 2)
    monkeypatch.setattr(packs, "ROWS_A_TURN", 2)
    monkeypatch.setattr(withdrawals, "ANSWERS_A_TURN", 2)
    monkeypatch.setattr(bulk_changes, "STALLED_AFTER", timedelta())


@pytest.fixture
def halfway(monkeypatch):
    """Runs `work`, whose turns after the first raise `error`."""

    def run(work, error=Crash):
        write = bulk_changes._write

        def failing(actor, change, *rest):
            if change.done:
                raise error
            write(actor, change, *rest)

        with monkeypatch.context() as patch:
            patch.setattr(bulk_changes, "_write", failing)
            with pytest.raises(Crash if error is Crash else Conflict):
                work()

    return run


def verifies(team):
    return all_hold(live.check(team.audit.id, bulk_changes.unreported))


def reword(team):
    facts.save_fact(actor=team.owner, fact=team.audit.draft_facts.first(), statement="Other.")


def withdraw(team):
    source = Import.objects.get(contents="answers")
    return withdrawals.withdraw_import(actor=team.owner, source=source, reason="Wrong file.")


def test_half_an_import_of_facts_cannot_be_edited_and_is_finished(team, halfway):
    halfway(lambda: team.add_facts(*FACTS))
    assert team.audit.draft_facts.count() == 1
    with pytest.raises(Conflict, match="being imported or locked"):
        reword(team)
    with pytest.raises(Conflict, match="being imported or locked"):
        packs.lock_pack(actor=team.owner)
    assert take(team.curator).added == len(ROWS)
    assert team.audit.draft_facts.count() == 1

    bulk_changes.finish_stalled()

    assert team.audit.draft_facts.count() == Import.objects.get(contents="pack").rows == 4


@pytest.mark.parametrize("work", ["import", "lock"])
def test_an_edit_while_it_is_staged_is_taken_in(team, monkeypatch, work):
    team.add_facts(*FACTS[:2])
    stage = bulk_changes._stage

    def late(*arguments):
        monkeypatch.setattr(bulk_changes, "_stage", stage)
        reword(team)
        stage(*arguments)

    monkeypatch.setattr(bulk_changes, "_stage", late)
    if work == "import":
        team.add_facts(*FACTS)
        assert team.audit.draft_facts.first().statement == FACTS[0]["statement"]
    else:
        assert packs.lock_pack(actor=team.owner).facts().first().statement == "Other."
    assert not BulkChange.objects.filter(has_begun=False).exists()


def test_half_a_lock_is_unseen_and_reopens_what_is_decided_meanwhile(team, halfway):
    answer = team.ready_to_decide()
    team.decide(team.first)
    team.add_facts(CORRECTED, *FACTS)
    halfway(lambda: packs.lock_pack(actor=team.owner, reason="Corrected."))
    versions = pack_gate.locked_versions(team.owner)
    assert (Pack.objects.count(), versions.history("f0").count()) == (1, 0)
    with pytest.raises(Http404):
        versions.fact(Fact.objects.get(version=2).id, "")
    team.decide(team.second)

    bulk_changes.finish_stalled()

    assert differences.of_pack(Pack.current(team.audit)) == differences.of_draft(team.audit)
    assert claim_items(answer)[0].state == "suspended"
    assert verifies(team)


def test_a_stopped_lock_is_finished_by_locking_again(team, halfway):
    team.add_facts(*FACTS)
    halfway(lambda: packs.lock_pack(actor=team.owner), ValueError)
    assert verifies(team)
    with pytest.raises(Conflict, match="Lock the pack again"):
        reword(team)

    assert packs.lock_pack(actor=team.owner).facts().count() == Fact.objects.count() == 4
    reword(team)


def test_half_a_withdrawal_hands_out_no_work_and_keeps_engines_masked(team, halfway):
    take(team.curator)
    halfway(lambda: withdraw(team))
    team.audit.refresh_from_db()
    assert (Progress.objects.count(), len(team.audit.engine_names)) == (4, 2)
    assert not Seat.objects.filter(state__in=Seat.PENDING).exists()

    bulk_changes.finish_stalled()

    team.audit.refresh_from_db()
    assert (ImportWithdrawal.objects.count(), team.audit.engine_names) == (6, [])
    assert verifies(team)


def test_a_stopped_withdrawal_is_offered_again(team, halfway):
    take(team.curator)
    halfway(lambda: withdraw(team), ValueError)
    assert not sources.imports(team.owner).get().withdrawn_for

    assert withdraw(team) == 4
    assert sources.imports(team.owner).get().withdrawn_for == "Wrong file."
