"""The only change ever made to an answer's text: characters that no database can store."""

import re

REPLACED = "A NUL or half of a surrogate pair cannot be stored, and became U+FFFD."

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """Replace one code point by one, so that offsets into the text still hold."""
    if text.isascii():
        return text.replace("\x00", "\ufffd")
    return _UNSTORABLE.sub("\ufffd", text)
