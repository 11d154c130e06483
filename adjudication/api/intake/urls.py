from django.urls import path

from adjudication.api.intake import answers, captures, importing, mending

urlpatterns = [
    path("answers", answers.AnswersView.as_view(), name="answers"),
    path("answers/import", importing.ImportAnswersView.as_view(), name="import_answers"),
    path("answers/captures", captures.CapturesView.as_view(), name="captures"),
    path("answers/corrections", mending.CorrectionsView.as_view(), name="answer_corrections"),
    path("answers/imports", mending.ImportsView.as_view(), name="answer_imports"),
    path(
        "answers/imports/<uuid:import_id>/withdrawal",
        mending.ImportWithdrawalView.as_view(),
        name="import_withdrawal",
    ),
    path("answers/<uuid:answer_id>", answers.AnswerView.as_view(), name="answer"),
    path("answers/<uuid:answer_id>/exclusion", answers.ExclusionView.as_view(), name="exclusion"),
    path("pack/import", importing.ImportPackView.as_view(), name="import_pack"),
]
