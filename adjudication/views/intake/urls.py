from django.urls import path

from adjudication.views.intake import answers, bulk_corrections, captures, importing, mending

urlpatterns = [
    path("answers/", answers.answer_list, name="answers"),
    path("answers/<uuid:answer_id>/", answers.answer, name="answer"),
    path("answers/<uuid:answer_id>/correct/", mending.correct_answer, name="correct_answer"),
    path("answers/captures/", captures.table, name="captures"),
    path("answers/correct/", bulk_corrections.correct_answers, name="correct_answers"),
    path("answers/languages/", mending.give_language, name="answer_languages"),
    path("answers/imports/", mending.import_list, name="answer_imports"),
    path("answers/imports/<uuid:import_id>/withdraw/", mending.withdraw, name="withdraw_import"),
    path("answers/paste/", importing.paste_answer, name="paste_answer"),
    path("answers/import/", importing.import_answers, name="import_answers"),
    path(
        "answers/import/<uuid:upload_id>/", importing.review_answers, name="review_answers_import"
    ),
    path("pack/import/", importing.import_pack, name="import_pack"),
    path("pack/import/<uuid:upload_id>/", importing.review_pack, name="review_pack_import"),
]
