"""Mails each person the fixed words of their unread notices, and nothing about any answer."""

from collections import defaultdict
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse

from adjudication.jobs import periodic
from adjudication.models import Job, Notice
from ledger.models import Member

SUBJECT = "[Adjudica] There is news in your inbox"


@periodic("mail_notices", every=timedelta(minutes=5))
def mail_notices(job: Job) -> None:
    """If the mail server is down, what is left waits for the next run."""
    by_member: dict[Member, list[Notice]] = defaultdict(list)
    for notice in Notice.objects.filter(is_mailed=False).select_related(
        "member__user", "member__audit"
    ):
        by_member[notice.member].append(notice)
    for member, notices in by_member.items():
        _mail(member, [notice for notice in notices if not notice.is_read])
        Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(is_mailed=True)


def _mail(member: Member, notices: list[Notice]) -> None:
    if not (settings.SENDS_MAIL and notices and member.is_active and member.user.email):
        return
    lines = list(dict.fromkeys(notice.get_kind_display() for notice in notices))
    if settings.PUBLIC_URL:
        lines.append(settings.PUBLIC_URL + reverse("inbox", args=[member.audit.slug]))
    # One bad address must not hold up everybody else's mail.
    with suppress(SMTPRecipientsRefused):
        send_mail(SUBJECT, "\n\n".join(lines), None, [member.user.email])
