"""The page on which the client report is written, made and downloaded."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from adjudication.actions import client_report as actions
from adjudication.actions.looking import MAY_LOOK
from adjudication.queries import client_report, manifests
from adjudication.views.base import audit_page, posted, refusals_on
from adjudication.views.manifests.forms import ClientReportForm
from ledger.models import Member, Role


@audit_page(*MAY_LOOK, methods="GET POST", writers=[Role.OWNER])
def page(request: HttpRequest, member: Member) -> HttpResponse:
    wave, waves = request.GET.get("wave", ""), client_report.waves(member)
    if wave and wave not in waves:
        raise Http404
    written = client_report.written(member, wave)
    stored = {"summary": written["summary"], "team": written["team"]}
    form = ClientReportForm(posted(request), request.FILES or None, initial=stored)
    if not written["logo"]:
        del form.fields["remove_logo"]
    if form.is_valid():
        with refusals_on(form):
            actions.write(actor=member, wave=wave, **form.cleaned_data)
            if "make" in request.POST:
                actions.request(actor=member, wave=wave)
            else:
                messages.success(request, "Saved. The next report that you make will have it.")
            return redirect(request.get_full_path())
    context = {"form": form, "waves": waves, "may_write": member.has(Role.OWNER), **written}
    return TemplateResponse(request, "manifests/client_report.html", context | _made(member, wave))


def _made(member: Member, wave: str) -> dict[str, Any]:
    job = manifests.jobs(member, actions.JOB).filter(arguments__wave=wave).first()
    if (manifest := client_report.latest_made(member, wave)) is None:
        return {"job": job}
    return {
        "job": job,
        "manifest": manifest,
        "is_outdated": client_report.has_changed_since(manifest),
        "reports": client_report.prepared(manifest, wave),
    }
