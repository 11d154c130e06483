from tests.team import claim_items, entry


def test_agreement_finalises_itself(team):
    answer = team.finished({}, entry("F-6"))

    results = [item.result for item in claim_items(answer)]
    assert [result.decision.labels for result in results] == [["SUPPORTED"], ["CONTRADICTED"]]
    assert {result.basis for result in results} == {"agreement"}
    assert answer.progress.phase == "finished"


def test_a_senior_decides_a_dispute_and_the_overruled_decisions_stay(team):
    answer = team.in_dispute()
    team.resolve(entry("F-6"))

    result = claim_items(answer)[1].result
    assert (result.basis, result.category) == ("senior", "adverse")
    overruled = answer.decisions.filter(id__in=result.overruled)
    assert {decision.author for decision in overruled} == {team.first}


def test_an_appeal_revises_a_result(team):
    answer = team.finished()
    team.appeal(claim_items(answer)[1])
    team.admit()
    team.decide(team.appeal_reviewer, entry("F-6"))
    team.rule(entry("F-6"))

    assert claim_items(answer)[1].status == "REVISED"
