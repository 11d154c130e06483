"""Rounds, and the seats through which people work on them."""

import uuid

from django.db import models
from django.db.models import prefetch_related_objects
from django.db.models.functions import Now
from django.utils import timezone

from ledger.db.prepared import prepared
from ledger.models import Answer, Appeal, Audit, Item, Member, Pack, Policy, Purpose

KEPT_COPIES = 20
# The seats that do not wait for the reply to a question.
AT_HAND = models.Q(aside_until=None) | models.Q(aside_until__lte=Now())


class Stage(models.TextChoices):
    EXTRACTION = "extraction"
    CHOICE = "choice", "Choice of claim set"
    MATCHING = "matching"
    DECISION = "decision"
    EXPERT = "expert", "Expert review"
    RECONCILIATION = "reconciliation"
    RESOLUTION = "resolution"
    ADMISSION = "admission", "Admission of an appeal"
    WAITING = "waiting", "Waiting for the result to appeal"
    APPEAL_REVIEW = "appeal_review", "Blind review on appeal"
    APPEAL_RULING = "appeal_ruling", "Ruling on appeal"
    CLOSED = "closed"


class Round(models.Model):
    """Some of an answer's items, on their way to results. An item is in one open round at most."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    audit = models.ForeignKey(Audit, models.PROTECT, related_name="rounds", db_index=False)
    answer = models.ForeignKey(Answer, models.PROTECT, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    purpose = models.CharField(max_length=6, choices=Purpose, default=Purpose.LIVE)
    stage = models.CharField(max_length=15, choices=Stage, blank=True)
    item_ids = models.JSONField(default=list, help_text="Those that have yet to leave it.")
    policy = models.ForeignKey(Policy, models.PROTECT, related_name="+", db_index=False)
    # Fixed when judging begins, so that both reviews of a pair rest on one version.
    pack = models.ForeignKey(Pack, models.PROTECT, null=True, related_name="+", db_index=False)
    is_revealed = models.BooleanField(default=False, help_text="Its dispute has been shown.")
    waivers = models.CharField(max_length=100, blank=True, help_text="Passed to its later seats.")
    appeals = models.ManyToManyField(Appeal, related_name="rounds")
    corrects_claims = models.BooleanField(default=False, help_text="An appeal, via extraction.")
    awaits_pack = models.PositiveIntegerField(default=0, help_text="For an appeal's new evidence.")
    proposed_removals = models.JSONField(
        default=list, help_text="Claims dropped by an extractor, which stay until the ruling."
    )
    follows_ruling = models.BooleanField(
        default=False, help_text="It reviews claims added on appeal, and changes no result."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["answer", "number"], name="one_round_each")]
        indexes = [
            models.Index(fields=["audit", "stage"]),
            models.Index(fields=["audit"], condition=models.Q(number__gt=1), name="later_rounds"),
        ]

    def items(self) -> list[Item]:
        items = _items([uuid.UUID(item_id) for item_id in self.item_ids])
        prefetch_related_objects([item for item in items if item.result_id], "result__decision")
        return items

    def pack_in_use(self) -> Pack | None:
        return self.pack or Pack.current(self.audit)


@prepared
def _items(ids: list[uuid.UUID]) -> models.QuerySet[Item]:
    return Item.objects.filter(id__in=ids).select_related("claim", "match")


class Seat(models.Model):
    """One person's share of one stage of a round, handed out by the queue under a lease."""

    class State(models.TextChoices):
        OPEN = "open"
        HELD = "held"
        DONE = "done"
        VOID = "void"

    PENDING = (State.OPEN, State.HELD)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    audit = models.ForeignKey(Audit, models.PROTECT, related_name="seats", db_index=False)
    answer = models.ForeignKey(Answer, models.PROTECT, related_name="seats", db_index=False)
    round = models.ForeignKey(Round, models.PROTECT, related_name="seats", db_index=False)
    stage = models.CharField(max_length=15, choices=Stage)
    position = models.PositiveSmallIntegerField(default=1)
    item_ids = models.JSONField(default=list)
    rank = models.BigIntegerField()
    language = models.TextField(blank=True)
    qualification = models.CharField(max_length=20, blank=True)
    waivers = models.CharField(max_length=100, blank=True, help_text="The rules lifted for it.")

    state = models.CharField(max_length=4, choices=State, default=State.OPEN)
    holder = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    lease_until = models.DateTimeField(null=True)
    aside_until = models.DateTimeField(null=True, help_text="It waits for a question's reply.")
    is_blind = models.BooleanField(default=True, help_text="False if its holder needed a waiver.")
    opened_at = models.DateTimeField(default=timezone.now)
    taken_at = models.DateTimeField(null=True, help_text="By its present holder.")
    finished_at = models.DateTimeField(null=True)
    fingerprint = models.CharField(max_length=64, blank=True, help_text="Of what was submitted.")

    class Meta:
        indexes = [
            models.Index(fields=["audit", "state", "stage", "rank", "position"]),
            models.Index(
                fields=["audit", "stage", "language", "qualification"],
                condition=models.Q(state="open"),
                name="open_seats_by_kind",
            ),
            models.Index(fields=["answer", "holder", "state"], name="seats_by_answer"),
            models.Index(fields=["holder", "state", "finished_at"]),
            models.Index(fields=["holder", "finished_at"]),
            models.Index(
                fields=["audit", "stage", "holder", "finished_at"],
                condition=models.Q(finished_at__isnull=False),
                name="finished_seats",
            ),
            # With fewer columns, SQLite would search all the seats that a person has had.
            models.Index(fields=["round", "holder", "state"]),
        ]

    @property
    def is_set_aside(self) -> bool:
        return self.aside_until is not None and self.aside_until > timezone.now()

    def covered_ids(self) -> list[str]:
        """Its items, less those that have left the round since it was made."""
        still_in = set(self.round.item_ids)
        return [item_id for item_id in self.item_ids if item_id in still_in]

    def items(self) -> list[Item]:
        covered = set(self.covered_ids())
        return [item for item in self.round.items() if str(item.id) in covered]


