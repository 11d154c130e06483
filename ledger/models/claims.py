"""Atomic claims, with the record that the Normative Core asks for, and the sets they form."""

from uuid import UUID

from django.db import models

from ledger.db.prepared import prepared
from ledger.models.answers import Answer
from ledger.models.audits import Scope
from ledger.models.records import Record
from standards.protocol import claims
from standards.protocol.terms import Vocabulary, choices


def _code(vocabulary: Vocabulary, default: str = "") -> "models.CharField[str, str]":
    options = choices(vocabulary)
    return models.CharField(max_length=20, choices=options, default=default, blank=not default)


def _words(help_text: str) -> "models.CharField[str, str]":
    return models.CharField(max_length=500, blank=True, help_text=help_text)


class Claim(Record):
    answer = models.ForeignKey(Answer, models.PROTECT, related_name="claims")
    wording = models.CharField(max_length=2000, help_text="The claim, able to stand alone.")
    spans = models.JSONField(help_text="Each has the start, end and text of a part of the answer.")
    centrality = _code(claims.CENTRALITIES, "CL-2")
    origin = _code(claims.ORIGINS, "explicit")
    type = _code(claims.CLAIM_TYPES, "fact")
    subject = _words("The entity that it is about.")
    subject_is_ambiguous = models.BooleanField(
        default=False, help_text="The text does not say which entity is meant (N18)."
    )
    predicate = _words("What is said of the subject.")
    value = _words("The object or value.")
    quantifier = _words("Such as all, most, some or only.")
    negation = _code(claims.NEGATIONS, "none")
    geographic_scope = _words("Where it holds.")
    jurisdiction = _words("Under whose law.")
    product_scope = _words("For which products or services.")
    user_scope = _words("For which users or customers.")
    time_frame = _code(claims.TIME_FRAMES, "current")
    time = _words("The date or period. 'Today' is the day of the answer (N22).")
    attribution = _code(claims.ATTRIBUTIONS, "unattributed")
    attributed_to = _words("The source that the answer names.")
    modality = _code(claims.MODALITIES, "asserted")
    numbers = models.JSONField(
        default=list, blank=True, help_text="Each has value, unit, denominator, period, precision."
    )
    comparison_set = _words("What the subject is compared with, and on what measure.")
    intended_user = _words("Whom a recommendation is for.")
    risk = _code(claims.RISK_CLASSES, "standard")
    domain = _code(claims.DOMAINS)
    medicine = models.JSONField(
        default=dict, blank=True, help_text="The verdict engine's claim fields, in snake case."
    )
    outside_standard = models.BooleanField(
        "outside the medicine standard",
        default=False,
        help_text="It makes none of the standard's propositions, so the general rules apply.",
    )
    replaces = models.JSONField(
        default=list, blank=True, help_text="The claims that it was split, merged or reworded from."
    )


class ClaimSet(Record):
    """One extractor's whole reading of an answer."""

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="claim_sets")
    round = models.PositiveIntegerField()
    claims = models.JSONField(default=list, help_text="Claim ids, in reading order.")
    dependencies = models.JSONField(default=dict, help_text="Claim id → those it rests on (§50).")
    behaviours = models.JSONField(default=list, help_text="Each has a kind and spans (§40).")
    suggestions = models.JSONField(
        default=list, help_text="Each has a suggestion, its outcome, and the claim made of it."
    )
    candidates = models.JSONField(
        default=list, help_text="Each has its wording, spans and outcome, and the claim made of it."
    )
    scope = models.CharField(
        max_length=6, choices=Scope, blank=True, help_text="The audit's then. Empty: every claim."
    )
    kept_suggestions = models.JSONField(
        default=dict, help_text="Claim id → the fields whose suggested values the extractor kept."
    )
    kept_defaults = models.JSONField(
        default=dict, help_text="Claim id → the fields whose defaults the extractor saw and kept."
    )
    confirmations = models.JSONField(
        default=list, help_text="What the extractor confirmed of the whole set."
    )
    # An appeal makes such a set, to keep claims until the ruling or to remove them by it.
    derived_from = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )

    @property
    def extractor_id(self) -> UUID:
        """Whose reading it is. The author of a derived set only kept or removed claims."""
        return self.derived_from.extractor_id if self.derived_from else self.author_id

    def ordered_claims(self) -> list[Claim]:
        found = {str(claim.id): claim for claim in _claims_of(self.answer_id)}
        return [found[claim_id] for claim_id in self.claims]


@prepared
def _claims_of(answer_id: UUID) -> models.QuerySet[Claim]:
    return Claim.objects.filter(answer_id=answer_id)


class Freeze(Record):
    """From here on, this is the answer's current claim set (§113, step 15)."""

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="freezes")
    claim_set = models.OneToOneField(ClaimSet, models.PROTECT, related_name="freeze")
    reason = models.TextField(blank=True, help_text="Why a senior chose it over another.")


class SendBack(Record):
    """A fault that a reviewer found in a frozen set. It has no free text (N43)."""

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="send_backs")
    claim = models.ForeignKey(Claim, models.PROTECT, null=True, related_name="send_backs")
    fault = _code(claims.EXTRACTION_FAULTS)
    round = models.PositiveIntegerField(help_text="The round that corrects it.")
