"""Each finding: what was said, what is true, how often, and what to do."""

from collections.abc import Callable, Iterator, Sequence

from ledger.reports.client import blocks as b
from ledger.reports.client import phrases as say
from ledger.reports.client.blocks import Block, Words
from ledger.reports.client.material import Material
from standards.findings import wording
from standards.findings.citing import page_at
from standards.findings.shapes import CitedPage, Finding, GroupShare, TrueFact, Variant

MOST_VARIANTS, MOST_FACTS, MOST_PAGES, MOST_GROUPS = 3, 3, 4, 12
_AMONG = {"omission": "that should have said it", "source": "citing this source"}
ORDER = (
    "A finding is one thing that engines get wrong, however they word it. Those that are central "
    "to an answer or carry a high risk come first, and then the most frequent."
)


def section(material: Material) -> Iterator[Block]:
    findings, count = material.found["findings"], material.found["finding_count"]
    if not findings:
        return
    yield b.Heading(Words("The findings"), 1)
    cut = f" These are the first {len(findings):,} of {count:,}." * (count > len(findings))
    yield b.Paragraph(Words(ORDER + cut), "note")
    for number, finding in enumerate(findings, 1):
        yield b.Group(list(_finding(material, number, finding)))


def _finding(material: Material, number: int, finding: Finding) -> Iterator[Block]:
    about = say.dotted(
        wording.KINDS[finding["kind"]],
        finding["priority"] and f"{say.priority(finding)}, in our judgement",
        "Central to the answer" * finding["is_core"],
        "High risk" * finding["is_high_risk"],
        say.status(finding, material.changes.get(finding["id"])),
    )
    yield b.Heading(Words(f"{number}. {say.line(finding['title'], 200)}", about), 2)
    # An omission's default title already says all that its panel would.
    if finding["kind"] != "omission" or finding["title"] != finding["default_title"]:
        yield b.Panels(list(_panels(finding)))
    yield b.Table(
        b.PAIRS, [[Words(name), Words(said)] for name, said in _rows(material, finding) if said]
    )
    if finding["action"]:
        steps = [Words(one) for one in finding["action"].splitlines() if one.strip()]
        yield b.Panels([b.Panel("What to do", "action", steps)])


def _panels(finding: Finding) -> Iterator[b.Panel]:
    label = "What was left out" if finding["kind"] == "omission" else "What was said"
    yield b.Panel(label, "wrong", [_said(one) for one in finding["variants"][:MOST_VARIANTS]])
    if facts := finding["facts"][:MOST_FACTS]:
        yield b.Panel("What the evidence shows", "true", [_true(one) for one in facts])


def _said(variant: Variant) -> Words:
    if not variant["quote"]:
        return Words(say.line(variant["wording"], 400))
    by = say.engine(variant["quoted_engine"])
    if others := variant["errors"] - 1:
        by += f", and {say.counted(others, 'more claim')} to that effect"
    return Words(f"“{say.line(variant['quote'], 400)}”", by)


def _true(fact: TrueFact) -> Words:
    notes = []
    for source in [one for one in fact["sources"] if one["stance"] == "for"][:2]:
        read = source["retrieved_on"] and f"read on {say.day(source['retrieved_on'])}"
        when = say.day(source["date"]) if source["date"] else read or "undated"
        address = f" ({say.line(page_at(source['url']).name, 120)})" if source["url"] else ""
        notes.append(f"{say.line(source['title'], 120) or 'Source'}, {when}{address}.")
    if fact["status"] in ("reported", "self_declared"):
        notes.append(wording.FACT_STATUSES[fact["status"]])
    return Words(say.statement(fact, 600), " ".join(notes))


def _rows(material: Material, finding: Finding) -> Iterator[tuple[str, str]]:
    among = _AMONG.get(finding["kind"], "on the subject")
    often = f"In {say.answers_out_of(finding['answers'])} {among}."
    if finding["unsettled"]:
        often += f" Being looked at again: {say.counted(finding['unsettled'], 'error')}."
    yield "How often", often
    yield "The fault", say.dotted(*(wording.PROBLEMS[one] for one in finding["problems"]))
    yield "Engines", _shares(finding["by_engine"], say.engine)
    yield "Markets", _shares(finding["by_market"], say.market)
    waves = sorted(finding["by_wave"], key=lambda one: material.first_days.get(one["value"], "~"))
    if len(material.first_days) > 1:
        yield "Waves", _shares(waves, lambda wave: wave or "No wave")
    yield "Sources cited", "\n".join(map(_page, finding["sources"][:MOST_PAGES]))


def _shares(groups: Sequence[GroupShare], named: Callable[[str], str]) -> str:
    if not any(one["value"] for one in groups):
        return ""
    is_long = len(groups) > MOST_GROUPS
    shown = sorted(groups, key=lambda one: -one["count"])[:MOST_GROUPS] if is_long else groups
    shares = (f"{named(one['value'])}: {say.out_of(one)}" for one in shown)
    return say.dotted(*shares, "and others" * is_long)


def _page(page: CitedPage) -> str:
    roles = {
        "repeats the error": page["repeats"],
        "says part of it": page["says_part"],
        "does not say it": page["does_not_say"],
        "not checked": page["not_checked"],
    }
    said = ", ".join(f"{role} ({say.counted(n, 'claim')})" for role, n in roles.items() if n)
    return f"{say.line(page['page'], 90)}{' (your site)' * page['is_own']}: {said}"
