from django.urls import path

from adjudication.views.appeals import evidence, filed, opened, openings

APPEAL = "appeals/<uuid:appeal_id>/"
REQUEST = "pack/appeals/<uuid:appeal_id>/"

urlpatterns = [
    path("opened/", opened.answers, name="opened_results"),
    path("opened/<uuid:answer_id>/", opened.answer, name="opened_answer"),
    path("opened/<uuid:answer_id>/appeal/", opened.file_appeal, name="file_appeal"),
    path("appeals/", filed.appeal_list, name="appeals"),
    path(APPEAL, filed.appeal, name="appeal"),
    path(f"{APPEAL}withdraw/", filed.withdraw, name="withdraw_appeal"),
    path(f"{APPEAL}attachments/<int:number>/", filed.attachment, name="appeal_attachment"),
    path("appeals/openings/", openings.appellants, name="openings"),
    path("appeals/openings/<uuid:member_id>/", openings.opening, name="opening"),
    path("pack/appeals/", evidence.requests, name="evidence_requests"),
    path(REQUEST, evidence.case, name="evidence_request"),
    path(f"{REQUEST}read/", evidence.read, name="read_grounds"),
    path(f"{REQUEST}attachments/<int:number>/", evidence.attachment, name="evidence_attachment"),
]
