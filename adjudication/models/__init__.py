from adjudication.models.accounts import ApiToken
from adjudication.models.jobs import Job, Schedule

__all__ = ["ApiToken", "Job", "Schedule"]
