"""The countries and regions that a text names."""

import gettext
from functools import lru_cache

import pycountry
import regex

from standards.reading.lexicon import any_of, entries, language_code

_CATALOGUES = {"zh": ["zh_CN"], "pt": ["pt", "pt_BR"]}


def markets(text: str, language: str) -> list[str]:
    """Each market once, under its first listed name, in the order of the text."""
    names, pattern = _gazetteer(language_code(language))
    return list(dict.fromkeys(names.get(found, found) for found in pattern.findall(text)))


@lru_cache(maxsize=64)
def _gazetteer(code: str) -> tuple[dict[str, str], regex.Pattern[str]]:
    catalogue = gettext.translation(
        "iso3166-1", pycountry.LOCALES_DIR, _CATALOGUES.get(code, [code or "en"]), fallback=True
    )
    english = (getattr(country, "common_name", country.name) for country in pycountry.countries)
    names = {name: name for name in map(catalogue.gettext, english)}
    for entry in entries(code, "markets"):
        spellings = entry.split("=")
        names.update(dict.fromkeys(spellings, spellings[0]))
    return names, regex.compile(any_of(tuple(names)), regex.V1)
