"""The dossier and the spreadsheets say what was found, and each figure can be rebuilt from them."""

import csv
import io
import re

from django.utils.html import strip_tags
from openpyxl import load_workbook

from adjudication.actions import manifests
from ledger import reports
from ledger.manifests import storage
from standards.figures.rates import FACETS
from tests import varied_audit
from tests.gold import figures_of
from tests.manifests.conftest import exported
from tests.manifests.test_reports import written


def sheets(path, tmp_path):
    found = {}
    for sheet in load_workbook(io.BytesIO(written(path, "xlsx", tmp_path))):
        names, *rows = ([cell or "" for cell in row] for row in sheet.values)
        found[sheet.title] = [dict(zip(names, row, strict=True)) for row in rows]
    return found


def dossier(path, tmp_path):
    return re.sub(
        r"\s+", " ", strip_tags(written(path, "html", tmp_path).decode().replace("<td", " <td"))
    )


def having(rows, column, *values):
    return [row for row in rows if not set(values).isdisjoint(row[column].split("; "))]


def given(rows, column):
    return [row for row in rows if row[column]]


def counted(figure):
    """The figure without its estimates."""
    if not isinstance(figure, dict):
        return figure
    if "low" in figure:
        return figure["count"], figure["n"]
    return {
        name: counted(one) for name, one in figure.items() if name not in ("value", "by_centrality")
    }


def of_claims(claims, stated):
    decided, errors = given(claims, "is_error"), having(claims, "is_error", "True")
    checked = having(claims, "is_checked", "True")

    def share(rows):
        return len(rows), len(decided)

    return {
        "claims": len(claims),
        "pending": len(having(claims, "category", "pending")),
        "suspended": len(having(claims, "status", "SUSPENDED")),
        "under_appeal": len(having(claims, "status", "UNDER APPEAL")),
        "derived": len(having(claims, "is_derived", "True")),
        "errors": share(errors),
        "coverage": share(checked),
        "errors_among_checked": (len(errors), len(checked)),
        "categories": {one: share(having(claims, "category", one)) for one in stated["categories"]},
        "error_labels": {
            one: share(having(errors, "labels", one)) for one in stated["error_labels"]
        },
        "flags": {one: share(having(claims, one[0], one)) for one in stated["flags"]},
    }


def of_answers(answers, stated):
    core = having(answers, "core_claims", "adverse", "not_adverse", "unchecked")

    def shares(kind, column):
        codes = {
            one: ("OM-2", "OM-3", "OM-4") if one == "material" else (one,) for one in stated[kind]
        }
        decided = len(given(answers, column))
        return {one: (len(having(answers, column, *codes[one])), decided) for one in codes}

    return {
        "answers": len(answers),
        "excluded": len(having(answers, "is_excluded", "True")),
        "failed": len(having(answers, "is_failed", "True")),
        "unextracted": len(having(answers, "is_extracted", "False")),
        "cut_off": len(having(having(answers, "is_cut_off", "True"), "is_excluded", "False")),
        "adverse_core": (len(having(core, "core_claims", "adverse")), len(core)),
        "core_coverage": (len(having(core, "core_claims", "adverse", "not_adverse")), len(core)),
        "behaviours": shares("behaviours", "behaviour_codes"),
        "omissions": shares("omissions", "omission_codes"),
        "responsiveness": shares("responsiveness", "responsiveness"),
    }


def assert_rebuilt(stated, claims, answers):
    assert of_claims(claims, stated) | of_answers(answers, stated) == counted(stated)
    for part in stated["by_centrality"]:
        assert of_claims(having(claims, "centrality", part["value"]), part) == counted(part)


def test_each_figure_is_rebuilt_from_the_spreadsheets_of_either_edition(team, tmp_path):
    varied_audit.fill(team)
    results = figures_of(team)["results"]
    for edition in ("full", "public"):
        path = exported(team, edition)
        book = sheets(path, tmp_path)
        claims, answers = book["Claims"], book["Answers"]
        text = written(path, "csv", tmp_path).decode("utf-8-sig")
        assert list(csv.DictReader(io.StringIO(text))) == claims

        assert_rebuilt(results["overall"], claims, answers)
        for facet in FACETS:
            column = "question_market" if facet == "market" else facet
            for group in results["by"][facet]:
                assert_rebuilt(
                    group, *(having(rows, column, group["value"]) for rows in (claims, answers))
                )

        about = {row["name"]: row["value"] for row in book["Manifest"]}
        assert [about[name] for name in ("errors", "coverage", "adverse_core")] == [
            "3 of 11",
            "8 of 11",
            "1 of 3",
        ]
        page = dossier(path, tmp_path)
        assert "Errors 27.3% (3 of 11 decided claims) Could be checked 72.7% (8 of 11" in page
        assert "Errors among those checked 37.5%" in page
        assert "Adverse core claim 33.3% (1 of 3 decided answers with a core claim)" in page
        assert page.count("as no further error") == 1


def test_only_omissions_are_listed_and_in_words(team, tmp_path, client_for):
    team.lock_pack()
    answer = varied_audit.decided(team, aspects={"omissions": varied_audit.OMISSIONS})
    path = exported(team)
    book, said = sheets(path, tmp_path), "The deadline (required element missing)"

    assert book["Answers"][0]["omissions"] == said
    assert {row["value"] for row in having(book["Decisions"], "kind", "omissions")} == {said}
    assert f"Omissions: {said}." in dossier(path, tmp_path)
    page = client_for(team.auditor).get(f"/audits/acme/ledger/answers/{answer.id}/").text
    assert ("<bdi>The deadline" in page, "<bdi>The monthly price" in page) == (True, False)


def test_with_no_core_claim_its_rate_is_not_measured(team, tmp_path, client_for, api_for):
    team.finished(varied_audit.WRONG, varied_audit.WRONG)
    path = exported(team, "public")

    assert "Adverse core claim Not measured" in dossier(path, tmp_path)
    assert {"name": "adverse_core", "value": "not measured"} in sheets(path, tmp_path)["Manifest"]
    found = api_for(team.auditor).get("/api/v1/audits/acme/results").json()["figures"]
    assert (found["overall"]["adverse_core"]["value"], found["overall"]["adverse_core"]["n"]) == (
        None,
        0,
    )
    assert (
        "No decided answer has a core claim"
        in client_for(team.auditor).get("/audits/acme/results/").text
    )


def test_a_text_that_no_cell_can_hold_says_that_it_was_cut(team, tmp_path):
    team.add_answers({"id": "fits", "text": "a" * 32_767}, {"id": "long", "text": "😀" * 20_000})
    cells = {row["key"]: row["text"] for row in sheets(exported(team), tmp_path)["Answers"]}

    assert cells["fits"] == "a" * 32_767
    assert "cut: 20,000 characters in all" in cells["long"]
    assert len(cells["long"].encode("utf-16-le")) // 2 <= 32_767


def test_a_report_that_an_earlier_release_prepared_is_made_again(team):
    manifest = manifests.export(actor=team.auditor)
    manifest.versions["rules"] = 1
    storage.path_of(manifest, ".html").write_text("Omissions: OM-0")
    assert not reports.is_prepared("html", manifest)

    reports.prepare("html", manifest, lambda done, total: None)
    assert "Could be checked" in reports.path_of("html", manifest).read_text()
