from rest_framework import serializers as s

from adjudication.actions.claim_records import MAX_SPANS
from adjudication.actions.extraction import MAX_CLAIMS
from adjudication.api.base import SpanSerializer, StrictSerializer, texts
from ledger.models import Claim
from ledger.models.limits import max_length


class DraftClaimSerializer(StrictSerializer):
    wording = s.CharField(allow_blank=True, max_length=max_length(Claim, "wording"))
    spans = s.ListField(child=SpanSerializer(), max_length=MAX_SPANS)


class DraftClaimsSerializer(StrictSerializer):
    claims = s.ListField(child=DraftClaimSerializer(), max_length=MAX_CLAIMS)


class WordingSerializer(StrictSerializer):
    wording = s.CharField(
        allow_blank=True, trim_whitespace=False, max_length=max_length(Claim, "wording")
    )
    subject = s.CharField(default="", allow_blank=True, max_length=max_length(Claim, "subject"))


class WordingsSerializer(StrictSerializer):
    claims = s.ListField(child=WordingSerializer(), max_length=MAX_CLAIMS)


class SplitSerializer(WordingSerializer):
    spans = s.ListField(child=SpanSerializer(), max_length=MAX_SPANS)
    cursor = s.IntegerField(min_value=0, help_text="Code points into the wording.")


class AssistanceQuerySerializer(StrictSerializer):
    first = s.IntegerField(required=False, min_value=0, help_text="Fill in only this many claims.")


class RankedFactsQuerySerializer(StrictSerializer):
    claim = s.ListField(child=s.UUIDField(), min_length=1, max_length=MAX_CLAIMS)


class SeatFactsQuerySerializer(StrictSerializer):
    claim = s.UUIDField(help_text="The claim that passages and rulings are for.")
    q = s.CharField(
        required=False, allow_blank=True, max_length=500, help_text="Words, or a fact's id."
    )
    key = texts(required=False, max_length=200, help_text="Only these facts.")
