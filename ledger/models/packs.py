"""The Truth Pack: a working copy that the curator edits, and its locked versions."""

import uuid

from django.core.validators import MaxLengthValidator, URLValidator
from django.db import models
from simple_history.models import HistoricalRecords

from ledger.db.prepared import first, prepared
from ledger.models.audits import Audit
from ledger.models.claims import Claim
from ledger.models.records import Record
from standards.protocol.facts import CONFIDENCES, SOURCE_TYPES, STANCES, STATUSES
from standards.protocol.terms import choices

SHORT_TEXT = [MaxLengthValidator(2000)]
FRESHNESS = [("current", "Current"), ("stale", "Stale"), ("out_of_date", "Out of date")]


class FactFields(models.Model):
    key = models.CharField("fact id", max_length=200)
    statement = models.TextField(validators=[MaxLengthValidator(10_000)])
    entity = models.CharField(max_length=2000, blank=True)
    status = models.CharField(max_length=15, choices=choices(STATUSES))
    scope = models.CharField(
        max_length=2000, blank=True, help_text="The places, products and users that it holds for."
    )
    valid_from = models.DateField(null=True, blank=True)
    valid_to = models.DateField(null=True, blank=True)
    kind = models.CharField(
        max_length=200, blank=True, help_text="A label that the source policy can refer to."
    )
    register_complete = models.BooleanField(
        default=False,
        help_text="For 'not found': the register lists every case, so absence from it is proof.",
    )

    class Meta:
        abstract = True


class EvidenceFields(models.Model):
    number = models.PositiveIntegerField(editable=False)
    stance = models.CharField(max_length=7, choices=choices(STANCES), default="for")
    source_title = models.CharField(max_length=2000)
    source_type = models.CharField(max_length=20, choices=choices(SOURCE_TYPES))
    source_date = models.DateField(null=True, blank=True)
    retrieved_on = models.DateField(null=True, blank=True)
    source_url = models.CharField(
        "source URL", max_length=2048, blank=True, validators=[URLValidator(["http", "https"])]
    )
    excerpt = models.TextField(blank=True, validators=SHORT_TEXT)
    confidence = models.CharField(max_length=6, choices=choices(CONFIDENCES), default="medium")
    freshness_label = models.CharField(
        max_length=12, choices=FRESHNESS, blank=True, help_text="Empty takes the recommended one."
    )
    notes = models.TextField(blank=True, validators=SHORT_TEXT, help_text="Never published.")
    procedure_number = models.CharField(max_length=200, blank=True)
    metadata = models.JSONField(
        default=dict, blank=True, help_text="The verdict engine's source fields, in snake case."
    )
    snapshot = models.JSONField(default=dict, blank=True, help_text="See ledger.record.files.")
    document = models.JSONField(default=dict, blank=True, help_text="See Document.place.")

    class Meta:
        abstract = True


class DraftFact(FactFields):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    audit = models.ForeignKey(Audit, models.PROTECT, related_name="draft_facts")
    # The reference gaps that it fills. Locking the pack reopens them.
    gaps = models.ManyToManyField(Claim, related_name="draft_facts", blank=True)

    history = HistoricalRecords()

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["audit", "key"], name="one_draft_a_key")]


class DraftEvidence(EvidenceFields):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    fact = models.ForeignKey(DraftFact, models.CASCADE, related_name="evidence")

    history = HistoricalRecords()

    class Meta:
        ordering = ["number"]


class DraftSourcePolicy(models.Model):
    audit = models.OneToOneField(Audit, models.PROTECT, related_name="+")
    policy = models.JSONField()

    history = HistoricalRecords()


class Pack(Record):
    """A locked version. It stores only the facts that differ from the version before."""

    number = models.PositiveIntegerField()
    content_hash = models.CharField(max_length=64)
    fact_count = models.PositiveIntegerField()
    source_policy = models.JSONField(default=dict)
    stale_after_months = models.PositiveSmallIntegerField()
    out_of_date_after_months = models.PositiveSmallIntegerField()
    shortfalls = models.JSONField(default=list, help_text="What fell short when it was locked.")
    reason = models.TextField(max_length=2000, blank=True)

    @classmethod
    def current(cls, audit: Audit) -> "Pack | None":
        return first(_latest_pack(audit.id))

    def facts(self) -> models.QuerySet["Fact"]:
        return facts_in_version(self.audit_id, self.number)


@prepared
def _latest_pack(audit_id: uuid.UUID) -> models.QuerySet[Pack]:
    return Pack.objects.filter(audit_id=audit_id).order_by("-seq")[:1]


def facts_in_version(audit_id: uuid.UUID, number: int) -> models.QuerySet["Fact"]:
    so_far = Fact.objects.filter(audit_id=audit_id, version__lte=number)
    # Not NOT EXISTS: until PostgreSQL has statistics of a new pack, it would plan that as a
    # comparison of every fact with every other. This is always one index look-up for each.
    latest = so_far.filter(key=models.OuterRef("key")).order_by("-version").values("version")[:1]
    return so_far.filter(version=models.Subquery(latest), is_withdrawn=False).order_by("key")


class Fact(Record, FactFields):
    """A fact as it stands from pack `version` on, until a later row has the same key."""

    version = models.PositiveIntegerField()
    is_withdrawn = models.BooleanField(default=False)

    class Meta(Record.Meta):
        constraints = [
            models.UniqueConstraint(fields=["audit", "key", "version"], name="one_fact_a_version")
        ]


class Evidence(Record, EvidenceFields):
    fact = models.ForeignKey(Fact, models.PROTECT, related_name="evidence")

    class Meta(Record.Meta):
        ordering = ["number"]


class FilledGap(Record):
    """The curator's word that a fact of this version covers a claim that had none (§107)."""

    pack = models.ForeignKey(Pack, models.PROTECT, related_name="filled_gaps")
    claim = models.ForeignKey(Claim, models.PROTECT, related_name="filled_gaps")
    fact_key = models.CharField(max_length=200)


class LocalAuthority(Record):
    """A regulator or other body that the owner has added to those the verdict engine ships."""

    record_kind = "authority"

    key = models.SlugField("id", db_index=False)
    name = models.CharField(max_length=200)
    places = models.JSONField(blank=True, help_text="The places that it speaks for.")
    classes = models.JSONField(help_text="The classes of evidence that it issues.")
    reason = models.TextField(max_length=2000)
