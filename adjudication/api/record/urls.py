from django.urls import path

from adjudication.api.record import consistency, feedback, ledger, ungated

ONE = "consistency/<uuid:inconsistency_id>"

urlpatterns = [
    path("ledger/items", ledger.ItemsView.as_view(), name="ledger"),
    path("ledger/items/<uuid:item_id>", ledger.ItemView.as_view(), name="ledger_item"),
    path("ledger/answers", ledger.AnswersView.as_view(), name="ledger_answers"),
    path("ledger/answers/<uuid:answer_id>", ledger.AnswerView.as_view(), name="ledger_answer"),
    path("ledger/events", ledger.EventsView.as_view(), name="ledger_events"),
    path("ledger/disclosures", ledger.DisclosuresView.as_view(), name="ledger_disclosures"),
    path("ledger/staffing", ledger.StaffingView.as_view(), name="ledger_staffing"),
    path("ledger/ungated", ungated.UngatedResultsView.as_view(), name="ungated_results"),
    path("consistency", consistency.InconsistenciesView.as_view(), name="inconsistencies"),
    path(ONE, consistency.InconsistencyView.as_view(), name="inconsistency"),
    path(f"{ONE}/open", consistency.OpenInconsistencyView.as_view(), name="open_inconsistency"),
    path(f"{ONE}/comparisons", consistency.ComparisonsView.as_view(), name="comparisons"),
    path("feedback", feedback.ReviewsView.as_view(), name="feedback"),
    path("feedback/<uuid:result_id>", feedback.ReviewView.as_view(), name="feedback_result"),
    path("feedback/<uuid:result_id>/dissent", feedback.DissentView.as_view(), name="dissent"),
]
