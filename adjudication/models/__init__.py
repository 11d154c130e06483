from adjudication.models.accounts import ApiToken, AuthenticatorRemoval
from adjudication.models.bulk_changes import BulkChange, BulkPart
from adjudication.models.consistency import ConsistencyCheck, Inconsistency
from adjudication.models.guidelines import GuidelinesRead, QuestionOpened
from adjudication.models.jobs import Job, Schedule
from adjudication.models.people import Invitation, Knowledge, Notice
from adjudication.models.precedents import Precedent
from adjudication.models.quality import SpotCheck
from adjudication.models.rankings import Embedding, LocalModels, Ranking
from adjudication.models.submissions import Submission
from adjudication.models.summaries import StoredDetail, StoredFigures, Summary
from adjudication.models.uploads import SavedMapping, Upload
from adjudication.models.work import Draft, Involvement, Round, Seat, Stage
