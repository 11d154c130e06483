"""Help with changing a wording: splitting it, and checking that a rewrite kept its qualifiers."""

import regex

from standards.candidates import english
from standards.candidates.clauses import Clause, parse
from standards.candidates.numbers import bounds_a_number
from standards.candidates.phrases import Phrase
from standards.reading.lexicon import any_of, entries
from standards.reading.qualifiers import gist, markers

_PUNCTUATION = " ,;:.–—、，；。،"


_WORD_SO_FAR = regex.compile(r"(?r)[\p{Latin}\p{Cyrillic}\p{Greek}\p{Sc}\d.,'’-]*")
# A price band such as "$$", or a row of stars.
_GRADE = regex.compile(r"(?<!\d[ ]?)\p{Sc}++(?![ ]?\d)|[★☆⭐][★☆⭐½\ufe0f]*+")
_MODAL = regex.compile(r"(?:can|could|may|might|will|would|should|must|does|did)\S* (?:not )?")
_BE_AND_HAVE = ("is", "are", "was", "were", "has", "have", "had", "be", "been")
_VERB_PREPOSITIONS = english.LISTS["prepositions"] - {"up", "about", "over", "under"}
_PRONOUN = regex.compile(r"(?i)(?:it|they)(?:(?P<is>['’]s)|\b)|(?P<own>its|their)\b")


def split_wording(wording: str, cursor: int, language: str, subject: str = "") -> tuple[str, str]:
    """The wording as two, of which the second repeats the subject and, if it needs it, the verb.

    A cursor inside a word moves to its start. Raises `ValueError` if one side has no words.
    """
    language, cursor = language or "en", max(cursor, 0)
    if wording[cursor : cursor + 1].isalnum() and (word := _WORD_SO_FAR.match(wording, 0, cursor)):
        cursor = word.start()
    joint = any_of((*entries(language, "conjunctions"), "or", "with", "plus", "that"))
    before, after = wording[:cursor].rstrip(_PUNCTUATION), wording[cursor:].lstrip(_PUNCTUATION)
    first = regex.sub(rf"(?V1)[ ]{joint}$", "", before)
    second = regex.sub(rf"(?V1)^{joint}[ ]", "", after)
    joined_by = (before[len(first) :] + after[: len(after) - len(second)]).strip()
    first = first.rstrip(_PUNCTUATION)
    if not any(map(str.isalnum, first)) or not any(map(str.isalnum, second)):
        raise ValueError("Put the cursor between the two parts of the wording.")
    stop = wording[-1] if wording[-1] in ".。" else ""
    if english.is_english(language) and (
        completed := _completed(first, joined_by, second, subject)
    ):
        return first + stop, english.capitalised(Phrase.at(completed)).text
    name = first.partition(": ")[0] if ": " in first else subject
    return first + stop, second if name in second else f"{name}: {second}"


def dropped_qualifiers(original: str, rewritten: str, language: str) -> list[str]:
    """The numbers, dates, negations, hedges and sources of `original` that `rewritten` lacks."""
    language = language or "en"
    kept = {key for key, _ in _qualifiers(rewritten, language)}
    return list(
        dict.fromkeys(one for key, one in _qualifiers(original, language) if key not in kept)
    )


def _qualifiers(text: str, language: str) -> list[tuple[str, str]]:
    """Each qualifier with a key that its paraphrases share. "Up to" is part of its number."""
    found = [(grade, grade) for grade in _GRADE.findall(text)]
    for kind, start, end in markers(text, language):
        phrase = text[start:end]
        if kind != "quantifier" or bounds_a_number(text, end):
            found.append((gist(phrase, kind, language), phrase))
    return found


def _completed(first: str, joined_by: str, second: str, subject: str) -> str:
    """The second half as a clause. Empty if the first is not one that the rules can read."""
    # The added word lets a verb at the very end be found.
    clause = parse(Phrase.at(f"{first} x"))[1]
    if not clause.subject:
        return ""
    start = first[: clause.subject.origins[-1] + 1]
    frame = first[: clause.subject.origins[0]]
    if pronoun := _PRONOUN.match(second):
        ending = " is" if pronoun["is"] else "'s" if pronoun["own"] else ""
        return start + ending + second[pronoun.end() :]
    if joined_by in ("that", "which") and english.opens_with_verb(second):
        owner = regex.sub("^The ", "the ", clause.subject.text)
        return f"{frame}the {english.keys(first)[-1]} of {owner} {second}"
    if predicate := _as_predicate(second, joined_by, clause):
        return f"{start} {predicate}"
    if parse(Phrase.at(second))[1].subject:
        own = english.capitalised(Phrase.at(frame + second)).text
        return own if subject in own else f"{subject}: {own}"
    return f"{start} {_verb_group(clause)} {second}"


def _as_predicate(second: str, joined_by: str, clause: Clause) -> str:
    """The second half as a predicate, if it has or implies a verb of its own."""
    verb, _, rest = second.partition(" ")
    if english.opens_with_verb(second, is_cautious=True):
        return second
    if verb == "making" and rest.startswith("it "):
        return f"is {rest.removeprefix('it ')}"
    if verb in english.ING_FORMS and verb != "including" and rest:
        return f"{english.third_person(english.ING_FORMS[verb])} {rest}"
    if verb in english.LISTS["verbs"] and (modal := _MODAL.match(clause.predicate.text)):
        return modal[0] + second
    is_plain = joined_by == "with" and clause.predicate.text.startswith("is a")
    return f"has {second}" if is_plain else ""


def _verb_group(clause: Clause) -> str:
    """The "may not cause" or "is approved for" that opens a predicate."""
    found = english.words(clause.predicate.text)[:-1]
    at = english.after_adverbs(found)
    while at + 1 < len(found) and found[at].key in english.LISTS["auxiliaries"] | {"be", "been"}:
        following = english.after_adverbs(found, at + 1)
        key = found[following].key
        takes_verb = found[at].key not in _BE_AND_HAVE
        after = found[following + 1].key if following + 1 < len(found) else ""
        if not (takes_verb or key == "been" or after in ("for", "in", "to", "with", "by", "as")):
            at += found[at + 1].key in ("not", "no", "never")
            break
        at = following
    if at + 1 < len(found) and found[at + 1].key in _VERB_PREPOSITIONS:
        at += 1
    return clause.predicate.text[: found[at].end] if found else ""
