"""Match each fact of a file to a fact of the pack."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz, process

from ledger.imports.facts import comparable, id_from
from ledger.imports.reading import Row

RESEMBLANCE = 85
MOST_COMPARED = 200


@dataclass(frozen=True)
class WorkingCopy:
    facts: Mapping[str, Row]  # By id, as `ledger.packs.register.content` gives them.
    ever_used: Collection[str]
    numbered_when_typed: Mapping[str, Collection[str]]  # See `ledger.packs.fact_ids`.

    def keys_for(self, statements: Mapping[str, str]) -> dict[str, str]:
        """Map each of the file's fact ids to a distinct id in the pack."""
        keys = {key: self._own_key(key, said, statements) for key, said in statements.items()}
        taken = set(keys.values())
        for key, said in statements.items():
            if key not in self.facts and key == id_from(said):
                keys[key] = next((one for one in self.saying(said) if one not in taken), key)
        return keys

    def saying(self, statement: str) -> list[str]:
        return self._by_statement.get(comparable(statement), [])

    def resembling(self, row: Row, named: Collection[str]) -> str | None:
        """A fact that the file does not name, in nearly the row's words and on the same source."""
        on_source = self._by_source.get(row["source_url"] or row["source_title"], [])
        others = {key: self.facts[key]["statement"] for key in on_source if key not in named}
        best = process.extractOne(
            row["statement"], others, scorer=fuzz.ratio, score_cutoff=RESEMBLANCE
        )
        return best[2] if best else None

    def _own_key(self, key: str, statement: str, in_file: Collection[str]) -> str:
        """The file's id, unless a typed fact happens to have been given it."""
        typed = self.numbered_when_typed.get(key)
        if typed is None:
            return key
        apart = f"{key}-imported"
        while apart in in_file:
            apart += "-imported"
        is_typed_fact = comparable(statement) in map(comparable, typed)
        return key if is_typed_fact and apart not in self.ever_used else apart

    @cached_property
    def _by_statement(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for key, fact in self.facts.items():
            found[comparable(fact["statement"])].append(key)
        return found

    @cached_property
    def _by_source(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for key, fact in self.facts.items():
            names = [row["source_url"] or row["source_title"] for row in fact["evidence"]]
            for name in names or [""]:
                found[name].append(key)
        return {name: keys[:MOST_COMPARED] for name, keys in found.items()}