class Involvement(models.Model):
    """What a person has had to do with an answer. The queue's rules read these rows."""

    # Any stage of a seat that they have held is also a valid part.
    SKIPPED = "skipped"
    SAW_RESULT = "saw_result"
    SAW_GROUNDS = "saw_grounds"
    KNEW_OUTCOME = "knew_outcome"
    COMPARED = "compared"
    # They could know a gold case's standard from another audit.
    KNEW_STANDARD = "knew_standard"
    BARRED = "barred"
    RECUSED = "recused"
    # They were the lead for a question: about its claim set, or about one of its items.
    ADVISED = "advised"
    ANSWERED = "answered"

    member = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    answer = models.ForeignKey(Answer, models.PROTECT, related_name="involvements", db_index=False)
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="+", db_index=False)
    part = models.CharField(max_length=15)

    class Meta:
        indexes = [
            models.Index(fields=["answer", "member", "part"]),
            models.Index(fields=["member", "part"]),
        ]


class Draft(models.Model):
    """What a person has typed for a seat. It stays theirs, even when the seat does not."""

    seat = models.ForeignKey(Seat, models.PROTECT, related_name="drafts", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="drafts", db_index=False)
    content = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0)
    kept = models.JSONField(default=list, help_text="Copies that came too late, newest last.")
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "member"], name="one_draft_a_seat")]
        indexes = [models.Index(fields=["member", "saved_at"])]

    @staticmethod
    def of(member: Member, seat: Seat) -> "Draft":
        """Whoever has held a seat has a draft for it."""
        return _draft(member.id, seat.id)[0]

    def keep(self, content: object) -> None:
        if content not in self.kept:
            self.kept = [*self.kept, content][-KEPT_COPIES:]


@prepared
def _draft(member_id: uuid.UUID, seat_id: uuid.UUID) -> models.QuerySet[Draft]:
    return Draft.objects.filter(member=member_id, seat=seat_id)
