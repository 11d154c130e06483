"""What an audit took from an earlier one. That one may be deleted, so it is named by id alone."""

from django.db import models

from ledger.models.answers import Answer
from ledger.models.quality import GoldApproval
from ledger.models.records import Record


class Origin(Record):
    class Part(models.TextChoices):
        SETTINGS = "settings"
        PROMPT_FAMILIES = "prompt_families", "Prompt families"
        POLICY = "policy", "Review policy"
        GUIDELINES = "guidelines"
        PACK = "pack", "Truth Pack and documents"
        GOLD_CASES = "gold_cases", "Gold cases"
        TEAM = "team"

    earlier = models.UUIDField(help_text="The earlier audit's id.")
    head = models.JSONField(help_text="The `seq` and `hash` of its last event at the time.")
    parts = models.JSONField(help_text="Each part that was taken, with its versions or counts.")


class CarriedCase(Record):
    """A gold case came with these results, and with the use that two people had approved."""

    answer = models.OneToOneField(Answer, models.PROTECT, related_name="carried")
    earlier = models.UUIDField(help_text="The answer's id in the earlier audit.")
    first = models.UUIDField(help_text="Its id in the audit that it was imported into.")
    use = models.CharField(max_length=12, choices=GoldApproval.Use)
    results = models.JSONField(help_text="The ids of the results that came with it.")
