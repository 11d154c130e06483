"""Perplexity gives no offsets: its text has numbered markers that point at search results."""

import re

from ledger.imports.replies.answer import Json, SavedAnswer

_MARKER = re.compile(r"\[(?:web:)?(\d{1,4})\]")


def results_of_chat_completion(reply: Json) -> dict[int, Json]:
    """Sonar's markers count from one along `citations`, or along `search_results`."""
    described = reply.get("search_results") or []
    by_url = {result.get("url"): result for result in described}
    cited = [by_url.get(url, {"url": url}) for url in reply.get("citations") or []]
    return dict(enumerate(cited or described, 1))


def results_of_response(reply: Json) -> dict[int, Json]:
    searches = [item for item in reply["output"] if item.get("type") == "search_results"]
    return {int(result["id"]): result for item in searches for result in item["results"] or []}


def cite_results(answer: SavedAnswer, results: dict[int, Json]) -> None:
    """Cite a result at each of its markers, and once without a place if it has none."""
    placed = {citation.get("url") for citation in answer.citations if citation["start"] is not None}
    marked = set()
    for marker in _MARKER.finditer(answer.text):
        result = results.get(int(marker[1]))
        if result and result.get("url") not in placed:
            place = {"marker": marker[0], "start": marker.start(), "end": marker.end()}
            answer.citations.append(_source(result) | place)
            marked.add(result.get("url"))
    cited = marked | {citation.get("url") for citation in answer.citations}
    answer.citations += [_source(one) for one in results.values() if one.get("url") not in cited]


def _source(result: Json) -> Json:
    return {"url": result.get("url"), "title": result.get("title"), "quote": result.get("snippet")}
