"""Somebody who has seen the results can stop looking in time to work on the next answers."""

from lxml import html

from adjudication.actions import looking
from tests.adjudication.views.test_import_pages import confirm, upload
from tests.team import Team

FILE = b"prompt,text,answered_at\nWhy?,Acme is a shop.,2026-03-01\n"
WARNING = "never work blind"


def test_the_preview_leads_through_stopping_and_back(db, client_for):
    team = Team(staff={}, staffing="solo")
    member = looking.look(actor=team.owner)
    client = client_for(member)
    assert "gives you no blind work" in client.get("/audits/acme/work/").text
    url = upload(client, FILE)

    preview = client.get(url).text
    assert WARNING in preview
    (link,) = html.fromstring(preview).xpath("//a[.='stop looking']/@href")
    (action,) = html.fromstring(client.get(link).text).xpath("//main//form/@action")
    assert client.post(action).url == url

    assert WARNING not in client.get(url).text
    confirm(client, url)
    member.refresh_from_db()
    assert team.take(member, "extraction")


def test_an_owner_who_only_manages_is_not_warned(team, client_for):
    client = client_for(looking.look(actor=team.owner))

    preview = client.get(upload(client, FILE)).text

    assert ("1 row is ready" in preview, WARNING in preview) == (True, False)
