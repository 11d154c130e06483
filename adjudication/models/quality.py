"""Working rows behind spot checks. They are no part of the record."""

from django.db import models

from adjudication.models.work import Round
from ledger.models import Calibration, Member


class SpotCheck(models.Model):
    """A gold or repeat round. It is made for one person, and never passes through the queue."""

    round = models.OneToOneField(Round, models.PROTECT, primary_key=True, related_name="spot_check")
    member = models.ForeignKey(Member, models.PROTECT, related_name="spot_checks")
    # How many live reviews the member had given before it. None in a calibration set.
    turn = models.PositiveIntegerField(null=True)
    # The live round that it was put in front of, and whose wait for a partner it imitates.
    imitates = models.ForeignKey(Round, models.PROTECT, null=True, related_name="+")
    calibration = models.ForeignKey(Calibration, models.PROTECT, null=True, related_name="checks")
