from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from adjudication.actions import declarations, drafts, looking, moving_on, people, questions, queue
from adjudication.models import Draft, Seat
from adjudication.queries import questions as queries
from ledger.errors import Conflict
from tests.liveness.histories import pair
from tests.questions import answer, ask
from tests.team import claim_items


def words_for(member):
    rows = queries.summaries(member, list(queries.listed(member)))
    return [row["words"] and (row["words"]["text"], row["words"]["reply"]) for row in rows]


def test_a_task_is_set_aside_with_its_draft_and_comes_back_with_the_reply(team):
    team.ready_to_decide()
    team.ready_to_decide()
    seat, question = ask(team, team.first)
    drafts.save_draft(actor=team.first, seat=seat, content={"typed": "So far."}, revision=0)

    seat.refresh_from_db()
    assert seat.lease_until > timezone.now() + timedelta(days=3)
    assert moving_on.take_following(actor=team.first, stage="decision") != seat
    team.decide(team.first)
    assert queue.take_next(actor=team.first) is None
    answer(team.owner, question)

    assert team.take(team.first) == seat
    assert Draft.of(team.first, seat).content == {"typed": "So far."}
    assert team.first.notices.get().kind == "reply"


def test_with_no_reply_the_task_comes_back_by_itself(team):
    team.ready_to_decide()
    seat, _ = ask(team, team.first)
    Seat.objects.filter(pk=seat.pk).update(aside_until=timezone.now() - timedelta(seconds=1))

    assert team.take(team.first) == seat


def test_whoever_takes_over_a_task_that_was_set_aside_has_it_at_hand(team):
    team.ready_to_decide()
    seat, _ = ask(team, team.first)
    queue.reassign(actor=team.owner, source=team.first, target=team.second, reason="Away.")

    assert team.take(team.second) == seat


def test_asking_or_replying_twice_records_it_once(team):
    team.ready_to_decide()
    seat, question = ask(team, team.first)
    again = questions.ask(actor=team.first, seat=seat, text=question.text, item=question.item_id)

    assert again == question
    assert answer(team.owner, question) == answer(team.owner, question)
    with pytest.raises(Conflict, match="already has a reply"):
        answer(team.owner, question, "Or not.")


def test_the_other_reviewer_sees_neither_until_both_have_decided(team):
    team.ready_to_decide()
    _, question = ask(team, team.first)
    reply = answer(team.owner, question)
    team.decide(team.second)
    assert words_for(team.second) == []
    with pytest.raises(Conflict, match="once both have handed in"):
        questions.add_to_guidelines(actor=team.owner, question_id=question.id)

    team.decide(team.first)

    assert words_for(team.second) == [(question.text, reply.text)]
    assert words_for(team.extractor) == words_for(team.appeal_reviewer) == []
    added = questions.add_to_guidelines(actor=team.owner, question_id=question.id)
    assert (added.audience, added.text, added.from_reply) == ("review", reply.text, reply.id)
    assert questions.add_to_guidelines(actor=team.owner, question_id=question.id) == added


def test_a_lead_who_also_reviews_chooses_to_read_and_gets_neither_review_nor_appeal(team):
    people.set_roles(actor=team.owner, member=team.owner, roles=["owner", "adjudicator"])
    reviewed = team.ready_to_decide()
    _, question = ask(team, team.first)
    assert words_for(team.owner) == [None]
    with pytest.raises(Conflict, match="Open the question"):
        questions.reply(actor=team.owner, question_id=question.id, text="Yes.")

    answer(team.owner, question)

    assert queue.take_next(actor=team.owner) is None
    team.decide(team.first)
    team.decide(team.second)
    team.appeal(claim_items(reviewed)[0])
    assert queue.take_next(actor=team.owner) is None
    team.admit(by=team.senior)


def test_the_only_senior_is_kept_for_disputes(team):
    team.ready_to_decide()
    declarations.declare(actor=team.owner, languages=["en"], conflicts=["fee"], note="A bonus.")
    seat, question = ask(team, team.first)
    assert (question.lead, seat.is_set_aside) == (None, False)

    team.join("deputy", "senior")

    assert ask(team, team.first, "And a year?")[1].lead == team.senior


@pytest.mark.django_db
def test_in_a_pair_the_task_stays_and_the_lead_replies_once_both_have_decided():
    team = pair()
    team.ready_to_decide()
    seat, question = ask(team, team.second)
    assert not seat.is_set_aside
    assert words_for(team.owner) == []
    assert not team.owner.notices.exists()
    with pytest.raises(Http404):
        answer(team.owner, question)

    team.decide(team.second)
    team.decide(team.owner)

    assert team.owner.notices.get().kind == "question"
    assert answer(team.owner, question)


@pytest.mark.django_db
def test_in_a_pair_advice_on_extraction_does_not_cost_the_second_review():
    team = pair()
    team.lock_pack()
    team.add_answer()
    answer(team.owner, ask(team, team.extractor)[1])
    team.extract()
    team.match()

    assert team.decide(team.owner).is_blind


def test_a_question_from_a_dispute_does_not_go_to_a_blind_owner(team):
    people.set_roles(actor=team.owner, member=team.owner, roles=["owner", "mapper"])
    team.in_dispute()

    assert ask(team, team.senior)[1].lead is None
    assert words_for(team.owner) == []


def test_a_reply_tells_an_extractor_no_fact(team):
    team.lock_pack()
    team.add_answer()
    _, question = ask(team, team.extractor)
    looking.open_pack(actor=team.owner)

    with pytest.raises(ValidationError, match="repeats a fact"):
        answer(team.owner, question, "In truth Acme ships to Chile only.")
    assert answer(team.owner, question, "Keep 'Acme refunds within 30 days' whole.")


def test_nobody_replies_to_themselves(team):
    team.in_dispute()
    _, question = ask(team, team.senior)

    with pytest.raises(PermissionDenied):
        answer(team.senior, question)


def test_asking_by_the_api_and_replying_on_the_page(team, api_for, client_for):
    team.ready_to_decide()
    seat, owner = team.take(team.first), client_for(team.owner)
    body = {"text": "Is this Zephyr's habit?", "item": seat.item_ids[0]}
    asked = api_for(team.first).post(f"/api/v1/seats/{seat.id}/questions", body, format="json")
    ids = ["acme", asked.json()["questions"][0]["id"]]
    page = reverse("worker_question", args=ids)
    assert "habit" not in owner.get(page).text

    opened = owner.post(reverse("open_question", args=ids), follow=True).text
    owner.post(page, {"text": "Never mind whose."})

    assert "habit" in opened
    assert "Zephyr" not in opened
    assert "Never mind whose." in client_for(team.first).get(page).text


def test_notices_lead_to_the_question_and_a_reply_settles_the_leads(team, client_for, api_for):
    team.ready_to_decide()
    team.ready_to_decide()
    question, waiting = ask(team, team.first)[1], ask(team, team.second, "And a week?")[1]
    page = f"/audits/acme/questions/{question.id}/"
    assert page in client_for(team.owner).get("/audits/acme/inbox/").text
    assert client_for(team.owner).get(page).status_code == 200

    answer(team.owner, question)

    notices = api_for(team.owner).get("/api/v1/audits/acme/notices").json()["results"]
    assert [one["question"] for one in notices if not one["is_read"]] == [str(waiting.id)]
    assert page in client_for(team.first).get("/audits/acme/inbox/").text
