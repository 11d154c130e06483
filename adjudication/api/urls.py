from django.urls import include, path

from adjudication.api.jobs import JobView
from adjudication.api.local_models import LocalModelsView

AUDIT = "audits/<slug:slug>/"

urlpatterns = [
    # Routes are tried in order, so those that reviewers wait for come first.
    path("", include("adjudication.api.seats.urls")),
    path("", include("adjudication.api.workbench.urls")),
    path("", include("adjudication.api.audits.urls")),
    path(AUDIT, include("adjudication.api.intake.urls")),
    path(f"{AUDIT}pack/", include("adjudication.api.pack.urls")),
    path(AUDIT, include("adjudication.api.documents.urls")),
    path("", include("adjudication.api.guidelines.urls")),
    path("", include("adjudication.api.engine.urls")),
    path("", include("adjudication.api.citations.urls")),
    path("local-models", LocalModelsView.as_view(), name="local_models"),
    path(AUDIT, include("adjudication.api.record.urls")),
    path(AUDIT, include("adjudication.api.appeals.urls")),
    path("", include("adjudication.api.results.urls")),
    path("", include("adjudication.api.manifests.urls")),
    path(AUDIT, include("adjudication.api.client.urls")),
    path("", include("adjudication.api.deletion.urls")),
    path("jobs/<uuid:job_id>", JobView.as_view(), name="job"),
]
