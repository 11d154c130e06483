from django.urls import path

from adjudication.api.appeals import evidence, views

APPEAL = "appeals/<uuid:appeal_id>"
REQUEST = "evidence-requests/<uuid:appeal_id>"

urlpatterns = [
    path("openings", views.OpeningsView.as_view(), name="openings"),
    path("openings/<uuid:member_id>", views.OpeningView.as_view(), name="opening"),
    path("opened", views.OpenedAnswersView.as_view(), name="opened_results"),
    path("opened/<uuid:answer_id>", views.OpenedAnswerView.as_view(), name="opened_answer"),
    path("appeals", views.AppealsView.as_view(), name="appeals"),
    path(APPEAL, views.AppealView.as_view(), name="appeal"),
    path(f"{APPEAL}/withdrawal", views.WithdrawalView.as_view(), name="withdraw_appeal"),
    path(
        f"{APPEAL}/attachments/<int:number>",
        views.AttachmentView.as_view(),
        name="appeal_attachment",
    ),
    path("evidence-requests", evidence.RequestsView.as_view(), name="evidence_requests"),
    path(f"{REQUEST}/reading", evidence.ReadingView.as_view(), name="read_grounds"),
    path(f"{REQUEST}/end", evidence.EndView.as_view(), name="end_evidence_wait"),
    path(
        f"{REQUEST}/attachments/<int:number>",
        evidence.AttachmentView.as_view(),
        name="evidence_attachment",
    ),
]
