"""Agreement in an uploaded table. It belongs to no audit, and nothing of it is kept."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from adjudication.views.base import account_page, posted
from adjudication.views.forms import CommaField
from ledger.imports import ENCODINGS, UnreadableFile
from ledger.imports.limits import MEGABYTE
from ledger.imports.ratings import Layout, read_ratings
from standards.agreement.report import report

MOST_MEGABYTES = 5


class RatingsForm(forms.Form):
    file = forms.FileField(
        label="Table of ratings",
        help_text=f"CSV, TSV, XLSX, JSON or JSON Lines, of up to {MOST_MEGABYTES} MB.",
    )
    unit = CommaField(label="Unit columns", required=False, help_text="One, or several together.")
    rater = forms.CharField(label="Rater column", required=False)
    value = CommaField(label="Value columns", required=False, help_text="One, or one a rater.")
    missing = CommaField(label="Also missing", required=False, help_text="Such as “NA, ?”.")
    sheet = forms.CharField(required=False)
    encoding = forms.ChoiceField(
        label="Text encoding", required=False, choices=[("", "Unicode"), *ENCODINGS.items()]
    )

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > MOST_MEGABYTES * MEGABYTE:
            raise forms.ValidationError("This is too large here. Use `adjudica agreement FILE`.")
        return self.cleaned_data["file"]


@account_page("GET POST")
def measure(request: HttpRequest) -> HttpResponse:
    form = RatingsForm(posted(request), request.FILES or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        file = form.cleaned_data.pop("file")
        try:
            ratings = read_ratings(file.read(), file.name, Layout(**form.cleaned_data))
        except UnreadableFile as error:
            form.add_error("file", str(error))
        else:
            found = report(ratings.rows, ratings.clusters)
            context |= {"report": found, "name": file.name, "warnings": ratings.warnings[:20]}
    return TemplateResponse(request, "results/ratings.html", context)
