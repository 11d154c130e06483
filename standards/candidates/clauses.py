"""An English sentence as clauses that each say one thing.

A sentence stays whole wherever a cut could part a hedge, negation or source from what it governs.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import regex

from standards.candidates import english
from standards.candidates.english import LISTS
from standards.candidates.phrases import Phrase, join, spaced
from standards.reading.lexicon import word_set
from standards.reading.qualifiers import markers

_CONNECTIVES = "|".join(sorted(LISTS["connectives"]))
_CONNECTIVE = regex.compile(
    rf"(?i)(?:{_CONNECTIVES}),[ ]|(?:but|and)[ ]"
    r"|(?:it['’]s|it[ ]is)[ ](?:also[ ])?(?:worth[ ]noting|important[ ]to[ ]note)[ ]that[ ]"
    r"|(?:please[ ])?(?:note|keep[ ]in[ ]mind|be[ ]aware)[ ]that[ ]"
)
_INTERJECTED = regex.compile(rf",[ ](?:{_CONNECTIVES}),$")
_JOINT = regex.compile(
    r"(?:[,;]|[ ]?—)?[ ]?\b(?P<word>and|but|yet|though|although|while|whereas)[ ]|(?P<mark>[,;])[ ]"
)
_SOURCE = regex.compile(
    r"[^,;]{1,80}?\b(?:says?|said|reports?|reported|claims?|states?|notes?|suggests?|found|shows?"
    r"|showed|indicates?)[ ](?:that[ ]|(?=(?:it|they|the)\b|\p{Lu}))"
)
_MAKES_IT = regex.compile(r"(?:making|which[ ]makes)[ ](?:it|them)[ ](?!\w+[ ]to[ ])")
_OPEN_CLAUSE = regex.compile(rf"\b(?:{'|'.join(sorted(LISTS['subordinators']))})\b")
_PRONOUN = regex.compile(r"(?:it|its|they|their|this)\b")
_COMMA = regex.compile(r",[ ](?!(?:and|or|but|which|though|although|while|so|\w+ing)[ ])")
_MOST_JOINTS = 24
_OPENERS = LISTS["prepositions"] | LISTS["subordinators"] | {"according", "a", "an"}
_ONLY_A_PRICE = regex.compile(r"(?:\w+[ ])?\p{Sc}[\d.,]++(?:/\w+)?")
_CONDITIONS = ("based", "compared", "given", "used", "taken", "combined")
_SCOPED = ("hedge", "negation", "attribution")


@dataclass(frozen=True)
class Clause:
    """`frame` is an opening that holds for the whole sentence, such as "In Canada,".

    Where no verb was found, `subject` is empty and `predicate` has all the words.
    """

    frame: Phrase
    subject: Phrase
    predicate: Phrase


def clauses(sentence: Phrase) -> list[Clause]:
    if connective := _CONNECTIVE.match(sentence.text):
        rest = sentence[connective.end() :]
        # In a cell such as "No, only by phone", the first word is the claim.
        sentence = (
            rest if connective[0].lower() not in ("yes, ", "no, ") or is_clause(rest) else sentence
        )
    opening, clause = parse(sentence.bare())
    described = _as_predicate(opening) if clause.subject else Phrase()
    subject = clause.subject.text
    is_several = subject.islower() and english.is_plural(english.head(subject))
    if is_several and described.text.startswith("is "):
        described = join("are", described[2:])
    if described:
        return [Clause(Phrase(), clause.subject.borrowed(), described), *_divided(clause)]
    clause = replace(clause, frame=spaced(opening, clause.frame))
    return list(_divided(clause))


def parse(sentence: Phrase) -> tuple[Phrase, Clause]:
    """The words before the main clause, and the main clause."""
    opening = sentence[: _opening_length(sentence.text)]
    rest = sentence[len(opening) :].stripped()
    source = _SOURCE.match(rest.text)
    frame = (
        rest[: source.end()] if source and english.main_verb(rest.text[source.end() :]) else None
    )
    rest = rest[len(frame or "") :]
    verb = None if english.opens_with_verb(rest.text) else english.main_verb(rest.text)
    if verb is None:
        return Phrase(), Clause(Phrase(), Phrase(), sentence)
    subject, predicate = rest[: verb[0]].stripped(), rest[verb[0] :]
    is_list = subject.text.endswith(",") and english.is_adjective(english.head(subject.text))
    if is_list or subject.text.endswith((" a", " an")):
        return Phrase(), Clause(Phrase(), Phrase(), sentence)
    if interjected := _INTERJECTED.search(subject.text):
        subject = subject[: interjected.start()]
    if verb[1].key in english.CONTRACTIONS:
        is_perfect = predicate.text[2:].startswith((" been ", " got "))
        full = "has" if is_perfect else english.CONTRACTIONS[verb[1].key]
        predicate = join(
            predicate[: len(verb[1].key)].respelled(full), predicate[len(verb[1].key) :]
        )
    return opening, Clause((frame or Phrase()).stripped(), subject, predicate)


def is_clause(phrase: Phrase) -> bool:
    return bool(parse(phrase)[1].subject)


def _opening_length(text: str) -> int:
    found = english.words(text[:100])
    if not found:
        return 0
    first = found[english.after_adverbs(found)].key
    is_opener = first in _OPENERS
    is_describing = english.is_adjective(first) or first.endswith("ing")
    if not (is_opener or is_describing or english.is_adverb(found[0])):
        return 0
    for comma in _COMMA.finditer(text, 0, 300):
        if first not in LISTS["subordinators"] and english.main_verb(text[: comma.start()] + " x"):
            return 0
        rest = text[comma.end() :]
        verb = english.main_verb(rest)
        if verb and "," not in rest[: verb[0]] and not english.opens_with_verb(rest):
            return comma.start() + 1
    return 0


def _as_predicate(opening: Phrase) -> Phrase:
    """An opening such as "Known for its speed," as a predicate. Empty if it is a condition."""
    found = english.words(opening.text)
    if len(found) < 2 or found[0].key in _CONDITIONS:
        return Phrase()
    first, rest = opening[: found[0].end], opening[found[0].end :].bare()
    if found[0].key in ("at", "for") and _ONLY_A_PRICE.fullmatch(rest.text):
        return spaced("costs", rest)
    if found[0].key == "with" and found[1].key in ("a", "an", "its"):
        return spaced("has", rest)
    if found[0].key in english.ING_FORMS and found[1].key not in ("on", "at"):
        return spaced(first.respelled(english.third_person(english.ING_FORMS[found[0].key])), rest)
    if found[0].key in ("a", "an") or english.is_adjective(found[english.after_adverbs(found)].key):
        is_dated = found[0].key.endswith("ed") and regex.search(r"\b(?:19|20)\d\d\b", rest.text)
        return spaced("was" if is_dated else "is", first.respelled(found[0].key), rest)
    return Phrase()


def _divided(clause: Clause) -> Iterator[Clause]:
    text = clause.predicate.text
    joints = [joint for joint in _JOINT.finditer(text) if not _is_bracketed(text, joint.start())]
    scoped = [one for one in markers(text, "en") if one.kind in _SCOPED] if joints else []
    if any(marker.kind == "attribution" for marker in scoped):
        yield clause
        return
    start, whole = 0, clause.predicate
    current = Phrase()
    for joint in joints[:_MOST_JOINTS]:
        if joint.start() < start:
            continue
        before = join(current, whole[start : joint.start()])
        is_scoped = any(start <= marker.start < joint.start() for marker in scoped)
        following = _next_clause(replace(clause, predicate=before), joint, whole, is_scoped)
        if following:
            yield replace(clause, predicate=before.bare())
            clause, start = following
            current = clause.predicate
    yield replace(clause, predicate=join(current, whole[start:]).bare())


def _is_bracketed(text: str, offset: int) -> bool:
    return text.count("(", 0, offset) > text.count(")", 0, offset)


def _next_clause(
    clause: Clause, joint: regex.Match[str], whole: Phrase, is_scoped: bool
) -> tuple[Clause, int] | None:
    """The start of the clause that follows a joint, and the offset at which it goes on."""
    at = joint.end()
    rest = whole[at : at + 300]
    found = english.words(rest.text[:60])
    if not found or len(english.keys(clause.predicate.text)) < 2:
        return None
    shared = Clause(clause.frame.borrowed(), clause.subject.borrowed(), Phrase())
    if joint["mark"] == "," and not is_scoped:
        if makes := _MAKES_IT.match(rest.text):
            is_plural = "them" in makes[0]
            return replace(shared, predicate=join("are " if is_plural else "is ")), at + makes.end()
        if _is_participle_clause(found, clause.predicate.text):
            participle = rest[: found[0].end]
            finite = participle.respelled(english.third_person(english.ING_FORMS[found[0].key]))
            return replace(shared, predicate=finite), at + len(participle)
    is_marked = joint[0][0] in ",;—"
    if _OPEN_CLAUSE.search(clause.predicate.text) and not (is_marked and joint["mark"] != ","):
        return None
    if _continues(clause.predicate.text, rest.text):
        return replace(shared, predicate=_hedging_adverb(clause.predicate)), at
    is_joined = (is_marked and joint["mark"] != ",") or _PRONOUN.match(rest.text)
    if is_joined and joint["mark"] != ",":
        opening, own = parse(rest)
        is_list = joint["word"] == "and" and "," in clause.predicate.text
        if own.subject and not opening and (not is_list or _PRONOUN.match(rest.text)):
            frame = spaced(shared.frame, own.frame)
            verb = own.predicate[: own.predicate.text.find(" ") + 1]
            resumed = at + len(rest) - len(own.predicate) + len(verb)
            return Clause(frame, own.subject, verb), resumed
    return None


def _is_participle_clause(found: english.Words, before: str) -> bool:
    """Tells ", allowing two cooks" from the next item of "baking, cooking, and roasting"."""
    if found[0].key not in english.ING_FORMS or found[0].key in ("including", "depending"):
        return False
    is_list = before.endswith("ing") and "," in before
    return len(found) > 2 and found[1].key not in ("and", "or") and not is_list


def _continues(before: str, rest: str) -> bool:
    """Whether `rest` is another predicate for the subject of `before`."""
    first, second = (
        found[english.after_adverbs(found) :] for found in map(english.words, (before, rest[:100]))
    )
    verb, other = first[0].key, second[0].key
    if other in english.BASE_FORMS or other in ("have", "do"):
        # After "to" or "may", a bare verb is more likely to go on from there.
        is_plural = verb in english.BASE_FORMS or verb in ("are", "have")
        return is_plural and other not in LISTS["noun_like_verbs"] and " to " not in before
    if other in english.PAST_FORMS and len(second) > 1:
        return verb in english.PAST_FORMS or second[1].key[0].isdigit()
    return english.opens_with_verb(rest, is_cautious=True)


def _hedging_adverb(predicate: Phrase) -> Phrase:
    """The "probably" of "probably costs more and lasts longer", which holds for both."""
    first = english.words(predicate.text)[0]
    is_hedge = first.key in word_set("en", "hedge") | word_set("en", "quantifier")
    if is_hedge and english.is_adverb(first):
        return join(predicate[: first.end].borrowed(), " ")
    return Phrase()
