"""The demo's front page, which signs a visitor in to a role with no password."""

from django.conf import settings
from django.contrib.auth import login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from adjudication.actions import queue
from adjudication.sample import files
from ledger.models import Audit, Member


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def welcome(request: HttpRequest) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    audits = Audit.objects.filter(is_sample=True).order_by("slug")
    audit = get_object_or_404(audits, slug=request.GET.get("audit", files.SLUGS[0]))
    if request.method == "POST":
        return _sign_in(request, audit)
    present = set(_cast(audit).values_list("user__username", flat=True))
    people = [{"username": name, **one} for name, one in files.people().items() if name in present]
    about = files.toml(audit.slug, "story.toml")["about"]
    context = {"audits": audits, "audit": audit, "about": about, "people": people}
    return TemplateResponse(request, "demo/welcome.html", context)


def _cast(audit: Audit) -> QuerySet[Member]:
    """Only the sample's own accounts: somebody whom a visitor invited keeps their password."""
    return audit.members.filter(user__username__in=files.people(), is_active=True)


def _sign_in(request: HttpRequest, audit: Audit) -> HttpResponse:
    member = get_object_or_404(_cast(audit), user__username=request.POST.get("account"))
    login(request, member.user)
    if seat := queue.held_by(member).first():
        return redirect("seat", audit.slug, seat.id)
    return redirect(files.people()[member.user.username]["starts_at"], audit.slug)
