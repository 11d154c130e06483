from django.urls import path

from adjudication.api.client import appeals, reading, releasing

_FINDING = "released/findings/<uuid:finding_id>"

urlpatterns = [
    path("releases", releasing.ReleasesView.as_view(), name="releases"),
    path(
        "releases/<int:number>/withdraw",
        releasing.WithdrawalView.as_view(),
        name="withdraw_release",
    ),
    path("released", reading.ReleaseView.as_view(), name="released"),
    path("released/reports/<slug:report>", reading.ReportView.as_view(), name="released_report"),
    path("released/findings", reading.FindingsView.as_view(), name="released_findings"),
    path(_FINDING, reading.FindingView.as_view(), name="released_finding"),
    path(f"{_FINDING}/claims", reading.ClaimsView.as_view(), name="released_claims"),
    path(f"{_FINDING}/claims/<uuid:item_id>", reading.ErrorView.as_view(), name="released_error"),
    path("released/appeals", appeals.AppealsView.as_view(), name="client_appeals"),
    path(
        "released/appeals/<uuid:appeal_id>/withdraw",
        appeals.WithdrawalView.as_view(),
        name="withdraw_client_appeal",
    ),
]
