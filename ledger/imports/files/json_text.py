"""JSON values, decoded from a window that moves through a text.

The standard decoder does the parsing, since streaming parsers refuse what real exports hold (NaN,
line breaks inside strings) and repeated keys pass them unnoticed.
"""

import json
import re
from collections import Counter
from typing import Any, NoReturn

from ledger.imports.characters import storable
from ledger.imports.limits import MAX_NESTING
from ledger.imports.problems import UnreadableFile, quoted
from ledger.imports.text import Text

WINDOW = 1024 * 1024
# This close to the window's end, a value or an error may only be due to the cut.
MARGIN = 200
TOO_DEEP = f"The JSON is nested more than {MAX_NESTING} levels deep."

_SPACE = re.compile(r"[ \t\n\r]*")


class TooLong(Exception):
    """The value does not end within the window."""


class JsonText:
    """A position in a text. The window of a small text is all of it."""

    def __init__(self, text: Text) -> None:
        self._stream = text.stream()
        self._is_last = not text.is_large
        self._window, self._at = self._stream.read() if self._is_last else "", 0
        self._line, self._counted_to = 1, 0
        # Of the text before the window: its last line's length, and its last visible character.
        self._column, self._before = 0, ""
        # Decimals stay as typed, so that 1.10 is not 1.1. NaN is how pandas writes a blank.
        self._decoder = json.JSONDecoder(
            object_pairs_hook=as_object, parse_float=str, parse_constant=_none, strict=False
        )

    @property
    def line(self) -> int:
        self._line += self._window.count("\n", self._counted_to, self._at)
        self._counted_to = self._at
        return self._line

    def peek(self, space: re.Pattern[str] = _SPACE) -> str:
        """Skip white space, and return the next character. It is empty at the end."""
        while True:
            if skipped := space.match(self._window, self._at):
                self._at = skipped.end()
            if self._is_last or len(self._window) - self._at > WINDOW:
                return self._window[self._at : self._at + 1]
            self._move_on()

    def take(self, character: str) -> bool:
        """Step over it, if it comes next."""
        found = self.peek() == character
        self._at += found
        return found

    def short_value(self, depth: int) -> Any:
        """The next value, which is inside `depth` others. Raises `TooLong` and stays in place."""
        self.peek()
        try:
            value, end = self._decoder.raw_decode(self._window, self._at)
        except json.JSONDecodeError as error:
            self._require_room(len(self._window) if "Unterminated" in error.msg else error.pos)
            self._at = error.pos
            self.refuse(error.msg.removesuffix(" at"))
        except RecursionError:
            raise UnreadableFile(TOO_DEEP) from None
        except UnreadableFile:
            raise
        except ValueError:
            raise UnreadableFile("The JSON has a number of thousands of digits.") from None
        self._require_room(end)
        _check_nesting(value, depth)
        self._at = end
        return value

    def value(self, depth: int) -> Any:
        """The next value, however far the window must grow."""
        while True:
            try:
                return self.short_value(depth)
            except TooLong:
                self._move_on()

    def refuse(self, cause: str) -> NoReturn:
        before, after = self._window[: self._at], self._window[self._at : self._at + MARGIN]
        cause = f"{cause} at {quoted(storable(after))}"
        if after.startswith(("//", "/*", "#")):
            cause = "Comments are not allowed"
        elif (before.rstrip() or self._before).endswith(",") and after.startswith(("]", "}")):
            cause = "Remove the comma before the closing bracket"
        elif not after:
            cause = "The file ends too early"
        place = f"line {self.line}, character {self._column_after(before) + 1}"
        raise UnreadableFile(f"The JSON is not valid at {place}. {cause}.") from None

    def _require_room(self, position: int) -> None:
        if not self._is_last and position > len(self._window) - MARGIN:
            raise TooLong from None

    def _move_on(self) -> None:
        """Drop what has been read, and at least double what is left."""
        passed, left = self._window[: self._at], self._window[self._at :]
        self._line, self._column = self.line, self._column_after(passed)
        self._before = passed.rstrip()[-1:] or self._before
        more = self._stream.read(max(WINDOW, len(left)))
        self._window, self._is_last = left + more, not more
        self._at = self._counted_to = 0

    def _column_after(self, passed: str) -> int:
        last_break = passed.rfind("\n")
        return len(passed) - last_break - 1 + (self._column if last_break < 0 else 0)


def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise UnreadableFile(f"A JSON object has the key {quoted(storable(key))} twice.")
    return result


def _none(constant: str) -> None:
    return None


def _check_nesting(value: Any, depth: int) -> None:
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(MAX_NESTING - depth):
        contents = (one.values() if isinstance(one, dict) else one for one in level)
        level = [item for items in contents for item in items if isinstance(item, (list, dict))]
        if not level:
            return
    if level:
        raise UnreadableFile(TOO_DEEP)
