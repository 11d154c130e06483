import pytest
from django.core.exceptions import ValidationError

from ledger.models import CustomSource
from ledger.sources import probe_sources, source_health
from tests.ledger.sources.outside import Canned, crossref_hits

CITED = "[1] Roe J. Tea & sleep in adults. Report. 2019;1:2."


def repository(**changes):
    fields = {
        "name": "Repository",
        "url": "https://repo.example/search?title={title}&author={surname}",
        "results_path": "data.items",
        "title_path": "name",
        "authors_path": "writers",
        "author_name_path": "fullName",
        "year_path": "meta.year",
        "self_test_title": "A known report",
    }
    return CustomSource(**fields | changes)


def results(*titles):
    items = [
        {"name": t, "writers": [{"fullName": "Jo Roe"}], "meta": {"year": 2019}} for t in titles
    ]
    return Canned({"data": {"items": items}})


@pytest.mark.parametrize(
    "change",
    [
        {"url": "http://repo.example/?q={title}"},
        {"url": "https://{title}.example/"},
        {"url": "https://repo.example{title}"},
        {"url": "https://me:pw@repo.example/?q={title}"},
        {"url": "https://10.0.0.1/?q={title}"},
        {"url": "https://repo.example/?q={title}&k={key}"},
        {"url": "https://repo.example/"},
        {"self_test_title": ""},
    ],
)
def test_a_source_needs_a_fixed_https_host_and_a_self_test(db, change):
    repository().full_clean()
    with pytest.raises(ValidationError) as refusal:
        repository(**change).full_clean()
    assert refusal.value.message_dict.keys() == change.keys()


@pytest.mark.parametrize(
    ("search", "self_test", "status", "health"),
    [
        (results("Tea & sleep in adults"), results("A known report"), "found", "healthy"),
        (results(), results("A known report"), "not_verified", "healthy"),
        (results(), results(), "could_not_look", "failing"),
        (Canned({"data": {"hits": []}}), results("A known report"), "could_not_look", "failing"),
    ],
)
def test_it_has_the_same_safeguards(outside, check, search, self_test, status, health):
    repository().save()
    outside.on("query.bibliographic", crossref_hits())
    outside.on("title=Tea & sleep in adults&author=Roe", search)
    outside.on("title=A known report", self_test)
    result = check(CITED)
    probe_sources()
    assert (result.status, result.differences, source_health()[-1].state) == (status, (), health)
