"""Sources that an operator describes as data. They get the same safeguards as the others."""

import hashlib
import re
from functools import partial
from typing import Any
from urllib.parse import quote

from django.forms.models import model_to_dict

from ledger.models.sources import CustomSource
from ledger.sources.network import Reply
from ledger.sources.queries import Query, Source, expect, one_line, without_markup
from standards.evidence.identifiers import Kind, address_of, find_identifiers
from standards.evidence.references import Reference
from standards.evidence.works import Work, best_match


def source_for(described: CustomSource) -> Source:
    known = Reference(described.self_test_title, described.self_test_surname)
    # An edited source is a new one, and inherits neither the old one's replies nor its health.
    version = hashlib.sha256(repr(model_to_dict(described)).encode()).hexdigest()[:8]
    return Source(
        name=f"custom:{described.name}:{version}",
        label=described.name,
        gap=1,
        self_test=by_reference(described, known),
        is_self_test_record=lambda work: best_match(known, [work]) is not None,
    )


def by_reference(described: CustomSource, given: Reference) -> Query:
    values = {"title": given.title, "surname": given.author, "year": str(given.year or "")}
    url = re.sub(
        r"\{(title|surname|year)\}", lambda name: quote(values[name[1]], safe=""), described.url
    )
    return Query("; ".join(values.values()), url, partial(_read, described))


def _read(described: CustomSource, reply: Reply) -> list[Work]:
    results = _at(reply.json(), described.results_path)
    expect(reply.status == 200 and isinstance(results, list))
    return [_work(described, result) for result in results]


def _work(described: CustomSource, result: Any) -> Work:
    def optional(path: str) -> Any:
        return (_at(result, path) if path else None) or ""

    authors = optional(described.authors_path)
    names = authors if isinstance(authors, list) else [authors] if authors else []
    year = re.search(r"[0-9]{4}", str(optional(described.year_path)))
    found = find_identifiers(optional(described.doi_path))
    doi = next((identifier.id for identifier in found if identifier.kind is Kind.DOI), "")
    return Work(
        id=doi,
        title=without_markup(_at(result, described.title_path)),
        authors=tuple(one_line(_at(name, described.author_name_path)) for name in names),
        years=(int(year[0]),) if year else (),
        published=year[0] if year else "",
        abstract=without_markup(optional(described.abstract_path)),
        url=address_of(Kind.DOI, doi) if doi else "",
        doi=doi,
    )


def _at(value: Any, path: str) -> Any:
    """Follow a path such as `titles.0.text`. What is absent is None."""
    for step in filter(None, path.split(".")):
        if isinstance(value, list):
            value = value[int(step)] if int(step) < len(value) else None
        elif value is not None:
            value = value.get(step)
    return value
