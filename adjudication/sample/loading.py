"""Loading the sample: once, whole, and never beside real work."""

from django.db import transaction

from adjudication.sample import files
from adjudication.sample.story import Story
from ledger.errors import Conflict
from ledger.models import Audit, User

REFUSAL = (
    "This installation holds {}, and the demo lets anybody sign in. "
    "Unset ADJUDICA_DATA_DIR, or set it to an empty folder."
)


def is_loaded() -> bool:
    return Audit.objects.filter(is_sample=True).exists()


@transaction.atomic
def load() -> None:
    if is_loaded():
        return
    refuse_real_data()
    users = {
        username: User.objects.create_user(username, first_name=person["name"])
        for username, person in files.people().items()
    }
    for slug in files.SLUGS:
        Story(slug, users).play()


def refuse_real_data() -> None:
    """The demo lets anybody in, so it must not run where anything was kept behind a password.

    What a visitor makes under one of the demo's own accounts never was.
    """
    others = Audit.objects.filter(is_sample=False)
    if any(not is_loaded() or audit.owner.user.username not in files.people() for audit in others):
        raise Conflict(REFUSAL.format("real audits"))
    if not is_loaded() and User.objects.exists():
        raise Conflict(REFUSAL.format("accounts"))
