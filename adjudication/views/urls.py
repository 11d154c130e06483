from django.urls import include, path

from adjudication.views import authenticators, demo, local_models

AUDIT = "audits/<slug:slug>/"

urlpatterns = [
    path("", include("adjudication.views.audits.urls")),
    path(AUDIT, include("adjudication.views.intake.urls")),
    path(f"{AUDIT}pack/", include("adjudication.views.pack.urls")),
    path(f"{AUDIT}documents/", include("adjudication.views.documents.urls")),
    path("", include("adjudication.views.workbench.urls")),
    path(AUDIT, include("adjudication.views.guidelines.urls")),
    path("", include("adjudication.views.engine.urls")),
    path("", include("adjudication.views.citations.urls")),
    path(AUDIT, include("adjudication.views.record.urls")),
    path(AUDIT, include("adjudication.views.appeals.urls")),
    path("", include("adjudication.views.results.urls")),
    path("", include("adjudication.views.manifests.urls")),
    path(AUDIT, include("adjudication.views.client.urls")),
    path("", include("adjudication.views.deletion.urls")),
    path("local-models/", local_models.settings, name="local_models"),
    path("local-models/off/", local_models.turn_off, name="turn_off_local_models"),
    path("authenticators/", authenticators.lost_authenticators, name="lost_authenticators"),
    path("demo/", demo.welcome, name="demo"),
]
