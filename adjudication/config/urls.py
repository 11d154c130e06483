from django.urls import include, path

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("api/v1/", include(("adjudication.api.urls", "api"))),
    path("", include("adjudication.views.urls")),
]
