"""The dossier: one self-contained HTML file, and a PDF of it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import IO, Any

from django.template.loader import render_to_string
from django.utils.html import format_html

from ledger.models import Decision, Disclosure, Policy
from ledger.reports import appendix, headline
from ledger.reports.citations import citation_warnings
from ledger.reports.contents import Contents, aspects, claims, value_in_words
from standards.findings.wording import shortened
from standards.manifest import format, signing
from standards.manifest.checks.container import signer
from standards.protocol import levels
from standards.protocol.results import CATEGORIES, STATUSES
from standards.protocol.vectors import LABELS
from standards.records.bundles import Row

# A longer PDF would serve nobody, and a longer table of contents lists no answers.
MAX_PDF_ROWS = 3000
# Of HTML. Typst's memory grows with the part that it lays out.
CHARACTERS_IN_A_PART = 400_000

# What lifting each of the queue's rules allows, after "the owner let".
WAIVED = {
    "evidence": "an appeal go on without its new evidence",
    "looked": "people work who had seen engines and decisions",
    "knew_outcome": "people review who knew how the answer had come out",
    "saw_result": "people review who had seen the earlier round",
    "saw_pack": "people extract who had seen the Truth Pack",
    "one_role": "people take a second role on an answer",
    "skipped": "a task be offered again to people who had skipped it",
}


def write_html(contents: Contents, file: IO[bytes]) -> None:
    answers = () if pdf_obstacle(contents.index["counts"]) else contents.answers()
    for piece in _pieces(contents, [_title(answer) for answer in answers]):
        file.write(piece.encode())


def pdf_obstacle(counts: Row) -> str:
    if counts["answers"] + counts["claims"] > MAX_PDF_ROWS:
        return (
            f"This PDF holds at most {MAX_PDF_ROWS:,} answers and claims. Use the dossier, "
            "Excel or the client report."
        )
    return ""


def write_pdf(contents: Contents, file: IO[bytes]) -> None:
    # Its libraries are slow to import, and most processes never need them.
    from ledger.reports import pdf
    from ledger.reports.pdf import markup

    index = contents.index
    about = {"title": index["audit"]["title"], "hash": contents.archive.hash}
    edition = f"Audit dossier · Manifest {index['number']} · {index['edition'].title()} edition"
    parts = (about | {"nodes": markup.nodes(part)} for part in _joined(_pieces(contents, [])))
    pdf.write("dossier.typ", parts, file, contents=about | {"edition": edition})


def _joined(pieces: Iterator[str]) -> Iterator[str]:
    part = ""
    for piece in pieces:
        if part and len(part) + len(piece) > CHARACTERS_IN_A_PART:
            yield part
            part = ""
        part += piece
    yield part


def _pieces(contents: Contents, titles: list[str]) -> Iterator[str]:
    """`titles` are those of the answers, for the table of contents."""
    about, statements = _about(contents), appendix.Statements(contents.archive)
    yield _render("opening", about | {"titles": titles})
    cited: dict[str, set[int]] = defaultdict(set)
    for number, answer in enumerate(contents.answers(), 1):
        for item in answer["items"]:
            keys = item.get("facts", ())
            item["statements"] = [statements.of(key, item["pack"]) for key in keys]
            for key in keys:
                cited[key].add(item["pack"])
        yield _render("answer", _answer(answer) | {"number": number, "title": _title(answer)})
    if contents.archive.is_full:
        yield _render("evidence", {"has_facts": bool(cited)})
        for fact in appendix.cited_facts(contents.archive, cited):
            yield _render("fact", {"fact": fact})
    yield _render("closing", about)


def _render(name: str, context: dict[str, Any]) -> str:
    return render_to_string(f"manifests/dossier/{name}.html", context)


def _title(answer: Row) -> str:
    """The public edition has no prompts."""
    engine, prompt = answer["engine"] or "An unnamed engine", answer.get("prompt", "").split()
    if prompt:
        return format_html(
            "<bdi>{}</bdi>, asked “<bdi>{}</bdi>”", engine, shortened(" ".join(prompt), 80)
        )
    return format_html("<bdi>{}</bdi>, on {}", engine, answer["answered_at"][:10])


def _answer(answer: Row) -> dict[str, Any]:
    decided = [item for item in aspects(answer) if item["result"]]
    return {
        "answer": answer,
        "is_unextracted": not answer["items"],
        "warnings": citation_warnings(answer),
        "claims": [
            {
                **item,
                "decisions": _in_words(item),
                "warnings": citation_warnings(answer, item["id"]),
            }
            for item in claims(answer)
        ],
        "spanned": [item["claim"] for item in claims(answer)],
        "aspects": [
            {**item, "said": value_in_words(item["kind"], item["result"]["value"])}
            for item in decided
        ],
        "appeals": [_appeal_in_words(appeal) for appeal in answer.get("appeals", ())],
    }


def _appeal_in_words(appeal: Row) -> Row:
    changes = [
        {**one, "before": _result_in_words(one["before"]), "after": _result_in_words(one["after"])}
        for one in appeal["changes"]
    ]
    return {**appeal, "contested": _result_in_words(appeal["contested"]), "changes": changes}


def _result_in_words(decision: Row | None) -> str:
    if decision is None:
        return ""
    said = value_in_words(decision["kind"], decision["value"])
    return f"{', '.join(decision['labels'])} ({said})" if decision["kind"] == "claim" else said


def _in_words(item: Row) -> list[Row]:
    return [
        {
            **row,
            "step_name": Decision.Step(row["step"]).label,
            "said": value_in_words(row["kind"], row["value"]),
        }
        for row in item.get("decisions", ())
    ]


def _about(contents: Contents) -> dict[str, Any]:
    archive, index = contents.archive, contents.index
    counts, figures = index["counts"], archive.json(format.FIGURES)
    results = figures["results"]
    conditions = {one["name"]: one for one in index["quality"]["conditions"]}
    disclosures, waived = (index["exceptions"][key] for key in ("disclosures", "rules_waived"))
    return {
        "manifest": index,
        "is_full": archive.is_full,
        "as_of": datetime.fromisoformat(archive.as_of),
        "hash": archive.hash,
        "fingerprint": signing.fingerprint(signer(archive)),
        "owner": contents.names.get(index.get("owner", "")),
        **levels.described(index["quality"], counts["claims"]),
        "headline": headline.shares(results["overall"], archive.rules),
        "derived": results["overall"]["derived"],
        "categories": [(name, counts["categories"][name]) for name in CATEGORIES],
        "labels": [(name, counts["labels"][name]) for name in LABELS if counts["labels"][name]],
        "statuses": [(name, counts["statuses"][name]) for name in STATUSES],
        "engines": [{**one, "shares": headline.coverage(one)} for one in results["by"]["engine"]],
        "has_more_engines": "engine" in results["cut_short"],
        "agreement": [area for area in figures["agreement"]["areas"] if area["before"]["raw"]["n"]],
        "conditions": [{**conditions[n], "text": c.text} for n, c in levels.CONDITIONS.items()],
        "policy": [
            (Policy._meta.get_field(name).verbose_name, value)  # type: ignore[union-attr]
            for name, value in index["method"]["policy"].items()
        ],
        "waivers": [(WAIVED.get(rule, rule), n) for rule, n in waived.items()],
        "disclosures": [(Disclosure.Kind(kind).label, n) for kind, n in disclosures.items()],
    }
