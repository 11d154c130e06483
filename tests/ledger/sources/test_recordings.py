"""Real replies of each service, served from a loopback server."""

import csv

import pytest
from django.core.exceptions import ValidationError

from ledger.sources import probe_sources, propose_evidence, source_health
from tests.ledger.sources.outside import NOT_IN_OPENFDA, Canned, handle

WAKEFIELD = "10.1016/s0140-6736(97)11096-0"


@pytest.fixture
def serve(shared, outside):
    folder = shared / "services" / "recordings"
    with (folder / "INDEX.tsv").open(encoding="utf-8") as index:
        rows = csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE)
        statuses = {row["file"]: int(row["http_status"][:3]) for row in rows}

    def serve(fragment, name):
        outside.on(fragment, Canned((folder / name).read_bytes(), statuses[name]))

    serve("id=21813367", "pubmed/found_structured_erratum.xml")
    serve("esearch", "pubmed/esearch_no_hits.json")
    serve("elife.01567", "crossref/found_jats_abstract.json")
    serve("handles/10.48550/arxiv.1706.03762", "doi/found_arxiv.json")
    serve("dois/10.48550/arxiv.1902.02534", "datacite/found_arxiv.json")
    serve("NCT03418623", "clinicaltrials/completed.json")
    serve("NDA207145", "openfda/drugsfda_nda.json")
    return serve


def test_every_source_finds_its_self_test_record(serve):
    probe_sources()
    assert [health.state for health in source_health()] == ["healthy"] * 6


@pytest.mark.parametrize(
    ("recording", "id", "status"),
    [
        ("pubmed/found_structured_erratum.xml", "21813367", "found"),
        ("pubmed/found_inline_markup.xml", "27797938", "found"),
        ("pubmed/found_mathml.xml", "30108519", "found"),
        ("pubmed/no_abstract_collective_author.xml", "21860499", "found"),
        ("pubmed/translated_title.xml", "21813142", "found"),
        ("pubmed/batch_two_season_date.xml", "12091962", "found"),
        ("pubmed/batch_two_season_date.xml", "9997", "found"),
        ("pubmed/book_chapter.xml", "20301382", "found"),
        ("pubmed/retracted.xml", "9500320", "retracted"),
        ("pubmed/not_found.xml", "233333333333333", "not_found"),
        ("pubmed/wrong_record_for_bad_id.xml", "4242", "could_not_look"),
        ("pubmed/error_empty_id.xml", "4242", "could_not_look"),
        ("pubmed/throttled.json", "4242", "could_not_look"),
        ("crossref/found_jats_abstract.json", "10.7554/elife.01567", "found"),
        ("crossref/abstract_other_prefix.json", "10.53731/rceh7pn-tzg61kj-7zv63", "found"),
        ("crossref/book_chapter_year_only.json", "10.1007/978-3-662-46370-3_13", "found"),
        ("crossref/corrected_not_retracted.json", "10.1371/journal.pone.0033693", "found"),
        (
            "crossref/no_title_no_author_null_date.json",
            "10.1371/journal.pmed.0030277.g001",
            "found",
        ),
        ("crossref/retracted.json", WAKEFIELD, "retracted"),
        ("crossref/retraction_notice_list.json", "10.1016/s0140-6736(10)60175-4", "could_not_look"),
        ("crossref/bad_request.json", "10.1000/a", "could_not_look"),
        ("crossref/server_error.json", "10.1000/a", "could_not_look"),
        ("clinicaltrials/completed.json", "NCT03418623", "found"),
        ("clinicaltrials/completed.json", "NCT00000001", "could_not_look"),
    ],
)
def test_a_recording_gives_its_state(serve, check, recording, id, status):
    serve(id, recording)
    assert check(f"PMID {id}" if id.isdecimal() else id).status == status


def test_pubmeds_records_are_read_in_full(serve, check):
    serve("id=20301382", "pubmed/book_chapter.xml")
    serve("id=27797938", "pubmed/found_inline_markup.xml")
    serve("id=30108519", "pubmed/found_mathml.xml")
    paper, chapter = check("PMID 21813367").work, check("PMID 20301382").work
    assert (paper.authors[0], paper.years[0], paper.notices[0].kind) == ("Shin", 2011, "correction")
    assert paper.abstract.startswith("BACKGROUND: ")
    assert (chapter.published, "Adam" in chapter.authors) == ("2003-12-17", False)
    assert "TERT" in check("PMID 27797938").work.title
    assert "O2max" in check("PMID 30108519").work.abstract


def test_crossrefs_markup_is_stripped_whatever_its_prefix(serve, check):
    serve("rceh7pn", "crossref/abstract_other_prefix.json")
    for doi in ("10.53731/rceh7pn-tzg61kj-7zv63", "10.7554/elife.01567"):
        abstract = check(doi).work.abstract
        assert abstract
        assert "<" not in abstract


