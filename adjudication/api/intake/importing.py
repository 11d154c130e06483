from collections import defaultdict
from dataclasses import asdict
from typing import Annotated, Any, NotRequired, TypedDict, cast
from uuid import UUID

import msgspec
from django.core.exceptions import ValidationError
from django.core.files import File
from django.http import StreamingHttpResponse
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from adjudication import jobs
from adjudication.actions import imports, uploads
from adjudication.actions.answers import IMPORTERS, MOST_ERRORS_TOLD
from adjudication.api.base import AuditView, operation
from adjudication.api.intake import serializers
from adjudication.api.parsers import StrictJSONParser
from adjudication.api.replies import Accepted, Created
from adjudication.queries.imports import ImportDifferenceDict
from adjudication.queries.schema import JSONObject, doc
from ledger.imports import Effect, Problem
from ledger.imports.spool import Spool

HOW = (
    "All or nothing, and the same rows twice add nothing. A dry run gives 200, with a preview. "
    f"More than {uploads.MOST_ROWS_IN_A_REQUEST:,} rows, or "
    f"{uploads.MOST_CHARACTERS_IN_A_REQUEST:,} characters, give 202 and a job. In a 400, "
    "errors are keyed `row.<number>.<column>`."
)


class ProblemDict(TypedDict):
    row: Annotated[int | None, doc("As the file's own program numbers it, from 1.")]
    column: str | None
    message: str


class ImportEntryDict(TypedDict):
    row: int
    key: Annotated[str, doc("Its id, if it has one.")]
    summary: str
    effect: Annotated[str, doc(choices=Effect)]
    differences: list[ImportDifferenceDict]
    note: str
    may_be_new: Annotated[bool, doc("It resembles a known answer, but has no known id.")]


class ImportPreviewDict(TypedDict):
    counts: Annotated[dict[str, int], doc("Of the entries, by effect.")]
    entries: Annotated[list[ImportEntryDict], doc("One for each answer or fact.")]
    fingerprint: Annotated[str, doc("Send it as `previewed` to import just this.")]


class ReadingDict(TypedDict):
    preview: NotRequired[Annotated[ImportPreviewDict, doc("Unless there are errors.")]]
    rows: Annotated[list[JSONObject], doc("Those without an error, as they were read.")]
    errors: list[ProblemDict]
    warnings: list[ProblemDict]


class ImportedDict(TypedDict):
    added: int
    changed: Annotated[int, doc("Facts that were changed, or answers corrected.")]
    known: Annotated[int, doc("Already there, and left alone.")]
    differing: NotRequired[Annotated[int, doc("Known answers whose rows differ, if any.")]]
    excluded: NotRequired[Annotated[int, doc("Added answers that are failed captures, if any.")]]
    linked: NotRequired[Annotated[int, doc("Reference gaps that were linked to a fact, if any.")]]
    warnings: list[ProblemDict]


class ImportStartedDict(TypedDict):
    job: Annotated[UUID, doc("Its result has `added`, `changed` and `known`.")]
    warnings: list[ProblemDict]


ImportReply = ReadingDict | Created[ImportedDict] | Accepted[ImportStartedDict]


class ImportView(AuditView):
    roles = IMPORTERS
    parser_classes = [StrictJSONParser, MultiPartParser]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # The job's process can start while the file is checked.
        if int(request.META.get("CONTENT_LENGTH") or 0) > uploads.MOST_CHARACTERS_IN_A_REQUEST:
            jobs.expect_heavy_job()

    def take(self, contents: str, sent: dict[str, Any]) -> ImportReply:
        file = sent.pop("file", None) or imports.rows_as_file(sent.pop("rows"), "rows.json")
        is_dry, previewed = sent.pop("dry_run"), sent.pop("previewed", "")
        second_file = sent.pop("second_file", None)
        checked = self._check(contents, file, second_file, sent)
        if is_dry:
            return _dry_run(checked)
        if checked.reading.errors:
            raise ValidationError(_by_place(checked.reading.errors))
        checked.preview.require(previewed)
        warnings = [cast(ProblemDict, asdict(problem)) for problem in checked.warnings]
        if not uploads.is_large(checked):
            outcome = imports.take_in(actor=self.member, checked=checked)
            return cast(ImportedDict, {**outcome.as_json(), "warnings": warnings})
        upload = uploads.receive(
            actor=self.member, contents=contents, file=file, second_file=second_file
        )
        started = uploads.confirm(actor=self.member, upload=upload, checked=checked)
        assert started.job_id is not None
        return {"job": started.job_id, "warnings": warnings}

    def _check(
        self,
        contents: str,
        file: "File[Any]",
        second_file: "File[Any] | None",
        sent: dict[str, Any],
    ) -> imports.Checked:
        given: dict[str, Any] = {"actor": self.member, "contents": contents}
        given |= {"name": file.name or "", "data": file}
        is_remembered, choices = sent.pop("remembered"), imports.Choices(**sent)
        if is_remembered:
            choices = imports.remembered(**given, choices=choices)
        second = imports.SecondFile(second_file.name or "", second_file) if second_file else None
        return imports.check(**given, choices=choices, second=second)


def _dry_run(checked: imports.Checked) -> ReadingDict:
    if not (checked.table and isinstance(checked.table.rows, Spool)):
        return cast(ReadingDict, checked.as_json())
    # Apart from its rows, which are sent whole, it is filtered as any reply is.
    rest = msgspec.convert(checked.as_json(with_rows=False), ReadingDict)
    lines = imports.json_lines(checked.reading.rows, rest)
    return cast(ReadingDict, StreamingHttpResponse(lines, content_type="application/json"))


def _by_place(errors: list[Problem]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for error in errors[:MOST_ERRORS_TOLD]:
        place = [f"row.{error.row}" if error.row else "file", error.column]
        found[".".join(filter(None, place))].append(error.message)
    return found


class ImportAnswersView(ImportView):
    @operation("Import answers", body=serializers.AnswerImportSerializer, description=HOW)
    def post(self, request: Request) -> ImportReply:
        return self.take(imports.ANSWERS, self.body())


class ImportPackView(ImportView):
    @operation(
        "Import facts into the working copy",
        body=serializers.ImportSerializer,
        description=HOW,
        tags=["pack"],
    )
    def post(self, request: Request) -> ImportReply:
        return self.take(imports.PACK, self.body())
