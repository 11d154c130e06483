"""An export of a ChatGPT account puts no private conversation on the record unasked."""

import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from ledger.models import Answer
from tests.adjudication.views.test_import_pages import confirm, upload
from tests.ledger.imports.replies.test_exports import conversation, said

CHATS = {
    "named": ("Does ACME refund?", "Within 30 days."),
    "unnamed": ("Which shop is best?", "Globex."),
    "private": ("Is this rash serious?", "See a doctor."),
}


def export(*keys):
    chats = (
        conversation(said("user", CHATS[key][0]), said("assistant", CHATS[key][1]))
        | {"id": key, "title": key.title()}
        for key in keys
    )
    return json.dumps(list(chats)).encode()


def imported():
    return {key.partition("/")[0] for key in Answer.objects.values_list("key", flat=True)}


def test_the_page_asks_with_those_that_name_the_target_ticked(team, client_for):
    client = client_for(team.owner)
    url = upload(client, export(*CHATS), "conversations.json")

    proposal = client.get(url).context["form"].proposal
    confirm(client, url)

    assert [one.data["value"] for one in proposal if one.data["selected"]] == ["named"]
    assert not imported()
    confirm(client, url, conversations=["named", "unnamed"])
    assert imported() == {"named", "unnamed"}
    again = client.get(upload(client, export(*CHATS), "conversations.json"))
    assert "may be private" in again.text, "A later export may have new conversations."


def test_the_command_and_the_api_ask_too(team, api_for, tmp_path):
    path = tmp_path / "conversations.json"
    path.write_bytes(export(*CHATS))

    def command(*options):
        call_command("import_answers", "acme", path, *options, stdout=StringIO(), stderr=StringIO())

    def api(**sent):
        sent["file"] = SimpleUploadedFile(path.name, path.read_bytes())
        address = "/api/v1/audits/acme/answers/import"
        return api_for(team.owner).post(address, sent, format="multipart")

    with pytest.raises(CommandError, match=r"(?s)may be private.*unnamed +Unnamed"):
        command()
    with pytest.raises(CommandError, match="no conversation"):
        command("--conversation=nameless")
    assert api().status_code == 400
    assert len(api(dry_run=True).json()["conversations"]) == 3
    command("--conversation=named")
    assert imported() == {"named"}
    api(conversations=["all"])
    assert imported() == set(CHATS)


def test_where_none_names_the_target_the_preview_warns(team, client_for):
    client = client_for(team.owner)

    page = client.get(upload(client, export("unnamed", "private"), "conversations.json")).text

    assert "None of the 2 conversations names" in page
    assert "2 rows are ready" in page
    assert "Private (1 answer" in page
