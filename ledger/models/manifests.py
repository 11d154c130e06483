"""Records of exported manifests, and of their publication."""

from django.db import models

from ledger.models.records import Record
from standards.manifest.format import FULL, PUBLIC
from standards.protocol.levels import LEVELS


class Manifest(Record):
    """A signed snapshot of the audit up to the event `head`. Its file is named by its number."""

    number = models.PositiveIntegerField()
    edition = models.CharField(max_length=6, choices=[(FULL, "Full"), (PUBLIC, "Public")])
    hash = models.CharField(max_length=64, unique=True)
    head = models.PositiveIntegerField()
    as_of = models.DateTimeField()
    size = models.PositiveBigIntegerField(help_text="Of its file, in bytes.")
    fingerprint = models.CharField(max_length=64, help_text="Of the key that signed it.")
    quality_level = models.CharField(max_length=4)
    quality_name = models.CharField(max_length=60, blank=True, help_text="From what was done.")
    justification = models.TextField(blank=True, help_text="For publishing it below AQ-3.")
    versions = models.JSONField()
    counts = models.JSONField()

    class Meta(Record.Meta):
        constraints = [
            models.UniqueConstraint(fields=["audit", "number"], name="one_manifest_a_number")
        ]

    @property
    def level_name(self) -> str:
        return self.quality_name or LEVELS[self.quality_level]

    @property
    def is_published(self) -> bool:
        return hasattr(self, "publication")


class Publication(Record):
    manifest = models.OneToOneField(Manifest, models.PROTECT, related_name="publication")
