"""Web addresses. Only http and https pass, because pages show them as links."""

import re
from urllib.parse import quote

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

from ledger.imports.limits import MAX_URL_LENGTH
from ledger.imports.problems import BadValue, quoted
from ledger.imports.values.words import within

_WEB_ADDRESS = re.compile(r"https?://[^\s/?#]+(?:[/?#][^\t\r\n]*)?", re.IGNORECASE)
_WITHOUT_SCHEME = re.compile(r"www\.\S+|[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}/\S*", re.IGNORECASE)
_BARE_HOST = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}", re.IGNORECASE)
_DOI = re.compile(r"(?:doi:\s*)?(10\.\d{4,9}/\S+)", re.IGNORECASE)

_validate = URLValidator(["http", "https"])


def as_url(text: str) -> str | None:
    """The address that the whole text stands for, if it is one."""
    if _WEB_ADDRESS.fullmatch(text):
        return text.replace(" ", "%20")
    if doi := _DOI.fullmatch(text):
        return "https://doi.org/" + quote(doi[1], safe="/():;")
    return "https://" + text if _WITHOUT_SCHEME.fullmatch(text) else None


def url(cell: str) -> str:
    text = within(MAX_URL_LENGTH, cell.strip())
    if not text:
        return ""
    address = "https://" + text if _BARE_HOST.fullmatch(text) else as_url(text) or text
    try:
        _validate(address)
    except ValidationError:
        raise BadValue(f"{quoted(text)} is not a valid http or https address.") from None
    return address
