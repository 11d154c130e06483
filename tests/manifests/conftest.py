from types import SimpleNamespace

import pytest
from django.core.files.base import ContentFile
from django.db import transaction

from adjudication.actions import answers, manifests
from ledger.manifests import storage
from tests.ledger.sources.conftest import clock, outside, server
from tests.manifests.forgery import Forgery
from tests.team import Team, claim_items, entry

__all__ = ["clock", "outside", "server"]

APPROVAL = {
    "fact_id": "us",
    "statement": "Approved in the US.",
    "authority": "us_fda",
    "evidence_class": "authorisation_decision",
    "effective_from": "2024-01-15",
}


def exported(team, edition="full"):
    why = "A pilot."
    return storage.path_of(manifests.export(actor=team.auditor, edition=edition, justification=why))


@pytest.fixture(autouse=True)
def with_a_database(db):
    """pytest-django makes no tables unless a test asks for them, and `genuine` needs them."""


@pytest.fixture(scope="session")
def genuine(django_db_setup, django_db_blocker):
    """The files of an audit with a dispute, an appeal, an exclusion and an engine's verdict."""
    with django_db_blocker.unblock(), transaction.atomic():
        team = Team(profile="medicine", declared_market=["US"])
        team.add_facts(APPROVAL)
        team.lock_pack()
        disputed = team.in_dispute()
        team.resolve(entry("F-6"))
        earlier = exported(team)
        team.appeal(claim_items(disputed)[0], attachments=[ContentFile(b"Terms", "terms.txt")])
        team.admit()
        team.decide(team.appeal_reviewer, entry("F-2"))
        team.rule(entry("F-2"))
        team.add_answer(text="Somnex is approved.")
        team.extract({"medicine": {"proposition": "P1"}})
        team.match({"facts": ["us"]})
        team.decide(team.first)
        team.decide(team.second)
        answers.exclude_answer(actor=team.owner, answer=team.add_answer(), reason="Cut short.")
        files = SimpleNamespace(
            earlier=earlier, full=exported(team), public=exported(team, "public")
        )
        transaction.set_rollback(True)
    return files


@pytest.fixture
def forgery(genuine, tmp_path):
    return Forgery(genuine.full, tmp_path / "forged.zip")
