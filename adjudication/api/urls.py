from django.urls import include, path

from adjudication.api.jobs import JobView
from adjudication.api.local_models import LocalModelsView

urlpatterns = [
    path("", include("adjudication.api.audits.urls")),
    path("", include("adjudication.api.intake.urls")),
    path("", include("adjudication.api.pack.urls")),
    path("", include("adjudication.api.documents.urls")),
    path("", include("adjudication.api.workbench.urls")),
    path("", include("adjudication.api.guidelines.urls")),
    path("", include("adjudication.api.engine.urls")),
    path("", include("adjudication.api.citations.urls")),
    path("local-models", LocalModelsView.as_view(), name="local_models"),
    path("", include("adjudication.api.record.urls")),
    path("", include("adjudication.api.appeals.urls")),
    path("", include("adjudication.api.results.urls")),
    path("", include("adjudication.api.manifests.urls")),
    path("", include("adjudication.api.client.urls")),
    path("", include("adjudication.api.deletion.urls")),
    path("", include("adjudication.api.seats.urls")),
    path("jobs/<uuid:job_id>", JobView.as_view(), name="job"),
]
