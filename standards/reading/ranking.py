"""Facts ranked for a claim: BM25 finds candidates, and a closer reading orders them."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from standards.reading.lexicon import UNSPACED
from standards.reading.terms import terms

Key = TypeVar("Key")

_SATURATION = 0.9  # BM25's k1
_LENGTH_PENALTY = 0.4  # BM25's b
_GUESS_WEIGHT = 0.7
_CANDIDATES = 20
_MOST_GUESSES = 10
# Much quicker than `sentences`, and a wrong cut here costs only a little credit.
_ROUGH_SENTENCE_END = regex.compile(r"(?<=\w\w\W?)[.!?]\s|[\n。！？؟।]")
_TWO_UNSPACED = regex.compile(rf"[{UNSPACED}]{{2}}", regex.V1)


class FactIndex(Generic[Key]):
    """A search over any `(key, text)` pairs. It never changes, so threads may share one."""

    sentence_weight = 0.5

    def __init__(self, facts: Iterable[tuple[Key, str]], language: str) -> None:
        self.language = language
        self._keys: list[Key] = []
        self._texts: list[str] = []
        lengths = []
        self._postings: dict[str, dict[int, int]] = {}
        for number, (key, text) in enumerate(facts):
            self._keys.append(key)
            self._texts.append(text)
            counts = Counter(_terms(text, language))
            lengths.append(counts.total())
            for term, count in counts.items():
                self._postings.setdefault(term, {})[number] = count
        mean_length = sum(lengths) / len(lengths) if any(lengths) else 1
        self._damping = [
            _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * length / mean_length)
            for length in lengths
        ]

    def rank(self, query: str, limit: int = 10) -> list[Key]:
        """The keys of the texts that share a word with `query`, best first."""
        return list(self.scores(query, limit))

    def scores(self, query: str, limit: int = 10) -> dict[Key, float]:
        """The same keys in the same order, each with its score."""
        weights = self._weights(_terms(query, self.language))
        scores = self._bm25(weights)
        # The closer reading only adds, so a longer list starts with the shorter one.
        for number in heapq.nlargest(_CANDIDATES, scores, key=scores.__getitem__):
            scores[number] += self.sentence_weight * self._best_sentence(number, weights)
        least = min(heapq.nlargest(limit, scores.values()), default=math.inf)
        leading = (number for number, score in scores.items() if score >= least)
        best = sorted(leading, key=lambda number: (-scores[number], number))[:limit]
        return {self._keys[number]: scores[number] for number in best}

    def _best_sentence(self, number: int, weights: dict[str, float]) -> float:
        """The most weight of the query's terms that one sentence of the text has."""
        sentences = _ROUGH_SENTENCE_END.split(self._texts[number])
        shared = (weights.keys() & _terms(sentence, self.language) for sentence in sentences)
        return max(math.fsum(weights[term] for term in found) for found in shared)

    def _weights(self, asked: list[str]) -> dict[str, float]:
        unknown = [term for term in dict.fromkeys(asked) if term not in self._postings]
        guesses = (guess for term in unknown[:_MOST_GUESSES] for guess in self._resembling(term))
        guessed = {term: _GUESS_WEIGHT * weight for term, weight in self._known(guesses).items()}
        return guessed | self._known(asked)

    def _known(self, wanted: Iterable[str]) -> dict[str, float]:
        """The inverse document frequency of each term that some fact has."""
        return {
            term: math.log((len(self._keys) + 1) / (len(self._postings[term]) + 0.5))
            for term in wanted
            if term in self._postings
        }

    def _resembling(self, term: str) -> list[str]:
        """What a half-typed or misspelt word may stand for. Numbers are never guessed."""
        if len(term) < 3 or any(character.isdigit() for character in term):
            return []
        completions = [known for known in self._postings if known.startswith(term)]
        if completions or len(term) < 5:
            return sorted(completions, key=len)[:_MOST_GUESSES]
        near = process.extract(term, self._postings.keys(), scorer=OSA.distance, score_cutoff=1)
        return [known for known, _, _ in near]

    def _bm25(self, weights: dict[str, float]) -> dict[int, float]:
        scores: dict[int, float] = defaultdict(float)
        damping, ceiling = self._damping, _SATURATION + 1
        for term, weight in weights.items():
            for number, count in self._postings[term].items():
                scores[number] += weight * count * ceiling / (count + damping[number])
        return scores


def _terms(text: str, language: str) -> list[str]:
    """Where words are not spaced, each two characters in a row are a term as well."""
    return [*terms(text, language), *_TWO_UNSPACED.findall(text, overlapped=True)]
