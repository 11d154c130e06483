from django.test import Client

from adjudication.actions import audits, declarations, people
from ledger.models import Audit, Policy


def as_first_shown(page):
    """What a browser sends if nothing in the page's forms is touched."""
    forms = [page.context["form"], page.context["policy"], page.context["families"].management_form]
    fields = (field for form in forms for field in form if field.value() is not None)
    return {field.html_name: field.value() for field in fields}


def test_a_visitor_is_sent_to_sign_in_or_to_the_demo(db, settings):
    assert Client().get("/").url == "/accounts/login/?next=/"
    settings.DEMO = True
    assert Client().get("/").url == "/demo/"


def test_an_audit_is_created_with_its_policy_and_families_or_not_at_all(team, client_for):
    client = client_for(team.first)
    sent = as_first_shown(client.get("/new-audit/")) | {
        "title": "Café Müller, 2026",
        "target_entity": "Müller",
        "related_entities": "Müller, Inc.\r\n\r\nMuller AG",
        "declared_market": "Germany, at",
        "staffing": "solo",
        "policy-low_risk_sample": 20,
        "families-1-name": "Refunds",
        "families-1-required_elements": "Period\nExceptions",
    }
    for field, value in [
        ("slug", "ACME"),
        ("declared_market", "Narnia"),
        ("declared_market", "world"),
    ]:
        refused = client.post("/new-audit/", sent | {field: value})
        assert list(refused.context["form"].errors) == [field]
        assert "Exceptions" in refused.text
    assert Audit.objects.count() == 1

    assert client.post("/new-audit/", sent).url == "/audits/cafe-muller-2026/"
    audit = Audit.objects.get(slug="cafe-muller-2026")
    assert audit.related_entities == ["Müller, Inc.", "Muller AG"]
    assert audit.declared_market == ["DE", "AT"]
    assert audit.prompt_families.get().required_elements == ["Period", "Exceptions"]
    assert (Policy.current(audit).number, Policy.current(audit).low_risk_sample) == (1, 20)
    assert audit.owner.user == team.first.user


def test_outside_parties_and_former_members_create_no_audits(team, client_for, api_for):
    people.deactivate(actor=team.owner, member=team.mapper, reason="Left.")
    sent = {"title": "Mine", "target_entity": "Me"}
    for member in (team.appellant, team.auditor, team.mapper):
        assert "/new-audit/" not in client_for(member).get("/").text
        assert client_for(member).get("/new-audit/").status_code == 403
        assert api_for(member).post("/api/v1/audits", sent).status_code == 403
    assert api_for(team.curator).post("/api/v1/audits", sent).status_code == 201


def test_home_says_where_work_waits_at_one_cost_for_any_number(team, client_for, queries_for):
    client = client_for(team.extractor)
    assert "Work waiting" not in client.get("/").text
    team.add_answer()
    for_one = queries_for(client, "/")
    for slug in ("b", "c"):
        terms = {"title": slug, "target_entity": slug, "staffing": "solo"}
        owner = audits.create_audit(user=team.extractor.user, **terms)
        declarations.declare(actor=owner, languages=["en"])

    assert queries_for(client, "/") == for_one
    assert client.get("/").text.count("Work waiting") == 1
