"""The operator's page for the local models."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from adjudication.actions import local_models as actions
from adjudication.models import LocalModels
from adjudication.queries import local_models
from adjudication.views.base import operator_page, posted, refusals_on
from adjudication.views.editing import EditForm
from ledger.local_models import EMBEDDER, RERANKER
from ledger.models import User
from ledger.models.limits import max_length


class ModelsForm(EditForm):
    reranker = forms.CharField(max_length=max_length(LocalModels, "reranker"))
    embedder = forms.CharField(
        label="Embedding model",
        max_length=max_length(LocalModels, "embedder"),
        help_text="Each is a name on the hub, or the full path of a folder on the server. "
        "For a folder, nothing is downloaded.",
    )


@operator_page("GET POST")
def settings(request: HttpRequest, operator: User) -> HttpResponse:
    models = local_models.describe()
    set_up = local_models.latest_job(local_models.SET_UP_JOB)
    # After a failure, the form keeps the names that were tried.
    form = ModelsForm(posted(request), initial=set_up.arguments if set_up else dict(models))
    if form.is_valid():
        with refusals_on(form):
            actions.turn_on(user=operator, **form.cleaned_data)
            return redirect("local_models")
    context = {
        "form": form,
        "models": models,
        "recommended": [("Reranker", RERANKER), ("Embedding model", EMBEDDER)],
        "set_up": set_up,
        "ranking": local_models.latest_job(local_models.RANKING_JOB),
    }
    return TemplateResponse(request, "local_models/settings.html", context)


@operator_page("POST")
def turn_off(request: HttpRequest, operator: User) -> HttpResponse:
    actions.turn_off(user=operator)
    messages.success(request, "The models are off. Answers that they have ranked keep that order.")
    return redirect("local_models")
