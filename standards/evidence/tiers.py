"""A source policy: domains ranked in tiers, and the backing that each kind of fact needs.

A policy is plain JSON data, so that it can be versioned and hashed with its pack.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlsplit

from publicsuffixlist import PublicSuffixList

Policy = Mapping[str, Any]

TIERS = {1: "Authority", 2: "Established news or publisher", 3: "Other", 4: "Not to be relied on"}
UNLISTED_TIER = 3

DEFAULT_POLICY: Policy = {
    "tiers": {
        "1": ["gov", "gov.uk", "europa.eu", "who.int"],
        "2": ["apnews.com", "bbc.co.uk", "bbc.com", "reuters.com"],
    },
    "rules": [
        {
            "name": "Legal and regulatory facts",
            "kinds": ["legal", "regulatory"],
            "words": ["approved", "authorised", "authorized", "convicted", "fined", "recalled"],
            "needs": [{"tier": 1, "sites": 1}, {"tier": 2, "sites": 2}],
        }
    ],
}

_DOMAIN = re.compile(r"[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*")
MAX_RULE_NAME_LENGTH = 200
MAX_SITES = 100
_MAX_DOMAIN_LENGTH = 253


class PolicyError(ValueError):
    """A policy is malformed; the message says where and how."""


def validate_policy(policy: object) -> None:
    """Raise PolicyError unless the other functions here can take this policy."""
    fields = _object(policy, "The policy", ("tiers", "rules"))
    _validate_tiers(_object(fields.get("tiers", {}), '"tiers"', tuple(map(str, TIERS))))
    rules = fields.get("rules", [])
    if not isinstance(rules, list):
        raise PolicyError('"rules" must be a list.')
    for number, rule in enumerate(rules, start=1):
        _validate_rule(rule, f"Rule {number}")


def tier_of(policy: Policy, url: str, claimed: int | None = None) -> int:
    """The tier of a source's URL. The tier stated on its row can lower this, but not raise it."""
    return max(_listed_tier(_ranks(policy), _host(url)), claimed or 1)


def shortfalls(policy: Policy, statement: str, kind: str, urls: Iterable[str]) -> list[str]:
    """A sentence for each rule that the fact falls under and that its backing does not meet.

    `urls` are those of the evidence for the fact. Evidence with no address is on no site.
    """
    rules = [rule for rule in policy.get("rules", []) if _applies(rule, statement, kind)]
    if not rules:
        return []
    ranks = _ranks(policy)
    backing = {(_listed_tier(ranks, host), _site(host)) for host in map(_host, urls) if host}
    return [
        _shortfall(rule, backing)
        for rule in rules
        if all(_count(backing, need["tier"]) < need["sites"] for need in rule["needs"])
    ]


def needs_in_words(rule: Policy) -> str:
    return ", or ".join(_sites(need["sites"], need["tier"]) for need in rule["needs"])


def _host(url: str) -> str:
    """The host that a browser would visit, in ASCII; empty if there is none."""
    address = url.strip().replace("\\", "/")
    has_scheme = re.match(r"[A-Za-z][A-Za-z0-9+.-]*://", address)
    try:
        host = urlsplit(address if has_scheme else f"//{address}").hostname
    except ValueError:
        return ""
    return _domain(host or "")


@lru_cache(maxsize=4096)
def _domain(text: str) -> str:
    if len(text) > _MAX_DOMAIN_LENGTH:
        return ""
    try:
        domain = text.strip().strip(".").lower().encode("idna").decode()
    except UnicodeError:
        return ""
    return domain if _DOMAIN.fullmatch(domain) else ""


def _site(host: str) -> str:
    """The registered domain, so that two subdomains of one site count once."""
    return _suffixes().privatesuffix(host) or host


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList(only_icann=True)


def _ranks(policy: Policy) -> dict[str, int]:
    tiers = policy.get("tiers", {})
    return {_domain(domain): int(tier) for tier, domains in tiers.items() for domain in domains}


def _listed_tier(ranks: Mapping[str, int], host: str) -> int:
    """The tier of the longest listed domain that the host is, or is under."""
    while host:
        if host in ranks:
            return ranks[host]
        _, _, host = host.partition(".")
    return UNLISTED_TIER


def _applies(rule: Policy, statement: str, kind: str) -> bool:
    """Whether the rule matches the fact's label or its wording, in case the label is wrong."""
    kinds, words = rule.get("kinds", []), rule.get("words", [])
    if not kinds and not words:
        return True
    text = _fold(statement)
    return _fold(kind) in map(_fold, kinds) or any(_has_word(text, _fold(word)) for word in words)


def _fold(text: str) -> str:
    return " ".join(text.casefold().split())


def _has_word(text: str, word: str) -> bool:
    # Chinese, Japanese and Thai put no spaces between words, so there is no boundary to ask for.
    if re.search("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]", word):
        return word in text
    return re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text) is not None


def _count(backing: set[tuple[int, str]], worst_tier: int) -> int:
    return len({site for tier, site in backing if tier <= worst_tier})


def _shortfall(rule: Policy, backing: set[tuple[int, str]]) -> str:
    needs = needs_in_words(rule)
    worst_tier = max(need["tier"] for need in rule["needs"])
    has = _sites(_count(backing, worst_tier), worst_tier)
    return f'The rule "{rule["name"]}" asks for sources on {needs}; this fact has {has}.'


def _sites(count: int, tier: int) -> str:
    sites = {0: "no site", 1: "one site"}.get(count, f"{count} different sites")
    return f"{sites} of tier {tier}" if tier == 1 else f"{sites} of tier {tier} or better"


def _validate_tiers(tiers: Policy) -> None:
    seen: dict[str, str] = {}
    for tier, domains in tiers.items():
        for text in _texts(domains, f"Tier {tier}"):
            domain = _domain(text)
            if not domain:
                raise PolicyError(f"Tier {tier}: {text!r} is not a bare domain like example.org.")
            if seen.setdefault(domain, tier) != tier:
                raise PolicyError(f"{domain} is in both tier {seen[domain]} and tier {tier}.")


def _validate_rule(value: object, where: str) -> None:
    rule = _object(value, where, ("name", "kinds", "words", "needs"))
    if not isinstance(rule.get("name"), str) or not rule["name"].strip():
        raise PolicyError(f"{where} needs a name.")
    for key in ("kinds", "words"):
        _texts(rule.get(key, []), f'{where}: "{key}"')
    if not isinstance(rule.get("needs"), list) or not rule["needs"]:
        raise PolicyError(
            f'{where}: "needs" must list alternatives like {{"tier": 1, "sites": 1}}.'
        )
    for need in rule["needs"]:
        _validate_need(_object(need, f"{where}: an alternative", ("tier", "sites")), where)


def _validate_need(need: Policy, where: str) -> None:
    if type(need.get("tier")) is not int or need["tier"] not in TIERS:
        raise PolicyError(f'{where}: "tier" must be a whole number from 1 to {max(TIERS)}.')
    if type(need.get("sites")) is not int or need["sites"] < 1:
        raise PolicyError(f'{where}: "sites" must be a whole number, 1 or more.')


def _object(value: object, where: str, keys: tuple[str, ...]) -> Policy:
    if not isinstance(value, Mapping):
        raise PolicyError(f"{where} must be an object with the keys {', '.join(keys)}.")
    for key in value:
        if key not in keys:
            raise PolicyError(f"{where} has the key {key!r}, which is none of {', '.join(keys)}.")
    return value


def _texts(value: object, where: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(v, str) and v.strip() for v in value):
        raise PolicyError(f"{where} must be a list of texts, none of them blank.")
    return value
