"""The little English grammar that the rules need, from word lists and endings."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

import regex

from standards.candidates.phrases import Phrase, join
from standards.reading.lexicon import language_code

LISTS = {
    name: frozenset(" ".join(entry.split()) for entry in listed.split(","))
    for name, listed in tomllib.loads(
        (files(__package__) / "english.toml").read_text("utf-8")
    ).items()
}
_WORD = re.compile(r"(?i:it|they)(?=['’](?:s|re)\b)|['’](?:s|re)\b|[$€£¥₹]?\w[\w'’&+/%-]*")
_PLAIN_ADVERB = re.compile(
    r"(?:ical|al|ous|ive|ed|ent|ant|ful|less|ab|ib|easi|quick|high|wide|ing)ly$"
)
_BREAK = re.compile("[:;—]")
_HEAD_END = re.compile("[(,;:—]")
_ADJECTIVE_ENDING = regex.compile(r"..(?:able|ible|ful|less|ous|ive|ed)$")
_IRREGULAR = {"be": "is", "are": "is", "have": "has", "do": "does", "were": "was"}
_IRREGULAR |= {"don't": "doesn't", "aren't": "isn't", "haven't": "hasn't"}
CONTRACTIONS = {"'s": "is", "'re": "are"}


class Word(NamedTuple):
    """`key` is the word in lower case."""

    key: str
    start: int
    end: int
    is_capital: bool


Words = tuple[Word, ...]


def is_english(language: str) -> bool:
    return language_code(language) in ("en", "")


@lru_cache(maxsize=512)
def words(text: str) -> tuple[Word, ...]:
    return tuple(
        Word(word[0].lower().replace("’", "'"), *word.span(), word[0][0].isupper())
        for word in _WORD.finditer(text)
    )


def keys(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


def singular(noun: str) -> str:
    if noun.endswith("ies"):
        return f"{noun[:-3]}y"
    if noun.endswith("sses"):
        return noun[:-2]
    return noun if noun.endswith(("ss", "us", "is")) else noun.removesuffix("s")


def third_person(verb: str) -> str:
    """The form that follows a singular subject. A form that does not change comes back as it is."""
    if verb in _IRREGULAR or (verb not in BASE_FORMS):
        return _IRREGULAR.get(verb, verb)
    if regex.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")


def _stems(verb: str) -> set[str]:
    """What an ending may be added to. A stem that English lacks matches no word."""
    return {verb.removesuffix("e"), verb + verb[-1], regex.sub("y$", "i", verb)}


BASE_FORMS = LISTS["verbs"] | LISTS["noun_like_verbs"]
PRESENT_FORMS = {third_person(verb): verb for verb in BASE_FORMS}
ING_FORMS = {f"{stem}ing": verb for verb in BASE_FORMS for stem in _stems(verb)}
PAST_FORMS = {f"{stem}ed" for verb in BASE_FORMS for stem in _stems(verb)} | LISTS["irregular_past"]
FUNCTION_WORDS = (
    LISTS["determiners"] | LISTS["prepositions"] | LISTS["subordinators"] | {"and", "or"}
)


_BEFORE_NOUNS = FUNCTION_WORDS - {"this", "both", "neither", "these", "all", "each"}
_AFTER_NOUNS = BASE_FORMS | PAST_FORMS | (FUNCTION_WORDS - LISTS["determiners"])
_NEVER_VERBS = FUNCTION_WORDS | LISTS["adverbs"]
_SUBJECT_ENDS = LISTS["kinds"] | {"it", "they", "this", "both", "neither"}


def is_adverb(word: Word) -> bool:
    """With a capital it may be a name, of which many end in "ly"."""
    if word.key in LISTS["adverbs"] or not word.key.endswith("ly"):
        return word.key in LISTS["adverbs"]
    if word.key.rpartition("-")[2] in LISTS["not_adverbs"]:
        return False
    return not word.is_capital or bool(_PLAIN_ADVERB.search(word.key))


def is_plural(noun: str) -> bool:
    return singular(noun) != noun or noun in LISTS["plural_nouns"]


def is_adjective(key: str) -> bool:
    last = key.rpartition("-")[2]
    if last in LISTS["not_adjectives"]:
        return False
    is_listed = last in LISTS["adjectives"] or last in LISTS["participles"]
    return is_listed or "-to-" in key or bool(_ADJECTIVE_ENDING.search(last))


def after_adverbs(found: Words, position: int = 0) -> int:
    while position < len(found) - 1 and is_adverb(found[position]):
        position += 1
    return position


def opens_with_verb(text: str, *, is_cautious: bool = False) -> bool:
    """Whether the text is a predicate, such as "also includes a case".

    `is_cautious` asks for an object after a verb that could be a noun, as in "and controls".
    """
    found = words(text[:100])
    if not found or text.startswith("Both "):
        return False
    at = after_adverbs(found)
    if found[at].key in LISTS["auxiliaries"]:
        return True
    if at + 1 == len(found) or text[found[at].end] != " ":
        return False
    verb, following = PRESENT_FORMS.get(found[at].key), found[at + 1]
    # In "Shows often get cancelled", the first word is the subject.
    later = found[after_adverbs(found, at + 1)].key
    if later in LISTS["auxiliaries"] or (later != following.key and later in LISTS["verbs"]):
        return False
    if verb is None:
        return _may_be_verb(found[at].key) and following.key in ("a", "an", "the", "your")
    if verb in LISTS["verbs"]:
        return True
    if following.key in ("like", "such", "of", "include", "and") or following.key in PRESENT_FORMS:
        return False
    has_object = following.key in LISTS["determiners"] or not following.key[0].isalpha()
    return has_object or is_adverb(following) or following.key == "up" or not is_cautious


def _may_be_verb(key: str) -> bool:
    """Whether a word that no list has ends as "encrypts" does."""
    return key.isalpha() and singular(key) != key and key not in _NEVER_VERBS


def main_verb(text: str) -> tuple[int, Word] | None:
    """Where the predicate of a clause starts, adverbs included, and its finite verb."""
    found = words(text[:400])
    depth, cursor = 0, 0
    for at, word in enumerate(found[:30]):
        between, cursor = text[cursor : word.start], word.end
        depth += between.count("(") - between.count(")")
        if depth > 0 or not at:
            continue
        is_aside = text[: word.start].count(",") == 1
        if (word.key in LISTS["subordinators"] and not is_aside) or _BREAK.search(between):
            return None
        is_last = (
            text[word.end : word.end + 2] in (" (", ", ") and word.key not in LISTS["auxiliaries"]
        )
        # "Quiet, compact (two cups), lower cost" is a list, and "cups" is no subject of "lower".
        is_item = between.startswith("),") and word.key in BASE_FORMS
        if not is_aside and not is_last and not is_item and _is_finite(found, at):
            while at > 1 and is_adverb(found[at - 1]) and not found[at - 1].is_capital:
                at -= 1
            return found[at].start, word
    return None


def _is_finite(found: Words, at: int) -> bool:
    word, before = found[at], found[at - 1]
    following = found[at + 1].key if at + 1 < len(found) else ""
    if word.key in CONTRACTIONS:
        return before.key in ("it", "they")
    follows_article = at > 1 and is_adverb(before) and found[at - 2].key in ("a", "an", "the")
    if word.is_capital or before.key in _BEFORE_NOUNS or follows_article:
        return False
    if word.key in LISTS["auxiliaries"]:
        return True
    if not following or following in LISTS["auxiliaries"] or following in ("of", "include"):
        return False
    if word.key in BASE_FORMS:
        return following not in PRESENT_FORMS and _has_plural_subject(found, at)
    is_name = before.is_capital and not is_adjective(before.key) and not is_adverb(before)
    is_named = is_name or before.key in _SUBJECT_ENDS
    if word.key in PAST_FORMS or word.key.endswith("ed"):
        has_object = following in LISTS["determiners"] or following in ("it", "that")
        is_known = word.key in PAST_FORMS
        return following != "by" and (
            (is_named and is_known) or (has_object and (is_named or is_known))
        )
    return _is_present(word.key, before.key, following, is_named)


def _is_present(key: str, before: str, following: str, is_named: bool) -> bool:
    if PRESENT_FORMS.get(key) in LISTS["verbs"]:
        return True
    if following in PRESENT_FORMS or following in LISTS["verbs"]:
        return False
    if key in PRESENT_FORMS:
        return is_named or not is_adjective(before)
    is_noun = following in _AFTER_NOUNS
    return _may_be_verb(key) and (before == "it" or (is_named and not is_noun))


def _has_plural_subject(found: Words, at: int) -> bool:
    before = found[at - 1]
    is_pair = any(word.key == "and" for word in found[:at])
    is_pair = is_pair and (
        before.is_capital or (found[0].key == "its" and found[at].key in LISTS["verbs"])
    )
    is_counted = found[0].key in ("both", "all") and before.key in ("two", "three", "four")
    is_pronoun = before.key in ("they", "you", "both")
    return is_plural(before.key) or is_pronoun or is_pair or is_counted or is_adverb(before)


def head(text: str) -> str:
    """The last word before any preposition or bracket: "fee" in "annual fee for members"."""
    last = ""
    for key in keys(_HEAD_END.split(text, maxsplit=1)[0]):
        if last and (key in LISTS["prepositions"] or key in LISTS["subordinators"]):
            break
        last = last if key == "enough" else key
    return last


def article(phrase: Phrase) -> str:
    """The "a" or "an" that a noun phrase seems to need, if any."""
    found, noun = keys(phrase.text), head(phrase.text)
    if not found or found[0] in LISTS["determiners"] or is_plural(noun) or not noun.isalpha():
        return ""
    is_abstract = noun.endswith(("ing", "ity", "ogy", "nce", "ion", "ment", "ness", "acy"))
    if noun in LISTS["mass_nouns"] or (is_abstract and noun not in LISTS["choices"]):
        return ""
    return "an" if re.match(r"(?i)[aeio]|u(?!s|ni)|8|1[18]\b", phrase.text) else "a"


def capitalised(phrase: Phrase) -> Phrase:
    """With a capital, unless the first word is a name such as "iPhone"."""
    first = phrase.text.partition(" ")[0]
    if not first.islower() or len(upper := phrase.text[0].upper()) > 1:
        return phrase
    return join(phrase[:1].respelled(upper), phrase[1:])
