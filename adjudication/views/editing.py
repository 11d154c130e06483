"""Edit forms with optimistic locking: they never overwrite a change that the user has not seen."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.forms.utils import pretty_name
from django.forms.widgets import ChoiceWidget
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.utils.choices import flatten_choices
from django.utils.safestring import SafeString

OPENED_WITH = "opened_with"
STALE = "Nothing was saved yet. Check the form, and save again."

# What a browser sends for each field, by the input's name.
Values = dict[str, list[str]]


class Difference(NamedTuple):
    label: str
    theirs: list[str]
    mine: list[str] | None  # None where the user left the field alone


class EditForm(forms.Form):
    """A form whose `initial` is what is stored, both when it is shown and when it is sent.

    The page carries the values that it was opened with. If the stored ones differ by the time it
    is sent, the form is invalid: it comes back with both versions side by side, the user's own
    changes in place, and the other person's in the remaining fields.

    `{{ form }}` includes the guard. A template that lays out the fields needs `{{ form.guard }}`.
    """

    def stored_values(self) -> Values:
        """Extend this and `find_differences` to guard what is edited outside the fields."""
        return {field.html_name: _as_sent(field, field.initial) for field in self._guarded()}

    def guard(self) -> SafeString:
        context = {
            "name": OPENED_WITH,
            "values": json.dumps(self.stored_values(), ensure_ascii=False),
            "is_bound": self.is_bound,
            "differences": self.differences,
        }
        return render_to_string("components/edit_guard.html", context)

    def full_clean(self) -> None:
        if self.differences:
            self._take_their_changes()
        super().full_clean()
        if self.differences:
            self.add_error(None, STALE)

    @cached_property
    def opened_with(self) -> dict[str, Any]:
        """Empty for a script, which sends no such field and is not guarded."""
        return _opened_with(self.data)

    @cached_property
    def differences(self) -> list[Difference]:
        return self.find_differences()

    def find_differences(self) -> list[Difference]:
        """What somebody else has changed, unless this form makes the very same change."""
        return [
            Difference(
                str(field.label),
                _in_words(field, _as_sent(field, field.initial)),
                _in_words(field, _as_sent(field, field.data)) if self._is_mine(field) else None,
            )
            for field in self._guarded()
            if self._is_theirs(field)
        ]

    def _guarded(self) -> list[forms.BoundField]:
        unguarded = (forms.FileInput, forms.PasswordInput, forms.HiddenInput)
        return [
            field
            for field in self
            if not field.field.disabled and not isinstance(field.field.widget, unguarded)
        ]

    def _is_theirs(self, field: forms.BoundField) -> bool:
        stored = _as_sent(field, field.initial)
        opened = self.opened_with.get(field.html_name, stored)
        return stored not in (opened, _as_sent(field, field.data))

    def _is_mine(self, field: forms.BoundField) -> bool:
        return _as_sent(field, field.data) != self.opened_with.get(field.html_name)

    def _take_their_changes(self) -> None:
        merged = QueryDict(mutable=True)
        merged.update(self.data)
        for field in self._guarded():
            if self._is_theirs(field) and not self._is_mine(field):
                merged.setlist(field.html_name, _as_sent(field, field.initial))
                if not merged.getlist(field.html_name):
                    del merged[field.html_name]
        self.data = merged


def _opened_with(data: Mapping[str, Any]) -> dict[str, Any]:
    try:
        values = json.loads(data.get(OPENED_WITH, "{}"))
    except ValueError:
        return {}
    return values if isinstance(values, dict) else {}


def _normalised(texts: list[str]) -> list[str]:
    return sorted(text.replace("\r\n", "\n").strip() for text in texts if text.strip())


def _as_sent(field: forms.BoundField, value: Any) -> list[str]:
    widget = field.field.widget
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    shown = widget.format_value(field.field.prepare_value(value))
    return _normalised(shown if isinstance(shown, list) else [shown or ""])


def _in_words(field: forms.BoundField, values: list[str]) -> list[str]:
    widget = field.field.widget
    if isinstance(widget, forms.CheckboxInput):
        return ["Yes" if values else "No"]
    if isinstance(widget, ChoiceWidget):
        choices: Iterable[tuple[Any, str]] = flatten_choices(widget.choices)
        labels = {str(value): label for value, label in choices}
        return [labels.get(value, value) for value in values]
    return values


def is_edit(request: HttpRequest) -> bool:
    return OPENED_WITH in request.POST


def typed_in(request: HttpRequest) -> dict[str, str]:
    """What an edit changed, by the field's name in words. It is read from the request alone."""
    return {
        pretty_name(name): "\n".join(sent)
        for name, opened in _opened_with(request.POST).items()
        if (sent := _normalised(request.POST.getlist(name))) and sent != opened
    }
