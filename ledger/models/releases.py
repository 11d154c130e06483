"""What the owner has released to the client."""

from django.db import models

from ledger.models.audits import Audit
from ledger.models.manifests import Manifest
from ledger.models.records import Record


class Release(Record):
    """The findings and reports of one manifest. It replaces every earlier release."""

    number = models.PositiveIntegerField()
    manifest = models.ForeignKey(Manifest, models.PROTECT, related_name="+")
    wave = models.TextField(blank=True, help_text="Empty if it is of the whole audit.")
    has_findings = models.BooleanField(default=False)
    reports = models.JSONField(default=list, blank=True, help_text="Their names.")
    message = models.TextField(max_length=2000, blank=True, help_text="The client reads it first.")
    appeals_until = models.DateTimeField(
        null=True, blank=True, help_text="Null if the client may not appeal."
    )
    file_hash = models.CharField(max_length=64, help_text="Of the file that the client is shown.")

    class Meta(Record.Meta):
        constraints = [
            models.UniqueConstraint(fields=["audit", "number"], name="one_release_a_number")
        ]

    @classmethod
    def current(cls, audit: Audit) -> "Release | None":
        """The latest, unless it is withdrawn. A withdrawal never brings an earlier one back."""
        own = cls.objects.filter(audit=audit).select_related("manifest", "withdrawal")
        latest = own.order_by("number").last()
        return None if hasattr(latest, "withdrawal") else latest


class ReleaseWithdrawal(Record):
    release = models.OneToOneField(Release, models.PROTECT, related_name="withdrawal")
    reason = models.TextField(max_length=2000)
