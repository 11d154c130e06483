"""The columns of an answers file that change a result or who reviews, summed up for its preview.

The preview's sample shows a few rows, so a guessed heading or a blank could otherwise go unseen.
"""

from collections import Counter
from typing import Any

from adjudication.actions.import_summaries import Summary
from ledger.imports.preview import as_text
from ledger.models import Audit

MOST_VALUES_SHOWN = 8


def of(audit: Audit, checked: Summary) -> list[dict[str, Any]]:
    if not checked.tallies:
        return []
    declared = as_text(audit.declared_market)
    if_blank = {
        "language": "goes to any reviewer, and holds the quality level down",
        "question_market": f"the audit's applies, {declared}" if declared else "",
        "prompt_family": "no elements are required",
    }
    days = checked.tallies["answered_at"]
    period = " to ".join(dict.fromkeys([min(days), max(days)]))
    found = [_column(checked, "answered_at", [(period, checked.row_count)])]
    for name, meaning in if_blank.items():
        counts = Counter(checked.tallies[name])
        blank = {"blank": counts.pop("", 0), "if_blank": meaning}
        found.append(_column(checked, name, counts.most_common()) | blank)
    return found


def _column(checked: Summary, name: str, values: list[tuple[str, int]]) -> dict[str, Any]:
    return {
        "name": name,
        "heading": checked.reading.mapping.get(name),
        "values": values[:MOST_VALUES_SHOWN],
        "others": len(values[MOST_VALUES_SHOWN:]),
    }
