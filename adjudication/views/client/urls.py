from django.urls import path

from adjudication.views.client import appeals, reading, releasing

_FINDING = "released/findings/<uuid:finding_id>/"

urlpatterns = [
    path("releases/", releasing.release_list, name="releases"),
    path("releases/<int:number>/withdraw/", releasing.withdraw, name="withdraw_release"),
    path("released/", reading.front, name="released"),
    path("released/reports/<slug:report>/", reading.report, name="released_report"),
    path("released/sources/", reading.sources, name="released_sources"),
    path("released/questions/", reading.questions, name="released_questions"),
    path(_FINDING, reading.finding, name="released_finding"),
    path(f"{_FINDING}claims/<uuid:item_id>/", reading.error, name="released_error"),
    path("released/appeals/", appeals.appeal_list, name="client_appeals"),
    path(
        "released/appeals/<uuid:appeal_id>/withdraw/",
        appeals.withdraw,
        name="withdraw_client_appeal",
    ),
]
