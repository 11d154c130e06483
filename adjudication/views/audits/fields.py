"""Form fields whose value is a list."""

import re
from typing import Any

from django import forms
from django.utils.html import format_html

from standards.protocol.terms import Vocabulary


class LinesField(forms.CharField):
    """One entry a line."""

    separator, joiner = r"[\r\n]+", "\n"
    widget: Any = forms.Textarea({"rows": 3, "dir": "auto"})

    def prepare_value(self, value: Any) -> Any:
        return self.joiner.join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        parts = re.split(self.separator, super().clean(value))
        return [part.strip() for part in parts if part.strip()]


class CommaField(LinesField):
    """Short entries on one line."""

    separator, joiner = r"[,;]", ", "
    widget = forms.TextInput()


def ticks(vocabulary: Vocabulary, **options: Any) -> forms.MultipleChoiceField:
    described = '<span>{} <span class="meaning">{}</span></span>'
    choices = [(code, format_html(described, *term)) for code, term in vocabulary.items()]
    return forms.MultipleChoiceField(
        choices=choices, widget=forms.CheckboxSelectMultiple, **options
    )


def reason_field(label: str = "Reason") -> forms.CharField:
    widget = forms.Textarea({"rows": 2, "dir": "auto"})
    return forms.CharField(label=label, widget=widget, help_text="It goes on the record.")
