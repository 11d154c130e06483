from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from adjudication.actions import erasure as actions
from adjudication.queries import erasure
from adjudication.views.base import operator_page, refusals_on
from adjudication.views.deletion.forms import ConfirmedForm, PersonForm
from adjudication.views.http.paging import page_of
from ledger.models import User


@operator_page()
def choose(request: HttpRequest, operator: User) -> HttpResponse:
    chosen = request.GET.get("account", "")
    if chosen.isascii() and chosen.isdecimal():
        return redirect("erasure", chosen)
    accounts = erasure.erasable_by(operator)
    context = {
        "form": PersonForm(accounts),
        "has_accounts": accounts.exists(),
        "page": page_of(request, erasure.erased()),
    }
    return TemplateResponse(request, "deletion/people.html", context)


@operator_page("GET POST")
def erase(request: HttpRequest, operator: User, number: int) -> HttpResponse:
    user = get_object_or_404(User, pk=number)
    form = ConfirmedForm(request, user.username)
    if form.is_valid():
        with refusals_on(form):
            actions.erase(operator=operator, user=user, **form.cleaned_data)
            messages.success(request, "The person is erased. Their work stays under its pseudonym.")
            return redirect("erasure", number)
    context = {
        "form": form,
        "person": user,
        "obstacle": actions.obstacle(operator, user),
        "places": erasure.of(user)["places"],
    }
    return TemplateResponse(request, "deletion/erase.html", context)
