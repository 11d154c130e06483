"""The import pages: choose a file, preview it, import it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from adjudication.actions import imports, previews, uploads
from adjudication.actions.answers import IMPORTERS, Imported, refuse_errors
from adjudication.actions.import_summaries import Summary, summarize
from adjudication.actions.imports import ANSWERS, PACK, Choices
from adjudication.actions.previews import Previewed
from adjudication.models import Upload
from adjudication.views.base import audit_page, posted, refusals_on
from adjudication.views.http.paging import page_of
from adjudication.views.intake import deciding_columns
from adjudication.views.intake.forms import (
    AnswerFilesForm,
    ChoicesForm,
    FileForm,
    PasteForm,
)
from adjudication.views.pack.base import pack_page
from ledger.models import Member

REVIEW_PAGES = {ANSWERS: "review_answers_import", PACK: "review_pack_import"}


@audit_page(*IMPORTERS, methods="GET POST")
def import_answers(request: HttpRequest, member: Member) -> HttpResponse:
    return _choose_file(request, member, ANSWERS)


@pack_page(*IMPORTERS, methods="GET POST")
def import_pack(request: HttpRequest, member: Member) -> HttpResponse:
    return _choose_file(request, member, PACK)


@audit_page(*IMPORTERS, methods="GET POST")
def review_answers(request: HttpRequest, member: Member, upload_id: UUID) -> HttpResponse:
    return _review(request, _upload(member, upload_id, ANSWERS))


@pack_page(*IMPORTERS, methods="GET POST")
def review_pack(request: HttpRequest, member: Member, upload_id: UUID) -> HttpResponse:
    return _review(request, _upload(member, upload_id, PACK))


def _upload(member: Member, upload_id: UUID, contents: str) -> Upload:
    """In one query, or a job could be seen as finished without what it stored."""
    with_jobs = member.uploads.select_related("job", "preview_job")
    return get_object_or_404(with_jobs, pk=upload_id, contents=contents)


def _choose_file(request: HttpRequest, member: Member, contents: str) -> HttpResponse:
    form_class = AnswerFilesForm if contents == ANSWERS else FileForm
    form = form_class(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            upload = uploads.receive(actor=member, contents=contents, **form.cleaned_data)
            return redirect(REVIEW_PAGES[contents], member.audit.slug, upload.id)
    context = {"form": form, "contents": contents, "columns": imports.COLUMNS[contents]}
    return TemplateResponse(request, "intake/choose_file.html", context)


def _review(request: HttpRequest, upload: Upload) -> HttpResponse:
    if upload.outcome or upload.is_running:
        told = upload.outcome and imports.in_words(upload.contents, Imported(**upload.outcome))
        return _page(request, "outcome", upload, told=told)
    form, choices, is_same_file = None, previews.last_choices(upload), True
    if request.method == "POST" and "again" not in request.POST:
        form = ChoicesForm(request.POST, upload.contents, request.FILES)
        is_same_file = not _change_second_file(form, upload)
        choices = form.choices()
    if not previews.takes_a_job(upload):
        return _preview(request, upload, form, previews.make(upload, choices))
    stored = previews.stored(upload) if is_same_file else None
    if stored and (not form or form.errors or _confirms(request, form, stored.summary)):
        return _preview(request, upload, form, stored)
    return _await_preview(request, upload, choices)


def _confirms(request: HttpRequest, form: ChoicesForm, summary: Summary) -> bool:
    """Answers are locked for good, so only what was previewed is imported."""
    form.offer(summary)
    return form.reads_as(summary.choices) and request.POST.get("import") == form.fingerprint()


def _await_preview(request: HttpRequest, upload: Upload, choices: Choices | None) -> HttpResponse:
    if request.method == "POST":
        previews.start(upload, choices, is_outdated="import" in request.POST)
        return redirect(request.path)
    if upload.preview or not upload.preview_job:
        previews.start(upload, choices)
    return _page(request, "checking", upload)


def _preview(
    request: HttpRequest, upload: Upload, form: ChoicesForm | None, previewed: Previewed
) -> HttpResponse:
    summary = previewed.summary
    form = form or ChoicesForm.showing(summary.choices, upload.contents)
    if previewed.checked:
        uploads.remember(upload, summary.choices)
    is_outdated = summary.is_outdated
    form.offer(summary)
    if request.POST.get("import"):
        is_outdated = not _confirms(request, form, summary)
        if not is_outdated and form.is_decided(summary):
            with refusals_on(form):
                _import(upload, form.choices(), previewed)
                return redirect(request.path)
    page = page_of(request, previewed.entries)
    shown = _shown(summary) | {"form": form, "page": page, "is_outdated": is_outdated}
    shown["deciding_columns"] = deciding_columns.of(upload.member.audit, summary)
    return _page(request, "review", upload, **shown)


def _import(upload: Upload, choices: Choices, previewed: Previewed) -> None:
    if previewed.checked:
        uploads.confirm(actor=upload.member, upload=upload, checked=previewed.checked)
    else:
        refuse_errors(previewed.summary.reading)
        uploads.queue(upload.member, upload, choices, previewed.summary.fingerprint)


def _page(request: HttpRequest, name: str, upload: Upload, **more: Any) -> HttpResponse:
    context = {"upload": upload, "contents": upload.contents, "job": upload.job}
    return TemplateResponse(request, f"intake/{name}.html", context | more)


def _change_second_file(form: ChoicesForm, upload: Upload) -> bool:
    form.is_valid()
    file = form.cleaned_data.get("second_file")
    if upload.contents == ANSWERS and (file or form.cleaned_data["drop_second_file"]):
        with refusals_on(form):
            uploads.set_second_file(upload, file)
            return True
    return False


def _shown(summary: Summary) -> dict[str, Any]:
    reading = summary.reading
    columns = imports.COLUMNS[summary.contents]
    names = [column.name for column in columns if any(row[column.name] for row in reading.rows)]
    return {
        "checked": summary,
        "counts": summary.counts,
        "reading": reading,
        "errors": reading.errors,
        "warnings": reading.warnings,
        "needs_mapping": any(problem.column and not problem.row for problem in reading.errors),
        "lacks_prompts": any(one.column == "prompt" and not one.row for one in reading.errors),
        "headings": names,
        "preview": [
            (number, [_cell(row[name]) for name in names])
            for number, row in zip(reading.row_numbers, reading.rows, strict=True)
        ],
    }


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_cell, value))
    if isinstance(value, dict):
        return " ".join(str(value[key]) for key in ("marker", "title", "url") if value.get(key))
    return "" if value is None else str(value)


@audit_page(*IMPORTERS, methods="GET POST")
def paste_answer(request: HttpRequest, member: Member) -> HttpResponse:
    form = PasteForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            is_gold = form.cleaned_data["is_gold"]
            checked = imports.check_one_answer(actor=member, row=form.row(), is_gold=is_gold)
            if summarize(checked).differing:
                file = imports.rows_as_file([form.row()], "the pasted answer")
                upload = uploads.receive(actor=member, contents=ANSWERS, file=file)
                uploads.remember(upload, checked.choices)
                return redirect(REVIEW_PAGES[ANSWERS], member.audit.slug, upload.id)
            outcome = imports.take_in(actor=member, checked=checked)
            messages.success(request, imports.in_words(ANSWERS, outcome))
            return redirect("answers", member.audit.slug)
    return TemplateResponse(request, "intake/paste.html", {"form": form})
