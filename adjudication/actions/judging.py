"""Turning an entry into a decision. Everybody who decides goes through this gate."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError

from adjudication.actions.base import Problems
from adjudication.actions.entries import Entry, cited_keys, for_each_item, known_facts
from adjudication.actions.reuse import Sources
from adjudication.blinding.masks import Mask
from adjudication.models import Seat, Stage
from adjudication.queries.unsent import substance_of
from adjudication.workflow import outcomes
from adjudication.workflow.stages import (
    STAGES,
)
from ledger.models import Claim, Decision, Fact, Guidelines, Item, Member, Profile, Purpose
from ledger.packs import register, verdicts
from standards.authority import gate
from standards.protocol import items as protocol
from standards.protocol import support, together

MAX_DECISION_REASON_LENGTH = 4000
UNPLACED = (
    "This claim has no proposition, and nobody has said that it is outside the medicine "
    "standard. So it can be judged neither supported nor adverse."
)
SEND_IT_BACK = "Send it back, as “A field is wrong”."
ON_APPEAL = "Leave it unresolved, and the owner can reopen it."
NOT_TOGETHER = (
    "Only the mapper's gaps, behaviours, and omissions that are all OM-0 are confirmed together."
)


def _may_confirm_together(decision: Decision) -> bool:
    match = decision.item.match
    is_gap = match is not None and match.outcome == "gap" and not decision.facts
    is_plain = together.may_confirm(decision.kind, decision.value)
    return is_plain and (is_gap or decision.kind != protocol.CLAIM)


class DecisionBuilder:
    """One person's seat, with the facts that their entries cite."""

    def __init__(
        self, actor: Member, seat: Seat, entries: Sequence[Entry], *, amending: bool = False
    ) -> None:
        pack = seat.round.pack_in_use()
        assert pack is not None, "The queue hands out no judging before a pack is locked."
        self.actor, self.seat, self.entries, self.pack = actor, seat, entries, pack
        self.stage, self.sources = STAGES[seat.stage], Sources(actor, seat, entries)
        is_revising = amending or self.stage.is_reserved
        own = outcomes.current_decisions_of(actor, seat.round) if is_revising else []
        self.earlier = {decision.item_id: decision for decision in own}
        # Only the verdict engine reads a fact's evidence.
        is_medicine = actor.audit.profile == Profile.MEDICINE
        self.facts = register.facts_by_key(pack, cited_keys(entries), with_evidence=is_medicine)

    def decisions(self, *, complete: bool = True) -> list[Decision]:
        problems, made = Problems(), []
        for index, item, entry in for_each_item(
            self.seat, self.entries, "decisions", complete=complete
        ):
            with problems.at(f"decisions.{index}"):
                made.append(self.decision(item, entry))
        problems.raise_any()
        return made

    def decision(self, item: Item, entry: Entry) -> Decision:
        """An unsaved decision that the evidence may carry, or a ValidationError."""
        decision = self.draft(item, entry)
        if refusals := self.refusals(decision):
            raise ValidationError(refusals)
        return decision

    def draft(self, item: Item, entry: Entry) -> Decision:
        """A well-formed decision that has yet to pass the gate."""
        try:
            value = protocol.validate(item.kind, entry.get("value"))
        except ValueError as error:
            raise ValidationError({"value": str(error)}) from error
        assert self.stage.step, "No decision is given at this stage."
        facts, round = known_facts(entry, self.facts), self.seat.round
        decision = Decision(
            answer_id=item.answer_id,
            item=item,
            kind=item.kind,
            round=round.number,
            purpose=round.purpose,
            step=self.stage.step,
            position=self.seat.position,
            capacities=self._capacities(item),
            expertise=self._expertise(item),
            is_blind=self.seat.is_blind,
            pack=self.pack,
            policy_id=round.policy_id,
            guidelines=self.guidelines,
            value=value,
            labels=protocol.labels(item.kind, value),
            facts=[fact.key for fact in facts],
            citations=sorted({str(citation) for citation in entry.get("citations", ())}),
            reason=entry.get("reason", "").strip(),
            used_defaults=bool(entry.get("used_defaults")),
            confirmed_together=bool(entry.get("confirmed_together")),
            verdict=self.verdict(item, facts),
        )
        decision.reused_from_id = self.sources.of_decision(entry, decision)
        return decision

    def verdict(self, item: Item, facts: Sequence[Fact]) -> dict[str, Any]:
        return verdicts.judge(self.actor.audit, item.claim, facts) if item.claim else {}

    def refusals(self, decision: Decision) -> dict[str, str]:
        if claim := decision.item.claim:
            found = self._claim_refusals(decision, claim)
        else:
            found = self._omission_refusals(decision)
        if decision.citations:
            own = self.seat.round.answer.citations.filter(pk__in=decision.citations)
            if own.count() < len(decision.citations):
                found["citations"] = "Name citations of this answer."
        if decision.confirmed_together and not _may_confirm_together(decision):
            found["confirmed_together"] = NOT_TOGETHER
        if len(decision.reason) > MAX_DECISION_REASON_LENGTH:
            found["reason"] = f"Keep it within {MAX_DECISION_REASON_LENGTH:,} characters."
        if decision.step == Decision.Step.SENIOR and not decision.reason:
            found["reason"] = "A senior's decision needs a reason."
        if self._lacks_own_reason(decision):
            found["reason"] = "You have changed this decision, so it needs a reason of its own."
        return found

    def _lacks_own_reason(self, decision: Decision) -> bool:
        if (earlier := self.earlier.get(decision.item_id)) is None:
            return False
        now, before = (substance_of(one, self.mask) for one in (decision, earlier))
        words, old_words = (one["reason"].lower().split() for one in (now, before))
        return now["value"] != before["value"] and words in ([], old_words)

    @cached_property
    def guidelines(self) -> Guidelines | None:
        return Guidelines.current(self.actor.audit, Guidelines.Audience.REVIEW)

    @cached_property
    def mask(self) -> Mask:
        return Mask(self.actor.audit)

    @cached_property
    def sourced(self) -> set[str]:
        return register.keys_with_a_source(self.pack, self.facts)

    def _claim_refusals(self, decision: Decision, claim: Claim) -> dict[str, str]:
        facts = (self.facts[key] for key in decision.facts)
        cited = [
            support.CitedFact(fact.status, fact.register_complete, fact.key not in self.sourced)
            for fact in facts
        ]
        found = support.record_refusals(decision.value, claim, cited) | support.refusals(
            decision.value,
            facts=cited,
            names_citation=bool(decision.citations),
            reason=decision.reason,
        )
        if by_engine := verdicts.refusals(decision.value, decision.verdict):
            found["value"] = " ".join(by_engine)
        if verdicts.is_unplaced(self.actor.audit, claim) and gate.is_conclusive(decision.labels):
            way_on = ON_APPEAL if self.seat.round.purpose == Purpose.APPEAL else SEND_IT_BACK
            found["value"] = f"{UNPLACED} {way_on}"
        if decision.value["U"] == "U-6" and self.seat.stage in (Stage.DECISION, Stage.EXPERT):
            found["value"] = "U-6 marks an unresolved dispute. One reviewer cannot choose it."
        return found

    def _omission_refusals(self, decision: Decision) -> dict[str, str]:
        if decision.kind != "omissions":
            return {}
        claim_set = self.seat.round.answer.progress.claim_set
        linked = {entry["claim"] for entry in decision.value if entry["claim"]}
        if not linked <= set(claim_set.claims if claim_set else ()):
            return {"value": "Link an omission to one of this answer's claims."}
        if protocol.material_omissions(decision.value) and not decision.reason:
            return {"reason": "A material omission needs a reason (N77)."}
        return {}

    def _expertise(self, item: Item) -> str:
        domain = self.seat.qualification or (item.claim.domain if item.claim else "")
        return domain if domain != "citation" and domain in self.actor.qualifications else ""

    def _capacities(self, item: Item) -> list[str]:
        """Those of §77 in which the actor judges this item."""
        cited = item.match is not None and bool(item.match.citations)
        held = {
            self.stage.capacity: bool(self.stage.capacity),
            "entity": item.kind == protocol.CLAIM,
            "omission": item.kind == "omissions",
            "language": self.seat.language in self.actor.languages,
            "domain": bool(self._expertise(item)),
            "citation": cited and "citation" in self.actor.qualifications,
        }
        return [capacity for capacity, holds in held.items() if holds]
