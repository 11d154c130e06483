"""Days and periods as ISO 8601 writes them."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, datetime

_YEAR_OR_MONTH = re.compile(r"(?!0000)([0-9]{4})(?:-(0[1-9]|1[0-2]))?")


@dataclass(frozen=True)
class Period:
    """A day, month or year, with both ends included."""

    first: date
    last: date
    text: str

    @classmethod
    def of(cls, day: date) -> "Period":
        return cls(day, day, day.isoformat())

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last


def read_day(value: object) -> date | None:
    """The day of a date, or of a date-time in its own offset; None for anything else."""
    if not isinstance(value, str):
        return None
    try:
        return datetime.fromisoformat(value.strip()).date()
    except ValueError:
        return None


def read_period(text: str) -> Period | None:
    """The period of `2023`, `2023-10` or `2023-10-05`; None for anything else."""
    match = _YEAR_OR_MONTH.fullmatch(text)
    if match is None:
        day = read_day(text)
        return Period.of(day) if day else None
    year = int(match[1])
    if match[2] is None:
        return Period(date(year, 1, 1), date(year, 12, 31), text)
    month = int(match[2])
    _, days = calendar.monthrange(year, month)
    return Period(date(year, month, 1), date(year, month, days), text)
