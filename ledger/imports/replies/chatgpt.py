"""ChatGPT's `conversations.json`. Each prompt on the branch that was kept gives an answer."""

import hashlib
from collections.abc import Iterator

from ledger.imports.limits import MAX_ANSWER_LENGTH, MAX_LIST_ITEMS
from ledger.imports.replies.answer import Json, SavedAnswer
from ledger.imports.replies.chats import NO_WORDS, transcript, words_of
from ledger.imports.values.offsets import Span, offset, span_near
from ledger.imports.values.words import fold

CONVERSATION_ID, CONVERSATION_TITLE = "(conversation id)", "(conversation title)"

_SPOKEN = ("text", "multimodal_text")
_ASIDE = ("analysis", "commentary")
# Other references are pictures, products, maps and names, which support no statement.
_CITING = ("webpage", "grouped_webpages", "nav_list", "file")


def recognises(record: Json) -> bool:
    nodes = record.get("mapping")
    if not isinstance(nodes, dict):
        return False
    return any(isinstance(node, dict) and "message" in node for node in nodes.values())


def read(conversation: Json) -> Iterator[Json]:
    key = conversation.get("conversation_id") or conversation.get("id")
    about = {
        CONVERSATION_ID: key or hashlib.sha256(ascii(conversation).encode()).hexdigest()[:16],
        CONVERSATION_TITLE: conversation.get("title") or "",
    }
    said: list[tuple[bool, str]] = []
    for question, *replies in _turns(_kept_branch(conversation)):
        answer = SavedAnswer(
            None, "ChatGPT", None, prompt=words_of(question["content"]) or NO_WORDS
        )
        for message in replies:
            _add_message(answer, message)
        answer.earlier_turns = transcript(said)
        said += [(True, answer.prompt), (False, answer.text)]
        # By the last message, so that a reply which is regenerated later is another answer.
        last = (replies or [question])[-1]
        answer.id = f"{key}/{last['id']}" if key and last.get("id") else None
        times = (one.get("create_time") for one in (last, question, conversation))
        answer.answered_at = next(filter(None, times), None)
        yield answer.as_row() | about


def _kept_branch(conversation: Json) -> list[Json]:
    """An edit or a regenerated reply forks the tree. `current_node` ends the branch shown."""
    nodes, at = conversation["mapping"], conversation.get("current_node") or ""
    if at not in nodes:
        parents = {node.get("parent") for node in nodes.values()}
        leaves = [key for key in reversed(nodes) if key not in parents]
        at = max(leaves, key=lambda key: _time_of(nodes[key]))
    branch: dict[str, Json | None] = {}
    while at in nodes and at not in branch:
        branch[at], at = nodes[at].get("message"), nodes[at].get("parent")
    return [message for message in reversed(branch.values()) if message]


def _time_of(node: Json) -> float:
    return float((node.get("message") or {}).get("create_time") or 0)


def _turns(messages: list[Json]) -> list[list[Json]]:
    """Each is a prompt, then what the assistant said to the user. Tools' traffic is left out."""
    turns: list[list[Json]] = []
    for message in filter(_is_shown, messages):
        role = fold(message["author"]["role"])
        if role == "user":
            turns.append([message])
        elif role == "assistant" and turns:
            turns[-1].append(message)
    return turns


def _is_shown(message: Json) -> bool:
    return not (
        (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
        or message["content"].get("content_type") == "user_editable_context"
        or (message.get("recipient") or "all") != "all"
    )


def _add_message(answer: SavedAnswer, message: Json) -> None:
    content, about = message["content"], message.get("metadata") or {}
    answer.model = about.get("model_slug") or answer.model
    answer.add_reasoning(words_of(content.get("thoughts")))
    text = words_of(content) if content.get("content_type", "text") in _SPOKEN else ""
    if message.get("channel") in _ASIDE or about.get("is_thinking_preamble_message"):
        answer.add_reasoning(text)
    elif text:
        if not answer.is_cut_off:  # "Continue generating" resumes in mid-sentence.
            answer.separate()
        answer.is_cut_off = False
        answer.add_part(text)
        answer.end((about.get("finish_details") or {}).get("type") or message.get("status"))
        if len(text) <= MAX_ANSWER_LENGTH:  # A longer one is refused with its row.
            _cite(answer, text, about)


def _cite(answer: SavedAnswer, text: str, about: Json) -> None:
    references = (about.get("content_references") or [])[: MAX_LIST_ITEMS + 1]
    cited = [pair for one in references for pair in _cited_by_reference(text, one)]
    # Older exports have only `citations`. Deep research has both, for the same markers.
    for span, page in cited or _cited_by_offsets(text, about.get("citations") or []):
        answer.cite(span, url=page.get("url"), title=page.get("title") or page.get("name"))
    urls = {citation.get("url") for citation in answer.citations}
    for page in (page for one in references for page in one.get("sources") or []):
        if page.get("url") not in urls:
            answer.cite(None, url=page.get("url"), title=page.get("title"))


def _cited_by_reference(text: str, reference: Json) -> Iterator[tuple[Span | None, Json]]:
    """Offsets count code points in some exports and UTF-16 in others, so the marker is sought."""
    if not (reference.get("type") or "").startswith(_CITING):
        return
    marker = (reference.get("matched_text") or "").strip()
    span = span_near(text, marker, offset(reference.get("start_idx")))
    for page in reference.get("items") or reference.get("fallback_items") or [reference]:
        if isinstance(page, dict):
            yield from ((span, one) for one in (page, *(page.get("supporting_websites") or [])))


def _cited_by_offsets(text: str, citations: list[Json]) -> Iterator[tuple[Span | None, Json]]:
    for citation in citations[: MAX_LIST_ITEMS + 1]:
        start, end = offset(citation.get("start_ix")), offset(citation.get("end_ix"))
        if opening := span_near(text, "【", start):
            start, end = opening[0], opening[0] + end - start
        yield (
            (start, end) if 0 <= start < end <= len(text) else None,
            citation.get("metadata") or {},
        )
