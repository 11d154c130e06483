from django.urls import path

from adjudication.api.audits import jobs

urlpatterns = [path("jobs/<uuid:job_id>", jobs.JobView.as_view(), name="job")]
