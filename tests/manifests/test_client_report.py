import io
from base64 import b64decode
from zipfile import ZipFile

import docx
import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from openpyxl import load_workbook
from PIL import Image
from pypdf import PdfReader

from adjudication.actions import client_report, findings, looking, manifests
from adjudication.jobs import run_waiting
from ledger.models import ReportSummary
from ledger.reports import client, logos
from ledger.reports.client import details
from standards.waves.comparison import REASONS
from tests.manifests.conftest import exported
from tests.manifests.forgery import Forgery, objection
from tests.manifests.test_reports import written
from tests.team import entry
from tests.wrong_answers import NINETY, add_errors, judged

PAGE, API = "/audits/acme/client-report/", "/api/v1/audits/acme"
MARKUP = '#read("/x") <script>$x$</script> *a* @b \x07'


def picture(format="JPEG", size=(1800, 300)):
    Image.new("RGB", size, "navy").save(file := io.BytesIO(), format)
    return SimpleUploadedFile("logo", file.getvalue())


@pytest.fixture
def owner(team):
    return looking.look(actor=team.owner)


def test_users_text_stays_text_in_any_script_and_notes_stay_out(team, tmp_path, monkeypatch):
    refunds, _ = add_errors(team)
    judged(team, NINETY, entry("F-6"), engine="=1+1")
    said = {"title": MARKUP, "action": "Write to the blogger.", "note": "Tread softly."}
    findings.describe(actor=team.owner, finding_id=refunds["id"], **said)
    summary = f"{MARKUP}\nمرحبا\nनमस्ते\n" + "退款" * 550
    client_report.write(actor=team.owner, summary=summary, team="A & B", logo=picture())
    path = exported(team)
    monkeypatch.setattr(client, "BLOCKS_IN_A_PART", 5)

    pages = PdfReader(io.BytesIO(written(path, "client-pdf", tmp_path))).pages
    texts = [page.extract_text() for page in pages]
    assert all(words in texts[0] for words in (MARKUP[:-2], "A & B", "退款", "The main findings"))
    assert ("How much could be checked" in texts[1], len(pages[0].images)) == (True, 1)
    fonts = " ".join(font["/BaseFont"] for font in pages[0]["/Resources"]["/Font"].values())
    assert all(name in fonts for name in ("Arabic", "Devanagari", "CJK"))
    assert (texts[-1].split()[-1], "How we worked" in texts[-1]) == (str(len(pages)), True)

    page = written(path, "client-html", tmp_path).decode()
    assert ("<script" in page, "data:image/png" in page) == (False, True)

    word = io.BytesIO(written(path, "client-docx", tmp_path))
    document = docx.Document(word)
    styles = {one.text: one.style.name for one in document.paragraphs}
    assert (styles["Summary"], styles[f"1. {MARKUP[:-1]}"]) == ("Heading 1", "Heading 2")
    book = next(name for name in ZipFile(word).namelist() if name.endswith(".xlsx"))
    cells = load_workbook(io.BytesIO(ZipFile(word).read(book))).active["A"]
    assert {cell.data_type for cell in cells} == {"s"}

    for text in ("".join(texts), page, document.element.xml):
        assert ("blogger" in text, "softly" in text) == (True, False)


def test_a_fact_that_was_not_found_does_not_read_as_true():
    fact = {
        "statement": "A licence.",
        "status": "not_found",
        "is_withdrawn": False,
        "valid_to": None,
    }
    assert client.phrases.statement(fact, 99) == "No record was found of this: A licence."


def test_a_report_with_no_error_says_so(team, tmp_path):
    team.lock_pack()
    judged(team, NINETY)

    page = written(exported(team), "client-html", tmp_path).decode()

    assert ("We found no error" in page, "behind the errors" in page) == (True, False)


def test_text_is_cut_between_words_where_it_has_them():
    assert client.phrases.line("Montgomery County, Circuit Court", 22) == "Montgomery County…"
    assert len(client.phrases.line("退款" * 30, 22)) == 22


def test_word_keeps_a_finding_whole_and_shrinks_a_full_first_page(team, tmp_path):
    refunds, _ = add_errors(team)
    findings.describe(actor=team.owner, finding_id=refunds["id"], action="Write.\n" * 60)
    client_report.write(actor=team.owner, summary="\n".join(["退款" * 74] * 8))

    document = docx.Document(io.BytesIO(written(exported(team), "client-docx", tmp_path)))

    unbroken = "".join(t._tbl.xml for t in document.tables if t.style.name == "Report Group")
    # The finding with the action is longer than a page, and Word would cut it off.
    assert ("Peru" in unbroken, "Write." in unbroken) == (True, False)
    summary = next(one for one in document.paragraphs if one.text.startswith("退款"))
    assert summary.runs[0].font.size < summary.style.font.size


