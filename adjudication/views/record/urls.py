from django.urls import path

from adjudication.views.record import consistency, feedback, ledger, ungated

ONE = "consistency/<uuid:inconsistency_id>/"

urlpatterns = [
    path("ledger/", ledger.items, name="ledger"),
    path("ledger/items/<uuid:item_id>/", ledger.item, name="ledger_item"),
    path("ledger/answers/", ledger.answers, name="ledger_answers"),
    path("ledger/answers/<uuid:answer_id>/", ledger.answer, name="ledger_answer"),
    path("ledger/events/", ledger.event_chain, name="ledger_events"),
    path("ledger/disclosures/", ledger.disclosures, name="ledger_disclosures"),
    path("ledger/ungated/", ungated.results, name="ungated_results"),
    path("consistency/", consistency.inconsistencies, name="inconsistencies"),
    path(ONE, consistency.inconsistency, name="inconsistency"),
    path(f"{ONE}open/", consistency.open_one, name="open_inconsistency"),
    path("feedback/", feedback.reviews, name="feedback"),
    path("feedback/<uuid:result_id>/", feedback.review, name="feedback_result"),
]
