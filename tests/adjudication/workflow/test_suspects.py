import pytest

from adjudication.actions import people, queue
from adjudication.queries import overview
from adjudication.workflow import attention, presence, suspects
from adjudication.workflow.rules import RULES
from tests.team import STAFF, Team


def suspected(team):
    found = suspects.find(team.audit, presence.Team(team.audit))
    return [seat.answer for one in found for seat in team.audit.seats.filter(one.condition)]


def blocked(team):
    return [(one.rule.name, one.stage, one.count) for one in attention.blockages(team.audit)]


def test_only_rules_that_cannot_be_set_aside_go_by_kind():
    assert not any(rule.waivable or rule.disclosure for rule in RULES if rule.is_by_kind)


def test_a_healthy_queue_has_no_suspects(team):
    team.ready_to_decide()
    team.decide(team.first)
    team.add_answers({}, {}, {"language": ""})
    team.extract()
    assert suspected(team) == []


def test_each_language_that_nobody_reads_is_found_and_no_other_seat_is_read(team):
    danish, _, turkish, _ = team.add_answers({"language": "da"}, {}, {"language": "tr"}, {})
    assert suspected(team) == [danish, turkish]
    assert blocked(team) == [("language", "extraction", 2)]
    assert overview.blocked_count(team.owner) == 2


@pytest.mark.parametrize(("most_barred", "read"), [(1, 1), (0, 3)])
def test_a_skipped_seat_is_found_among_others_of_its_kind(team, monkeypatch, most_barred, read):
    monkeypatch.setattr(suspects, "MOST_BARRED", most_barred)
    team.add_answers({}, {}, {})
    queue.skip(actor=team.extractor, seat=team.take(team.extractor), reason="Not mine.")
    assert len(suspected(team)) == read
    assert blocked(team) == [("skipped", "extraction", 1)]


def test_a_second_review_is_blocked_when_one_reviewer_has_the_first_and_the_other_skips(team):
    team.ready_to_decide()
    team.decide(team.first)
    queue.skip(actor=team.second, seat=team.take(team.second), reason="Not mine.")
    assert blocked(team) == [("skipped", "decision", 1)]


def test_a_second_extraction_is_blocked_after_the_policy_stops_asking_for_them(team):
    team.set_policy(double_extraction=100)
    team.add_answer()
    team.set_policy(double_extraction=0)
    team.extract()
    assert blocked(team) == [("independence", "extraction", 1)]


def test_a_reviewer_who_matched_the_answer_does_not_count_as_able_to_review_it(db):
    team = Team(staff={name: role for name, role in STAFF.items() if name != "second"})
    team.ready_to_decide()
    people.set_roles(actor=team.owner, member=team.mapper, roles=["mapper", "adjudicator"])
    team.decide(team.first)
    assert blocked(team) == [("one_role", "decision", 1)]