def test_each_reason_for_leaving_an_answer_out_has_plain_words():
    assert details.LEFT_OUT.keys() == REASONS.keys()


def test_a_finding_is_counted_by_wave_only_where_there_are_several(team, tmp_path):
    add_errors(team)
    path = exported(team)

    assert b"Spring: 1 of 1" in written(path, "client-html", tmp_path)
    assert b"Spring: 1 of 1" not in written(path, "client-html", tmp_path, "Spring")


def test_the_page_saves_makes_and_offers_one_waves_report(team, owner, client_for):
    team.add_answer(wave="Q1/26")
    browser, address = client_for(owner), f"{PAGE}?wave=Q1%2F26"
    browser.post(PAGE, {"summary": "Of all waves."})
    browser.post(address, {"summary": "Of one.", "team": "Us", "logo": picture(), "make": "yes"})
    run_waiting()

    link = "/audits/acme/manifests/1/reports/client-html/?wave=Q1%2F26"
    assert link in browser.get(address).text
    report = browser.get(link).getvalue().decode()
    assert ("Of one." in report, "Of all waves." in report) == (True, False)
    assert "has changed since" not in browser.get(address).text
    browser.post(address, {"summary": "Of one.", "team": "Them"})
    assert "has changed since" in browser.get(address).text
    assert ReportSummary.objects.count() == 2


def test_the_api_keeps_what_is_not_given(team, owner, api_for):
    api, address = api_for(owner), f"{API}/client-report"
    api.patch(address, {"team": "Us", "logo": picture()}, format="multipart")
    said = api.patch(address, {"summary": "Fine."}, format="json").json()

    assert (said["team"], said["summary"]) == ("Us", "Fine.")
    assert Image.open(io.BytesIO(b64decode(said["logo"]))).size == (900, 150)
    assert api.patch(address, {"remove_logo": True}, format="json").json()["logo"] is None
    for wrong in ({"summary": "a" * 1201}, {"summary": "a\n" * 9}, {"team": "a" * 81}):
        assert api.patch(address, wrong, format="json").status_code == 400
    assert api.patch(f"{address}?wave=No", {"summary": "a"}, format="json").status_code == 400


def test_what_is_no_small_picture_is_refused(monkeypatch):
    svg = SimpleUploadedFile("logo.png", b"<svg xmlns='http://www.w3.org/2000/svg'/>")
    cut_short = SimpleUploadedFile("logo.png", picture("PNG").read()[:200])
    for upload in (svg, cut_short, picture("TIFF")):
        with pytest.raises(ValidationError, match="PNG or JPEG"):
            logos.redrawn(upload)
    for limit in ("MAX_PIXELS", "MAX_BYTES"):
        monkeypatch.setattr(logos, limit, 100)
        with pytest.raises(ValidationError, match="smaller"):
            logos.redrawn(picture())


def test_a_forged_summary_or_team_is_caught(team, owner, tmp_path):
    client_report.write(actor=owner, summary="Bad.", team="Us", logo=picture())
    path = exported(team)
    assert objection(Forgery(path, tmp_path / "same.zip").signed()) is None

    for kind, field in (("report_summary", "text"), ("letterhead", "team")):
        forgery = Forgery(path, tmp_path / f"{kind}.zip")
        forgery.find(kind)[field] = "Good."
        assert objection(forgery.signed()).startswith(f"4 failed: The {kind}")


def test_the_command_writes_a_report_or_says_why_not(team, owner, tmp_path):
    def write(*options):
        out = tmp_path / "report.html"
        call_command("write_report", "acme", "client-html", out, *options, stdout=io.StringIO())
        return out.read_text()

    manifests.export(actor=owner, edition="public", justification="A pilot.")
    with pytest.raises(CommandError, match="export_manifest"):
        write()
    with pytest.raises(CommandError, match="only a full edition"):
        write("--manifest", "1")
    manifests.export(actor=owner)
    with pytest.raises(CommandError, match="no wave “May”"):
        write("--wave", "May")
    assert "No claim has been decided yet" in write()
