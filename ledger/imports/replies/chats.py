"""Lists of chat messages, in any provider's spelling."""

from collections.abc import Sequence
from typing import Any

from ledger.imports.limits import MAX_ANSWER_LENGTH
from ledger.imports.replies.answer import BETWEEN_MESSAGES, Json
from ledger.imports.values.reasoning import split_reasoning

NO_WORDS = "(A prompt with no text, such as an image or a file.)"

_USER = ("user", "human", "user_input")
_NOT_SPEAKERS = ("", "system", "developer", "tool", "function")
# Each answer of a chat repeats its earlier messages, so a long chat keeps only the latest.
MOST_EARLIER_MESSAGES = 6
_LEFT_OUT = "(Earlier messages are left out.)"


def prompt_in(messages: Any) -> str:
    """The last thing that the user said, in a text, a message or a list of messages or parts."""
    if not isinstance(messages, list):
        return words_of(messages)
    if not any(map(role_of, messages)):
        return words_of(messages) or NO_WORDS
    said = (words_of(one) for one in reversed(messages) if is_from_user(one))
    return next(filter(None, said), NO_WORDS)


def earlier_in(messages: Any) -> str:
    """What the user and the engine said before the message that `prompt_in` finds."""
    if not isinstance(messages, list):
        return ""
    said = [(is_from_user(m), words_of(m)) for m in messages if role_of(m) not in _NOT_SPEAKERS]
    asked = [at for at, (is_user, words) in enumerate(said) if is_user and words]
    return transcript(said[: asked[-1]]) if asked else ""


def transcript(said: Sequence[tuple[bool, str]]) -> str:
    """The latest messages, each with whether it is the user's. They name no speaker's engine.

    A message is kept whole or not at all, since the mask would miss a name that was cut.
    """
    lines = [
        f"User: {words}" if is_user else f"Reply: {words[split_reasoning(words).start :]}"
        for is_user, words in said[-MOST_EARLIER_MESSAGES:]
        if words.strip()
    ]
    is_whole = len(said) <= MOST_EARLIER_MESSAGES
    while len(BETWEEN_MESSAGES.join([_LEFT_OUT, *lines])) > MAX_ANSWER_LENGTH:
        lines, is_whole = lines[1:], False
    return BETWEEN_MESSAGES.join(lines if is_whole else [_LEFT_OUT, *lines])


def role_of(message: Any) -> str:
    if not isinstance(message, dict):
        return ""
    step = message.get("type") if message.get("type") == "user_input" else None
    return str(message.get("role") or message.get("author") or step or "").casefold()


def is_from_user(message: Json) -> bool:
    return role_of(message) in _USER


def words_of(content: Any) -> str:
    """The text of a message or of its parts, without images, files or tools' results."""
    if isinstance(content, list):
        return "\n".join(filter(None, map(words_of, content)))
    if isinstance(content, dict) and content.get("type") != "tool_result":
        return words_of(content.get("text") or content.get("content") or content.get("parts"))
    return content if isinstance(content, str) else ""
