"""What the API's views share."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.serializers import (
    BaseSerializer,
    CharField,
    IntegerField,
    ListField,
    Serializer,
)

from adjudication.actions.base import require_role
from adjudication.actions.looking import MAY_LOOK
from adjudication.api.pagination import Page, Pagination
from adjudication.api.replies import respond
from adjudication.blinding import access
from ledger.models import Member, Role

MAX_LIST_LENGTH = 10_000

T = TypeVar("T")
Handler = TypeVar("Handler", bound=Callable[..., Any])


class StrictSerializer(Serializer[Any]):
    """Refuses a field that it does not know, so that a misspelt one is not silently lost."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            if unknown := sorted(data.keys() - self.fields.keys()):
                raise ValidationError({name: ["There is no such field."] for name in unknown})
            self._refuse_long_lists(data)
        return super().to_internal_value(data)

    def _refuse_long_lists(self, data: Mapping[str, Any]) -> None:
        """A list field checks every element before its length, which can take a minute."""
        for name, value in data.items():
            most = getattr(self.fields[name], "max_length", None) or MAX_LIST_LENGTH
            if isinstance(value, list) and len(value) > most:
                message = f"This has {len(value):,} elements; the limit is {most:,}."
                raise ValidationError({name: [message]})


class ReasonSerializer(StrictSerializer):
    reason = CharField(help_text="It goes on the record.")


class SpanSerializer(StrictSerializer):
    """Code points into the answer's text as it was sent to you, end exclusive."""

    start = IntegerField()
    end = IntegerField()
    text = CharField(
        required=False, allow_blank=True, trim_whitespace=False, help_text="Checked, if given."
    )


def texts(**options: Any) -> ListField:
    return ListField(child=CharField(), **options)


def operation(
    summary: str,
    *,
    body: type[StrictSerializer] | None = None,
    query: type[StrictSerializer] | None = None,
    parameters: Sequence[OpenApiParameter] = (),
    **schema: Any,
) -> Callable[[Handler], Handler]:
    """`extend_schema`, which also gives `self.body()` and `self.query()` their serializers."""
    documented: list[Any] = [*parameters, query] if query else [*parameters]

    def decorate(handler: Handler) -> Handler:
        vars(handler).update(body=body, query=query)
        return extend_schema(summary=summary, request=body, parameters=documented, **schema)(
            handler
        )

    return decorate


class ApiView(GenericAPIView[Any]):
    """Serializers check what comes in. A handler returns plain data, of which only what its
    return annotation declares is sent (see `replies`)."""

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(response, HttpResponseBase):
            response = respond(self._handler, response)
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def _handler(self) -> Any:
        method = str(self.request.method).lower()
        return getattr(type(self), "get" if method == "head" else method)

    def body(self, *, partial: bool = False) -> Any:
        return _checked(self._handler.body(data=self.request.data, partial=partial))

    def query(self) -> Any:
        parameters = self.request.query_params.copy()
        for name in ("page", "page_size"):
            parameters.pop(name, None)
        return _checked(self._handler.query(data=parameters))

    def paginate(self, rows: Any, show: Callable[[Any], T]) -> Page[T]:
        """The requested page of `rows`, each passed through `show`."""
        return self.paginate_together(rows, lambda page: [show(row) for row in page])

    def paginate_together(self, rows: Any, show: Callable[[list[Any]], list[T]]) -> Page[T]:
        """For a `show` that takes the whole page, to save queries."""
        paginator = Pagination()
        return paginator.page_of(show(paginator.paginate_queryset(rows, self.request)))


def _checked(serializer: BaseSerializer[Any]) -> Any:
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


class AuditView(ApiView):
    """A route under `audits/{slug}`, for any of `roles`; with none, for all but a client."""

    roles: tuple[str, ...] = ()
    # Where fewer may write than read: the others are told so before their body is read.
    writers: tuple[str, ...] = ()

    def dispatch(self, request: HttpRequest, *args: Any, **ids: Any) -> HttpResponseBase:
        self.slug: str = ids.pop("slug")
        return super().dispatch(request, *args, **ids)

    @cached_property
    def member(self) -> Member:
        return access.member_for(self.request.user, self.slug)

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        require_role(self.member, *self.roles)
        if self.writers and request.method not in SAFE_METHODS:
            require_role(self.member, *self.writers)


class OwnerView(AuditView):
    roles = (Role.OWNER,)


class OwnerOrAuditorView(AuditView):
    roles = MAY_LOOK
