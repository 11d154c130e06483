"""Name a file that is not a table, so that its owner knows what to bring instead."""

import re
import zipfile
from typing import IO

from ledger.imports.problems import UnreadableFile

ZIP = b"PK\x03\x04"

_BY_SIGNATURE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a gzip archive",
    b"PAR1": "a Parquet file",
    b"{\\rtf": "a Word document in Rich Text Format",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"SQLite format 3": "an SQLite database",
}
_BY_MEMBER = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "xl/workbook.bin": "a binary Excel workbook (XLSB)",
    "content.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Numbers or Pages document",
    "_journal/start.json": "an Inspect log, which “inspect log convert --to json” can convert",
    "chat.html": "a ChatGPT export. Unpack it, and choose its conversations.json",
}
_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|(?:html|head|body|meta|table|div|h1|p)[\s>])"
    r"|(?:From: <Saved by|MIME-Version:)",
    re.IGNORECASE,
)


def refuse_other_formats(file: IO[bytes], start: bytes) -> None:
    if kind := _kind_of_archive(file) if start.startswith(ZIP) else _kind(start):
        raise UnreadableFile(f"This is {kind}. Use CSV, TSV, XLSX, JSON or JSON Lines.")


def _kind(data: bytes) -> str:
    for signature, kind in _BY_SIGNATURE.items():
        if data.startswith(signature):
            return kind
    # Markup is ASCII, whatever the file's encoding and byte-order mark.
    start = data[:1000].decode("ascii", "ignore").replace("\0", "")
    if _HTML.match(start):
        return "a web page (HTML)"
    return "an XML document" if start.lstrip().startswith("<?xml") else ""


def _kind_of_archive(file: IO[bytes]) -> str:
    try:
        with zipfile.ZipFile(file) as archive:
            members = set(archive.namelist())
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
        return ""  # The workbook's reader reports the damage.
    for member, kind in _BY_MEMBER.items():
        if member in members:
            return kind
    return "" if "[Content_Types].xml" in members else "a ZIP archive, which must be unpacked first"
