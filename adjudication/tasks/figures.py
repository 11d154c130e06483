from django.db import transaction
from django.utils import timezone

from adjudication.jobs import handler
from adjudication.models import Job, StoredDetail, StoredFigures
from adjudication.queries.figures import JOB, detail_key
from ledger.db.writing import insert
from ledger.quality import figures
from ledger.record.bundles import RecordReader
from standards.protocol import RULES_VERSION


@handler(JOB)
def compute_figures(job: Job) -> None:
    audit_id = job.audit_id
    assert audit_id is not None
    moment = RecordReader.now(audit_id)
    stored = StoredFigures.objects.filter(audit_id=audit_id)
    if stored.filter(seq__gte=moment.seq, rules=RULES_VERSION).exists():
        return
    job.report(0, moment.answer_count())
    fresh = {"seq": moment.seq, "rules": RULES_VERSION, "computed_at": timezone.now()}
    found, details = figures.at(moment, job.report)
    rows = [
        StoredDetail(audit_id=audit_id, key=detail_key(name), content=content)
        for name, content in details.to_store()
    ]
    with transaction.atomic():
        # First, since the lock on this row keeps two jobs from writing details at once.
        stored.update_or_create(audit_id=audit_id, defaults={**fresh, "figures": found})
        StoredDetail.objects.filter(audit_id=audit_id).delete()
        insert(rows)
