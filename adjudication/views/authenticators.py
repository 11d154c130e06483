"""The operator's page for people who have lost their authenticator."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from adjudication.actions import authenticators
from adjudication.models import AuthenticatorRemoval
from adjudication.views.base import operator_page, posted, refusals_on
from adjudication.views.forms import AccountField, text_area
from adjudication.views.http.paging import page_of
from ledger.models import User


class RemovalForm(forms.Form):
    user = AccountField(
        None,
        label="Account",
        empty_label="Choose an account",
        error_messages={"invalid_choice": "That account has no authenticator any more."},
    )
    reason = forms.CharField(
        widget=text_area(2),
        help_text="Say how you made sure who was asking. The person can read this, and so can the "
        "owner and the auditors of each audit that they belong to.",
    )

    def __init__(self, data: Any, accounts: QuerySet[User]) -> None:
        super().__init__(data)
        self.fields["user"].queryset = accounts  # type: ignore[attr-defined]


@operator_page("GET POST")
def lost_authenticators(request: HttpRequest, operator: User) -> HttpResponse:
    accounts = authenticators.removable_by(operator)
    form = RemovalForm(posted(request), accounts)
    if form.is_valid():
        with refusals_on(form):
            authenticators.remove_authenticator(operator=operator, **form.cleaned_data)
            name = form.cleaned_data["user"].username
            messages.success(request, f"{name} can now sign in with their password alone.")
            return redirect("lost_authenticators")
    removals = AuthenticatorRemoval.objects.select_related("user", "removed_by")
    context = {"form": form, "has_accounts": accounts.exists(), "page": page_of(request, removals)}
    return TemplateResponse(request, "account/lost_authenticators.html", context)
