from collections import defaultdict
from contextlib import ExitStack
from dataclasses import asdict
from typing import Annotated, Any, NamedTuple, NotRequired, TypedDict, cast
from uuid import UUID

import msgspec
from django.core.exceptions import ValidationError
from django.core.files import File
from django.http import FileResponse, StreamingHttpResponse
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from adjudication import jobs
from adjudication.actions import awaited_checks, imports, previews, uploads
from adjudication.actions.answers import IMPORTERS, MOST_ERRORS_TOLD
from adjudication.api.base import AuditView, operation
from adjudication.api.intake import serializers
from adjudication.api.parsers import StrictJSONParser
from adjudication.api.replies import Accepted, Created
from adjudication.models import Upload
from adjudication.queries.imports import ImportDifferenceDict
from adjudication.queries.schema import JSONObject, doc
from ledger.errors import Conflict
from ledger.imports import Effect, Problem
from ledger.imports.preview import OUTDATED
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


class ConversationDict(TypedDict):
    id: str
    title: str
    answers: int
    names_target: bool


class ReadingDict(TypedDict):
    conversations: NotRequired[Annotated[list[ConversationDict], doc("If the file has several.")]]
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


class _Asked(NamedTuple):
    is_dry: bool
    previewed: str
    is_remembered: bool
    choices: imports.Choices


class ImportView(AuditView):
    roles = IMPORTERS
    parser_classes = [StrictJSONParser, MultiPartParser]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # The job's process can start while the file is checked.
        if int(request.META.get("CONTENT_LENGTH") or 0) > uploads.MOST_CHARACTERS_IN_A_REQUEST:
            jobs.expect_heavy_job()

    def take(self, contents: str, sent: dict[str, Any]) -> ImportReply:
        size = sum(sent[name].size for name in ("file", "second_file") if sent.get(name))
        file = sent.pop("file", None) or imports.rows_as_file(sent.pop("rows"), "rows.json")
        second_file = sent.pop("second_file", None)
        asked = _Asked(
            sent.pop("dry_run"),
            sent.pop("previewed", ""),
            sent.pop("remembered"),
            imports.Choices(**sent),
        )
        if size > previews.MOST_BYTES_IN_A_REQUEST:
            upload = uploads.receive(
                actor=self.member, contents=contents, file=file, second_file=second_file
            )
            if reply := _take_by_jobs(upload, asked):
                return reply
            # Storing them has moved them, so only their open handles are left.
            file, second_file = _by_handle(file), second_file and _by_handle(second_file)
        checked = self._check(contents, file, second_file, asked)
        if asked.is_dry:
            return _dry_run(checked)
        _refuse_errors(checked.reading.errors)
        checked.preview.require(asked.previewed)
        warnings = _as_dicts(checked.warnings)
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
        asked: _Asked,
    ) -> imports.Checked:
        given: dict[str, Any] = {"actor": self.member, "contents": contents}
        given |= {"name": file.name or "", "data": file}
        choices = asked.choices
        if asked.is_remembered:
            choices = imports.remembered(**given, choices=choices)
        second = imports.SecondFile(second_file.name or "", second_file) if second_file else None
        return imports.check(**given, choices=choices, second=second)


def _by_handle(file: "File[Any]") -> "File[Any]":
    handle = File(file.file, file.name)
    handle.size = file.size
    return handle


def _take_by_jobs(upload: Upload, asked: _Asked) -> ImportReply | None:
    """None if it is left to the request. The upload is kept only for a job that imports it."""
    with ExitStack() as unless_queued:
        unless_queued.callback(uploads.discard, upload)
        awaited = awaited_checks.check(
            upload, asked.choices, is_remembered=asked.is_remembered, is_dry=asked.is_dry
        )
        if awaited is None:
            return None
        found, reply = awaited
        if asked.is_dry:
            return cast(ReadingDict, FileResponse(reply, content_type="application/json"))
        reply.close()
        _refuse_errors(found.errors)
        if asked.previewed not in ("", found.fingerprint):
            raise Conflict(OUTDATED)
        if not found.is_large:
            return None
        started = uploads.queue(upload.member, upload, found.choices, found.fingerprint)
        unless_queued.pop_all()
    assert started.job_id is not None
    return {"job": started.job_id, "warnings": _as_dicts(found.warnings)}


def _dry_run(checked: imports.Checked) -> ReadingDict:
    if not (checked.table and isinstance(checked.table.rows, Spool)):
        return cast(ReadingDict, checked.as_json())
    # Apart from its rows, which are sent whole, it is filtered as any reply is.
    rest = msgspec.convert(checked.as_json(with_rows=False), ReadingDict)
    lines = imports.json_lines(checked.reading.rows, rest)
    return cast(ReadingDict, StreamingHttpResponse(lines, content_type="application/json"))


def _as_dicts(problems: list[Problem]) -> list[ProblemDict]:
    return [cast(ProblemDict, asdict(problem)) for problem in problems]


def _refuse_errors(errors: list[Problem]) -> None:
    found = defaultdict(list)
    for error in errors[:MOST_ERRORS_TOLD]:
        place = [f"row.{error.row}" if error.row else "file", error.column]
        found[".".join(filter(None, place))].append(error.message)
    if found:
        raise ValidationError(found)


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
