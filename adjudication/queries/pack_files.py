"""The Truth Pack and its open gaps as files, each of which can be imported again."""

from io import BytesIO

from django.http import FileResponse

from adjudication.blinding import pack_gate
from adjudication.queries import gaps
from ledger.models import Member
from ledger.record.files import as_download
from ledger.reports import XLSX, gap_sheet, pack_file

FILE_TYPES = pack_file.FILE_TYPES
MEDIA_TYPES = {"xlsx": XLSX, "json": "application/json"}


def of_gaps(member: Member) -> FileResponse:
    lines = gaps.describe(member, list(gaps.Groups(member)))
    return _download(
        member, "questions", "xlsx", gap_sheet.write(member.audit.target_entity, lines)
    )


def of_pack(member: Member, number: int | None, file_type: str) -> FileResponse:
    """A locked version or, with no number, the working copy."""
    if number is None:
        name, data = "pack", pack_file.write(pack_gate.working_copy(member).facts(), file_type)
    else:
        locked = pack_gate.locked_versions(member).get(number)
        name, data = f"pack-{number}", pack_file.write(locked.facts(), file_type)
    return _download(member, name, file_type, data)


def _download(member: Member, name: str, file_type: str, data: bytes) -> FileResponse:
    file_name = f"{member.audit.slug}-{name}.{file_type}"
    return as_download(BytesIO(data), file_name, MEDIA_TYPES[file_type])
