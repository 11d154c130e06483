from rest_framework.request import Request

from adjudication.api.base import operation
from adjudication.api.results.figures import DatedDict, ResultsView
from adjudication.api.results.serializers import CrossingFilters, WaveFilters
from adjudication.queries.wave_types import CrossingDict, WavesDict
from adjudication.queries.waves import WaveReader


class DatedWavesDict(DatedDict):
    figures: WavesDict | None


class DatedCrossingDict(DatedDict):
    figures: CrossingDict | None


class WavesView(ResultsView):
    @operation("Compare two waves", query=WaveFilters)
    def get(self, request: Request) -> DatedWavesDict:
        (dated, found), chosen = self.latest(), self.query()
        compared = WaveReader(self.member, found).compared(**chosen) if found else None
        return {**dated, "figures": compared}


class CrossingView(ResultsView):
    @operation("Read errors by two facets", query=CrossingFilters)
    def get(self, request: Request) -> DatedCrossingDict:
        (dated, found), chosen = self.latest(), self.query()
        crossed = WaveReader(self.member, found).crossing(**chosen) if found else None
        return {**dated, "figures": crossed}
