"""The forms for an audit's settings and policy. The actions do the validation."""

from typing import Any

from django import forms

from adjudication.actions.audits import LASTING_POLICY_FIELDS, POLICY_FIELDS, SETTINGS
from adjudication.views.editing import EditForm
from adjudication.views.forms import CommaField, DayInput, LinesField, text_area
from ledger.models import Audit, Policy, PromptFamily
from ledger.models.limits import max_length

_AUDIT_WIDGETS = {
    "title": forms.TextInput({"dir": "auto"}),
    "target_entity": forms.TextInput({"dir": "auto"}),
    "deadline": DayInput,
    "scope": forms.RadioSelect,
    "profile": forms.RadioSelect,
    "staffing": forms.RadioSelect,
}


class SettingsForm(EditForm, forms.ModelForm[Audit]):
    aliases = LinesField(
        required=False,
        help_text="The target's other names, one a line, such as a former or a generic name.",
    )
    related_entities = LinesField(
        required=False, help_text="Parents, subsidiaries, brands and namesakes, one a line."
    )
    declared_market = CommaField(
        required=False,
        help_text="The market that the deploying system declares, such as “Germany, AT” or “EU”.",
    )
    masked_names = LinesField(
        label="Names to mask",
        required=False,
        help_text="Words that would give an engine away, one a line. The names in the answers' "
        "engine column are masked already.",
    )

    class Meta:
        model = Audit
        fields = SETTINGS
        widgets = _AUDIT_WIDGETS
        help_texts = {
            "title": "Leave out the client and the engines. Reviewers, appellants and the public "
            "can read it, as well as the entities and market.",
            "scope": "Suggested claims that name none of these entities are folded away. "
            "A change holds for the answers that are extracted after it.",
            "profile": "Only a medicine audit checks that a source can settle a claim. "
            "It cannot be changed once claims are extracted.",
        }
        labels = {
            "scope": "Claims to extract",
            "stale_after_months": "Evidence is stale after (months)",
            "out_of_date_after_months": "Out of date after (months)",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["scope"].required = False

    def clean_scope(self) -> str:
        return str(self.cleaned_data["scope"] or self.instance.scope)


class BlindSettingsForm(SettingsForm):
    """For an owner who is not shown the client or the masked names, and may still give them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["client"].help_text = "Hidden while you are blind. Leave it empty to keep it."
        self.fields["masked_names"].label = "Further names to mask"

    def clean(self) -> None:
        if not self.cleaned_data.get("client"):
            self.cleaned_data.pop("client", None)


class NewAuditForm(SettingsForm):
    slug = forms.SlugField(
        label="Short name",
        required=False,
        max_length=max_length(Audit, "slug"),
        widget=forms.TextInput({"data-slug-of": "id_title"}),
        help_text="Used in links and commands. It cannot be changed later.",
    )

    class Meta(SettingsForm.Meta):
        fields = tuple(name for name in SETTINGS if not name.endswith("_months"))  # type: ignore[assignment]


class PolicyForm(EditForm, forms.ModelForm[Policy]):
    class Meta:
        model = Policy
        fields = POLICY_FIELDS
        widgets = {"reason": text_area(2)}
        labels = {"appeal_window_days": "Appeal window (days)", "lease_minutes": "Lease (minutes)"}
        help_texts = {
            "appeal_window_days": "A result is provisional for this long. An appellant has this "
            "long from when it is first opened to them.",
            "gold_rate": "Cases with a known result, slipped into reviewers' queues.",
            "repeat_rate": "Cases that a reviewer has decided before, offered again.",
            "calibration_threshold": "The agreement with the gold cases that a reviewer needs.",
            "reason": "Needed once answers are imported. It goes on the record.",
        }


class FirstPolicyForm(PolicyForm):
    prefix = "policy"

    class Meta(PolicyForm.Meta):
        fields = LASTING_POLICY_FIELDS


class PromptFamilyForm(forms.Form):
    name = forms.CharField(
        label="Family",
        max_length=max_length(PromptFamily, "name"),
        widget=forms.TextInput({"dir": "auto"}),
        help_text="As in the answers' prompt_family column.",
    )
    required_elements = LinesField(
        required=False,
        help_text="What an answer must cover, one a line. Appellants and the public can read them.",
    )


class EditPromptFamilyForm(EditForm, PromptFamilyForm):
    pass


PromptFamilyFormSet = forms.formset_factory(PromptFamilyForm, extra=3, max_num=50)
