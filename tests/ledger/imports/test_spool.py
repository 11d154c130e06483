"""A large file's rows wait on disk, and are read just as a small file's are."""

import json
import tracemalloc

import pytest

from benchmarks import realistic
from benchmarks.imports import as_csv, as_jsonl, as_xlsx
from ledger.imports import UnreadableFile, join, read_answers, read_table, spool
from ledger.imports.files import json_text

# With an emoji, a text takes four bytes a character.
HALF_OF_THE_TEXTS = 200 * 30_000 * 2
ROWS = [realistic.answer(number) for number in range(3)]
FLAT = [{k: v if isinstance(v, str) else json.dumps(v) for k, v in row.items()} for row in ROWS]
CITED = [FLAT[0] | {"citations": one["url"]} for one in ROWS[0]["citations"]]
FILES = [
    ("a.csv", b"sep=,\nA title\n" + as_csv(FLAT)),
    ("a.csv", as_csv([*FLAT, FLAT[0], FLAT[1] | {"text": "Other."}]).decode().encode("utf-16")),
    ("a.csv", as_csv(CITED)),
    ("a.jsonl", b"\n" + as_jsonl([row | {"meta": {"a": {"wave": "1"}}} for row in ROWS])),
    ("a.jsonl", as_jsonl([ROWS[0] | {"text": "<think>Hm.</think>" + ROWS[0]["text"]}])),
    ("a.json", json.dumps({"answers": ROWS}, indent=1).encode()),
    ("a.json", json.dumps(ROWS).replace('"en"', "NaN").replace("\\n", "\n").encode()),
    ("a.json", json.dumps({"data": {"Is it so?": ROWS[:2], "Why not?": ROWS[2:]}}).encode()),
    ("a.json", json.dumps(ROWS[0]).encode()),
    ("a.json", "".join(json.dumps(row, indent=1) for row in ROWS).encode()),
    ("a.xlsx", as_xlsx(FLAT)),
]
BAD = {
    "a comma too many": lambda text: text.replace("\n ]\n}", ",\n ]\n}"),
    "a comma too few": lambda text: text.replace("\n  },", "\n  }"),
    "no colon": lambda text: text.replace('"answers":', '"answers"'),
    "a bare key": lambda text: text.replace('"answers"', "answers"),
    "a comment": lambda text: text.replace('"id": "a2"', '// last\n"id": "a2"'),
    "one long line": lambda text: " ".join(text.split()).replace('"a2"', "a2"),
    "cut in a text": lambda text: text[: text.rindex("side by side")],
    "cut after a row": lambda text: text[:-4],
    "a key twice": lambda text: text[:-1] + ', "answers": 1}',
    "too deep": lambda text: '{"a":' * 48 + text + "}" * 48,
}


@pytest.fixture
def as_large(monkeypatch):
    def start():
        monkeypatch.setattr(spool, "LARGE_FILE_BYTES", 0)
        monkeypatch.setattr(json_text, "WINDOW", 300)

    return start


@pytest.mark.parametrize(("name", "data"), FILES, ids=range(len(FILES)))
def test_the_result_is_the_same(name, data, as_large):
    in_memory = read_answers(read_table(data, name))
    as_large()
    on_disk = read_answers(read_table(data, name))
    assert in_memory.rows
    assert (on_disk.as_json(), on_disk.row_numbers) == (in_memory.as_json(), in_memory.row_numbers)


@pytest.mark.parametrize("fault", BAD)
def test_bad_json_gets_the_same_message(fault, as_large):
    data = BAD[fault](json.dumps({"answers": ROWS}, indent=1)).encode()
    with pytest.raises(UnreadableFile) as in_memory:
        read_table(data, "a.json")
    as_large()
    with pytest.raises(UnreadableFile) as on_disk:
        read_table(data, "a.json")
    assert str(on_disk.value) == str(in_memory.value)


def test_a_bad_line_is_named_by_its_place_in_the_file(as_large):
    as_large()
    with pytest.raises(UnreadableFile, match="line 4"):
        read_table(as_jsonl(ROWS) + b"\n{]", "a.jsonl")


def long_rows():
    return [FLAT[0] | {"id": str(n), "text": f"{n} 🙂 " + "word " * 6000} for n in range(200)]


def peak_of(read):
    tracemalloc.start()
    try:
        assert len(read_answers(read()).rows) == 200
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.csv", as_csv),
        ("a.jsonl", as_jsonl),
        ("a.json", lambda rows: json.dumps(rows).encode()),
        ("a.json", lambda rows: json.dumps({"results": {"answers": rows}}).encode()),
        ("a.xlsx", as_xlsx),
    ],
)
def test_reading_takes_less_memory_than_the_texts_would(name, write, as_large):
    as_large()
    data = write(long_rows())
    assert peak_of(lambda: read_table(data, name)) < HALF_OF_THE_TEXTS


def test_joining_takes_less_memory_than_the_texts_would(as_large):
    ids = read_table(as_csv([{"id": str(n)} for n in range(200)]), "ids.csv")
    as_large()
    data = as_csv(long_rows())
    assert peak_of(lambda: join(ids, read_table(data, "a.csv"))) < HALF_OF_THE_TEXTS
