import uuid

from django.conf import settings
from django.db import models

from adjudication.models.jobs import Job
from ledger.models import Member


def _place(upload: "Upload", name: str) -> str:
    return f"uploads/{upload.id}"


class Upload(models.Model):
    """A file on its way in. It lies in the data folder, where a worker can reach it too."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="uploads")
    contents = models.CharField(max_length=10)
    name = models.TextField()
    file = models.FileField(upload_to=_place, help_text="Deleted once it is imported.")
    second_name = models.TextField(blank=True, default="")
    second_file = models.FileField(
        upload_to=_place, blank=True, default="", help_text="Joined to it by a key."
    )
    choices = models.JSONField(default=dict, help_text="How it was last read, for its preview.")
    preview_job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    preview = models.FileField(
        upload_to=_place, blank=True, default="", help_text="What a job found in a large file."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    outcome = models.JSONField(null=True, help_text="What importing it added.")

    @property
    def is_running(self) -> bool:
        return self.job is not None and not self.job.is_finished


class SavedMapping(models.Model):
    """How somebody read a file, to be offered for their next one with the same headings."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    contents = models.CharField(max_length=10)
    headings_hash = models.CharField(max_length=64)
    choices = models.JSONField()
    # It holds the headings of that audit's file, and so is deleted with it.
    audit_id = models.UUIDField(null=True, help_text="Where it was last used.")
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "contents", "headings_hash"], name="one_mapping_for_headings"
            )
        ]
