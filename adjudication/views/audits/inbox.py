"""A member's notices."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from adjudication.actions import people
from adjudication.models import Notice
from adjudication.views.base import audit_page
from adjudication.views.http.paging import page_of
from ledger.models import Member, Role

# Where a notice leads, if not to the audit's front page.
PAGES: dict[str, str] = {
    Notice.Kind.DISPUTE: "work",
    Notice.Kind.ASSIGNED: "work",
    Notice.Kind.CONFLICT: "people",
    Notice.Kind.RESULTS_OPENED: "opened_results",
    Notice.Kind.OPENING_CHANGED: "opened_results",
    Notice.Kind.APPEAL_FILED: "work",
    Notice.Kind.APPEAL_MOVED: "appeals",
    Notice.Kind.APPEAL_WAITS: "appeals",
    Notice.Kind.APPEAL_GOES_ON: "appeals",
    Notice.Kind.RESULT_CHANGED: "appeals",
    Notice.Kind.EVIDENCE_WANTED: "evidence_requests",
    Notice.Kind.RESULTS_DIFFER: "inconsistencies",
}
CLIENT_PAGES = {kind: "client_appeals" for kind, page in PAGES.items() if page == "appeals"}


def _address(member: Member, notice: Notice) -> str:
    if notice.question:
        return reverse("worker_question", args=[member.audit.slug, notice.question])
    pages = CLIENT_PAGES if member.has(Role.CLIENT) else PAGES
    return reverse(pages.get(notice.kind, "audit"), args=[member.audit.slug])


@audit_page(*Role, methods="GET POST")
def inbox(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        people.read_notices(actor=member)
        return redirect("inbox", member.audit.slug)
    page = page_of(request, member.notices.all())
    context = {
        "page": page,
        "notices": [(notice, _address(member, notice)) for notice in page],
        "has_unread": any(not notice.is_read for notice in page),
    }
    return TemplateResponse(request, "audits/inbox.html", context)
