"""An authority: a body that issues some classes of record, for some places."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from standards.authority.classes import EVIDENCE_CLASSES
from standards.authority.errors import RequestError
from standards.authority.places import GROUPS, expand, valid_place

_ID = re.compile(r"[a-z][a-z0-9_-]{0,63}")


@dataclass(frozen=True)
class Authority:
    """`places` are ISO 3166 codes or groups; a body with none speaks for no market."""

    id: str
    name: str
    places: Sequence[str]
    classes: Sequence[str]

    @property
    def is_eu_body(self) -> bool:
        return expand(self.places) >= GROUPS["EU"]

    @property
    def names(self) -> tuple[str, ...]:
        """What a claim may call it: the whole name, or the part before or inside its brackets."""
        long_name, _, short_name = self.name.partition(" (")
        return (self.name, long_name, short_name.removesuffix(")"))

    def validate(self) -> None:
        """Raise RequestError unless this is fit to be added to the table."""
        if not _ID.fullmatch(self.id):
            raise RequestError("id", "Use small letters, digits and underscores, as in ke_ppb.")
        if not self.name.strip():
            raise RequestError("name", "Give the body's name.")
        for code in self.places:
            if not valid_place(code):
                raise RequestError("places", f"{code!r} is not an ISO 3166 code, EU, EEA or GCC.")
        if not self.classes:
            raise RequestError("classes", "Name at least one class that the body issues.")
        for name in self.classes:
            if name not in EVIDENCE_CLASSES:
                raise RequestError("classes", f"{name!r} is not an evidence class.")
