from django.urls import include, path

from adjudication.api.pack import versions

in_pack = [path("lock", versions.LockView.as_view(), name="lock_pack")]

urlpatterns = [path("audits/<slug:slug>/pack/", include(in_pack))]
