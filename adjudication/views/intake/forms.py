from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any, Self

from django import forms
from django.utils.datastructures import MultiValueDict

from adjudication.actions import imports
from adjudication.actions.answer_plans import OnDifference
from adjudication.actions.base import MAX_REASON_LENGTH
from adjudication.actions.import_summaries import Summary
from adjudication.actions.imports import Choices
from adjudication.views.forms import DayInput, text_area
from ledger.imports import ANSWER_COLUMNS, ENCODINGS
from standards.authority import SOURCE_FIELDS
from standards.manifest.chain import digest

GOLD = "Gold cases calibrate reviewers, and are kept out of every result."
# A sentinel for "no column". No heading is only white space.
UNREAD = " "
ON_DIFFERENCE = {
    OnDifference.CORRECT.value: "Record the file's values as corrections of the known answers",
    OnDifference.ADD.value: "They are other answers: add those that have no known id",
    OnDifference.LEAVE.value: "Leave the known answers as they are, and skip these rows",
}
CHOICES = frozenset(asdict(Choices()))
PASTED = ("engine", "language", "question_market", "prompt_family", "wave", "id")
SECOND_FILE = (
    "Its columns are added to the answers' rows by an id that both files have: the requests of a "
    "batch, say, or your list of prompts."
)


class Headings(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """The file is read only after the form, and its reader checks each heading."""
        return True


class FileForm(forms.Form):
    file = forms.FileField(help_text="CSV, TSV, XLSX, JSON or JSON Lines, up to 500 MB.")


class AnswerFilesForm(FileForm):
    second_file = forms.FileField(
        label="A second file, if any", required=False, help_text=SECOND_FILE
    )


class ChoicesForm(forms.Form):
    """How to read a file. What it can offer is known only once the file has been read."""

    sheet = forms.CharField(
        label="Sheet or list with the rows", required=False, strip=False, widget=forms.Select
    )
    engine_columns = Headings(
        label="Columns that each hold one engine's answers",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="The heading names the engine. A blank cell is a failed capture.",
    )
    keep_rows_apart = forms.BooleanField(
        label="Rows that differ only in their citation or brand are separate answers",
        required=False,
    )
    conversations = Headings(
        label="Conversations to import", required=False, widget=forms.CheckboxSelectMultiple
    )
    second_file = forms.FileField(required=False, help_text=SECOND_FILE)
    drop_second_file = forms.BooleanField(label="Go on without the second file", required=False)
    own_key = forms.CharField(
        label="Key in the first file", required=False, strip=False, widget=forms.Select
    )
    second_key = forms.CharField(
        label="Key in the second file", required=False, strip=False, widget=forms.Select
    )
    encoding = forms.ChoiceField(
        label="Text encoding", required=False, choices=list(ENCODINGS.items())
    )
    date_order = forms.ChoiceField(
        label="Which day is 03/04/2026?",
        required=False,
        choices=[
            ("dmy", "3 April: the day comes first"),
            ("mdy", "4 March: the month comes first"),
        ],
        widget=forms.RadioSelect,
    )
    is_gold = forms.BooleanField(label="These are gold cases", required=False, help_text=GOLD)
    on_difference = forms.ChoiceField(
        label="What should become of the rows that differ?",
        required=False,
        choices=list(ON_DIFFERENCE.items()),
        widget=forms.RadioSelect,
    )
    reason = forms.CharField(
        label="Reason for the corrections",
        required=False,
        max_length=MAX_REASON_LENGTH,
        widget=text_area(2),
        help_text="Needed only to record corrections. It goes on the record.",
    )

    def __init__(self, data: Any, contents: str, files: Any = None) -> None:
        super().__init__(data, files)
        self._contents, self._previewed = contents, ""
        self._columns = imports.COLUMNS[contents]
        for column in self._columns:
            heading = forms.Select({"aria-label": f"Heading for {column.name}"})
            value = forms.TextInput({"aria-label": f"One value for {column.name}"})
            self.fields[f"map.{column.name}"] = forms.CharField(
                required=False, strip=False, widget=heading
            )
            self.fields[f"set.{column.name}"] = forms.CharField(required=False, widget=value)

    @classmethod
    def showing(cls, choices: Choices, contents: str) -> Self:
        data = asdict(choices)
        if choices.join_on:
            data |= {"own_key": choices.join_on[0], "second_key": choices.join_on[-1]}
        data |= {f"map.{name}": heading or UNREAD for name, heading in choices.mapping.items()}
        return cls(data | {f"set.{name}": one for name, one in choices.constants.items()}, contents)

    def choices(self) -> Choices:
        self.is_valid()
        given = {name: value for name, value in self.cleaned_data.items() if value}
        mapping, constants = _under("map.", given), _under("set.", given)
        key = [given.get("own_key", ""), given.get("second_key", "")]
        if mapping.get("text", UNREAD) != UNREAD:
            given.pop("engine_columns", None)  # The other answer to the same question.
        return Choices(
            join_on=key if any(key) else [],
            mapping={name: "" if value == UNREAD else value for name, value in mapping.items()},
            constants=constants,
            **{name: value for name, value in given.items() if name in CHOICES},
        )

    def reads_as(self, choices: Choices) -> bool:
        shown = self.showing(choices, self._contents).choices()
        return _of_the_reading(self.choices()) == _of_the_reading(shown)

    def fingerprint(self) -> str:
        """A hash of the preview that was shown, and of the choices that led to it."""
        return digest([_of_the_reading(self.choices()), self._previewed])

    def is_decided(self, checked: Summary) -> bool:
        """Whether the user has chosen what happens to answers that differ. There is no default."""
        if checked.differing and not self.choices().on_difference:
            self.add_error("on_difference", "Choose one. Nothing is imported yet.")
        return self.is_valid()

    def offer(self, checked: Summary) -> None:
        self._previewed = checked.fingerprint
        if not checked.may_be_new:
            offered = [pair for pair in ON_DIFFERENCE.items() if pair[0] != OnDifference.ADD]
            self.fields["on_difference"].widget.choices = offered
        sheets, headings = (
            (checked.table.sheets, checked.table.columns) if checked.table else ([], [])
        )
        read = checked.table.sheet if checked.table and not checked.choices.sheet else None
        likeliest = f"{read} (the likeliest)" if read else "The likeliest"
        self.fields["sheet"].widget.choices = [("", likeliest), *_pairs(sheets)]
        self._offer_shapes(checked, headings)
        for column in self._columns:
            found = checked.reading.mapping.get(column.name)
            is_guess = found and column.name not in checked.choices.mapping
            first = f"{found} (recognised)" if is_guess else "None recognised"
            if column.name in checked.choices.mapping:
                first = "Recognise it for me"
            options = [("", first), (UNREAD, "Do not import"), *_pairs(headings)]
            self.fields[f"map.{column.name}"].widget.choices = options

    def _offer_shapes(self, checked: Summary, headings: list[str]) -> None:
        taken = {one for name, one in checked.reading.mapping.items() if name != "text"}
        self.fields["engine_columns"].widget.choices = _pairs(
            [h for h in headings if h not in taken]
        )
        chats = checked.reading.conversations
        self.fields["conversations"].widget.choices = [(one.id, str(one)) for one in chats]
        if proposed := checked.reading.proposed_engine_columns:
            self._propose("engine_columns", proposed)
        if checked.reading.needs_conversations:
            self._propose("conversations", [one.id for one in chats if one.names_target])
        for name, table in (("own_key", checked.first), ("second_key", checked.second)):
            columns = table.columns if table else []
            self.fields[name].widget.choices = [("", "Find it for me"), *_pairs(columns)]

    def _propose(self, name: str, ticked: list[str]) -> None:
        """Ticked for the next request, which is the user's answer to the question."""
        self.proposal = ChoicesForm(MultiValueDict({name: ticked}), self._contents)[name]
        self.proposal.field.widget.choices = self.fields[name].widget.choices

    def _rows(self, for_engine: bool) -> Iterator[dict[str, Any]]:
        for column in self._columns:
            if (column.name in SOURCE_FIELDS) == for_engine:
                name = column.name
                yield {"column": column, "map": self[f"map.{name}"], "set": self[f"set.{name}"]}

    def mapping_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.base_fields]

    def rows(self) -> list[dict[str, Any]]:
        return list(self._rows(for_engine=False))

    def engine_rows(self) -> list[dict[str, Any]]:
        return list(self._rows(for_engine=True))


