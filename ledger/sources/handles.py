"""doi.org, which knows whether any agency has registered a DOI, and nothing else."""

from functools import partial
from urllib.parse import quote

from ledger.sources.network import Reply
from ledger.sources.queries import Query, Source, expect
from standards.evidence.identifiers import Kind, address_of
from standards.evidence.works import Work

_EXISTS = (1, 200)  # 200 is a handle that has no value of the type asked for.
_NO_SUCH_HANDLE = 100
_SELF_TEST_DOI = "10.48550/arxiv.1706.03762"


def by_doi(doi: str) -> Query:
    # A path would lose the "/../" in a DOI, and ask about another.
    path = quote(doi, safe="" if "/." in doi else "/")
    return Query(f"DOI {doi}", f"https://doi.org/api/handles/{path}", partial(_read, doi))


def _read(doi: str, reply: Reply) -> list[Work] | None:
    handle = reply.json()
    expect(handle["handle"].lower() == doi)
    if reply.status == 404 and handle["responseCode"] == _NO_SUCH_HANDLE:
        return None
    expect(reply.status == 200 and handle["responseCode"] in _EXISTS)
    return [Work(id=doi, doi=doi, url=address_of(Kind.DOI, doi))]


SOURCE = Source(
    name="doi",
    label="doi.org",
    gap=1 / 2,
    self_test=by_doi(_SELF_TEST_DOI),
    is_self_test_record=lambda work: work.doi == _SELF_TEST_DOI,
)
