import io
import json
import random
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command

from standards.manifest import archive
from tests.manifests.forgery import files_of, zip_of


def refusal(path):
    """What the command says of the file, which it must refuse in little memory."""
    tracemalloc.start()
    try:
        with pytest.raises(CommandError) as raised:
            call_command("verify_manifest", path, stdout=io.StringIO())
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20
    finally:
        tracemalloc.stop()
    return str(raised.value)


@pytest.mark.parametrize("kept", [0, 0.5, 0.999])
def test_a_truncated_file_is_refused(genuine, tmp_path, kept):
    content = genuine.full.read_bytes()
    (path := tmp_path / "a.zip").write_bytes(content[: int(len(content) * kept)])
    assert "not a ZIP file, or it is cut short" in refusal(path)


@pytest.mark.parametrize(
    ("index", "said"),
    [
        (b"\xff", "manifest.json is not JSON"),
        (b"[" * 100_000, "manifest.json is not JSON"),
        (b"[]", "not that of an Adjudica manifest"),
        (b"[" + b"[]," * 1_100_000 + b"0]", "too large to read safely"),
        ({"format_version": 2}, "Upgrade Adjudica"),
        ({"head": {"seq": "1"}}, "breaks its schema at '$.head"),
        ({"files": {"../outside": {}}}, "breaks its schema"),
        ({"public_key": "A key"}, "not an Ed25519 key"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_index_is_refused(genuine, tmp_path, index, said):
    files = files_of(genuine.full)
    if isinstance(index, dict):
        index = json.dumps(json.loads(files["manifest.json"]) | index)
    assert said in refusal(zip_of(tmp_path / "a.zip", files | {"manifest.json": index}))


def test_a_wrongly_built_zip_is_refused_and_nothing_is_unpacked(genuine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files, path = files_of(genuine.full), tmp_path / "a.zip"
    assert "It has no manifest.json" in refusal(zip_of(path, {"notes.txt": "Hello"}))
    assert "other than by deflate" in refusal(zip_of(path, files, compression=ZIP_BZIP2))
    assert "\x1b" not in refusal(zip_of(path, files | {"../\x1b[2Kout": "Hello"}))
    with ZipFile(zip_of(path, files), "a") as zipped, pytest.warns(UserWarning, match="Duplicate"):
        zipped.writestr("answers.jsonl", "")
    assert "two files of the same name" in refusal(path)
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_that_unpacks_to_far_more_than_its_size_is_refused(genuine, tmp_path):
    files = files_of(genuine.full) | {"answers.jsonl": bytes(40 * 2**20)}
    path = zip_of(tmp_path / "a.zip", files, compression=ZIP_DEFLATED)
    assert "would unpack to over 200 times its size" in refusal(path)


def test_an_endless_directory_or_line_is_refused(forgery, monkeypatch):
    monkeypatch.setattr(archive, "MAX_LINE", 100_000)
    forgery.events[0]["details"]["title"] = "a" * 100_000
    assert "Line 1 of events.jsonl is too large" in refusal(forgery.signed())
    monkeypatch.setattr(archive, "MAX_DIRECTORY", 200)
    assert "more files than any manifest has" in refusal(forgery.path)


def test_damage_anywhere_gets_a_message_or_changes_nothing_that_was_signed(genuine, tmp_path):
    content, draw, path = genuine.public.read_bytes(), random.Random(0), tmp_path / "a.zip"
    for place in [*range(60), *range(-400, 0, 3), *draw.sample(range(len(content)), 20)]:
        damaged = bytearray(content)
        damaged[place] ^= 0xFF
        path.write_bytes(damaged)
        try:
            call_command("verify_manifest", path, stdout=io.StringIO())
        except CommandError:
            continue
        assert files_of(path) == files_of(genuine.public)
