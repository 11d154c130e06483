"""The parts of an audit's figures that few pages need. A name is a tuple: a kind, then choices."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any

from standards import waves
from standards.waves import AnswerCounts
from standards.waves.crossing import FACETS

Name = tuple[str, ...]

# Comparing every pair of waves takes a pass over the answers for each wave, so it stops somewhere.
WAVES_AHEAD = 12


@dataclass(frozen=True)
class Details:
    answers: Sequence[AnswerCounts]
    # What the pass over the record gave as it is, such as a wave's results.
    ready: dict[Name, Any]

    def get(self, name: Name) -> Any:
        """None if there is no such detail."""
        return self.ready[name] if name in self.ready else derive(name, self._of_wave)

    def _of_wave(self, wave: str) -> Sequence[AnswerCounts]:
        return [one for one in self.answers if one.wave == wave] if wave else self.answers

    def to_store(self) -> Iterator[tuple[Name, Any]]:
        """Any other can be had from `derive`, with the `answers` of the waves that it names."""
        yield from self.ready.items()
        by_wave = defaultdict(list)
        for answer in self.answers:
            by_wave[answer.wave].append(answer)
        order = [one["wave"] for one in self.ready["waves",]]
        yield from ((("answers", wave), by_wave[wave]) for wave in order)
        latest = order[-WAVES_AHEAD:]
        names: list[Name] = [("comparison", *sorted(pair)) for pair in combinations(latest, 2)]
        names += [
            ("crossing", *pair, wave) for wave in ("", *latest) for pair in permutations(FACETS, 2)
        ]
        for name in names:
            yield name, derive(name, lambda wave: by_wave[wave] if wave else self.answers)


def derive(name: Name, answers_of: Callable[[str], Sequence[AnswerCounts]]) -> Any:
    """A comparison or a crossing; None for any other name. An empty wave stands for all."""
    match name:
        case "comparison", one, other:
            return waves.compare([*answers_of(one), *answers_of(other)], one, other)
        case "crossing", rows, columns, wave:
            return waves.cross(answers_of(wave), rows, columns)
    return None
