from django.urls import path

from adjudication.views.guidelines import pages, questions

QUESTION = "questions/<uuid:question_id>/"

urlpatterns = [
    path("guidelines/", pages.own_guidelines, name="own_guidelines"),
    path("guidelines/examples/", pages.code_examples, name="code_examples"),
    path("guidelines/<slug:audience>/", pages.read, name="guidelines"),
    path("guidelines/<slug:audience>/edit/", pages.edit, name="edit_guidelines"),
    path("guidelines/<slug:audience>/versions/", pages.versions, name="guidelines_versions"),
    path("questions/", questions.listed, name="worker_questions"),
    path(QUESTION, questions.question, name="worker_question"),
    path(f"{QUESTION}open/", questions.open_question, name="open_question"),
]
