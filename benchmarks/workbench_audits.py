"""The audits that are worked in the browser, of `realistic` answers and facts."""

import random
from collections.abc import Sequence
from typing import Any

from adjudication.actions import (
    audits,
    declarations,
    extraction,
    imports,
    invitations,
    looking,
    packs,
    queue,
)
from adjudication.blinding.masks import Mask
from benchmarks import realistic
from benchmarks.audits import TITLE, member, take_in
from benchmarks.reviewing import FACTS
from ledger.models import Role, User

STAFF = {
    "extractor": Role.EXTRACTOR,
    "mapper": Role.MAPPER,
    "first": Role.ADJUDICATOR,
    "second": Role.ADJUDICATOR,
    "senior": Role.SENIOR,
}


def to_extract(slug: str, answers: int, facts: int) -> None:
    _build(slug, [realistic.answer(number) for number in range(answers)], facts)


def to_match(slug: str, answers: int, claims: int, facts: int) -> None:
    """Each answer is as many realistic ones, end to end, as its claims need."""
    rows = [_long_answer(number, claims) for number in range(answers)]
    _build(slug, rows, facts)
    extractor, by_key = member(slug, "extractor"), {row["id"]: row for row in rows}
    while seat := queue.take_next(actor=extractor):
        shown = Mask(extractor.audit).text(seat.answer.text)
        found = [_claim(shown, wording) for wording in by_key[seat.answer.key]["claims"]]
        extraction.submit_claims(actor=extractor, seat=seat, claims=found)


def _long_answer(number: int, claims: int) -> dict[str, Any]:
    count = -(-claims // realistic.CLAIMS)
    parts = [realistic.answer(number * count + place) for place in range(count)]
    text = "\n\n".join(part["text"] for part in parts)
    wordings = [claim for part in parts for claim in part["claims"]][:claims]
    end = text.index("\n\n", text.rindex(wordings[-1]))
    return parts[0] | {"text": text[:end], "claims": wordings}


def _claim(text: str, wording: str) -> dict[str, Any]:
    start = text.index(wording)
    return {"wording": f"{wording}.", "spans": [{"start": start, "end": start + len(wording)}]}


def _build(slug: str, answers: list[dict[str, Any]], facts: int) -> None:
    user, _ = User.objects.get_or_create(username="owner")
    owner = audits.create_audit(
        user=user, slug=slug, title=TITLE, target_entity="Acme", scope="all"
    )
    for name, role in STAFF.items():
        user, _ = User.objects.get_or_create(username=name)
        token = invitations.invite(actor=owner, roles=[role])
        joined = invitations.accept_invitation(user=user, token=token)
        declarations.declare(actor=joined, languages=["en"])
        if role != Role.EXTRACTOR:
            looking.open_pack(actor=joined)
    take_in(owner, imports.PACK, _facts(answers, facts))
    packs.lock_pack(actor=owner, reason="Invented for the benchmark.")
    take_in(member(slug, "owner"), imports.ANSWERS, answers)


def _facts(answers: Sequence[dict[str, Any]], count: int) -> list[dict[str, str]]:
    """The answers' claims, and then like statements about others."""
    chance = random.Random(-count)
    statements = [claim for answer in answers for claim in answer["claims"]][:count]
    statements += [realistic.statement(chance) for _ in range(count - len(statements))]
    return [
        FACTS[0]
        | {
            "fact_id": f"fact-{number}",
            "statement": f"{statement}.",
            "excerpt": _excerpt(chance, statement),
        }
        for number, statement in enumerate(statements)
    ]


def _excerpt(chance: random.Random, statement: str) -> str:
    return f"{realistic.statement(chance)}. {statement}. {realistic.statement(chance)}."
