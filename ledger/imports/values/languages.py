"""A language's name or code as a lower-case BCP 47 tag."""

import re
import unicodedata
from functools import cache, lru_cache

import pycountry
from django.conf.locale import LANG_INFO

from ledger.imports.problems import BadValue, quoted
from ledger.imports.values.markets import country_code
from ledger.imports.values.words import fold, label

_TAG = re.compile(r"([a-z]{2,3})((?:-[a-z0-9]{1,8})*)")
_WITH_REGION = re.compile(r"([^()]+)\(([^()]+)\)")
_COMMON_NAMES = {"chinese": "zh", "mandarin": "zh", "中文": "zh", "farsi": "fa", "norwegian": "no"}


def language(cell: str) -> str:
    return _language(unicodedata.normalize("NFKC", label(cell)).removesuffix("."))


@lru_cache(maxsize=256)
def _language(text: str) -> str:
    tag = text and (_from_tag(text) or _from_name(text) or _from_name_and_region(text))
    if text and not tag:
        raise BadValue(f"{quoted(text)} is not a language. Use a name, or a tag such as en-GB.")
    return tag


def _from_tag(text: str) -> str:
    tag = _TAG.fullmatch(text.lower().replace("_", "-"))
    if not tag:
        return ""
    for code_set in ("alpha_2", "alpha_3", "bibliographic"):
        if found := pycountry.languages.get(**{code_set: tag[1]}):
            return _shortest_code(found) + tag[2]
    return ""


def _from_name(text: str) -> str:
    if tag := _everyday_names().get(fold(text)):
        return tag
    found = pycountry.languages.get(name=text)
    return _shortest_code(found) if found else ""


def _from_name_and_region(text: str) -> str:
    parts = _WITH_REGION.fullmatch(text)
    if not parts:
        return ""
    name, qualifier = parts[1].strip(), parts[2].strip()
    tag, region = _from_name(name), country_code(qualifier)
    return f"{tag}-{region.lower()}" if tag and region else _from_name(f"{qualifier} {name}")


@cache
def _everyday_names() -> dict[str, str]:
    """Names in English and in the language itself, which ISO 639 lacks or qualifies."""
    names: dict[str, str] = {}
    for tag, info in LANG_INFO.items():
        if "name" in info:
            names |= {fold(str(info["name"])): tag, fold(str(info["name_local"])): tag}
    return names | _COMMON_NAMES


def _shortest_code(found: object) -> str:
    return str(getattr(found, "alpha_2", None) or getattr(found, "alpha_3", ""))
