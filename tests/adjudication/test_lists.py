"""Every page and route that can hold a list, found in the URL configuration."""

from collections import Counter
from datetime import date
from unittest import mock

from django.db import connection
from django.test.utils import CaptureQueriesContext

from adjudication.accounts.tokens import issue_token
from adjudication.actions import (
    audits,
    declarations,
    deletion,
    invitations,
    looking,
    manifests,
    quality,
    releases,
)
from ledger.models import CustomSource, User
from tests.access.routes import audit_routes
from tests.consistency import differ, listed
from tests.documents import TERMS, stored_document
from tests.gold import calibrate, gold_case
from tests.questions import answer, ask
from tests.team import Team, claim_items, entry

NO_LISTS = (
    "api_schema",
    "api_docs",
    "api:manifest_file",
    "manifest_file",
    "manifest",
    "api:manifest",
)
# Who reads what. The owner tries every route.
READERS = {
    "owner": (),
    "first": ("audit", "work", "feedback", "api:seats", "api:feedback"),
    "calibrated": ("calibration", "api:calibration_attempts"),
    "senior": ("calibration", "api:gold_cases"),
    "appellant": ("opened_results", "appeals", "api:opened_results", "api:appeals"),
}


def add_a_row_to_each_list(team, number):
    owner = team.owner
    other = audits.create_audit(user=owner.user, title=f"Audit {number}", target_entity="Acme")
    token = invitations.invite(actor=other, roles=["mapper"])
    invitations.accept_invitation(user=User.objects.create(username=f"other-{number}"), token=token)
    old = audits.create_audit(user=owner.user, title=f"Old {number}", target_entity="Acme")
    audits.close_audit(actor=old, reason="Over.")
    deletion.delete_audit(actor=old, confirm=old.audit.slug)
    audits.save_prompt_family(actor=owner, name=f"Family {number}", required_elements=["Price"])
    team.set_policy(lease_minutes=number + 1)
    invitations.invite(actor=owner, roles=["mapper"])
    issue_token(owner.user, "spare")
    CustomSource.objects.create(name=f"Index {number}")
    manifests.rotate_key(user=owner.user)
    declarations.declare(actor=owner, languages=["en"])
    team.lock_pack(*({"statement": f"Fact {number}.{n}"} for n in range(number)))

    gold_case(team)
    while team.calibrated.calibrations.count() < number:
        calibrate(team, team.calibrated)
    team.join(f"appellant-{number}", "appellant")
    team.appeal(claim_items(team.finished(citations="https://acme.example/terms"))[0])
    team.admit(admit=False)
    # Locking the pack above ended the earlier waits for evidence.
    for _ in range(number):
        team.appeal(claim_items(team.finished())[0])
        team.admit(awaits_evidence=True)
    differ(team, prompt=f"Question {number}?", text=f"Acme is new. Acme has {number} shops.")
    listed(owner)
    stored_document(team, TERMS.replace("30", str(number)), f"terms-{number}.md")
    said = dict.fromkeys(("attested_by", "replication", "outside_audit", "reference"), "Words.")
    quality.attest(actor=owner, attested_on=date(2026, 1, 1), **said)
    releases.release(actor=owner)

    team.add_answer(text=f"Acme is {number} years old.", language="de")
    team.extract()
    team.match({"outcome": "gap"})
    answer(owner, ask(team, team.first)[1])
    team.decide(team.first, entry("F-7", "U-2"))
    team.add_answer(language="fi")


def visit_all(team, client_for, version):
    """For each route and person, how many queries it takes and, in the API, its rows."""
    named = {"slug": team.slug, "number": version, "member_id": team.owner.id}
    urls = {"tokens": "/accounts/tokens/"} | {
        route.name: route.url(named)
        for route in audit_routes()
        if "GET" in route.methods and named.keys() >= {*route.parameters}
        if route.name not in NO_LISTS
    }
    urls["api:attention_answers"] += "?rule=language&stage=extraction"
    urls["api:search_documents"] += "?q=refunds"
    queries, rows = {}, Counter()
    for person, own in READERS.items():
        client = client_for(getattr(team, person))
        for name in own or urls:
            with CaptureQueriesContext(connection) as made:
                response = client.get(urls[name])
            queries[person, name] = len(made)
            if response["Content-Type"] == "application/json" and "next" in response.json():
                rows[name] = max(rows[name], len(response.json()["results"]))
    return queries, rows


def test_no_list_takes_more_queries_for_three_rows_than_for_one(team, client_for):
    User.objects.filter(pk=team.owner.user_id).update(is_superuser=True)
    looking.look(actor=team.owner)
    for name in ("extractor", "mapper", "first"):
        declarations.declare(actor=getattr(team, name), languages=["en", "de"])
    team.join("calibrated", "adjudicator")
    team.lock_pack()

    add_a_row_to_each_list(team, 1)
    for_one, _ = visit_all(team, client_for, version=2)
    add_a_row_to_each_list(team, 2)
    add_a_row_to_each_list(team, 3)
    for_three, rows = visit_all(team, client_for, version=4)

    assert {page: count for page, count in for_three.items() if count > for_one[page]} == {}
    # Only a medicine audit has these, so the next test covers them.
    assert {name for name, count in rows.items() if count < 3} == {"api:ungated_results"}


def test_nor_does_the_list_of_results_that_escaped_the_medicine_gate(db, client_for):
    team = Team(profile="medicine", declared_market=["AE"])
    team.lock_pack()
    client = client_for(looking.look(actor=team.owner))

    def queries_with(more):
        for _ in range(more):
            team.add_answer(text="It is not approved there.")
            team.extract({"medicine": {}})
            team.match()
            # As release 1.0 allowed.
            with mock.patch("ledger.packs.verdicts.is_unplaced", return_value=False):
                team.decide(team.first)
                team.decide(team.second)
        with CaptureQueriesContext(connection) as made:
            page = client.get("/audits/acme/ledger/ungated/").context["rows"]
            reply = client.get("/api/v1/audits/acme/ledger/ungated").json()["results"]
        return len(made), len(page), len(reply)

    for_one, for_three = queries_with(1), queries_with(2)

    assert (for_one[1:], for_three[1:]) == ((1, 1), (3, 3))
    assert for_three[0] <= for_one[0]
