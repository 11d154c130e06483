import pytest

from ledger.models import Disclosure


def test_an_owner_looks_with_one_click_and_can_stop(team, client_for):
    client = client_for(team.owner)
    assert "costs you nothing" in client.get("/audits/acme/look/").text
    assert not team.owner.is_looking

    assert client.post("/audits/acme/look/?next=/audits/acme/a/?b=1").url == "/audits/acme/a/?b=1"
    assert Disclosure.objects.filter(member=team.owner, kind="looked").count() == 1

    client.post("/audits/acme/look/stop/")
    assert not team.owner.is_looking
    assert client_for(team.first).post("/audits/acme/look/").status_code == 403


def test_the_way_onwards_never_leaves_the_site(team, client_for):
    client = client_for(team.owner)
    for wanted in ["https://example.org/", "//example.org/", "/\\example.org", "people"]:
        assert (
            client.post("/audits/acme/look/", query_params={"next": wanted}).url == "/audits/acme/"
        )


def test_an_extractor_is_told_what_opening_the_pack_costs(team, client_for):
    client = client_for(team.join("both", "extractor", "mapper"))
    assert "no longer extract" in client.get("/audits/acme/open-pack/").text
    assert not team.both.has_seen_pack

    assert client.post("/audits/acme/open-pack/?next=/").url == "/"
    assert team.both.has_seen_pack
    assert client_for(team.extractor).post("/audits/acme/open-pack/").status_code == 403


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"languages": "English, Elvish"}, "languages"),
        ({"languages": "en", "conflicts": ["fee"]}, "note"),
    ],
)
def test_a_refused_declaration_keeps_what_was_typed(team, client_for, sent, field):
    client = client_for(team.join("new", "adjudicator", languages=()))
    page = client.post("/audits/acme/declaration/", sent)
    assert list(page.context["form"].errors) == [field]
    assert sent["languages"] in page.text
    assert not team.new.has_declared


def test_a_declaration_takes_names_and_codes_and_comes_back_filled_in(team, client_for):
    client = client_for(team.join("new", "adjudicator", languages=()))
    assert "Make your declaration" in client.get("/audits/acme/").text
    client.post(
        "/audits/acme/declaration/", {"languages": "German; pt-BR", "qualifications": "legal"}
    )

    assert (team.new.languages, team.new.qualifications) == (["de", "pt"], ["legal"])
    assert 'value="de, pt"' in client.get("/audits/acme/declaration/").text
    assert "Acme audit" in client.get("/").text
    assert client.get("/new-audit/").status_code == 200
