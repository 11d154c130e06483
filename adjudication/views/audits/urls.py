from django.urls import include, path

from adjudication.views.audits import first_steps, home, overview

_in_an_audit = [
    path("", overview.audit, name="audit"),
    path("look/", first_steps.look, name="look"),
    path("look/stop/", first_steps.stop_looking, name="stop_looking"),
    path("open-pack/", first_steps.open_pack, name="open_pack"),
    path("declaration/", first_steps.declaration, name="declaration"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("new-audit/", home.new_audit, name="new_audit"),
    path("audits/<slug:slug>/", include(_in_an_audit)),
]
