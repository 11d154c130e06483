"""What each release stored of the invented sample still opens whole. These files never change."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from adjudication.models.precedents import DECIDED, precedent_key
from ledger.reports import CLIENT_REPORTS, REPORTS
from standards import sameness
from standards.manifest import verifier
from standards.manifest.archive import open_archive
from tests.installation import Installation
from tests.manifests.forgery import Forgery, objection
from tests.manifests.test_reports import written

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))

pytestmark = [
    pytest.mark.installation,
    pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name),
]


def assert_whole(installation, release, tmp_path):
    """A new manifest of the audit holds, and has all that the release's own one had."""
    installation.run("export_manifest", "demo", tmp_path / "new.zip")
    installation.run("verify_manifest", tmp_path / "new.zip", "--extends", release / "manifest.zip")
    assert installation.run("check_ledger", "demo-medicine", check=False).returncode == 0


def assert_indexed(database):
    """Each stored review is under the key that a seat with the same claim looks up."""
    query = """SELECT claim.wording, answer.question_market, item.wording_key, precedent.key
        FROM ledger_decision decision
        JOIN ledger_item item ON item.id = decision.item_id
        JOIN ledger_claim claim ON claim.id = item.claim_id
        JOIN ledger_answer answer ON answer.id = item.answer_id
        LEFT JOIN adjudication_precedent precedent
          ON precedent.decision_id = decision.id AND precedent.match_id IS NOT NULL
        WHERE decision.step = 'independent'"""
    with closing(sqlite3.connect(database)) as connection:
        rows = connection.execute(query).fetchall()
    assert rows
    for wording, market, *stored in rows:
        key = sameness.key(wording)
        assert stored == [key, precedent_key(DECIDED, key, json.loads(market))]


@pytest.mark.parametrize("name", ["manifest.zip", "public.zip"])
def test_its_manifests_verify(release, name):
    with open_archive(release / name) as archive:
        assert verifier.all_hold(verifier.verify(archive))


def test_its_figures_and_level_are_still_derived_again(release, tmp_path):
    def forgery():
        return Forgery(release / "manifest.zip", tmp_path / "forged.zip")

    flattered, raised, relabelled = forgery(), forgery(), forgery()
    flattered.figures["results"]["overall"]["adverse_core"]["n"] += 1
    raised.index["quality"]["level"] = "AQ-5"
    relabelled.find("decision", labels=["CONTRADICTED"])["labels"] = ["SUPPORTED"]

    assert objection(flattered.signed()).startswith("8 failed: results.overall.adverse_core.n")
    assert objection(raised.signed()).startswith("8 failed: quality.level")
    assert objection(relabelled.rechained().signed()).startswith("6 failed")


@pytest.mark.parametrize("name", ["manifest.zip", "public.zip"])
def test_reports_are_made_from_its_manifests(release, name, tmp_path):
    wanted = REPORTS.keys() - (CLIENT_REPORTS.keys() if name == "public.zip" else set())
    made = {one: written(release / name, one, tmp_path) for one in wanted}

    assert all(made.values())
    assert b"Could be checked" in made["html"]
    assert b"OM-0" not in made["html"]


def test_its_database_opens(release, tmp_path):
    with ZipFile(release / "backup.zip") as backup:  # Documents lie beside the database.
        backup.extractall(tmp_path, [name for name in backup.namelist() if "/attachments/" in name])
    installation = Installation(tmp_path / "data")
    database = tmp_path / "data" / "adjudica.sqlite3"
    database.parent.mkdir(exist_ok=True)
    database.write_bytes(lzma.decompress((release / "adjudica.sqlite3.xz").read_bytes()))

    assert_whole(installation, release, tmp_path)
    assert_indexed(database)


def test_its_backup_restores(release, tmp_path):
    installation = Installation(tmp_path / "data")

    installation.run("restore", release / "backup.zip")

    assert_whole(installation, release, tmp_path)
