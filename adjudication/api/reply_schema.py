"""Makes the OpenAPI schema: responses from the handlers' annotations, tags from their modules."""

from types import NoneType
from typing import Any, get_args, get_origin, is_typeddict

import msgspec
from drf_spectacular import openapi
from drf_spectacular.drainage import warn
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.plumbing import ResolvedComponent
from rest_framework.serializers import Serializer

from adjudication.api.pagination import Page, Pagination
from adjudication.api.replies import reply_types

COMPONENTS = "#/components/schemas/"
# A route's tag is the name of its package under `api`, unless its module or package is listed here.
TAGS = {
    "audits.attention": "attention",
    "audits.invitations": "people",
    "audits.members": "people",
    "audits.own": "you",
    "citations.operating": "outside sources",
    "engine": "verdict engine",
    "intake": "answers",
    "record.feedback": "feedback",
    "record.ledger": "ledger",
    "record.ungated": "attention",
    "results.calibration": "calibration",
    "workbench": "seats",
}


class AutoSchema(openapi.AutoSchema):
    def get_tags(self) -> list[str]:
        module = type(self.view).__module__.removeprefix("adjudication.api.")
        package = module.partition(".")[0]
        return [TAGS.get(module) or TAGS.get(package, package)]

    def get_request_serializer(self) -> None:
        """A handler takes no body unless its `operation` names one."""

    def get_response_serializers(self) -> Any:
        return {status: self._response(body) for status, body in self._reply_types().items()}

    def _get_paginator(self) -> Any:
        is_paged = any(get_origin(body) is Page for body in self._reply_types().values())
        return Pagination() if is_paged else None

    def _reply_types(self) -> dict[int, Any]:
        return reply_types(getattr(type(self.view), self.method.lower()))

    def _response(self, body: Any) -> Any:
        if body is NoneType:
            return None
        if get_origin(body) in (list, Page) and is_typeddict(item := get_args(body)[0]):
            return _Reply(item, many=True)
        return _Reply(body) if is_typeddict(body) else self.describe(body)

    def describe(self, body: Any) -> Any:
        """The schema of a type. Each TypedDict in it becomes a component."""
        [schema], parts = msgspec.json.schema_components([body], ref_template=COMPONENTS + "{name}")
        for name, part in parts.items():
            del part["title"]
            new = ResolvedComponent(  # type: ignore[no-untyped-call]
                _name(name), ResolvedComponent.SCHEMA, _as_3_0(part), name
            )
            self.registry.register_on_missing(new)
            if self.registry[new].schema != new.schema:
                warn(f"Two different types of reply are called {name}.")
        return _as_3_0(schema)


class _Reply(Serializer[Any]):
    """Stands in for a TypedDict, so that drf-spectacular lists and paginates it as usual."""

    def __init__(self, body: type, **options: Any) -> None:
        super().__init__(**options)
        self.body = body


class _ReplyExtension(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = _Reply

    def get_name(self, auto_schema: Any, direction: Any) -> str:
        auto_schema.describe(self.target.body)
        return _name(self.target.body.__name__)

    def get_identity(self, auto_schema: Any, direction: Any) -> Any:
        return self.target.body.__name__


def _name(class_name: str) -> str:
    return class_name.removesuffix("Dict")


def _as_3_0(schema: Any) -> Any:
    """msgspec writes JSON Schema 2020. OpenAPI 3.0 has no null type, and nothing beside a $ref."""
    if isinstance(schema, list):
        return [_as_3_0(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: value for key, value in schema.items() if (key, value) != ("required", [])}
    if "enum" in schema and all(isinstance(value, str) for value in schema["enum"]):
        schema.setdefault("type", "string")
    if schema.get("type") == "array":
        schema.setdefault("items", {})
    if {"type": "null"} in schema.get("anyOf", ()):
        rest = [part for part in schema.pop("anyOf") if part != {"type": "null"}]
        schema = {**(rest[0] if len(rest) == 1 else {"anyOf": rest}), **schema, "nullable": True}
        if "enum" in schema:
            schema["enum"] = [*schema["enum"], None]
    if "$ref" in schema:
        ref = {"$ref": _name(schema.pop("$ref"))}
        return {"allOf": [ref], **schema} if schema else ref
    return {key: _as_3_0(value) for key, value in schema.items()}
