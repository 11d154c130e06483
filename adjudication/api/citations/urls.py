from django.urls import path

from adjudication.api.citations import assistance, in_audits, operating, reports

AUDIT = "audits/<slug:slug>"
SEAT = "seats/<uuid:seat_id>"
CLAIM = f"{SEAT}/items/<uuid:item_id>"
CITATION = "citations/<uuid:citation_id>"
REPORT = "citation-reports/<uuid:job_id>"

ROUTES = (
    ("citation-reports", reports.ReportsView, "citation_reports"),
    (REPORT, reports.ReportView, "citation_report"),
    (f"{REPORT}/verdicts", reports.ReportVerdictsView, "citation_report_verdicts"),
    (f"{AUDIT}/citations", in_audits.CitationsView, "citations"),
    (f"{AUDIT}/citations/lookup", in_audits.LookupView, "citation_lookup"),
    (f"{AUDIT}/{CITATION}/text", in_audits.TextView, "citation_text"),
    (f"{AUDIT}/answers/<uuid:answer_id>/citation-gate", in_audits.GateView, "citation_gate"),
    (f"{AUDIT}/assistant", assistance.AssistanceView, "audit_assistant"),
    (f"{CLAIM}/citations", in_audits.ClaimCitationsView, "seat_citations"),
    (f"{CLAIM}/{CITATION}/verdict", in_audits.VerdictView, "seat_citation_verdict"),
    (f"{SEAT}/{CITATION}/text", in_audits.SeatTextView, "seat_citation_text"),
    ("outside/settings", operating.AccessView, "outside_settings"),
    ("outside/health", operating.HealthView, "source_health"),
    ("outside/model-trial", operating.TrialView, "model_trial"),
    ("outside/sources", operating.SourcesView, "custom_sources"),
    ("outside/sources/<uuid:source_id>", operating.SourceView, "custom_source"),
)

urlpatterns = [path(route, view.as_view(), name=name) for route, view, name in ROUTES]
