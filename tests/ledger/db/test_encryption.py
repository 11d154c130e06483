"""Keys for outside services are never at rest in clear."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.db import connection

from adjudication.actions import outside
from ledger.models import CustomSource, OutsideAccess, User
from tests.installation import Installation

RELEASE = Path(__file__).parents[2] / "releases" / "1.0"
ADDRESS = "https://index.example.org/search?q={title}&key=s3cret-index"
SOURCE = {"name": "Index", "url": ADDRESS, "title_path": "title", "self_test_title": "A work"}
TOTP, CODES = '{"secret": "s3cret-app"}', '{"seed": "s3cret-seed", "used_mask": 1}'
PRINT_KEYS = """
from ledger.models import CustomSource, OutsideAccess
print(OutsideAccess.current().pubmed_key, CustomSource.objects.get().url)
print(CustomSource.history.get().url)
from allauth.mfa.models import Authenticator
from allauth.mfa.utils import decrypt
app, spare = Authenticator.objects.order_by("id")
print(decrypt(app.data["secret"]), decrypt(spare.data["seed"]))
"""


@pytest.fixture
def operator(db):
    return User.objects.create_user("operator", is_superuser=True)


def test_no_table_holds_a_key_even_of_the_greatest_length(operator):
    keys = {"pubmed_key": "s3cret-é", "openfda_key": "s3cret", "assistant_key": "s3cret" * 83}
    outside.set_access(user=operator, **keys)
    outside.save_source(user=operator, **SOURCE)

    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {table}")
            assert "s3cret" not in str(cursor.fetchall()), table
    assert {name: getattr(OutsideAccess.current(), name) for name in keys} == keys
    assert CustomSource.objects.get().url == CustomSource.history.get().url == ADDRESS


def test_under_another_secret_key_they_are_asked_for_again_but_not_lost(operator, client, settings):
    outside.set_access(user=operator, pubmed_key="s3cret")
    outside.save_source(user=operator, **SOURCE)
    first_key, settings.SECRET_KEY = str(settings.SECRET_KEY), "another secret key"
    client.force_login(operator)

    assert OutsideAccess.current().pubmed_key == ""
    assert "another secret key" in client.get("/outside/settings/").text
    saved = client.post("/outside/settings/", {"contact_email": "a@example.org"}, follow=True)
    assert saved.text.count("another secret key") == 2

    settings.SECRET_KEY = first_key
    assert OutsideAccess.current().pubmed_key == "s3cret"


def insert(database, table, **values):
    """A row as release 1.0 stored it. The columns that are not given are empty."""
    columns = database.execute(f"PRAGMA table_info({table})").fetchall()
    row = {name: "" for _, name, _, is_required, *_ in columns if is_required} | values
    places = ", ".join("?" * len(row))
    database.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", [*row.values()])


@pytest.mark.installation
def test_an_upgrade_encrypts_stored_keys_and_a_backup_carries_them_over(tmp_path):
    old, new = Installation(tmp_path / "old"), Installation(tmp_path / "new")
    old.data_dir.mkdir()
    path, backup = old.data_dir / "adjudica.sqlite3", tmp_path / "backup.zip"
    path.write_bytes(lzma.decompress((RELEASE / "adjudica.sqlite3.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        switches = {"lookups_enabled": 0, "assistant_enabled": 0}
        database.execute("DELETE FROM ledger_outsideaccess")
        insert(database, "ledger_outsideaccess", id=1, pubmed_key="s3cret-pubmed", **switches)
        insert(database, "ledger_customsource", id="0" * 32, **SOURCE)
        version = {"history_id": 1, "history_date": "2026-01-01 00:00:00", "history_type": "+"}
        insert(database, "ledger_historicalcustomsource", id="0" * 32, **SOURCE, **version)
        user, name = database.execute("SELECT id, username FROM ledger_user").fetchone()
        own = {"user_id": user, "created_at": "2026-01-01 00:00:00"}
        insert(database, "mfa_authenticator", id=1, type="totp", data=TOTP, **own)
        insert(database, "mfa_authenticator", id=2, type="recovery_codes", data=CODES, **own)

    old.run("backup", backup)
    restored = new.run("restore", backup)
    keyless = Installation(tmp_path / "keyless", ADJUDICA_SECRET_KEY="another key " * 5)
    warning = keyless.run("restore", backup).stderr

    assert not any(b"s3cret" in file.read_bytes() for file in old.data_dir.glob("*.sqlite3*"))
    with ZipFile(backup) as archive:
        assert not any(b"s3cret" in archive.read(name) for name in archive.namelist())
    assert new.python(PRINT_KEYS).split() == [
        "s3cret-pubmed",
        ADDRESS,
        ADDRESS,
        "s3cret-app",
        "s3cret-seed",
    ]
    assert "secret key" not in restored.stderr
    assert all(words in warning for words in ("another secret key", name, "remove_authenticator"))
