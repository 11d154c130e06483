"""Form fields made from the verdict engine's own tables of fields."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.utils import pretty_name

from adjudication.actions.facts import without_blanks
from adjudication.views.forms import CommaField, DayInput
from ledger.imports.problems import BadValue
from ledger.imports.values.markets import markets
from standards.authority import EVIDENCE_CLASSES, SOURCE_FIELDS, Authority, fields_for
from standards.authority.fields import Field

BLANK = ("", "Not stated")


class PlacesField(CommaField):
    """Countries and groups, by name or code."""

    def clean(self, value: Any) -> list[str]:
        try:
            return markets(", ".join(super().clean(value)))
        except BadValue as bad:
            raise ValidationError(str(bad)) from None


def form_field(field: Field, choices: list[Any] | None = None) -> forms.Field:
    common: dict[str, Any] = {
        "label": field.name,
        "help_text": field.explanation,
        "required": False,
    }
    choices = choices or [(value, pretty_name(value)) for value in field.values]
    match field.type:
        case "list" if choices:
            ticks = forms.CheckboxSelectMultiple
            return forms.MultipleChoiceField(choices=choices, widget=ticks, **common)
        case "list":
            return (PlacesField if field.id.endswith("market") else CommaField)(**common)
        case "bool":
            answers = [BLANK, ("True", "Yes"), ("False", "No")]
            return forms.NullBooleanField(widget=forms.Select(choices=answers), **common)
        case "date":
            return forms.DateField(widget=DayInput(), **common)
        case _ if choices:
            return forms.ChoiceField(choices=[BLANK, *choices], **common)
        case _:
            return forms.CharField(max_length=2000, **common)


def as_stored(values: Mapping[str, Any]) -> dict[str, Any]:
    filled = without_blanks(dict(values))
    return {name: str(v) if isinstance(v, date) else v for name, v in filled.items()}


class SourceFieldsMixin(forms.Form):
    """Adds the engine's source fields, under names such as `metadata.effective_from`.

    All are in the page. `source-fields.js` shows those that the chosen class needs.
    """

    PREFIX = "metadata."

    def add_source_fields(
        self, authorities: Mapping[str, Authority], held: Mapping[str, Any]
    ) -> None:
        """`held` is what the source says now. It stays in view, even where no class asks for it."""
        self._held = held
        bodies = {key: body.name for key, body in authorities.items()}
        if held.get("authority"):
            bodies.setdefault(held["authority"], f"{held['authority']} (not listed)")
        choices = {
            "evidence_class": [(key, kind.name) for key, kind in EVIDENCE_CLASSES.items()],
            "authority": sorted(bodies.items(), key=lambda body: body[1]),
        }
        for name, field in SOURCE_FIELDS.items():
            self.fields[self.PREFIX + name] = form_field(field, choices.get(name))
            self.initial[self.PREFIX + name] = held.get(name)

    def _needed(self, evidence_class: str) -> set[str]:
        needed = set(fields_for(evidence_class) if evidence_class else ())
        is_unchanged = self._held.get("evidence_class", evidence_class) == evidence_class
        return {"evidence_class", *needed, *(self._held if is_unchanged else ())}

    def source_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each field, with the classes that need it; "-" stands for no class."""
        needs = {key or "-": self._needed(key) for key in ("", *EVIDENCE_CLASSES)}
        return [
            (self[self.PREFIX + name], " ".join(key for key in needs if name in needs[key]))
            for name in SOURCE_FIELDS
            if self.PREFIX + name in self.fields
        ]

    def source(self) -> dict[str, Any]:
        given = {name: self.cleaned_data.get(self.PREFIX + name) for name in SOURCE_FIELDS}
        needed = self._needed(given["evidence_class"] or "")
        return as_stored({name: value for name, value in given.items() if name in needed})

    def evidence_classes(self) -> Any:
        return EVIDENCE_CLASSES.values()
