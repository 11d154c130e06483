from playwright.sync_api import expect

from adjudication.actions.appeals import open_results
from tests.browser.workbench import SUPPORTED, Workbench
from tests.team import Team, claim_items, entry

GROUNDS = "Our terms name Peru."


def test_an_appeal_goes_from_filing_to_a_revised_result(page_as):
    team = Team()
    item = claim_items(team.finished({}, entry("F-6")))[1]
    open_results(actor=team.owner, appellant=team.appellant, everything=True)

    appellant = page_as(team.appellant.user)
    appellant.goto(f"/audits/acme/opened/{item.answer_id}/")
    claim = appellant.get_by_role("article").filter(has_text="CONTRADICTED")
    claim.get_by_role("link", name="Appeal").click()
    appellant.get_by_label("You appeal as").select_option("provider")
    appellant.get_by_label("What went wrong").select_option("scope")
    appellant.get_by_label("Grounds").fill(GROUNDS)
    terms = {"name": "terms.txt", "mimeType": "text/plain", "buffer": b"Peru"}
    appellant.get_by_label("Attachments").set_input_files(terms)
    appellant.get_by_role("button", name="File the appeal").click()
    expect(appellant.get_by_role("link", name="Download terms.txt")).to_be_visible()

    Workbench(page_as(team.senior.user)).admit()
    appellant.reload()
    expect(appellant.get_by_text("UNDER APPEAL", exact=True)).to_be_visible()

    bench = Workbench(page_as(team.appeal_reviewer.user)).take("appeal_review")
    assert GROUNDS not in bench.page.content()
    bench.fill_in(SUPPORTED)
    bench.submit()
    bench.rule(reason="The terms do name Peru.")

    appellant.reload()
    ruling = appellant.get_by_role("listitem").filter(has_text="The terms do name Peru.")
    for words in ("Result revised", "Version 2", "SUPPORTED", "REVISED"):
        expect(ruling).to_contain_text(words)

    auditor = page_as(team.auditor.user)
    auditor.goto("/audits/acme/ledger/?status=REVISED")
    auditor.get_by_role("link", name="Acme ships to Peru.").click()
    expect(auditor.locator("del")).to_have_text("F-6 Contradicted")
    expect(auditor.get_by_role("heading", name="Result, version 1")).to_be_visible()
