"""The terms on which people work: the review policy, the guidelines and their disclosures."""

from uuid import UUID

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from ledger.db.prepared import first, prepared
from ledger.models.answers import Answer
from ledger.models.audits import Audit, Member
from ledger.models.records import Record

PERCENT = [MaxValueValidator(100)]


class Policy(Record):
    """One version of the review policy (§84). A round's is fixed when its reviews open."""

    number = models.PositiveIntegerField(editable=False)
    low_risk_sample = models.PositiveSmallIntegerField(
        "second review of low-risk claims (%)",
        default=100,
        validators=PERCENT,
        help_text="At 100, every claim is reviewed twice. Below, only a random sample of the "
        "low-risk ones is, drawn before anybody decides.",
    )
    reconciliation = models.BooleanField(
        default=True, help_text="Reviewers may reconcile a dispute before a senior decides it."
    )
    domain_experts = models.BooleanField(
        default=True, help_text="Each high-risk claim needs an expert in its domain (§80)."
    )
    citation_adjudicators = models.BooleanField(
        default=False, help_text="Each claim with a citation needs a citation adjudicator."
    )
    appeal_window_days = models.PositiveSmallIntegerField(
        default=30, validators=[MaxValueValidator(3650)]
    )
    lease_minutes = models.PositiveSmallIntegerField(
        default=120,
        validators=[MinValueValidator(1), MaxValueValidator(20160)],
        help_text="How long idle work stays with a person before another may take it.",
    )
    double_extraction = models.PositiveSmallIntegerField(
        "answers extracted twice (%)",
        default=0,
        validators=PERCENT,
        help_text="Measures agreement on claim boundaries. Teams only.",
    )
    gold_rate = models.PositiveSmallIntegerField(
        "hidden gold cases (%)",
        default=0,
        validators=[MaxValueValidator(50)],
        help_text="How many approved gold cases a reviewer gets with each hundred live reviews.",
    )
    repeat_rate = models.PositiveSmallIntegerField(
        "hidden repeat cases (%)",
        default=0,
        validators=[MaxValueValidator(50)],
        help_text="How many of their own earlier answers they get again with each hundred.",
    )
    calibration_threshold = models.PositiveSmallIntegerField(
        "calibration threshold (%)",
        default=80,
        validators=PERCENT,
        help_text="The share of a calibration set that a reviewer must get right.",
    )
    recalibrate = models.BooleanField(
        default=False, help_text="From this version on, earlier calibrations no longer count."
    )
    reason = models.TextField(max_length=2000, blank=True)

    @classmethod
    def current(cls, audit: Audit) -> "Policy":
        return _latest_policy(audit.id)[0]


@prepared
def _latest_policy(audit_id: UUID) -> models.QuerySet[Policy]:
    return Policy.objects.filter(audit_id=audit_id).order_by("-seq")[:1]


class Guidelines(Record):
    """One version of the owner's guidelines for one audience. Each has its own numbers."""

    class Audience(models.TextChoices):
        EXTRACTION = "extraction", "Extractors"
        REVIEW = "review", "Mappers and reviewers"

    audience = models.CharField(max_length=10, choices=Audience)
    number = models.PositiveIntegerField(editable=False)
    text = models.TextField(max_length=50_000, blank=True)
    reason = models.TextField(max_length=2000, blank=True)
    from_reply = models.UUIDField(
        null=True, blank=True, help_text="The reply to a question that this version adds."
    )

    class Meta(Record.Meta):
        verbose_name_plural = "guidelines"
        constraints = [
            models.UniqueConstraint(
                fields=["audit", "audience", "number"], name="one_guidelines_a_number"
            )
        ]

    @classmethod
    def current(cls, audit: Audit, audience: str) -> "Guidelines | None":
        return first(_latest_guidelines(audit.id, str(audience)))


@prepared
def _latest_guidelines(audit_id: UUID, audience: str) -> models.QuerySet[Guidelines]:
    return Guidelines.objects.filter(audit_id=audit_id, audience=audience).order_by("-number")[:1]


class Declaration(Record):
    """What its author can read and judge (§78), and their conflicts of interest (§81)."""

    languages = models.JSONField(default=list)
    qualifications = models.JSONField(default=list, blank=True)
    other_qualifications = models.TextField(max_length=2000, blank=True)
    conflicts = models.JSONField(default=list, blank=True)
    note = models.TextField(max_length=2000, blank=True)


class Disclosure(Record):
    """Something that bears on blindness or independence, and that an auditor should know."""

    class Kind(models.TextChoices):
        LOOKED = "looked", "Chose to see engines and decisions"
        OPENED_PACK = "opened_pack", "Opened the Truth Pack"
        RECOGNISED = "recognised", "Recognised the engine"
        RECUSED = "recused", "Stood down from an answer"
        CONFLICT_CLEARED = "conflict_cleared", "May work despite a declared conflict"
        NOT_BLIND = "not_blind", "Worked on an answer without being blind"
        KNEW_EARLIER_ROUND = "knew_earlier_round", "Reviewed again, knowing the earlier round"
        KNEW_OUTCOMES = "knew_outcomes", "Could see how reviews came out before working on answers"
        KNEW_PACK = "knew_pack", "Knew the Truth Pack from another audit"
        KNEW_CASES = "knew_cases", "Knew gold cases from another audit"
        COMBINED_ROLES = "combined_roles", "Took a second role on an answer"
        FORGONE = "forgone", "The owner went on without a task that nobody could take"
        RESET_LINK = "reset_link", "The owner was given a link that resets their password"
        AUTHENTICATOR = "authenticator", "The server's operator removed their authenticator"

    kind = models.CharField(max_length=20, choices=Kind)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    answer = models.ForeignKey(Answer, models.PROTECT, null=True, blank=True, related_name="+")
    note = models.TextField(max_length=2000, blank=True)
