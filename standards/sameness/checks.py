"""Whether two wordings make the same claim."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise
from operator import ne

from standards.reading.terms import all_terms
from standards.sameness.english import BE
from standards.sameness.figures import is_money
from standards.sameness.forms import form, is_english, terms, terms_without_numbers
from standards.sameness.tokens import Token
from standards.sameness.vocabulary import PAST, Kind, listed

Form = Sequence[Token]

# The two wordings must have the same tokens of each of these kinds, in the same order.
_CHECKED = (
    Kind.NUMBER,
    Kind.NEGATION,
    Kind.HEDGE,
    Kind.ATTRIBUTION,
    Kind.QUANTIFIER,
    Kind.MARKET,
    Kind.DATE,
    Kind.DIRECTION,
    Kind.SYMBOL,
)
_GOVERNING = (Kind.NEGATION, Kind.HEDGE, Kind.QUANTIFIER, Kind.DIRECTION, Kind.ATTRIBUTION)
# Any other link, such as "per" or "within", is part of what is claimed.
_LOOSE_LINKS = ("of", "in", "on", "at", "for", "with", "to", "as", "and")
_MOST_TOKENS = 60


def is_same(first: str, second: str, language: str, *, proposed: bool = False) -> bool:
    """Whether they agree in entity, numbers and units, negation, hedge, attribution, quantifier,
    market, date and the direction of a comparison.

    By rules alone, their forms must be equal. A pair that a model has `proposed` may also differ
    in framing words and in the forms of a word. Outside English the words must be the same.
    """
    if terms(first, language) == terms(second, language):
        return bool(form(first, language))
    return proposed and is_english(language) and _passes(form(first, "en"), form(second, "en"))


def is_same_but_for_numbers(first: str, second: str, language: str) -> bool:
    """Whether the same facts bear on both: they are the same, or differ only in a number."""
    return terms_without_numbers(first, language) == terms_without_numbers(second, language)


def _passes(first: Form, second: Form) -> bool:
    if max(len(first), len(second)) > _MOST_TOKENS:
        return False
    if _with_one_having(first) == _with_one_having(second):
        return True
    one, other = _substance(first), _substance(second)
    return (
        all(_of_kind(first, kind) == _of_kind(second, kind) for kind in _CHECKED)
        and Counter(one) == Counter(other)
        and not _is_one_edit(first, second)
        and _have_one_measure(first, second)
        and _frame(first) == _frame(second)
        and _keeps_inflections(first, second)
        and (one == other or _is_description(first) == _is_description(second))
        and _is_past(first) == _is_past(second)
        and _governed(first) == _governed(second)
        and _names(first) == _names(second)
        and _keeps_links(first, second)
        and not _has_exchange(first, second)
    )


def _of_kind(tokens: Form, kind: Kind) -> list[str]:
    return [token.term for token in tokens if token.kind == kind]


def _stem(token: Token) -> str:
    return " ".join(all_terms(token.term.removesuffix(PAST), "en"))


_MEASURES, _FRAMES, _ENABLING, _CHOOSING = (
    frozenset(" ".join(all_terms(word, "en")) for word in listed(name))
    for name in ("measures", "framing", "enabling", "choosing")
)
_FRAMING = _FRAMES | _MEASURES | _ENABLING | _CHOOSING
_HAVING = frozenset(listed("having"))


def _with_one_having(tokens: Form) -> list[str]:
    """The terms, with "have" for "offer" before a quantity. Money that one has is not on offer."""
    found = [token.term for token in tokens]
    for at, (verb, after) in enumerate(pairwise(tokens)):
        if verb.term in _HAVING and after.kind == Kind.NUMBER and not is_money(after):
            found[at] = "have"
    return found


def _is_one_edit(first: Form, second: Form) -> bool:
    """A lone change is the point of the sentence, not a rewording: "is a bank", "has a bank"."""
    one, other = ([token.term for token in tokens] for tokens in (first, second))
    if len(one) == len(other) and sum(map(ne, one, other)) == 1:
        return True
    one, other = (
        [one.term for one in tokens if one.kind != Kind.VERB] for tokens in (first, second)
    )
    return one == other


def _have_one_measure(first: Form, second: Form) -> bool:
    one, other = (_MEASURES.intersection(map(_stem, tokens)) for tokens in (first, second))
    return one <= other or other <= one


def _is_description(tokens: Form) -> bool:
    return next((token.term for token in tokens if token.kind == Kind.VERB), "") in BE


def _frame(tokens: Form) -> tuple[bool, bool, bool, list[str]]:
    """What its framing words claim: a possibility, a choice, a process, or a further thing."""
    stems = [_stem(token) for token in tokens]
    return (
        not _ENABLING.isdisjoint(stems),
        not _CHOOSING.isdisjoint(stems) and not _is_description(tokens),
        any(token.term == "being" for token in tokens),
        [word for link, word in pairwise(stems) if link in ("and", "with") and word in _MEASURES],
    )


def _keeps_inflections(first: Form, second: Form) -> bool:
    """A word may change its class, but not its number or tense: "a store", "stores"."""
    one, other = (
        {_stem(token): token.term for token in tokens if token.kind == Kind.WORD}
        for tokens in (first, second)
    )
    changed = [(word, other[stem]) for stem, word in one.items() if other.get(stem, word) != word]
    return not any(
        a.endswith("ed") or a in (f"{b}s", f"{b}es")
        for pair in changed
        for a, b in (pair, pair[::-1])
    )


def _is_framing(token: Token) -> bool:
    is_word = token.kind in (Kind.WORD, Kind.VERB)
    return token.term in _LOOSE_LINKS or (is_word and _stem(token) in _FRAMING)


def _substance(tokens: Form) -> list[str]:
    """No rule can tell that an unknown word is not an entity, so each must be in both."""
    return [_stem(token) for token in tokens if not _is_framing(token)]


def _is_past(tokens: Form) -> bool:
    """By the first verb: one after it is mostly a participle."""
    verbs = (one.term for one in tokens if one.kind == Kind.VERB or one.term.endswith("ed"))
    return next(verbs, "").endswith((PAST, "ed"))


def _governed(tokens: Form) -> list[tuple[str, str]]:
    """Each qualifier with the word that follows it."""
    said = (token for token in tokens if not _is_framing(token))
    return [(one.term, _stem(after)) for one, after in pairwise(said) if one.kind in _GOVERNING]


def _names(tokens: Form) -> list[str]:
    """Names are spelled alike, in one order. An opening word may be no name, so it may move."""
    return [token.term for token in tokens if token.kind == Kind.NAME and not _is_gerund(token)]


def _is_gerund(token: Token) -> bool:
    return token.start == 0 and token.term.endswith("ing")


def _keeps_links(first: Form, second: Form) -> bool:
    """Whether no word has another preposition before it: "for children", "with children"."""
    one, other = (
        {_stem(after): link.term for link, after in pairwise(tokens) if link.kind == Kind.LINK}
        for tokens in (first, second)
    )
    return all(other.get(word, link) == link for word, link in one.items())


def _has_exchange(first: Form, second: Form) -> bool:
    """Whether two words have changed places around a third, as in "A blocks B"."""
    one, other = ([_stem(token) for token in tokens] for tokens in (first, second))
    places = [other.index(word) for word in dict.fromkeys(one) if word in other]
    is_shuffled = one != other and Counter(one) == Counter(other)
    return is_shuffled or any(a > b > c for a, b, c in combinations(places, 3))
