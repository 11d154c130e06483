from rest_framework.request import Request
from rest_framework.serializers import ModelSerializer

from adjudication.actions import local_models as actions
from adjudication.api.base import StrictSerializer, operation
from adjudication.api.citations.operating import OperatorView
from adjudication.api.jobs import JobDict, job_detail
from adjudication.api.replies import Accepted
from adjudication.models import LocalModels
from adjudication.queries import local_models
from adjudication.views.http.users import user_of


class LocalModelsSerializer(StrictSerializer, ModelSerializer[LocalModels]):
    class Meta:
        model = LocalModels
        fields = ["reranker", "embedder"]


class LocalModelsView(OperatorView):
    @operation("Read the state of the local models")
    def get(self, request: Request) -> local_models.LocalModelsDict:
        """Nothing is asked of the hub."""
        return local_models.describe()

    @operation("Fetch local models and turn them on", body=LocalModelsSerializer)
    def post(self, request: Request) -> Accepted[JobDict]:
        """They are on once the job is done."""
        return job_detail(actions.turn_on(user=user_of(request), **self.body()))

    @operation("Turn the local models off")
    def delete(self, request: Request) -> None:
        """Answers that they have ranked keep that order."""
        actions.turn_off(user=user_of(request))
