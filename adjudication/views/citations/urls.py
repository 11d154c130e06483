from django.urls import path

from adjudication.views.citations import in_audits, operating, reports

CITATIONS = "audits/<slug:slug>/answers/citations/"
SOURCE = "outside/sources/<uuid:source_id>/"

urlpatterns = [
    path("citations/", reports.check_citations, name="check_citations"),
    path("citations/<uuid:job_id>/", reports.citation_report, name="citation_report"),
    path(CITATIONS, in_audits.answer_citations, name="answer_citations"),
    path(f"{CITATIONS}<uuid:citation_id>/", in_audits.answer_citation, name="answer_citation"),
    path(
        "audits/<slug:slug>/settings/assistant/", in_audits.audit_assistant, name="audit_assistant"
    ),
    path("outside/", operating.source_health, name="source_health"),
    path("outside/settings/", operating.outside_settings, name="outside_settings"),
    path("outside/model-trial/", operating.try_model, name="try_model"),
    path("outside/sources/new/", operating.custom_source, name="new_custom_source"),
    path(SOURCE, operating.custom_source, name="custom_source"),
    path(f"{SOURCE}remove/", operating.remove_custom_source, name="remove_custom_source"),
]
