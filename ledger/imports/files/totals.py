"""Recognise the rows of totals that people put under a spreadsheet."""

import re
from collections.abc import Sequence

from ledger.imports.values.cells import UNCALCULATED

_LABELS = (
    r"(?:grand |sub-?)?totals?|sum|count|average|mean|total général|totale|totaal|somme|moyenne"
    r"|summe|gesamt(?:ergebnis|summe)?|ergebnis|mittelwert|total general|suma|soma|promedio"
    r"|(?:genel )?toplam|итого|всего|合计|总计|合計|総計|합계|المجموع|الإجمالي"
)
# A number, perhaps with a currency or one word, as in "€ 1,200.50" and "25 answers".
_AMOUNT = r"[-+$€£¥ ]*\d[\d.,'’\s]*(?:[%$€£¥]|[eE][-+]?\d+|[^\W\d]+)?"
_LABEL = re.compile(rf"(?:{_LABELS})(?: [^\W\d]+)?[:：]?(?: ?\(?{_AMOUNT}\)?)?", re.IGNORECASE)
_FIGURE = re.compile(rf"{_AMOUNT}|[-–—]|=\w+\(.*\)")
_DATE = re.compile(r"\d{1,2}\.\d{1,2}\.(?:\d{2}|\d{4})|\d{4}\.\d{1,2}\.\d{1,2}")
_LONGEST_CELL = 60


def is_totals_row(cells: Sequence[str]) -> bool:
    """Whether it is a label such as "Total" with nothing beside it but figures."""
    words = [cell for cell in map(str.strip, cells) if cell and not _is_figure(cell)]
    return len(words) == 1 and _is_whole(_LABEL, words[0].strip("*"))


def _is_figure(cell: str) -> bool:
    return cell == UNCALCULATED or (_is_whole(_FIGURE, cell) and not _DATE.fullmatch(cell))


def _is_whole(pattern: re.Pattern[str], cell: str) -> bool:
    return len(cell) <= _LONGEST_CELL and bool(pattern.fullmatch(cell))
