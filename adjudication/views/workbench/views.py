import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import UUID

import msgspec
from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.safestring import SafeString

from adjudication import outages
from adjudication.actions import moving_on, queue
from adjudication.blinding import access
from adjudication.blinding.masks import Mask
from adjudication.models import Draft, Seat, Stage
from adjudication.queries import gold_cases, overview, own_work, seat_detail, seat_guide, unsent
from adjudication.queries.seat_help import SeatAssistanceDict, SeatHelp
from adjudication.views.base import audit_page
from adjudication.views.http.paging import page_of
from adjudication.views.workbench.vocabulary import vocabulary
from adjudication.workflow.stages import (
    STAGES,
)
from ledger.models import WORKING_ROLES, Member, Role

# An owner admits appeals, and so has seats without a working role.
WORKERS = (Role.OWNER, *WORKING_ROLES)
# The page fetches the facts of later claims once it is open.
CLAIMS_AT_ONCE = 4
CHOICES = [(stage, stage) for stage in STAGES]


class NextForm(forms.Form):
    stage = forms.ChoiceField(choices=CHOICES, required=False)
    after = forms.ChoiceField(choices=CHOICES, required=False)


@audit_page(*WORKERS)
def desk(request: HttpRequest, member: Member) -> HttpResponse:
    page, mask = page_of(request, access.desk(member).select_related("answer")), Mask(member.audit)
    seats = [_row(member, seat, mask) for seat in page if seat_detail.is_workable(member, seat)]
    changed = [_row(member, draft.seat, mask) for draft in unsent.unsent_amendments(member)]
    context = {
        "page": page,
        "held": [seat for seat in seats if seat["state"] == "held" and not seat["is_aside"]],
        "aside": [seat for seat in seats if seat["state"] == "held" and seat["is_aside"]],
        "amendable": [seat for seat in seats if seat["state"] == "amendable"],
        "waiting": [
            {"stage": stage, "name": Stage(stage).label, "task": STAGES[stage].task, "count": count}
            for stage, count in overview.waiting(member).items()
        ],
        "lost": own_work.lost_drafts(member),
        "unsent": [seat for seat in changed if seat["state"] == "amendable"],
        "never_sent": [seat for seat in changed if seat["state"] != "amendable"],
        "left_out": [_row(member, one.seat, mask) for one in unsent.with_items_left_out(member)],
    }
    return TemplateResponse(request, "workbench/desk.html", context)


@audit_page(*WORKERS, methods="POST")
def take_next(request: HttpRequest, member: Member) -> HttpResponse:
    form = NextForm(request.POST)
    if not form.is_valid():
        raise ValidationError("There is no such stage.")
    try:
        return _to_next_seat(request, member, form)
    except OperationalError as error:
        if outages.reason_for(error) != outages.BUSY:
            raise
    context = {"form": form, "reason": outages.BUSY}
    return TemplateResponse(request, "workbench/busy.html", context, status=503)


def _to_next_seat(request: HttpRequest, member: Member, form: NextForm) -> HttpResponse:
    if left := form.cleaned_data["after"]:
        if attempt := gold_cases.just_finished(member):
            return redirect("calibration_feedback", member.audit.slug, attempt.id)
        taken = moving_on.take_following(actor=member, stage=left)
    else:
        taken = queue.take_next(actor=member, stage=form.cleaned_data["stage"] or None)
    if taken:
        return redirect("seat", member.audit.slug, taken.id)
    if left:
        messages.success(request, "That is on the record.")
    else:
        messages.info(request, "There is no such work for you at the moment.")
    return redirect("work", member.audit.slug)


@audit_page(*WORKERS, methods="POST")
def open_next(request: HttpRequest, member: Member) -> HttpResponse:
    """Take the following seat for a workbench that is open. With a 204 it goes to `take_next`."""
    form = NextForm(request.POST)
    if not form.is_valid() or not form.cleaned_data["after"]:
        raise ValidationError("There is no such stage.")
    if gold_cases.just_finished(member):
        return HttpResponse(status=204)
    taken = moving_on.take_following(actor=member, stage=form.cleaned_data["after"])
    given = taken and _given(*access.seat_for(request.user, taken.id))
    return JsonResponse(given) if given and given["seat"]["work"] else HttpResponse(status=204)


@audit_page()
def seat(request: HttpRequest, member: Member, seat_id: UUID) -> HttpResponse:
    holder, seat = access.seat_for(request.user, seat_id)
    if holder != member:
        raise Http404
    given = _given(holder, seat)
    context = {
        "given": given,
        "given_script": _json_script(given),
        "seat": given["seat"],
        "stage_name": given["page"]["name"],
    }
    template = "seat" if given["seat"]["work"] else "left"
    return TemplateResponse(request, f"workbench/{template}.html", context)


def _given(holder: Member, seat: Seat) -> dict[str, Any]:
    """What the workbench's scripts start from."""
    seat_help = SeatHelp(holder, seat) if seat_detail.is_workable(holder, seat) else None
    detail = seat_detail.detail(holder, seat, seat_help.work if seat_help else None)
    work, slug = detail["work"], holder.audit.slug
    assistance = seat_help and work and seat_help.assistance(work, first=CLAIMS_AT_ONCE)
    return {
        # These are replies of the API, so they are filtered as they are there.
        "seat": msgspec.convert(detail, seat_detail.PackageDict),
        "assistance": assistance and msgspec.convert(assistance, SeatAssistanceDict),
        "guide": work and msgspec.convert(seat_guide.of(holder, seat), seat_guide.SeatGuideDict),
        "links": {name: reverse(name, args=[slug]) for name in ("what_settles", "documents")},
        "has_unsent": not work and unsent.has_changes(holder, seat, Draft.of(holder, seat)),
        "terms": work and vocabulary(seat.stage),
        "page": {
            "address": reverse("seat", args=[slug, seat.id]),
            "name": _name_of(holder, seat),
            "scripts": _scripts_hash(),
        },
    }


def _json_script(given: dict[str, Any]) -> SafeString:
    """Django's `json_script` takes four times as long. Only "<" can end a script element."""
    text = json.dumps(given, cls=DjangoJSONEncoder, separators=(",", ":")).replace("<", "\\u003C")
    return SafeString(f'<script id="given" type="application/json">{text}</script>')


@cache
def _scripts_hash() -> str:
    scripts = sorted(Path(settings.STATICFILES_DIRS[0], "js/workbench").rglob("*.js"))
    return sha256(b"".join(script.read_bytes() for script in scripts)).hexdigest()[:16]


def _row(member: Member, seat: Seat, mask: Mask) -> dict[str, Any]:
    named = {"name": _name_of(member, seat), "prompt": mask.text(seat.answer.prompt)}
    return {**seat_detail.summary(member, seat), **named, "is_aside": seat.is_set_aside}


def _name_of(member: Member, seat: Seat) -> str:
    is_calibration = seat.state == Seat.State.HELD and gold_cases.is_calibration(member, seat)
    return "Calibration" if is_calibration else seat.get_stage_display()
