from adjudication.actions import decisions, extraction
from tests.gold import figures_of
from tests.team import ANSWER, entry

GAP = {**entry("F-7", "U-2"), "facts": []}


def areas(team):
    return {one["area"]: one for one in figures_of(team)["agreement"]["areas"]}


def test_agreement_is_of_the_reviews_as_they_met_and_reconciliation_is_kept_apart(team):
    team.ready_to_decide()
    seat = team.decide(team.first, entry("T-5"), {})
    amended = team.entries(seat)
    decisions.amend_decisions(actor=team.first, seat=seat, decisions=amended, reason="A slip.")
    team.decide(team.second, {}, entry("F-6"))
    team.decide(team.first, entry("F-6"), stage="reconciliation")
    team.decide(team.second, entry("F-6"), stage="reconciliation")
    team.finished({}, GAP | {"value": GAP["value"] | {"S": None}})

    found = areas(team)
    support = found["F"]
    assert (support["before"]["raw"]["value"], support["after"]["raw"]["value"]) == (0.75, 1)
    assert support["confusion"]["disagreements"] == [{"first": "F-1", "second": "F-6", "pairs": 1}]
    assert found["T"]["before"]["raw"]["value"] == 1
    assert found["T"]["before"]["alpha"]["value"] is None
    assert found["S"]["before"]["raw"]["n"] == 3
    assert found["boundaries"]["before"]["raw"] == {
        "value": None,
        "low": None,
        "high": None,
        "n": 0,
    }

    reviewers = {one["member"]: one for one in figures_of(team)["reviewers"]}
    first, second = (reviewers[str(member.id)] for member in (team.first, team.second))
    assert (first["overturned"]["count"], second["overturned"]["count"]) == (1, 0)
    assert (first["strictness"]["value"], second["strictness"]["value"]) == (-0.25, 0.25)
    assert second["strictness"]["flag"] is None


def test_boundaries_come_from_an_answer_extracted_twice(team):
    team.set_policy(double_extraction=100)
    team.add_answer()
    team.extract()
    other = team.join("other", "extractor")
    whole = {"wording": "All of it.", "spans": [{"start": 0, "end": len(ANSWER["text"])}]}
    extraction.submit_claims(actor=other, seat=team.take(other), claims=[whole])
    found = areas(team)["boundaries"]
    assert found["before"]["raw"]["n"] == 9
    assert found["confusion"]["disagreements"] == [
        {"first": "begins", "second": "inside", "pairs": 1}
    ]
