"""Measure marker pairing on ExpertQA, and the sentences offered on Check-COVID."""

import argparse
import json
import math
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from standards.evidence.citations import find_citations
from standards.evidence.quotations import relevant_sentences
from standards.reading import Span

OFFERED = 3
PLAIN_ANSWER = "Acme was founded in 2004 and has 500 staff. Refunds take 30 days and cost $5. " * 6

Ranker = Callable[[list[str], str], list[Span]]


def json_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def markers_paired(answer: dict[str, Any], as_text: bool) -> Iterator[bool]:
    """For each "[n]" that has a URL: is that URL placed at the marker, or in its sentence?"""
    text, attribution = answer["answer_string"], answer["attribution"]
    urls = dict(line.split(maxsplit=1) for line in attribution if " http" in line)
    if as_text:
        citations = find_citations("\n".join([text, "", *attribution]))
    else:
        citations = find_citations(text, [{"marker": n, "url": url} for n, url in urls.items()])
    for marker in re.finditer(r"\[\d+\]", text):
        if marker[0] in urls:
            yield any(
                min(place.start, place.sentence[0]) <= marker.start() < place.end
                for citation in citations
                if citation.url == urls[marker[0]].strip()
                for place in citation.places
            )


def spans_of(sentences: list[str]) -> list[Span]:
    spans, start = [], 0
    for sentence in sentences:
        spans.append((start, start + len(sentence)))
        start += len(sentence) + 1
    return spans


def ours(sentences: list[str], claim: str) -> list[Span]:
    """Gets the abstract as one text, and so has to split it too."""
    return relevant_sentences(" ".join(sentences), claim)


def plain_bm25(sentences: list[str], claim: str, k1: float = 1.5, b: float = 0.75) -> list[Span]:
    counts = [Counter(re.findall(r"\w+", sentence.lower())) for sentence in sentences]
    mean_length = sum(count.total() for count in counts) / len(counts)
    having = Counter(word for count in counts for word in count)

    def score(count: Counter[str]) -> float:
        damping = k1 * (1 - b + b * count.total() / mean_length)
        return sum(
            math.log(1 + (len(counts) - having[word] + 0.5) / (having[word] + 0.5))
            * (count[word] * (k1 + 1) / (count[word] + damping))
            for word in re.findall(r"\w+", claim.lower())
        )

    ranked = sorted(zip(counts, spans_of(sentences), strict=True), key=lambda pair: -score(pair[0]))
    return [span for _, span in ranked]


def is_offered(rank: Ranker, claim: dict[str, Any], sentences: list[str], top: int) -> bool:
    """An offered sentence counts if it holds most of a deciding one."""
    spans = spans_of(sentences)
    deciding = [spans[e["sent_index"]] for e in claim["evidence_set"] if e["type"] == "PRIMARY"]
    return any(
        min(end, last) - max(start, first) > (last - first) / 2
        for start, end in rank(sentences, claim["claim"])[:top]
        for first, last in deciding
    )


def share(results: list[bool]) -> str:
    return f"{sum(results)} of {len(results)} ({sum(results) / len(results):.1%})"


def report_markers(folder: Path) -> None:
    rows = json_lines(folder / "answers.jsonl")
    answers = [answer for row in rows for answer in row["answers"].values()]
    for name, as_text in (("given beside the answer", False), ("written under it", True)):
        paired = [result for answer in answers for result in markers_paired(answer, as_text)]
        print(f"Markers paired, sources {name}: {share(paired)}")


def report_sentences(folder: Path) -> None:
    abstracts = {row["cord_id"]: row["abstract"] for row in json_lines(folder / "corpus.jsonl")}
    claims = [row for row in json_lines(folder / "claims.jsonl") if row["label"] != "NOTENOUGHINFO"]
    for name, rank in (("Adjudica", ours), ("plain BM25", plain_bm25)):
        for top in (1, OFFERED):
            found = [is_offered(rank, claim, abstracts[claim["cord_id"]], top) for claim in claims]
            print(f"Deciding sentence in the top {top}, {name}: {share(found)}")


def report_speed() -> None:
    started = time.process_time()
    for _ in range(10_000):
        find_citations(PLAIN_ANSWER)
    print(f"10,000 answers without citations: {time.process_time() - started:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--expertqa", type=Path, metavar="DIR", help="holds answers.jsonl")
    parser.add_argument(
        "--check-covid", type=Path, metavar="DIR", help="holds claims.jsonl and corpus.jsonl"
    )
    arguments = parser.parse_args()
    if arguments.expertqa:
        report_markers(arguments.expertqa)
    if arguments.check_covid:
        report_sentences(arguments.check_covid)
    report_speed()


if __name__ == "__main__":
    main()
