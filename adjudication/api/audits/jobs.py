from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from adjudication.api.base import Shape, View
from adjudication.blinding import overview
from adjudication.models import Job


class JobSerializer(Shape):
    id = s.UUIDField()
    kind = s.CharField()
    state = s.ChoiceField(Job.State.values)
    done = s.IntegerField(source="progress.done")
    total = s.IntegerField(source="progress.total", help_text="0 until it is known.")
    result = s.JSONField(allow_null=True, help_text="What it came to, once it is done.")
    error = s.CharField(help_text="Why it failed, or why it waits to be tried again.")
    created_at = s.DateTimeField()
    finished_at = s.DateTimeField(allow_null=True)


class JobView(View):
    @extend_schema(summary="Follow a job that you started", tags=["jobs"], responses=JobSerializer)
    def get(self, request: Request, job_id: UUID) -> Response:
        """Ask again until its state is `done` or `failed`."""
        return Response(JobSerializer(overview.job_for(request.user, job_id)).data)