def test_the_retracted_paper_is_the_same_in_both_indexes(serve, check):
    serve("works/10.1016", "crossref/retracted.json")
    serve("esearch", "pubmed/esearch_by_doi.json")
    serve("id=9500320", "pubmed/retracted.xml")
    result = check(
        "[1] Wakefield AJ, et al. Ileal-lymphoid-nodular hyperplasia, non-specific colitis, and "
        f"pervasive developmental disorder in children. Lancet. 1998;351:637. doi:{WAKEFIELD}"
    )
    assert (result.status, result.differences, len(result.receipts)) == ("retracted", (), 3)


def test_an_arxiv_doi_that_crossref_does_not_know_exists(serve, check):
    serve("works/10.48550", "crossref/not_found_real_arxiv_doi.txt")
    serve("dois/10.48550/arxiv.1706", "datacite/not_found.json")
    assert check("10.48550/arXiv.1706.03762").status == "registered"


@pytest.mark.parametrize(
    ("doi", "recording"),
    [("10.48550/arxiv.1902.02534", "found_arxiv"), ("10.5281/zenodo.1196821", "found_zenodo")],
)
def test_datacite_gives_the_details(serve, outside, check, doi, recording):
    serve(f"works/{doi}", "crossref/not_found_real_arxiv_doi.txt")
    outside.on(f"handles/{doi}", handle(doi))
    serve(f"dois/{doi}", f"datacite/{recording}.json")
    result = check(doi)
    assert result.status == "found"
    assert all((result.work.title, result.work.authors, result.work.years, result.work.abstract))


@pytest.mark.parametrize(
    ("recording", "status"),
    [
        ("not_found", "not_found"),
        ("agency_unknown_prefix", "could_not_look"),
        ("agency_datacite", "could_not_look"),
    ],
)
def test_only_the_handle_system_can_say_that_a_doi_does_not_exist(serve, check, recording, status):
    serve("works/10.9999", "crossref/not_found.txt")
    serve("handles/10.9999", f"doi/{recording}.json")
    serve("dois/10.9999", "datacite/not_found.json")
    assert check("10.9999/does.not.exist.12345").status == status


def test_the_invented_reference_is_not_matched_to_its_search_hits(serve, check):
    serve("query.bibliographic", "crossref/search_invented_reference.json")
    result = check(
        "[1] Smith, J., & Lee, K. (2019). Daily walking and depression risk: a cohort study. "
        "Journal of Affective Disorders, 245, 112-118."
    )
    assert (result.status, result.work) == ("not_verified", None)


def test_the_real_reference_is_matched_to_the_paper_and_not_a_commentary(serve, check):
    serve("query.bibliographic", "crossref/search_real_reference.json")
    result = check(
        "[1] Hölzel BK, et al. Mindfulness practice leads to increases in regional brain gray "
        "matter density. Psychiatry Res. 2011;191(1):36-43."
    )
    assert (result.status, result.work.doi) == ("found", "10.1016/j.pscychresns.2010.08.006")


@pytest.mark.parametrize(
    ("recording", "nct", "status"),
    [
        ("completed", "NCT03418623", "COMPLETED"),
        ("completed_with_results_month_dates", "NCT00763412", "COMPLETED"),
        ("selected_fields", "NCT06382129", "ACTIVE_NOT_RECRUITING"),
        ("terminated_selected_fields", "NCT02576665", "TERMINATED"),
        ("unknown_status", "NCT03475563", "UNKNOWN"),
        ("withdrawn_month_dates", "NCT00973089", "WITHDRAWN"),
    ],
)
def test_a_trial_is_proposed_with_its_status(serve, recording, nct, status):
    serve(nct, f"clinicaltrials/{recording}.json")
    (proposal,) = propose_evidence(nct)
    assert proposal.row["study_status"] == status


@pytest.mark.parametrize(
    ("recording", "name", "evidence_class", "noted"),
    [
        ("label_two_products_reduced", "Keytruda", "manufacturer_statement", "9333c79b"),
        ("label_otc", "aspirin", "manufacturer_statement", "0025eb89"),
        ("label_prescription_boxed_warning", "ambien", "authorised_label", "version: 3"),
    ],
)
def test_the_label_of_the_product_named_is_proposed(serve, recording, name, evidence_class, noted):
    serve("label.json", f"openfda/{recording}.json")
    serve("drugsfda.json?search=openfda", "openfda/not_found.json")
    (proposal,) = propose_evidence(name)
    assert proposal.row["evidence_class"] == evidence_class
    assert noted in proposal.row["notes"]


def test_each_application_is_dated_by_its_original_approval(serve, outside):
    outside.on("label.json", NOT_IN_OPENFDA)
    serve("drugsfda.json?search=openfda", "openfda/drugsfda_several_applications.json")
    assert len({each.row["effective_from"] for each in propose_evidence("semaglutide")}) == 2
    assert propose_evidence("NDA 207145")[0].row["effective_from"] == "2017-03-21"


@pytest.mark.parametrize(
    ("recording", "message"),
    [
        ("not_found", "does not show that it is not approved"),
        ("bad_key", "no usable reply"),
        ("bad_request", "no usable reply"),
        ("server_error_unbalanced_quote", "no usable reply"),
    ],
)
def test_openfdas_errors_are_told_from_no_hits(serve, recording, message):
    serve("verapamil", f"openfda/{recording}.json")
    with pytest.raises(ValidationError, match=message):
        propose_evidence("verapamil")
