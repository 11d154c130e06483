"""Invitations, notices, and what people still know of deleted audits."""

import uuid

from django.db import models

from ledger.models import Audit, Member, User


class Invitation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    audit = models.ForeignKey(Audit, models.PROTECT, related_name="invitations")
    label = models.CharField(max_length=200, blank=True, help_text="Whom it is for.")
    roles = models.JSONField()
    token_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    accepted_by = models.OneToOneField(Member, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["-expires_at"]


class Notice(models.Model):
    """A line in a person's inbox. Its words are fixed, so that it cannot leak anything."""

    class Kind(models.TextChoices):
        DISPUTE = "dispute", "One of your reviews is in dispute, and you may reconcile it."
        ASSIGNED = "assigned", "The owner has given you work."
        RELEASED = "released", "Work that you held has left your desk. Your draft is kept."
        CONFLICT = "conflict", "A member has declared a conflict of interest."
        CLEARED = "cleared", "It has been ruled that you may work despite your conflict."
        ADDED = "added", "The owner has added you to this audit."
        OWNERSHIP = "ownership", "You are now the owner of this audit."
        RESET_LINK = (
            "reset_link",
            "The owner made a link that resets your password. If you did not ask for it, "
            "tell an auditor.",
        )
        AUTHENTICATOR = (
            "authenticator",
            "The server's operator removed your authenticator. Set up a new one. If you did not "
            "ask for this, change your password and tell the operator.",
        )
        RESULTS_OPENED = "results_opened", "Results have been opened to you."
        OPENING_CHANGED = "opening_changed", "The owner has changed which results are open to you."
        RESULTS_CLOSED = "results_closed", "Results are no longer open to you."
        NEW_RELEASE = "new_release", "The audit's team has released results to you."
        RELEASE_WITHDRAWN = "release_withdrawn", "The results released to you have been withdrawn."
        APPEAL_FILED = "appeal_filed", "An appeal has been filed and awaits admission."
        APPEAL_MOVED = "appeal_moved", "There is news of one of your appeals."
        APPEAL_WAITS = "appeal_waits", "One of your appeals waits for new evidence to be recorded."
        APPEAL_GOES_ON = "appeal_goes_on", "One of your appeals no longer waits for evidence."
        RESULT_CHANGED = "result_changed", "A result that you appealed was replaced or withdrawn."
        EVIDENCE_WANTED = "evidence_wanted", "An appeal waits for a pack version with its evidence."
        RESULTS_DIFFER = "results_differ", "Some results on the same claim differ. Compare them."
        QUESTION = "question", "A colleague has a question for you."
        REPLY = "reply", "Your question has a reply."

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind)
    question = models.UUIDField(null=True, help_text="The question that it is about, if any.")
    created_at = models.DateTimeField(auto_now_add=True)
    is_read = models.BooleanField(default=False)
    is_mailed = models.BooleanField(default=False, db_index=True)

    class Meta:
        ordering = ["-created_at"]


class Knowledge(models.Model):
    """A person knew a pack or a gold case in an audit since deleted, and another audit has it."""

    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    lineage = models.UUIDField()
    subject = models.UUIDField(help_text="A case's first id, or the lineage for its pack.")
    part = models.CharField(max_length=15)
