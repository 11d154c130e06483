from django.urls import path

from adjudication.views.demo.welcome import welcome

urlpatterns = [path("demo/", welcome, name="demo")]