def _of_the_reading(choices: Choices) -> dict[str, Any]:
    return asdict(replace(choices, is_gold=False, on_difference="", reason=""))


def _under(prefix: str, values: dict[str, Any]) -> dict[str, str]:
    return {key.removeprefix(prefix): v for key, v in values.items() if key.startswith(prefix)}


def _pairs(names: list[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


class PasteForm(forms.Form):
    prompt = forms.CharField(strip=False, widget=text_area(2))
    text = forms.CharField(
        label="Answer",
        strip=False,
        widget=text_area(10),
        help_text="Exactly as it was given. It is locked, and cannot be edited afterwards.",
    )
    answered_at = forms.CharField(label="Answered on", widget=DayInput())
    citations = forms.CharField(required=False, widget=text_area(2), help_text="One on each line.")
    is_gold = forms.BooleanField(label="This is a gold case", required=False, help_text=GOLD)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for column in (column for column in ANSWER_COLUMNS if column.name in PASTED):
            self.fields[column.name] = forms.CharField(required=False, help_text=column.help)

    def short_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("answered_at", *PASTED)]

    def row(self) -> dict[str, str]:
        typed = {name: value for name, value in self.cleaned_data.items() if name != "is_gold"}
        # The browser, not the engine, put a CR before each line feed.
        return {name: value.replace("\r\n", "\n") for name, value in typed.items()}
