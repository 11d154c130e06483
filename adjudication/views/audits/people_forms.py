"""The forms for inviting people, and for changing their place in an audit."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from adjudication.models import Invitation
from adjudication.views.editing import EditForm
from adjudication.views.forms import ReasonForm, ticks
from ledger.models import OUTSIDE_ROLES, Member, Role
from ledger.models.limits import max_length
from standards.protocol.terms import Term

_DUTIES = {
    Role.CURATOR: "Builds and locks the Truth Pack.",
    Role.EXTRACTOR: "Splits answers into claims, without the pack.",
    Role.MAPPER: "Links claims to facts.",
    Role.ADJUDICATOR: "Judges claims, blind to the other reviewer.",
    Role.SENIOR: "Settles disputes and admits appeals.",
    Role.APPEAL_REVIEWER: "Hears appeals, having had no part before.",
    Role.AUDITOR: "Reads and exports everything, and changes nothing.",
    Role.APPELLANT: "An outside party, who sees only the results opened to them.",
    Role.CLIENT: "Sees only the reports and findings that you release.",
}
_ROLES = {role.value: Term(str(role.label), duty) for role, duty in _DUTIES.items()}
_TEAM_ROLES = {role: term for role, term in _ROLES.items() if role not in OUTSIDE_ROLES}


class InvitationForm(forms.Form):
    label = forms.CharField(
        label="Whom it is for",
        required=False,
        max_length=max_length(Invitation, "label"),
        widget=forms.TextInput({"dir": "auto"}),
        help_text="A note for you. It stays off the record.",
    )
    roles = ticks(_ROLES, error_messages={"required": "Choose at least one role."})


class ColleagueForm(forms.Form):
    username = forms.CharField(
        widget=forms.TextInput({"list": "colleagues", "autocomplete": "off"}),
        help_text="Of somebody who is on another audit's team with you.",
    )
    roles = ticks(_TEAM_ROLES, error_messages={"required": "Choose at least one role."})


class RolesForm(EditForm):
    roles = ticks(_TEAM_ROLES, required=False)


class ColleagueField(forms.ModelChoiceField[Member]):
    def label_from_instance(self, obj: Member) -> str:
        return f"{obj.user} ({obj.pseudonym})"


class ReassignmentForm(ReasonForm):
    def __init__(self, *args: Any, takers: QuerySet[Member], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["target"] = ColleagueField(
            takers, label="Give it to", required=False, empty_label="The queue"
        )
        self.order_fields(["target"])
