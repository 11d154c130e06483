from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from adjudication.actions import audits, declarations, invitations, queue
from adjudication.models import Invitation
from ledger.models import User
from tests.team import Team

PEOPLE = "/audits/acme/people/"
PASSWORD = "a long enough phrase"
ACCOUNT = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def owner(team, client_for):
    return client_for(team.owner)


def change(client, member, name, **sent):
    return client.post(f"{PEOPLE}{member.id}/", {"change": name, **sent})


def test_a_link_is_shown_once_and_makes_one_account(team, owner):
    link = owner.post(PEOPLE, {"roles": ["mapper", "senior"], "label": "Evidence"}).context["link"]
    assert link not in owner.get(PEOPLE).text

    visitor = Client()
    assert "mapper, senior" in visitor.get(link).text
    assert visitor.post(link, ACCOUNT | {"password2": "another"}).context["form"].errors
    assert "Make your declaration" in visitor.post(link, ACCOUNT, follow=True).text
    assert team.audit.members.get(user__username="newcomer").roles == ["mapper", "senior"]

    assert Client().post(link, ACCOUNT | {"username": "latecomer"}).status_code == 404
    assert not User.objects.filter(username="latecomer").exists()


def test_an_account_joins_by_choice_and_a_member_does_not_spend_the_link(team, owner, client_for):
    link = owner.post(PEOPLE, {"roles": "auditor"}).context["link"]
    assert "The link still works" in owner.get(link).text
    assert owner.post(link).status_code == 409

    elsewhere = Team("other", staff={}).owner
    client = client_for(elsewhere)
    client.get(link)
    assert elsewhere.user.memberships.count() == 1
    assert client.post(link).url == "/audits/acme/"
    assert elsewhere.user.memberships.count() == 2


def test_revoked_and_expired_links_let_nobody_in(team, owner):
    revoked, expired = (invitations.invite(actor=team.owner, roles=["mapper"]) for _ in range(2))
    revoke = f"{PEOPLE}invitations/{invitations.open_invitation(revoked).id}/revoke/"
    assert owner.post(revoke).url == PEOPLE
    assert Client().get(f"/invitations/{revoked}/").status_code == 404

    assert Client().get(f"/invitations/{expired}/").status_code == 200
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().get(f"/invitations/{expired}/").status_code == 404
    assert "Expired" in owner.get(PEOPLE).text


def test_the_owner_rules_on_a_conflict_after_reading_it(team, owner, client_for):
    declarations.declare(actor=team.first, languages=["en"], conflicts=["fee"], note="A bonus.")
    assert "declared a conflict" in owner.get("/audits/acme/inbox/").text
    assert "Conflict awaits ruling" in owner.get(PEOPLE).text
    assert "A bonus." in owner.get(f"{PEOPLE}{team.first.id}/").text

    assert change(owner, team.first, "ruling", reason=" ").context["forms"]["ruling"].errors
    change(owner, team.first, "ruling", reason="It has lapsed.")
    assert not team.first.is_conflicted

    reviewer = client_for(team.first)
    assert "Mark all as read" in reviewer.get("/audits/acme/inbox/").text
    assert "Mark all as read" not in reviewer.post("/audits/acme/inbox/", follow=True).text
    assert team.owner.notices.filter(is_read=False).exists()


def test_work_and_ownership_pass_on_as_the_team_changes(team, owner, client_for):
    team.add_answer()
    seat = team.take(team.extractor)
    change(owner, team.mapper, "roles", roles=["extractor", "mapper"])
    change(owner, team.extractor, "reassignment", target=team.mapper.id, reason="On leave.")
    assert list(queue.held_by(team.mapper)) == [seat]

    change(owner, team.mapper, "deactivation", reason="Left.")
    assert client_for(team.mapper).get("/audits/acme/").status_code == 404
    assert team.take(team.extractor) == seat
    change(owner, team.mapper, "reactivation")
    assert client_for(team.mapper).get("/audits/acme/").status_code == 200

    assert change(owner, team.appellant, "ownership").context["forms"]["ownership"].errors
    assert change(owner, team.senior, "ownership").url == "/audits/acme/"
    assert team.audit.owner == team.senior
    assert owner.get(PEOPLE).status_code == 403


def test_a_reset_link_sets_a_new_password(team, owner):
    link = change(owner, team.first, "reset", reason="They forgot it.").context["link"]
    visitor = Client()
    visitor.post(visitor.get(link).url, ACCOUNT)
    assert team.first.user.check_password(PASSWORD)
    assert "They forgot it." in owner.get(f"{PEOPLE}{team.first.id}/").text


def test_a_list_costs_the_same_however_long(db, client_for, queries_for):
    pages = [PEOPLE, "/audits/acme/inbox/", "/audits/acme/settings/policy/", "/api/v1/audits"]
    lists = [
        f"/api/v1/audits/acme/{name}" for name in ("members", "invitations", "notices", "policies")
    ]
    team, counts = Team(staff={}), []
    for number in range(3):
        team.join(f"reviewer{number}", "adjudicator", conflicts=["fee"], note="A bonus.")
        invitations.invite(actor=team.owner, roles=["mapper"])
        team.set_policy(lease_minutes=number + 1)
        audits.create_audit(user=team.owner.user, title=f"Audit {number}", target_entity="Acme")
        client = client_for(team.owner)
        counts.append({path: queries_for(client, path) for path in pages + lists})
    assert counts[0] == counts[2]
