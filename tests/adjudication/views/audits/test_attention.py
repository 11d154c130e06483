import re

import pytest

from adjudication.actions import looking, people
from tests.team import STAFF, Team, claim_items, entry

ATTENTION = "/audits/acme/attention/"
WITHOUT_SENIOR = {name: role for name, role in STAFF.items() if name != "senior"}


def blockage(rule, stage):
    return f"{ATTENTION}blockage/?rule={rule}&stage={stage}"


def test_a_language_gap_names_its_answers_and_can_end_in_exclusion(team, client_for, queries_for):
    client, path = client_for(team.owner), blockage("language", "extraction")
    readable, _ = team.add_answers({}, {"language": "tr", "text": "Zephyr diyor ki iade yok."})
    page = client.get(ATTENTION).text
    assert "ADJUDICATION_LANGUAGE_GAP" in page
    assert "Turkish" in page
    assert "1 task needs attention" in client.get("/audits/acme/").text
    assert "iade yok" in client.get(path).text
    assert "Zephyr" not in client.get(path).text

    for_one = queries_for(client, path)
    team.add_answers({"language": "tr"}, {"language": "tr"})
    assert queries_for(client, path) == for_one

    assert "cannot be lifted" in client.post(path, {"way": "waive", "reason": "Hurry."}).text
    page = client.post(path, {"way": "exclude", "reason": "No reader."}, follow=True).text
    assert "3 answers excluded" in page
    assert "Nothing is stuck" in page
    assert team.take(team.extractor).answer == readable


def test_work_under_a_lifted_rule_is_recorded_as_not_blind(db, client_for):
    team = Team(staff={}, staffing="solo")
    team.lock_pack()
    team.add_answer()
    looking.look(actor=team.owner)
    client, path = client_for(team.owner), blockage("looked", "extraction")
    assert "not at fault" in client.post(path, {"way": "exclude", "reason": "Tired."}).text

    client.post(path, {"way": "waive", "reason": "There is only me."})
    assert not team.extract(by=team.owner).is_blind
    assert not team.take(team.owner, "matching").is_blind


def test_a_dispute_with_no_senior_can_be_left_unresolved(db, client_for):
    team = Team(staff=WITHOUT_SENIOR)
    answer = team.in_dispute()
    sent = {"way": "forgo", "reason": "We have no senior."}
    client_for(team.owner).post(blockage("role", "resolution"), sent)
    assert claim_items(answer)[1].result.decision.value["U"] == "U-6"


@pytest.mark.blinding
def test_an_owner_who_works_blind_cannot_tell_a_blocked_dispute_from_agreement(db, client_for):
    def seen_by_owner(team):
        client, front = client_for(team.owner), f"/audits/{team.slug}/"
        stuck = f"{front}attention/blockage/?rule=role&stage=resolution"
        replies = [client.get(front + page) for page in ("", "attention/")]
        replies.append(client.post(stuck, {"way": "forgo", "reason": "A guess."}, follow=True))
        pages = "".join(reply.text for reply in replies)
        return re.sub(rf'{team.slug}|P-\w+|value="\w{{64}}"|account="\d+"', "", pages)

    teams = Team("twin-a", WITHOUT_SENIOR), Team("twin-b", WITHOUT_SENIOR)
    for team in teams:
        people.set_roles(actor=team.owner, member=team.owner, roles=["curator", "adjudicator"])
    teams[0].finished({}, entry("F-6"))
    teams[1].in_dispute()
    assert seen_by_owner(teams[0]).splitlines() == seen_by_owner(teams[1]).splitlines()

    looking.look(actor=teams[1].owner)
    assert "Resolution: 1 task" in seen_by_owner(teams[1])
