"""Answers as they were captured, with what came along with them."""

from datetime import date

from django.db import models

from ledger.models.correctable import (
    CorrectableCharField,
    CorrectableJSONField,
    CorrectableTextField,
)
from ledger.models.records import Record


class Import(Record):
    """An imported file. Its author saw the engines, which the manifest discloses."""

    contents = models.CharField(max_length=10, choices=[("answers", "Answers"), ("pack", "Pack")])
    file_name = models.TextField(blank=True)
    file_hash = models.CharField(max_length=64)
    rows = models.PositiveIntegerField()
    rows_hash = models.CharField(max_length=64, blank=True, help_text="Of a pack's rows as read.")

    def answers(self) -> "models.QuerySet[Answer]":
        """Imports of answers never overlap, so its answers are those before the next one."""
        others = Import.objects.filter(audit=self.audit_id, contents="answers")
        later = others.filter(seq__gt=self.seq).order_by("seq").first()
        found = Answer.objects.filter(audit=self.audit_id, seq__gt=self.seq)
        return found.filter(seq__lt=later.seq) if later else found


class Answer(Record):
    """Locked on import. Offsets are code points into `text`, end exclusive.

    Its correctable fields read as its latest `AnswerCorrection` has them. `key` is unique among
    the audit's answers that are not withdrawn, which the import sees to under the audit's lock.
    """

    key = models.TextField(help_text="The file's id for it, or else the file's hash and its row.")
    prompt = CorrectableTextField()
    text = models.TextField(blank=True)
    text_hash = models.CharField(max_length=64)
    # Text, because the offset that it was given in decides the claim's day (N22).
    answered_at = CorrectableCharField(max_length=40)
    engine = CorrectableTextField(blank=True)
    engine_version = CorrectableTextField(blank=True)
    language = CorrectableTextField(blank=True)
    locale = CorrectableTextField(blank=True)
    question_market = CorrectableJSONField(default=list, blank=True)
    wave = CorrectableTextField(blank=True)
    panel = CorrectableTextField(blank=True)
    prompt_family = CorrectableTextField(blank=True)
    prompt_id = CorrectableTextField(blank=True)
    prompt_version = CorrectableTextField(blank=True)
    is_gold = models.BooleanField(default=False, help_text="Kept out of every result (N73).")
    earlier_turns = models.TextField(
        blank=True, help_text="What was said in the chat before the prompt. It is not judged."
    )
    reasoning = models.TextField(
        blank=True, help_text="The engine's reasoning and commentary. It is not judged."
    )
    is_cut_off = models.BooleanField(
        default=False, help_text="The reply was stopped before its end, as by a token limit."
    )

    class Meta(Record.Meta):
        indexes = [
            *Record.Meta.indexes,
            models.Index(fields=["audit", "key"], name="answers_by_key"),
            models.Index(fields=["audit"], condition=models.Q(is_gold=True), name="gold_answers"),
        ]

    @property
    def day(self) -> date:
        return date.fromisoformat(self.answered_at[:10])


class AnswerCorrection(Record):
    """A new version of all that is known about an answer, but for its text."""

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="corrections", db_index=False)
    prompt = models.TextField()
    answered_at = models.CharField(max_length=40)
    engine = models.TextField(blank=True)
    engine_version = models.TextField(blank=True)
    language = models.TextField(blank=True)
    locale = models.TextField(blank=True)
    question_market = models.JSONField(default=list, blank=True)
    wave = models.TextField(blank=True)
    panel = models.TextField(blank=True)
    prompt_family = models.TextField(blank=True)
    prompt_id = models.TextField(blank=True)
    prompt_version = models.TextField(blank=True)
    changed = models.JSONField(default=list, help_text="Those that the last version differs in.")
    reopens = models.JSONField(default=list, help_text="The kinds of item that rest on those.")
    reason = models.TextField(max_length=2000)

    class Meta(Record.Meta):
        indexes = [*Record.Meta.indexes, models.Index(fields=["answer", "seq"])]


class ImportWithdrawal(Record):
    """The answer's import was withdrawn before any work on it. It counts nowhere."""

    answer = models.OneToOneField(Answer, models.PROTECT, related_name="withdrawal")
    source = models.ForeignKey(Import, models.PROTECT, related_name="withdrawals")
    reason = models.TextField(max_length=2000)


class Exclusion(Record):
    """An invalid capture: it is not adjudicated, and stays counted (§113, step 1)."""

    answer = models.OneToOneField(Answer, models.PROTECT, related_name="exclusion")
    reason = models.TextField(max_length=2000)


class Citation(Record):
    """A source that an answer points to, in its text or in the list that came with it."""

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="citations")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=12)
    identifier = models.TextField(blank=True)
    url = models.TextField(blank=True)
    marker = models.TextField(blank=True)
    title = models.TextField(blank=True)
    given = models.JSONField(default=dict, help_text="The author, year, reference and quote given.")
    places = models.JSONField(default=list, help_text="Where it stands, and in which sentence.")

    class Meta(Record.Meta):
        ordering = ["number"]


class Suggestion(Record):
    """A draft claim from a file or a model. The claim set says what became of it (§97)."""

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="suggestions")
    number = models.PositiveIntegerField()
    wording = models.TextField()
    spans = models.JSONField(default=list)
    model = models.TextField(blank=True, help_text="Empty if it came with the answer's file.")
    prompt_version = models.TextField(blank=True)

    class Meta(Record.Meta):
        ordering = ["seq", "number"]
