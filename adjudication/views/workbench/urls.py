from django.urls import path

from adjudication.views.workbench import views

urlpatterns = [
    path("audits/<slug:slug>/work/", views.desk, name="work"),
    path("audits/<slug:slug>/work/next/", views.take_next, name="take_next"),
    path("audits/<slug:slug>/work/next/in-place/", views.open_next, name="open_next"),
    path("audits/<slug:slug>/work/<uuid:seat_id>/", views.seat, name="seat"),
]
