"""Measure fact ranking and likely spans on Factcheck-Bench, beside plain BM25.

DIR holds the set's own JSON Lines file as `answers.jsonl`, or the same data as import files:
`answers.jsonl`, `pack.csv` and `reference.jsonl`.
"""

import argparse
import csv
import json
import math
import re
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean, median
from typing import Any, NamedTuple

from standards.reading import FactIndex, likely_spans

LARGE_PACK = 10_000
LONGEST_FACT = 2000


class Case(NamedTuple):
    prompt: str
    answer: str
    sentence: str
    claim: str
    decisive: set[str]


class PlainBM25:
    """Okapi BM25 over lower-cased words, with k1 = 1.5 and b = 0.75."""

    def __init__(self, facts: dict[str, str]) -> None:
        self.counts = {key: Counter(words(text)) for key, text in facts.items()}
        self.lengths = {key: counts.total() for key, counts in self.counts.items()}
        self.mean_length = fmean(self.lengths.values())
        self.spread = Counter(word for counts in self.counts.values() for word in counts)

    def rank(self, query: str) -> list[str]:
        asked = words(query)
        return sorted(self.counts, key=lambda key: -self.score(key, asked))

    def score(self, key: str, asked: list[str]) -> float:
        counts = self.counts[key]
        damping = 1.5 * (0.25 + 0.75 * self.lengths[key] / self.mean_length)
        return sum(
            math.log((len(self.counts) + 1) / (self.spread[word] + 0.5))
            * counts[word]
            / (counts[word] + damping)
            for word in asked
            if word in counts
        )


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def json_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_original(folder: Path) -> tuple[dict[str, str], list[Case]]:
    facts: dict[str, str] = {}
    cases = []
    for answer in json_lines(folder / "answers.jsonl"):
        for sentence in answer["sentences"].values():
            for position, claim in enumerate(sentence["claims"]):
                passages = sentence["auto_evidence"][position]
                facts |= {text: text.strip()[:LONGEST_FACT] for text in passages if text.strip()}
                decisive = decisive_passages(sentence, position) & facts.keys()
                source = (answer["prompt"], answer["response"], sentence["text"])
                cases.append(Case(*source, claim, decisive))
    return facts, cases


def decisive_passages(sentence: dict[str, Any], position: int) -> set[str]:
    stances = sentence["stance_claim_autoEvid"][position]
    judged = zip(sentence["auto_evidence"][position], stances, strict=False)
    return {text for text, stance in judged if stance in ("completely-support", "refute")}


def read_import_files(folder: Path) -> tuple[dict[str, str], list[Case]]:
    with (folder / "pack.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["source_type"] == "web_page"]
    facts = {row["fact_id"]: row["statement"] for row in rows}
    answers = {answer["id"]: answer for answer in json_lines(folder / "answers.jsonl")}
    cases = []
    for row in json_lines(folder / "reference.jsonl"):
        answer = answers[row["answer_id"]]
        decisive = {*row["supporting"], *row["refuting"]} & facts.keys()
        cases.append(
            Case(answer["prompt"], answer["text"], row["sentence"], row["claim"], decisive)
        )
    return facts, cases


def report_ranking(name: str, rank: Callable[[Case], list[str]], cases: list[Case]) -> None:
    hits = [[key in case.decisive for key in rank(case)[:5]] for case in cases]
    first, top_five = fmean(any(row[:1]) for row in hits), fmean(any(row) for row in hits)
    print(f"  {name:<24} first {first:.1%}   top 5 {top_five:.1%}")


def is_located(case: Case) -> bool:
    """Whether the spans lie in the claim's sentence and hold most of the words they share."""
    spans = likely_spans(case.answer, case.claim, "en")
    places = [match.span() for match in re.finditer(re.escape(case.sentence), case.answer)]
    inside = any(
        all(left <= start and end <= right for start, end in spans) for left, right in places
    )
    shared = set(words(case.claim)) & set(words(case.sentence))
    covered = {word for start, end in spans for word in words(case.answer[start:end])}
    return inside and len(shared & covered) > len(shared) / 2


def report_speed(facts: dict[str, str], cases: list[Case]) -> None:
    started = time.perf_counter()
    index = FactIndex(enumerate(islice(cycle(facts.values()), LARGE_PACK)), "en")
    built = time.perf_counter() - started
    waits = []
    for case in cases:
        started = time.perf_counter()
        index.rank(case.claim, 10, case.prompt)
        waits.append(time.perf_counter() - started)
    print(f"{LARGE_PACK:,} facts: index {built:.2f} s, median query {median(waits) * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
    folder = parser.parse_args().folder
    if not (folder / "answers.jsonl").is_file():
        parser.error(f"{folder} has no answers.jsonl")
    facts, cases = (read_import_files if (folder / "pack.csv").exists() else read_original)(folder)

    decided = [case for case in cases if case.decisive]
    plain, index = PlainBM25(facts), FactIndex(facts.items(), "en")
    print(f"A decisive fact among {len(facts):,}, for {len(decided)} claims:")
    report_ranking("plain BM25", lambda case: plain.rank(case.claim), decided)
    report_ranking("Adjudica", lambda case: index.rank(case.claim, 5), decided)
    report_ranking("with the prompt", lambda case: index.rank(case.claim, 5, case.prompt), decided)

    verbatim = [case for case in cases if case.sentence in case.answer]
    print(f"Spans located for {len(verbatim)} claims: {fmean(map(is_located, verbatim)):.1%}")
    report_speed(facts, decided)


if __name__ == "__main__":
    main()
