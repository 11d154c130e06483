from typing import Any

from rest_framework import serializers as s

from adjudication.actions.answer_plans import OnDifference
from adjudication.api.base import StrictSerializer
from adjudication.api.filters import serializer_for
from adjudication.views import filters
from ledger.imports import ENCODINGS
from ledger.imports.limits import MAX_COLUMNS, MAX_ROWS


class ImportSerializer(StrictSerializer):
    """Send `rows` as JSON, or `file` as multipart form data."""

    rows = s.ListField(
        child=s.DictField(),
        required=False,
        allow_empty=False,
        max_length=MAX_ROWS,
        help_text="Under the file columns.",
    )
    file = s.FileField(required=False, help_text="CSV, TSV, XLSX, JSON or JSON Lines.")
    dry_run = s.BooleanField(default=False, help_text="Check it, and import nothing.")
    previewed = s.CharField(
        required=False, help_text="A dry run's fingerprint. With another effect by now, it is 409."
    )
    sheet = s.CharField(required=False, help_text="A sheet, or a JSON list: `questions.captures`.")
    remembered = s.BooleanField(
        default=False, help_text="Read it as you last imported a file with these headings."
    )
    encoding = s.ChoiceField(
        list(ENCODINGS), required=False, help_text="Of a text file that is not Unicode."
    )
    date_order = s.ChoiceField(["dmy", "mdy"], required=False)
    mapping = s.JSONField(required=False, help_text="An object: a column to the file's heading.")
    constants = s.JSONField(required=False, help_text="An object: a column to its one value.")

    def validate_mapping(self, value: Any) -> Any:
        return s.DictField(child=s.CharField(allow_blank=True)).run_validation(value)

    validate_constants = validate_mapping

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("rows" in attrs) == ("file" in attrs):
            raise s.ValidationError("Send either rows or a file.")
        return attrs


class AnswerImportSerializer(ImportSerializer):
    engine_columns = s.ListField(
        child=s.CharField(),
        required=False,
        max_length=MAX_COLUMNS,
        help_text="The headings that each hold one engine's answers.",
    )
    keep_rows_apart = s.BooleanField(
        default=False,
        help_text="Rows that differ only in their citation or brand are separate answers.",
    )
    conversations = s.ListField(
        child=s.CharField(),
        required=False,
        help_text="Of ChatGPT's export, the ids to import, or `all`. A dry run lists them.",
    )
    second_file = s.FileField(required=False, help_text="Its columns are joined to the rows.")
    join_on = s.ListField(
        child=s.CharField(),
        required=False,
        max_length=2,
        help_text="The key's heading, then its heading in the second file if that differs.",
    )
    is_gold = s.BooleanField(default=False, help_text="Gold cases are kept out of every result.")
    on_difference = s.ChoiceField(
        [choice.value for choice in OnDifference],
        required=False,
        help_text="What becomes of rows that differ from a known answer. Without it, nothing is "
        "corrected, and each such row gets a warning.",
    )
    reason = s.CharField(required=False, help_text="Needed to record corrections.")


AnswerFilterSerializer = serializer_for(filters.AnswerFilter)
