from django.urls import path

from adjudication.views.engine import pages

urlpatterns = [
    path("audits/<slug:slug>/what-settles/", pages.what_settles, name="what_settles"),
    path("audits/<slug:slug>/settings/authorities/", pages.authorities, name="authorities"),
]
