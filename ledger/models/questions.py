"""What a worker asks the lead about a task, and the reply."""

from django.db import models

from ledger.models.answers import Answer
from ledger.models.audits import Member
from ledger.models.governance import Guidelines
from ledger.models.records import Record


class Question(Record):
    answer = models.ForeignKey(Answer, models.PROTECT, related_name="questions")
    item = models.ForeignKey(
        "ledger.Item", models.PROTECT, null=True, related_name="+", db_index=False
    )
    wording = models.TextField(
        max_length=2000, blank=True, help_text="The claim. An extractor's is not yet an item."
    )
    round = models.PositiveIntegerField()
    stage = models.CharField(max_length=15)
    audience = models.CharField(max_length=10, choices=Guidelines.Audience)
    lead = models.ForeignKey(
        Member,
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="Whom it went to. Empty if every lead was needed to review the answer.",
    )
    text = models.TextField(max_length=2000)


class QuestionReply(Record):
    answer = models.ForeignKey(Answer, models.PROTECT, related_name="+")
    question = models.OneToOneField(Question, models.PROTECT, related_name="reply")
    text = models.TextField(max_length=4000)
