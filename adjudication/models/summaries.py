"""What jobs work out ahead for a large audit's pages. None of it is part of the record."""

from django.db import models

from ledger.models import Audit


class Summary(models.Model):
    """Counts up to a point in time. Whoever reads them adds what has happened since."""

    audit = models.ForeignKey(Audit, models.PROTECT, related_name="+", db_index=False)
    name = models.CharField(max_length=20)
    content = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["audit", "name"], name="one_summary_each")]


class StoredFigures(models.Model):
    """The figures of an audit that is too large to go through during a request."""

    audit = models.OneToOneField(Audit, models.PROTECT, primary_key=True, related_name="+")
    seq = models.PositiveIntegerField(help_text="The last event that they take in.")
    rules = models.PositiveSmallIntegerField(default=1, help_text="The version that gave them.")
    computed_at = models.DateTimeField()
    figures = models.JSONField()


class StoredDetail(models.Model):
    """A part of the stored figures that few pages need, such as one cross-table."""

    audit = models.ForeignKey(Audit, models.PROTECT, related_name="+", db_index=False)
    key = models.CharField(max_length=64, help_text="The hash of its name.")
    content = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["audit", "key"], name="one_detail_each")]
