from django.urls import path

from adjudication.api.engine import views

urlpatterns = [
    path("evidence-authority/judge", views.JudgeView.as_view(), name="judge"),
    path("audits/<slug:slug>/what-settles", views.WhatSettlesView.as_view(), name="what_settles"),
    path("audits/<slug:slug>/authorities", views.AuthoritiesView.as_view(), name="authorities"),
]
