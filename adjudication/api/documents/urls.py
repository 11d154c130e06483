from django.urls import path

from adjudication.api.documents import views

ONE = "documents/<uuid:document_id>"

urlpatterns = [
    path("documents", views.DocumentsView.as_view(), name="documents"),
    path("documents/search", views.SearchView.as_view(), name="search_documents"),
    path(ONE, views.DocumentView.as_view(), name="document"),
    path(f"{ONE}/file", views.FileView.as_view(), name="document_file"),
    path(f"{ONE}/pages/<int:number>", views.PageView.as_view(), name="document_page"),
    path(f"{ONE}/pages/<int:number>/image", views.ImageView.as_view(), name="document_image"),
    path(f"{ONE}/facts", views.NewFactView.as_view(), name="fact_from_passage"),
    path(f"{ONE}/evidence", views.NewEvidenceView.as_view(), name="evidence_from_passage"),
    path(f"{ONE}/edition", views.EditionView.as_view(), name="document_edition"),
]
