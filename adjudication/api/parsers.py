"""Reads a JSON body, refusing what could not be stored or hashed."""

import json
import math
from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.parsers import JSONParser

from ledger.imports.characters import storable

MAX_DEPTH = 32

_TOO_DEEP = f"JSON may be nested {MAX_DEPTH} levels deep at most."


class StrictJSONParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            document = json.load(stream)
        except RecursionError:
            raise ParseError(_TOO_DEEP) from None
        except ValueError as error:
            raise ParseError(f"The body is not valid JSON: {error}.") from None
        _check(document, ())
        return document


def _check(value: Any, path: tuple[str | int, ...]) -> None:
    if len(path) > MAX_DEPTH:
        raise ParseError(_TOO_DEEP)
    if isinstance(value, dict):
        for key, inner in value.items():
            _check(key, path)
            _check(inner, (*path, key))
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            _check(inner, (*path, index))
    elif problem := _problem_with(value):
        raise ValidationError({".".join(map(str, path)): [problem]})


def _problem_with(value: object) -> str | None:
    if isinstance(value, float) and not math.isfinite(value):
        return "A number must be finite."
    if isinstance(value, str) and storable(value) != value:
        return "Text cannot hold a NUL or half of a surrogate pair."
    return None
