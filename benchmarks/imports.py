"""Time the reading of 10,000 invented answers in each format: python -m benchmarks.imports"""

import csv
import io
import json
import sys
import time

import openpyxl

from ledger.imports import read_answers, read_table

REPEATS = 3


def invented_answers(count: int) -> list[dict[str, str]]:
    return [
        {
            "id": f"a{number}",
            "prompt": "How long do refunds take?",
            "text": f"Answer {number}. " + "It’s thirty days [1]. " * 45,
            "engine": "Engine A",
            "answered_at": f"2026-03-04T10:{number % 60:02}:00Z",
            "language": "en",
            "question_market": "US",
            "citations": f"[1] https://example.org/{number}\n[2] https://example.com/{number}",
        }
        for number in range(count)
    ]


def as_csv(answers: list[dict[str, str]]) -> bytes:
    file = io.StringIO()
    writer = csv.DictWriter(file, list(answers[0]))
    writer.writeheader()
    writer.writerows(answers)
    return file.getvalue().encode()


def as_jsonl(answers: list[dict[str, str]]) -> bytes:
    return "\n".join(map(json.dumps, answers)).encode()


def as_xlsx(answers: list[dict[str, str]]) -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.append(list(answers[0]))
    for answer in answers:
        sheet.append(list(answer.values()))
    book.save(file)
    return file.getvalue()


def seconds_to_read(data: bytes, name: str, count: int) -> float:
    started = time.process_time()
    reading = read_answers(read_table(data, name))
    if len(reading.rows) != count:
        raise SystemExit(f"{name}: {reading.errors[0]}")
    return time.process_time() - started


def main(count: int) -> None:
    answers = invented_answers(count)
    for name, write in {"a.csv": as_csv, "a.jsonl": as_jsonl, "a.xlsx": as_xlsx}.items():
        data = write(answers)
        best = min(seconds_to_read(data, name, count) for _ in range(REPEATS))
        print(f"{name}: {count:,} answers in {best:.2f} s of processor time")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
