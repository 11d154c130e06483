"""What a manifest says of how the work was done."""

from standards.manifest.archive import open_archive
from tests.gold import figures_of
from tests.manifests.conftest import exported
from tests.team import Team, entry


def test_the_public_edition_states_the_level_and_the_full_one_who_answers_for_it(team):
    team.finished()

    with open_archive(exported(team, "public")) as public, open_archive(exported(team)) as full:
        [bundle] = full.bundles()
        assert public.index["quality"]["level"] == "AQ-1"
        assert full.index["owner"] == str(team.owner.id)

    reviewers = {str(team.first.id), str(team.second.id)}
    assert {row["author"] for row in bundle["decision"]} == reviewers


def test_the_level_is_the_same_whatever_was_found(db):
    levels = []
    for slug, said in (("right", entry("F-1")), ("wrong", entry("F-6"))):
        team = Team(slug)
        team.finished(said, said)
        levels.append(figures_of(team)["quality"])

    assert levels[0] == levels[1]


def test_agreement_is_measured_apart_in_each_area(team):
    team.set_policy(reconciliation=False)
    team.ready_to_decide()
    team.decide(team.first)
    team.decide(team.second, entry("S-4"), omissions=[{"element": "Price", "code": "OM-2"}])

    areas = figures_of(team)["agreement"]["areas"]

    raw = {area["area"]: area["before"]["raw"]["value"] for area in areas}
    assert [raw[name] for name in ("E", "F", "S", "T", "C", "omissions")] == [1, 1, 0.5, 1, 1, 0]


def test_the_agreement_page_says_that_agreement_is_not_accuracy(team, client_for):
    team.finished()

    page = client_for(team.auditor).get("/audits/acme/results/agreement/")

    assert "Agreement is not accuracy." in page.text
