from base64 import b64encode

from adjudication.actions import assistance
from adjudication.jobs import run_waiting
from ledger.models import OutsideAccess, Snapshot
from tests.adjudication.citations.cases import FINDING, Desk, publish
from tests.ledger.sources.outside import completion
from tests.manifests.conftest import exported
from tests.manifests.forgery import files_of, objection


def test_a_manifest_carries_the_replies_the_verdicts_and_the_word_on_n76(team, outside, api_for):
    publish(outside)
    suggested = {"verdict": "contradicts", "quotation": FINDING, "reason": "It found no effect."}
    outside.on("model.example", completion(suggested))
    OutsideAccess.objects.update(
        assistant_enabled=True, assistant_url="http://model.example/v1", assistant_model="zephyr-7b"
    )
    assistance.set_assistance(actor=team.owner, drafts_claims=False, suggests_verdicts=True)
    team.ready_to_decide(text="Tea improves sleep (PMID 111111).")
    run_waiting()
    desk = Desk(api_for(team.first), team.take(team.first))
    desk.judge("contradicts", FINDING, suggestion=desk.read()["suggestion"]["id"])
    for member in (team.first, team.second):
        team.decide(member)

    full, public = exported(team), exported(team, "public")
    assert not objection(full)
    assert not objection(public)
    files = files_of(full)
    assert b64encode(Snapshot.objects.get().body) in files["replies.jsonl"]
    everything = b"".join(files.values())
    assert (b'"accepted":1' in everything, b"(N76)" in everything) == (True, True)
    assert b"Nobody dropped out" not in b"".join(files_of(public).values())
