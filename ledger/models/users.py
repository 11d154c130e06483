from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """An account. Names live here, outside the chain; the record knows only pseudonyms."""

    def __str__(self) -> str:
        return self.get_full_name() or self.username
