from django.urls import path

from adjudication.views.documents import managing, reading

urlpatterns = [
    path("", managing.documents_page, name="documents"),
    path("facts/", reading.facts_offered, name="facts_to_quote_for"),
    path("<uuid:document_id>/", reading.read, name="document"),
    path("<uuid:document_id>/file/", reading.file, name="document_file"),
    path("<uuid:document_id>/pages/<int:number>/image/", reading.image, name="document_image"),
    path("<uuid:document_id>/details/", managing.details, name="document_details"),
    path("<uuid:document_id>/edition/", managing.edition, name="document_edition"),
    path("<uuid:document_id>/remove/", managing.remove, name="remove_document"),
]
