"""Saving rows of one model, with the same statement for each.

`bulk_create` and `bulk_update` build their SQL value by value, which takes most of their time.
As with those, no signal is sent and no history is kept.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import CharField, Field, JSONField, Model, TextField
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=Model)

_makers: dict[type[Model], Callable[..., Any]] = {}


def maker(model: type[Row]) -> Callable[..., Row]:
    """The model's constructor, several times as fast. It takes keywords, and sends no signal."""
    if model not in _makers:
        _makers[model] = _maker(model)
    return _makers[model]


def _maker(model: type[Row]) -> Callable[..., Row]:
    fields = model._meta.concrete_fields
    made = {f.attname: f.default for f in fields if f.has_default() and callable(f.default)}
    fixed = {field.attname: field.get_default() for field in fields}
    links = {field.name: field.attname for field in fields if field.is_relation}

    def make(**given: Any) -> Row:
        row, state, related = model.__new__(model), ModelState(), {}
        values = vars(row)
        values.update(fixed)
        for name in links.keys() & given.keys():
            related[name] = other = given.pop(name)
            values[links[name]] = other.pk
        for name in made.keys() - given.keys():
            values[name] = made[name]()
        values.update(given)
        if len(values) > len(fixed):
            raise TypeError(f"{model.__name__} has no field {values.keys() - fixed.keys()}.")
        state.fields_cache, row._state = related, state
        return row

    return make


def insert(rows: Sequence[Model]) -> None:
    """Insert the rows. Auto-increment ids are not set on the instances."""
    if rows:
        fields = [field for field in rows[0]._meta.concrete_fields if not field.auto_created]
        columns, slots = ", ".join(map(_column, fields)), ", ".join(["%s"] * len(fields))
        _run(f"INSERT INTO {rows[0]._meta.db_table} ({columns}) VALUES ({slots})", rows, fields)
    for row in rows:
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(rows: Sequence[Model], *names: str) -> None:
    if rows:
        meta = rows[0]._meta
        by_name = {field.name: field for field in meta.concrete_fields}
        fields = [by_name[name] for name in names]
        changes = ", ".join(f"{_column(field)} = %s" for field in fields)
        statement = f"UPDATE {meta.db_table} SET {changes} WHERE {_column(meta.pk)} = %s"
        _run(statement, rows, [*fields, meta.pk])


def _column(field: "Field[Any, Any]") -> str:
    return f'"{field.column}"'


def _run(statement: str, rows: Sequence[Model], fields: Iterable["Field[Any, Any]"]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    columns = [_stored(field, rows, connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(zip(*columns, strict=True)))


def _stored(field: "Field[Any, Any]", rows: Sequence[Model], connection: Any) -> Iterable[Any]:
    """One column's values. Most rows share theirs with others, and each is converted once."""
    if type(field).pre_save is Field.pre_save:
        values = list(map(attrgetter(field.attname), rows))
    else:
        values = [field.pre_save(row, row._state.adding) for row in rows]
    if _stores_text_as_given(field) and set(map(type, values)) == {str}:
        return values
    if isinstance(field, JSONField) and all(value == [] for value in values):
        values = values[:1] * len(values)
    distinct = dict(zip(map(id, values), values, strict=True))
    converted = {key: field.get_db_prep_save(value, connection) for key, value in distinct.items()}
    return map(converted.get, map(id, values))


@cache
def _stores_text_as_given(field: "Field[Any, Any]") -> bool:
    steps = ("to_python", "get_prep_value", "get_db_prep_value", "get_db_prep_save")
    return any(
        all(getattr(type(field), step) is getattr(text, step) for step in steps)
        for text in (TextField, CharField)
    )
