"""The waits that `benchmarks.workbench` times."""

from collections import defaultdict
from statistics import median

from playwright.sync_api import Page

from adjudication.actions import queue
from benchmarks import workbench_audits
from benchmarks.audits import member
from benchmarks.browser import Person

SLUG, ANSWERS, FACTS = "realistic", 5, 1_000
# Who works, and at each of their stages, the figure's name and what they do. The second reviewer
# is led from each review to its reconciliation.
TURNS = [
    ("extractor", {"Extraction": ("extraction", Person.extract)}),
    ("mapper", {"Matching": ("matching", Person.match)}),
    ("first", {"Decision": ("first_decision", Person.support)}),
    (
        "second",
        {
            "Decision": ("second_decision", Person.differ),
            "Reconciliation": ("first_reconciliation", Person.hold),
        },
    ),
    ("first", {"Reconciliation": ("second_reconciliation", Person.hold)}),
    ("senior", {"Resolution": ("resolution", Person.resolve)}),
]
# The claims in a matching seat, and the facts in its pack.
SIZES = {"small": (30, 1_000), "large": (300, 10_000)}


def build_audits() -> None:
    workbench_audits.to_extract(SLUG, ANSWERS, FACTS)
    for slug, (claims, facts) in SIZES.items():
        workbench_audits.to_match(slug, ANSWERS, claims, facts)


def submit_to_ready(page: Page, url: str) -> dict[str, dict[str, float]]:
    """Every answer goes through every stage. No seat follows a turn's last, so it is not timed."""
    waits = defaultdict(list)
    for who, stages in TURNS:
        person = Person(page, url, who)
        person.start(SLUG, next(iter(stages)))
        for left in reversed(range(ANSWERS * len(stages))):
            name, work = stages[person.stage]
            work(person)
            if left:
                waits[name].append(person.submit())
        person.submit_last()
    return {name: {"median": median(own), "longest": max(own)} for name, own in waits.items()}


def open_matching(page: Page, url: str) -> dict[str, dict[str, float]]:
    """The sizes take turns, and each seat is new. A pack's first seat is reported apart."""
    person = Person(page, url, "mapper")
    waits, replies = defaultdict(list), defaultdict(list)
    for slug in [*SIZES] * ANSWERS:
        waits[slug].append(person.start(slug, "Matching"))
        replies[slug].append(person.reply_ms)
        page.goto("about:blank")
        mapper = member(slug, "mapper")
        queue.skip(actor=mapper, seat=queue.held_by(mapper).get(), reason="Timed.")
    return {
        "ready": _compared({slug: median(own[1:]) for slug, own in waits.items()}),
        "server": _compared({slug: median(own[1:]) for slug, own in replies.items()}),
        "first_ready": _compared({slug: own[0] for slug, own in waits.items()}),
    }


def _compared(times: dict[str, float]) -> dict[str, float]:
    return times | {"ratio": times["large"] / times["small"]}
