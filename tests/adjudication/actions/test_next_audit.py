"""An audit starts from an earlier one, and people go on knowing what they knew there."""

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from adjudication.actions import (
    audits,
    calibration,
    colleagues,
    declarations,
    deletion,
    extraction,
    facts,
    looking,
    next_audit,
    packs,
    prior_knowledge,
    queue,
    quoting,
)
from adjudication.workflow import calibration_sets
from ledger.documents import texts
from ledger.errors import Conflict
from ledger.models import Audit, Calibration, Document, Origin, Pack, SetAside
from ledger.quality import gold
from standards.protocol.parties import CONFLICTS
from tests.documents import stored_document
from tests.gold import STANDARD, calibrate, gold_case
from tests.manifests.conftest import exported
from tests.manifests.forgery import Forgery, objection
from tests.questions import write
from tests.team import ANSWER, Team, claims_in


def following(team, take=Origin.Part.values, slug="next", **settings):
    owner = next_audit.start(actor=team.owner, title=slug, take=take, **settings)
    later = Team.__new__(Team)
    later.slug, later.ids = slug, {}
    for member in owner.audit.members.all():
        later.ids[member.user.username.partition("-")[2]] = member.id
        if member.works:
            assert not member.has_declared
            declarations.declare(actor=member, languages=member.languages)
    return later


def delete(team):
    audits.close_audit(actor=team.owner, reason="Over.")
    deletion.remove(deletion.delete_audit(actor=team.owner, confirm=team.slug), lambda *_: None)


def test_everything_is_taken_and_outlives_the_earlier_audit(team, tmp_path):
    team.add_facts()
    fact, terms = team.audit.draft_facts.get(key="refunds"), stored_document(team)
    quoting.quote(actor=team.owner, fact=fact, document=terms, page=1, excerpt="Acme refunds")
    write(team, "Read twice.")
    gold_case(team)
    team.join("third", "adjudicator")
    later = following(team)
    delete(team)

    calibrate(later, later.third)
    calibrate(later, later.first)
    later.finished()

    sets = Calibration.objects.order_by("seq")
    assert [(one.passed, one.is_blind) for one in sets] == [(True, True), (True, False)]
    assert "Acme refunds" in texts.pages_of(Document.objects.get())[0]
    assert "appellant" not in later.ids
    manifest = exported(later)
    forgery = Forgery(manifest, tmp_path / "forged.zip")
    assert objection(manifest) is None
    assert forgery.index["method"]["origin"]["parts"]["gold_cases"] == {"calibration": 1}
    forgery.find("result", basis="agreement")["basis"] = "carried"
    assert "came with a gold case" in objection(forgery.rechained().recounted().signed())
    forgery = Forgery(manifest, tmp_path / "forged.zip")
    del forgery.find("origin")["parts"]["gold_cases"]
    assert "its origin counts" in objection(forgery.rechained().recounted().signed())


def test_a_standard_is_known_through_audits_that_are_gone(team):
    gold_case(team)
    reviewer = team.first.user
    second = following(team, ["pack", "prompt_families", "gold_cases"], "second")
    third = following(second, slug="third")
    other = audits.create_audit(user=team.owner.user, title="Other", target_entity="Other")
    colleagues.add_colleague(actor=other, username=reviewer.username, roles=["mapper"])
    delete(team)
    delete(second)

    added = colleagues.add_colleague(
        actor=third.owner, username=reviewer.username, roles=["adjudicator"]
    )

    assert (added.has_seen_pack, added.languages, added.has_declared) == (True, ["en"], False)
    declarations.declare(actor=added, languages=["en"])
    assert not calibration.take_calibration_case(actor=added).is_blind


def test_opening_the_earlier_pack_later_ends_extraction(team):
    team.lock_pack()
    team.join("both", "extractor", "mapper")
    later = following(team)
    later.add_answer()
    seat = later.take(later.both, "extraction")

    looking.open_pack(actor=team.both, knowingly=True)

    with pytest.raises(Conflict):
        extraction.submit_claims(actor=later.both, seat=seat, claims=claims_in(ANSWER["text"]))
    assert queue.take_next(actor=later.both) is None
    assert later.take(later.extractor) == seat


def test_only_what_is_ticked_is_taken(team, api_for):
    team.lock_pack()
    team.set_policy(lease_minutes=7)
    audits.update_audit(actor=team.owner, client="Northwind", declared_market=["DE"])
    sent = {"title": "Next", "target_entity": "Globex", "take": ["settings"]}
    api, path = api_for(team.owner), "/api/v1/audits/acme/next-audit"

    assert api.post(path, sent | {"take": ["pack"]}).status_code == 400
    assert api.post(path, sent).status_code == 201

    audit = Audit.objects.get(slug="next")
    assert (audit.client, audit.declared_market, audit.members.count()) == ("", ["DE"], 1)
    assert Pack.current(audit) is None


@pytest.mark.parametrize("username", ["acme-appellant", "nobody"])
def test_only_a_colleague_is_added_without_a_link(team, username):
    owner = following(team, []).owner

    with pytest.raises(ValidationError, match="share no other"):
        colleagues.add_colleague(actor=owner, username=username, roles=["mapper"])


def test_a_hidden_case_checks_only_newcomers_and_follows_the_pack(team, client_for):
    gold_case(team, "hidden")
    team.set_policy(gold_rate=50)
    later = following(team)
    Audit.objects.update(seed="a check comes early")
    new, cases = later.join("new", "adjudicator"), gold.approved(later.audit, "hidden")
    case = calibration_sets.unseen(new, cases).get()
    assert not calibration_sets.unseen(later.first, cases)

    for _ in range(4):
        later.ready_to_decide()
        later.decide(new, *STANDARD)

    assert new.spot_checks.get().round.answer == case
    item = case.items.first()
    assert (
        client_for(later.auditor).get(reverse("ledger_item", args=["next", item.id])).status_code
        == 200
    )
    fact = later.audit.draft_facts.get(key="shipping")
    facts.save_fact(actor=later.curator, fact=fact, statement="Acme ships everywhere.")
    packs.lock_pack(actor=later.curator, reason="Misread.")
    assert not gold.approved(later.audit, "hidden")


def test_the_owners_conflict_leaves_the_cases_that_they_only_copied(team):
    gold_case(team)
    later = following(team)
    prior_knowledge.catch_up(later.owner)

    declarations.declare(
        actor=later.owner, languages=["en"], conflicts=[next(iter(CONFLICTS))], note="Shares."
    )

    assert later.owner.is_conflicted
    assert not later.audit.rounds.exclude(stage="closed").exists()
    assert not SetAside.objects.exists()
    assert gold.approved(later.audit, "calibration").count() == 1
