"""The sheet that asks the client, and how it comes back."""

import csv
import io
from datetime import date

import openpyxl
import pytest
from django.core.files.base import ContentFile

from adjudication.actions import packs
from tests.adjudication.gaps.cases import GAPS, OLD, PERU, REFUNDS, add_gaps, sizes, three_groups

CHILE = {"Fact": "Acme ships to Chile only.", "Source title": "Terms of sale"}


class Sheet:
    def __init__(self, api):
        self.api = api
        self.book = openpyxl.load_workbook(io.BytesIO(api.get(f"{GAPS}/sheet").getvalue()))
        self.header, *self.rows = self.book.active.iter_rows(min_row=6)

    def fill(self, *rows):
        for cells, values in zip(self.rows, rows, strict=False):
            for heading, cell in zip(self.header, cells, strict=True):
                cell.value = values.get(heading.value, cell.value)
        return self

    def send(self, name="reply.xlsx", **options):
        data, text = io.BytesIO(), io.StringIO()
        self.book.save(data)
        csv.writer(text, delimiter=";").writerows(self.book.active.values)
        file = ContentFile(
            text.getvalue().encode() if name.endswith("csv") else data.getvalue(), name
        )
        return self.api.post(
            "/api/v1/audits/acme/pack/import", {"file": file, **options}, "multipart"
        ).json()


@pytest.fixture
def sheet(team, api_for):
    three_groups(team)
    return Sheet(api_for(team.curator))


@pytest.mark.parametrize("name", ["reply.xlsx", "reply.csv"])
def test_a_half_filled_sheet_links_its_claims_and_a_second_import_does_nothing(team, sheet, name):
    assert [(row[0].value, row[3].value) for row in sheet.rows] == [
        (PERU, 3),
        (REFUNDS, 2),
        (OLD, 1),
    ]
    dated = {"Source link": "acme.example/about", "Source date": date(2026, 2, 3)}
    sheet.fill(CHILE, {}, {"Fact": "Acme was founded in 2019.", **dated})

    reply = sheet.send(name)

    assert (reply["added"], reply["linked"], sizes(sheet.api)) == (2, 4, [(REFUNDS, 2)])
    assert team.audit.draft_facts.get(statement=CHILE["Fact"]).gaps.count() == 3
    events = team.audit.events.count()
    assert (sheet.send(name)["known"], team.audit.events.count()) == (2, events)
    packs.lock_pack(actor=team.curator, reason="The client's reply.")
    assert "linked" not in sheet.send(name)


def test_a_fact_on_the_clients_word_alone_is_self_declared_until_it_is_checked(team, sheet):
    linked = {"Fact": "Acme was founded in 2019.", "Source link": "register.example/acme"}
    sheet.fill(CHILE, {"Fact": "Acme refunds within 14 days."}, linked).send()

    facts = team.audit.draft_facts
    assert dict(facts.values_list("statement", "status")).items() >= {
        (CHILE["Fact"], "self_declared"),
        ("Acme refunds within 14 days.", "self_declared"),
        (linked["Fact"], "reported"),
    }
    sheet.api.patch(
        f"/api/v1/audits/acme/pack/draft/facts/{facts.get(statement=CHILE['Fact']).id}",
        {"status": "verified"},
    )
    sheet.send()
    assert facts.get(statement=CHILE["Fact"]).status == "verified"


@pytest.mark.parametrize("fact", [None, "Correct", "We don't know."])
def test_a_row_with_no_fact_stays_open_and_lends_its_source_to_no_other(team, sheet, fact):
    reply = sheet.fill(CHILE, {"Fact": fact, "Source title": "Returns page"}).send()

    assert any(one["row"] == 8 and "stays open" in one["message"] for one in reply["warnings"])
    assert sizes(sheet.api) == [(REFUNDS, 2), (OLD, 1)]
    assert team.audit.draft_facts.get(statement=CHILE["Fact"]).evidence.count() == 1


def test_one_fact_fills_two_gaps_and_those_that_came_up_since(team, sheet):
    add_gaps(team, PERU)

    reply = sheet.fill(CHILE, CHILE).send()

    assert (reply["added"], reply["linked"]) == (1, 6)
    assert team.audit.draft_facts.get(statement=CHILE["Fact"]).evidence.count() == 1


def test_a_corrected_sheet_names_the_fact_that_it_may_replace(sheet):
    sheet.fill(CHILE).send()

    reply = sheet.fill({"Fact": "Acme ships to Chile and Peru."}).send(dry_run=True)

    assert "Links 3 claims" in reply["preview"]["entries"][0]["note"]
    assert any("already linked" in one["message"] for one in reply["warnings"])


def test_an_empty_sheet_and_one_from_another_audit_are_refused(sheet):
    assert "No row has a fact" in sheet.send(dry_run=True)["errors"][0]["message"]
    sheet.fill(CHILE | {"Gap id": "0" * 32})
    assert "another audit" in sheet.send(dry_run=True)["errors"][0]["message"]


def test_a_claim_stays_text_and_names_no_engine(team, api_for):
    add_gaps(team, "=1+1 says Zephyr.")
    said = Sheet(api_for(team.curator)).rows[0][0]
    assert (said.value, said.data_type) == ("=1+1 says [engine].", "s")
