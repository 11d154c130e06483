from playwright.sync_api import expect

from ledger.models import Decision
from tests.browser.accessibility import assert_accessible
from tests.browser.workbench import SUPPORTED, Say, Workbench
from tests.team import Team, claim_items


def test_an_answer_goes_through_every_stage_with_no_mouse(page_as):
    team = Team()
    team.lock_pack()
    answer = team.add_answer()
    extractor, mapper, first, second, senior = (
        Workbench(page_as(getattr(team, name).user))
        for name in ("extractor", "mapper", "first", "second", "senior")
    )

    extractor.extract()
    mapper.match()
    first.decide()
    second.decide(SUPPORTED, Say("6", "Chile only."))
    first.reconcile()
    second.reconcile()
    senior.resolve(Say("h", "The register is clear."))

    results = [item.result for item in claim_items(answer)]
    assert [result.decision.labels for result in results] == [["SUPPORTED"], ["CONTRADICTED"]]
    assert [result.decision.facts for result in results] == [["refunds"], ["shipping"]]
    assert (
        Decision.objects.filter(kind="claim", step="independent", used_defaults=True).count() == 4
    )
    expect(senior.page.get_by_role("heading", name="Nothing is waiting")).to_be_visible()
    assert_accessible(senior.page)
