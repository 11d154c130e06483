"""The result of checking one citation."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from standards.evidence.gate import Status
from standards.evidence.works import Work


@dataclass(frozen=True)
class Receipt:
    """The snapshot of one reply that a check rests on."""

    snapshot: str
    source: str
    fetched_at: str
    sha256: str


@dataclass(frozen=True)
class Check:
    status: Status
    explanation: str
    work: Work | None = None
    differences: tuple[str, ...] = ()  # Of "title", "author" and "year".
    is_stale: bool = False
    incomplete: bool = False  # A source could not be asked, so it is worth checking again.
    receipts: tuple[Receipt, ...] = ()

    @property
    def text(self) -> str:
        """What quotations are looked for in, and what their offsets refer to."""
        return "\n".join(filter(None, (self.work.title, self.work.abstract))) if self.work else ""

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Check":
        return cls(
            status=Status(stored["status"]),
            explanation=stored["explanation"],
            work=Work.from_json(stored["work"]) if stored["work"] else None,
            differences=tuple(stored["differences"]),
            is_stale=stored["is_stale"],
            incomplete=stored["incomplete"],
            receipts=tuple(Receipt(**receipt) for receipt in stored["receipts"]),
        )
