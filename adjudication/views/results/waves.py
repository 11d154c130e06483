"""The pages that compare two waves, and cross two facets."""

from collections.abc import Iterator, Mapping
from urllib.parse import urlencode

from django.http import HttpRequest

from adjudication.queries.browsing import UNSET
from adjudication.queries.figure_types import FiguresDict
from adjudication.queries.wave_types import CrossingDict
from adjudication.queries.waves import WaveReader
from adjudication.views.base import refusals_on
from adjudication.views.filters import FACET_NAMES, CrossingFilter, WaveFilter
from adjudication.views.results.breakdowns import value_name
from adjudication.views.results.figures import Context, figures_page
from ledger.models import Member
from standards.waves.crossing import MOST_VALUES


@figures_page("results/waves.html")
def comparison(request: HttpRequest, member: Member, counted: FiguresDict) -> Context:
    reader = WaveReader(member, counted)
    form = WaveFilter(request.GET, reader.names)
    change = None
    with refusals_on(form):
        change = reader.compared(**form.chosen)["comparison"]
    if change:
        form.select(before=change["before"]["wave"], after=change["after"]["wave"])
    return {"form": form, "waves": reader.waves, "change": change}


@figures_page("results/crossing.html")
def crossing(request: HttpRequest, member: Member, counted: FiguresDict) -> Context:
    reader = WaveReader(member, counted)
    form = CrossingFilter(request.GET, reader.names)
    table = None
    with refusals_on(form):
        table = reader.crossing(**form.chosen)
    if table is None:
        return {"form": form}
    rows, columns = table["row_facet"], table["column_facet"]
    form.select(rows=rows, columns=columns)
    within = {name: value for name, value in form.chosen.items() if name == "wave"}
    return {
        "form": form,
        "headings": [FACET_NAMES[rows], FACET_NAMES[columns]],
        "columns": [value_name(columns, value) for value in table["columns"]],
        "rows": list(_linked_rows(table, within)),
        "cut_at": table["is_cut_short"] and MOST_VALUES,
    }


def _linked_rows(table: CrossingDict, within: Mapping[str, str]) -> Iterator[Context]:
    """Each cell comes with the ledger's filter for its claims."""
    for row in table["rows"]:
        filters = {**within, table["row_facet"]: row["value"] or UNSET}
        cells = [
            cell
            and {**cell, "query": urlencode({**filters, table["column_facet"]: value or UNSET})}
            for value, cell in zip(table["columns"], row["cells"], strict=True)
        ]
        yield {"name": value_name(table["row_facet"], row["value"]), "cells": cells}
