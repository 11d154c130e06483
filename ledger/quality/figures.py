"""Running an audit's record through `standards.figures`."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from ledger.quality.details import Details, Name
from ledger.record.bundles import RecordReader
from standards.figures import Figures
from standards.figures.shapes import Json
from standards.findings import Findings
from standards.records.bundles import item_states
from standards.waves import Waves, in_order
from standards.waves.findings import WaveFindings

_REPORT_EVERY = 200


def at(
    reader: RecordReader, report: Callable[[int], None] = lambda done: None
) -> tuple[Json, Details]:
    """The figures with the findings, and the details that are too large to go with them."""
    context, answers = reader.context(), defaultdict[str, list[str]](list)
    figures, findings, waves = Figures(context), Findings(context), Waves(context)
    of_waves = WaveFindings(context)
    for done, bundle in enumerate(reader.bundles()):
        states = item_states(bundle, reader.as_of)
        figures.add(bundle, states)
        waves.add(bundle, states)
        placed = findings.add(bundle, states)
        of_waves.add(bundle, states, placed)
        for finding in placed.wrong:
            answers[finding].append(bundle["answer"][0]["id"])
        if done % _REPORT_EVERY == 0:
            report(done)
    found = findings.result()
    order = in_order(waves.answers)
    ready: dict[Name, Any] = {
        ("waves",): order,
        **{("results", wave): one for wave, one in waves.results().items()},
        **{("findings", wave): one for wave, one in of_waves.results().items()},
        **{("answers with", one["id"]): answers[one["id"]] for one in found["findings"]},
    }
    extras = {"findings": found, "wave_order": [one["wave"] for one in order]}
    return figures.result() | extras, Details(waves.answers, ready)
