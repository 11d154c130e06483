"""Waves compared, facets crossed and one wave's results, for those who have chosen to look."""

from collections.abc import Sequence
from functools import cached_property
from typing import cast

from django.core.exceptions import ValidationError

from adjudication.blinding import access
from adjudication.queries import figures, findings
from adjudication.queries.browsing import UNSET
from adjudication.queries.figure_types import FiguresDict, RatesDict
from adjudication.queries.schema import from_attributes
from adjudication.queries.wave_types import (
    CrossingDict,
    LeftOutAnswerDict,
    WaveComparisonDict,
    WaveDict,
    WavesDict,
)
from ledger.models import Member
from standards import waves
from standards.figures.shapes import Json


class WaveReader:
    """`counted` is from `figures.latest`. An unknown wave raises `ValidationError`."""

    def __init__(self, member: Member, counted: FiguresDict) -> None:
        self._member, self._counted = member, counted

    @cached_property
    def waves(self) -> list[WaveDict]:
        return cast(list[WaveDict], figures.detail(self._member, "waves"))

    @property
    def names(self) -> list[str]:
        return [one["wave"] for one in self.waves]

    def results(self, wave: str) -> RatesDict:
        if found := figures.detail(self._member, "results", "" if wave == UNSET else wave):
            return cast(RatesDict, found)
        raise ValidationError({"wave": _unknown(wave)})

    def crossing(self, rows: str = "engine", columns: str = "wave", wave: str = "") -> CrossingDict:
        if rows == columns:
            raise ValidationError({"columns": "Choose two different facets."})
        if wave and wave not in self.names:
            raise ValidationError({"wave": _unknown(wave)})
        return cast(CrossingDict, figures.detail(self._member, "crossing", rows, columns, wave))

    def compared(self, before: str = "", after: str = "") -> WavesDict:
        """By default the latest wave, against the one before it."""
        for field, name in (("before", before), ("after", after)):
            if name and name not in self.names:
                raise ValidationError({field: _unknown(name)})
        if len(self.waves) < 2:
            return {"waves": self.waves, "comparison": None}
        if before and before == after:
            raise ValidationError({"after": "Choose two different waves."})
        after = after or next(name for name in reversed(self.names) if name != before)
        pair = (before or _neighbour(self.names, after), after)
        found = figures.detail(self._member, "comparison", *sorted(pair))
        self._name_examples(found["left_out"])
        found["findings"] = waves.finding_changes(
            findings.found(self._member, self._counted)["findings"],
            found["before"]["wave"],
            found["after"]["wave"],
        )
        return {"waves": self.waves, "comparison": cast(WaveComparisonDict, found)}

    def _name_examples(self, left_out: Sequence[Json]) -> None:
        ids = [answer_id for group in left_out for answer_id in group["examples"]]
        rows = access.recorded_answers(self._member).filter(pk__in=ids)
        named = {str(row.id): from_attributes(LeftOutAnswerDict, row) for row in rows}
        for group in left_out:
            group["examples"] = [named[one] for one in group["examples"] if one in named]


def _neighbour(names: Sequence[str], wave: str) -> str:
    place = names.index(wave)
    return names[place - 1] if place else names[1]


def _unknown(wave: str) -> str:
    return f"The results have no wave named “{wave}”."
