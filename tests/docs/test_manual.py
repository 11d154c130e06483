"""The manual stays true to the repository."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest
from django.conf import settings
from rest_framework.schemas.generators import EndpointEnumerator

from adjudication.actions import appeals, claim_records, drafts, extraction
from adjudication.api import pagination, parsers
from adjudication.workflow import transitions
from ledger.imports import limits
from ledger.record import files

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
MIB = 2**20


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def relative_links(page):
    """Each link's file, and the heading that it names."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "code", prose(page))):
        path, _, anchor = target.partition("#")
        if ":" not in path:
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@cache
def functions_in(path):
    return {node.name for node in ast.parse(path.read_text()).body if hasattr(node, "name")}


def requirements():
    lines = (DOCS / "requirements.md").read_text().splitlines()
    return [line.strip("| ").split(" | ") for line in lines if re.match(r"\| N\d", line)]


def test_every_relative_link_resolves():
    broken = [
        f"{page.name}: {path.name}#{anchor}"
        for page in PAGES
        for path, anchor in relative_links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    listed = {path for path, _ in relative_links(index)}
    assert set(DOCS.rglob("*.md")) - listed - {index} == set()


def test_every_listed_route_exists():
    def shape(path):
        return re.sub(r"\{\w+\}", "{}", path)

    routes = {shape(path) for path, *_ in EndpointEnumerator().get_api_endpoints()}
    tables = re.findall(r"^\| route \|.*?\n\n", prose(DOCS / "api-routes.md") + "\n", re.M | re.S)
    cells = " ".join(re.findall(r"^\| (`.*?) \|", "".join(tables), flags=re.MULTILINE))
    listed = re.findall(r"`(?:[A-Z]+ )?/?([a-z][^`?]*)[^`]*`", cells)

    unknown = [one for one in listed if not any(r.endswith(f"/{shape(one)}") for r in routes)]
    assert listed
    assert unknown == []


def test_the_workflow_page_has_the_current_diagram():
    assert f"```mermaid\n{transitions.diagram()}\n```" in (DOCS / "workflow.md").read_text()


def test_the_table_has_all_84_requirements():
    assert [row[0] for row in requirements()] == [f"N{number:02}" for number in range(1, 85)]


def test_what_the_product_does_about_a_requirement_names_a_test_that_exists():
    for number, _, treatment, _, tests in requirements():
        named = re.findall(r"\[`(test_\w+)`\]\(([^)]+)\)", tests)
        assert treatment in ("enforces", "warns", "records", "people"), number
        assert named or treatment == "people", number
        for name, path in named:
            assert name in functions_in(DOCS / path), number


@pytest.mark.parametrize(
    ("subject", "figures"),
    [
        ("Requests", [settings.REQUESTS_PER_MINUTE]),
        ("A request with its files", [settings.MAX_REQUEST_BYTES // MIB]),
        ("A JSON body or a form", [settings.DATA_UPLOAD_MAX_MEMORY_SIZE // MIB]),
        ("Nesting in a JSON body", [parsers.MAX_DEPTH]),
        ("A page of an API list", [pagination.MAX_SIZE]),
        ("A file", [limits.MAX_FILE_BYTES // MIB, limits.MAX_ROWS, limits.MAX_COLUMNS]),
        ("Nesting in a JSON file", [limits.MAX_NESTING]),
        ("A prompt or an answer", [limits.MAX_ANSWER_LENGTH]),
        ("Claims in an answer", [extraction.MAX_CLAIMS]),
        ("Spans of a claim", [claim_records.MAX_SPANS]),
        ("A draft", [drafts.MAX_DRAFT_LENGTH // MIB]),
        ("A snapshot or an attachment", [files.MAX_SIZE // MIB, appeals.MAX_ATTACHMENTS]),
    ],
)
def test_the_main_limits_are_those_of_the_code(subject, figures):
    row = re.search(rf"^\| {subject} \|(.*)", (DOCS / "limits.md").read_text(), flags=re.MULTILINE)
    assert {f"{figure:,}" for figure in figures} <= set(re.findall(r"\d+(?:,\d{3})*", row[1]))
