"""ChatGPT exports a whole account, private conversations too. The importer chooses among them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from ledger.imports.problems import Problem, quoted
from ledger.imports.reading import Conversation, Options, Reading
from ledger.imports.replies.chatgpt import CONVERSATION_ID, CONVERSATION_TITLE
from ledger.imports.spool import kept_like
from ledger.imports.table import Table

ALL = "all"
_NONE_ON_TARGET = (
    "None of the {count:,} conversations names the audit's target. All are imported unless you "
    "choose among them, private ones too."
)


def listed(table: Table, target_names: Sequence[str]) -> list[Conversation]:
    """Those that name the target come first. Empty unless the file has several."""
    if CONVERSATION_ID not in table.columns:
        return []
    names = "|".join(re.escape(name) for name in target_names if name)
    naming = re.compile(rf"(?<![a-z0-9])(?:{names})(?![a-z0-9])", re.IGNORECASE)
    found: dict[str, Conversation] = {}
    for row in table.rows:
        key = row[CONVERSATION_ID]
        one = found.setdefault(key, Conversation(key, row[CONVERSATION_TITLE]))
        one.answers += 1
        texts = (row.get(name, "") for name in ("prompt", "text"))
        one.names_target = one.names_target or not names or any(map(naming.search, texts))
    return sorted(found.values(), key=lambda one: not one.names_target) if len(found) > 1 else []


def question(found: list[Conversation], chosen: Collection[str]) -> Reading | None:
    """An answer that leaves the target out may belong to the audit, so nothing is guessed."""
    if found and (unknown := set(chosen) - {ALL, *(one.id for one in found)}):
        message = f"The file has no conversation {quoted(min(unknown))}."
        return Reading(errors=[Problem(None, None, message)])
    others = sum(not one.names_target for one in found)
    if chosen or others in (0, len(found)):
        return None
    message = (
        f"Of the {len(found):,} conversations, {others:,} never "
        f"{'names' if others == 1 else 'name'} the audit's target, and may be private. Choose the "
        "conversations to import."
    )
    return Reading(errors=[Problem(None, None, message)], needs_conversations=True)


def narrowed(table: Table, found: list[Conversation], options: Options) -> Table:
    """The rows of the chosen conversations, without the columns that tell them apart."""
    own = {CONVERSATION_ID, CONVERSATION_TITLE} - set(options.mapping.values())
    if own.isdisjoint(table.columns):
        return table
    table = replace(table, columns=[one for one in table.columns if one not in own])
    chosen = set(options.conversations)
    if found and not chosen and not found[0].names_target:
        warning = Problem(None, None, _NONE_ON_TARGET.format(count=len(found)))
        return replace(table, warnings=[*table.warnings, warning])
    if not (found and chosen) or ALL in chosen:
        return table
    places = [at for at, row in enumerate(table.rows) if row[CONVERSATION_ID] in chosen]
    return replace(
        table,
        rows=kept_like(table.rows, (table.rows[at] for at in places)),
        row_numbers=[table.row_numbers[at] for at in places],
    )
