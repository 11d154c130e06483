"""Write the workbench's replies as TypeScript types, to check its scripts against."""

import subprocess
from typing import TypedDict

import django
import msgspec

# The replies import models, which must wait for the settings.
django.setup()

from adjudication.api.seats.views import ActedOnDict  # noqa: E402
from adjudication.queries import seat_detail, seat_guide, seat_help  # noqa: E402

CONVERT = "json2ts -o types/replies.d.ts --no-additionalProperties --no-unknownAny"


class Replies(TypedDict):
    seat: seat_detail.PackageDict
    handed_in: ActedOnDict
    guide: seat_guide.SeatGuideDict
    assistance: seat_help.SeatAssistanceDict
    warning: seat_help.ExtractionWarningDict
    cue: seat_help.CueDict


_, parts = msgspec.json.schema_components([Replies])
schema = parts["Replies"] | {"$defs": parts}
subprocess.run(CONVERT.split(), input=msgspec.json.encode(schema), check=True)
