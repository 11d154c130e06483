from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from adjudication.actions import packs, sight
from adjudication.api.base import AuditView, Shape


class LockSerializer(Shape):
    reason = s.CharField(required=False, allow_blank=True, help_text="Needed from version 2 on.")


class VersionSerializer(Shape):
    number = s.IntegerField()
    content_hash = s.CharField()
    fact_count = s.IntegerField()


class LockView(AuditView):
    @extend_schema(
        summary="Lock the working copy as the next version",
        tags=["pack"],
        request=LockSerializer,
        responses={201: VersionSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        sent: dict[str, Any] = self.body(LockSerializer)
        pack = packs.lock_pack(actor=sight.open_pack(actor=self.member), **sent)
        return Response(VersionSerializer(pack).data, status=201)
