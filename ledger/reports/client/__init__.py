"""The report for the client: one document in plain words, drawn as HTML, PDF or a Word file."""

from base64 import b64encode
from dataclasses import asdict
from typing import IO

from django.template.loader import render_to_string

from ledger.reports.client import details, findings, material, overview, phrases
from ledger.reports.client.blocks import Document, Words, printable
from ledger.reports.client.material import Material
from ledger.reports.contents import Contents

# Typst's memory grows with the part that it lays out. A finding is one block.
BLOCKS_IN_A_PART = 60


def compose(source: Material) -> Document:
    audit, team = source.index["audit"], printable(source.team)
    lines = ("What AI engines say about", printable(audit["target_entity"]))
    name, wave = " ".join(lines), source.wave and f"Wave: {source.wave}"
    return Document(
        name=name,
        title=Words("\n".join(lines), phrases.dotted(audit["title"], wave)),
        team=team,
        dateline=phrases.day(source.index["as_of"]),
        footer=printable(phrases.line(phrases.dotted(team, name, source.wave), 110)),
        first_page=list(overview.first_page(source)),
        second_page=list(overview.second_page(source)),
        rest=[*findings.section(source), *details.sections(source)],
    )


def write_html(contents: Contents, file: IO[bytes]) -> None:
    source = material.read(contents)
    context = {"report": compose(source), "logo": b64encode(source.logo or b"").decode()}
    file.write(render_to_string("manifests/client/report.html", context).encode())


def write_pdf(contents: Contents, file: IO[bytes]) -> None:
    # The libraries for PDF and Word are slow to import, and most processes need neither.
    from ledger.reports import pdf

    source = material.read(contents)
    report: pdf.Data = asdict(compose(source)) | {"has_logo": source.logo is not None}
    parts = (
        report | {"rest": report["rest"][start : start + BLOCKS_IN_A_PART]}
        for start in range(0, len(report["rest"]), BLOCKS_IN_A_PART)
    )
    pdf.write("client.typ", parts, file, logo=source.logo)


def write_docx(contents: Contents, file: IO[bytes]) -> None:
    from ledger.reports.client import word

    source = material.read(contents)
    word.write(compose(source), source.logo, file)
