"""Small files, built in memory."""

import csv
import io
import json

import openpyxl

from ledger.imports import Options, read_answers, read_pack, read_table

ANSWER = {"prompt": "How long do refunds take?", "text": "30 days.", "answered_at": "2026-03-31"}
FACT = {
    "fact_id": "F1",
    "statement": "Refunds take 30 days.",
    "status": "verified",
    "source_url": "https://example.org/refunds",
    "source_date": "2026-01-15",
}


def as_csv(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue().encode()


def as_jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def as_xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        worksheet = book.create_sheet(title)
        for row in rows:
            worksheet.append(row)
    return saved(book)


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def answers(*records, **options):
    return read_answers(read_table(as_jsonl(records), "answers.jsonl"), Options(**options))


def answer(**cells):
    """The one row read from a sound answer with these cells."""
    reading = answers(ANSWER | cells)
    assert reading.errors == []
    return reading.rows[0]


def pack(*records, **options):
    return read_pack(read_table(as_jsonl(records), "pack.jsonl"), Options(**options))


def places(problems):
    return [(problem.row, problem.column) for problem in problems]
