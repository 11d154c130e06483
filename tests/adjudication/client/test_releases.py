from hashlib import sha256

import pytest
from django.core.exceptions import ValidationError

from adjudication.actions import findings, invitations, looking, manifests, people, releases
from adjudication.jobs import run_waiting
from ledger.errors import Conflict
from ledger.models import Release
from ledger.reports.releases import path_of
from tests.releasing import first_error, with_release
from tests.team import entry
from tests.wrong_answers import NINETY, add_errors, judged, listed

API, PAGES = "/api/v1/audits/acme", "/audits/acme"


@pytest.mark.parametrize("other", ["adjudicator", "auditor", "appellant"])
def test_a_client_has_no_other_role(team, other):
    client = team.join("client", "client")

    with pytest.raises(ValidationError, match="no other role"):
        invitations.invite(actor=team.owner, roles=["client", other])
    with pytest.raises(ValidationError, match="switch"):
        people.set_roles(actor=team.owner, member=client, roles=[other])
    with pytest.raises(ValidationError, match="switch"):
        people.set_roles(actor=team.owner, member=team.appellant, roles=["client"])
    with pytest.raises(ValidationError, match="member of the team"):
        people.pass_ownership(actor=team.owner, member=client)


def test_the_owner_releases_and_the_client_reads_through_the_api(team, api_for):
    add_errors(team)
    owner, client = api_for(team.owner), api_for(team.join("client", "client"))
    assert client.get(f"{API}/released").status_code == 404

    wanted = {"has_findings": True, "reports": ["client-html"], "message": "Here it is."}
    jobs = [owner.post(f"{API}/releases", wanted, format="json").json()["id"] for _ in "ab"]
    run_waiting()

    assert jobs[0] == jobs[1]
    assert [one["state"] for one in owner.get(f"{API}/releases").json()["results"]] == ["current"]
    assert client.get(f"{API}/released").json()["message"] == "Here it is."
    assert b"Acme" in client.get(f"{API}/released/reports/client-html").getvalue()
    for withheld in ("client-pdf", "html", "findings"):
        assert client.get(f"{API}/released/reports/{withheld}").status_code == 404
    path = "/released/findings/{finding}/claims/{item}".format(**first_error(team))
    error = client.get(API + path).json()
    assert error["facts"][0]["sources"][0]["excerpt"] == "An entry."
    assert error["spans"][0]["text"] in error["text"]
    assert error["reason"] == ""
    assert [one.kind for one in team.client.notices.all()] == ["new_release"]


def test_a_change_shows_from_the_next_release_and_a_withdrawal_leaves_nothing(team, client_for):
    with_release(team)
    client = client_for(team.client)
    findings.describe(actor=team.owner, finding_id=listed(team)[0]["id"], title="Renamed")
    assert "Renamed" not in client.get(f"{PAGES}/released/").text

    releases.release(actor=team.owner)
    assert "Renamed" in client.get(f"{PAGES}/released/").text
    finding = f"{PAGES}/released/findings/{first_error(team)['finding']}/"

    with pytest.raises(Conflict, match="replaced"):
        releases.withdraw(actor=team.owner, number=1, reason="From a stale tab.")
    releases.withdraw(actor=team.owner, number=2, reason="Too early.")
    page = client.get(f"{PAGES}/released/").text
    assert "Nothing is released" in page
    assert "Too early" not in page
    assert client.get(finding).status_code == 404


def test_a_report_can_be_released_without_the_findings(team, client_for):
    with_release(team, has_findings=False, reports=["client-html"])
    client = client_for(team.client)

    assert "Client report, web page" in client.get(f"{PAGES}/released/").text
    assert client.get(f"{PAGES}/released/findings/{listed(team)[0]['id']}/").status_code == 404
    assert client.get(f"{API}/released/findings").status_code == 404


@pytest.mark.parametrize(
    ("wanted", "field"),
    [
        ({"has_findings": False}, "reports"),
        ({"reports": ["html"]}, "reports"),
        ({"has_findings": False, "reports": ["client-pdf"], "allows_appeals": True}, "appeals"),
        ({"manifest": 1}, "full manifest"),
    ],
)
def test_a_release_that_makes_no_sense_is_refused(team, wanted, field):
    manifests.export(actor=team.auditor, edition="public", justification="A pilot.")
    owner = looking.look(actor=team.owner)

    with pytest.raises(ValidationError, match=field):
        releases.request_release(actor=owner, **{"has_findings": True, "reports": [], **wanted})


def test_a_job_that_runs_again_releases_once(team):
    made = with_release(team)

    assert releases.release(actor=team.owner, release_id=made.id) == Release.objects.get()
    assert made.file_hash == sha256(path_of(made).read_bytes()).hexdigest()


def test_a_lost_file_is_explained(team, client_for):
    path_of(with_release(team)).unlink()

    assert "file is missing" in client_for(team.client).get(f"{PAGES}/released/").text


def test_a_finding_that_a_later_release_dropped_says_so_and_leads_on(team, client_for):
    with_release(team)
    kept, dropped = (one["id"] for one in listed(team))
    findings.merge(actor=team.owner, finding_id=kept, others=[dropped])
    releases.release(actor=team.owner)

    page = client_for(team.client).get(f"{PAGES}/released/findings/{dropped}/")

    assert page.status_code == 404
    assert "not in the current release" in page.text
    assert "See the current results" in page.text


def test_a_client_reads_markets_by_name(team, client_for):
    team.lock_pack()
    judged(team, NINETY, entry("F-6"), question_market=["AE", "EU"])
    looking.look(actor=team.owner)
    releases.release(actor=team.owner)
    client, ids = client_for(team.join("client", "client")), first_error(team)
    finding = f"{PAGES}/released/findings/{ids['finding']}/"

    assert "<bdi>United Arab Emirates</bdi>" in client.get(finding).text
    error = client.get(f"{finding}claims/{ids['item']}/").text
    assert "United Arab Emirates, European Union" in error
