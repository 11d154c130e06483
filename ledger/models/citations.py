"""The results of citation look-ups, and people's verdicts on each source."""

from django.db import models

from ledger.models.answers import Answer, Citation
from ledger.models.claims import Claim
from ledger.models.decisions import Purpose
from ledger.models.records import Record
from standards.evidence.assistance import OUTCOMES
from standards.evidence.gate import Status, Verdict

VERDICTS = [(verdict.value, verdict.value) for verdict in Verdict]
QUOTATION = "The start, end and text of a part of the source's text, or empty."


class CitationCheck(Record):
    """One look-up of a citation or, with the status `supplied`, text that its author pasted."""

    citation = models.ForeignKey(Citation, models.PROTECT, related_name="checks")
    status = models.CharField(max_length=15, choices=[(one.value, one.value) for one in Status])
    explanation = models.TextField()
    work = models.JSONField(default=dict, help_text="The work, as its source records it.")
    text = models.TextField(blank=True, help_text="Its title and abstract, for quotations.")
    is_stale = models.BooleanField(default=False)
    incomplete = models.BooleanField(default=False, help_text="A source could not be asked.")
    receipts = models.JSONField(
        default=list, help_text="Each has a reply's snapshot, source, fetched_at and sha256."
    )

    class Meta(Record.Meta):
        ordering = ["seq"]


class VerdictSuggestion(Record):
    """A model's reply on one claim and one source (§97)."""

    claim = models.ForeignKey(Claim, models.PROTECT, related_name="verdict_suggestions")
    source = models.ForeignKey(CitationCheck, models.PROTECT, related_name="+", db_index=False)
    model = models.TextField()
    prompt_version = models.TextField()
    verdict = models.CharField(
        max_length=12, choices=VERDICTS, blank=True, help_text="Empty if it was discarded."
    )
    quotation = models.JSONField(default=dict, help_text=QUOTATION)
    reason = models.TextField(blank=True)

    class Meta(Record.Meta):
        ordering = ["seq"]


class CitationVerdict(Record):
    """One person's verdict on a claim and a citation. Their latest in a round counts."""

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="citation_verdicts")
    claim = models.ForeignKey(Claim, models.PROTECT, related_name="+", db_index=False)
    citation = models.ForeignKey(Citation, models.PROTECT, related_name="+", db_index=False)
    round = models.PositiveIntegerField()
    purpose = models.CharField(max_length=6, choices=Purpose)
    verdict = models.CharField(max_length=12, choices=VERDICTS)
    source = models.ForeignKey(
        CitationCheck, models.PROTECT, null=True, related_name="+", db_index=False
    )
    quotation = models.JSONField(default=dict, help_text=QUOTATION)
    suggestion = models.ForeignKey(
        VerdictSuggestion, models.PROTECT, null=True, related_name="+", db_index=False
    )
    suggestion_outcome = models.CharField(
        max_length=10, choices=[(one, one) for one in OUTCOMES], blank=True
    )

    class Meta(Record.Meta):
        ordering = ["seq"]
