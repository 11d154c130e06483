import json

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.team import Team

DESK = "/audits/acme/work/"
NEXT = f"{DESK}next/"
IN_PLACE = f"{NEXT}in-place/"


def test_the_desk_takes_as_many_queries_for_three_reviews_as_for_one(team, client_for):
    client, counts = client_for(team.first), []
    for _ in range(3):
        team.ready_to_decide()
        team.decide(team.first)
        with CaptureQueriesContext(connection) as queries:
            page = client.get(DESK)
        counts.append(len(queries))

    assert len(page.context["amendable"]) == 3
    assert counts[0] == counts[2]


def test_one_person_is_led_from_stage_to_stage(db, client_for):
    team = Team(staff={}, staffing="solo")
    alone = team.join("alone", "extractor", "mapper")
    team.lock_pack()
    team.add_answer()
    team.extract(by=alone)

    page = client_for(alone).post(NEXT, {"after": "extraction"}, follow=True)

    assert page.context["seat"]["stage"] == "matching"


def test_moving_on_never_shows_a_teams_extractor_the_pack(team, client_for):
    both = team.join("both", "extractor", "mapper")
    team.lock_pack()
    team.add_answer()
    team.extract()
    client = client_for(both)

    assert client.post(NEXT, {"after": "extraction"}).url == DESK
    assert not team.both.has_seen_pack
    assert client.post(NEXT, {"stage": "matching"}).url != DESK
    assert client.post(NEXT, {"stage": "tea"}).status_code == 400


def test_a_seats_page_is_its_holders_alone(team, client_for):
    team.ready_to_decide()
    address = f"{DESK}{team.take(team.first).id}/"

    assert client_for(team.first).get(address).status_code == 200
    assert client_for(team.second).get(address).status_code == 404


def test_the_next_seat_is_taken_and_sent_as_its_page_has_it(team, client_for):
    team.ready_to_decide()
    client = client_for(team.first)

    given = client.post(IN_PLACE, {"after": "decision"}).json()

    page = client.get(given["page"]["address"])
    assert given["seat"]["state"] == "held"
    assert given == json.loads(json.dumps(page.context["given"], cls=DjangoJSONEncoder))
    assert client_for(team.senior).post(IN_PLACE, {"after": "resolution"}).status_code == 204
    assert client.post(IN_PLACE, {"stage": "decision"}).status_code == 400


def test_an_answer_cannot_end_the_script_that_holds_it(team, client_for):
    text = "Acme <!--<script> refunds </script><b>& ships</b>."
    team.add_answer(text=text)

    page = client_for(team.extractor).post(NEXT, {"stage": "extraction"}, follow=True)

    held = page.text.partition('id="given" type="application/json">')[2].partition("<")[0]
    assert json.loads(held)["seat"]["work"]["answer"]["text"] == text
