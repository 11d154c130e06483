from adjudication.actions.citation_reports import delete_old_reports
from adjudication.jobs import run_waiting
from tests.adjudication.citations.cases import FINDING, TEXT, publish

REPORTS = "/api/v1/citation-reports"


def checked(api, text):
    address = api.post(REPORTS, {"text": text})["Location"]
    run_waiting()
    return address


def test_a_text_is_undetermined_until_judged_and_then_passes_or_fails(team, outside, api_for):
    publish(outside)
    api = api_for(team.first)
    address = checked(api, TEXT)
    report = api.get(address).json()
    assert (report["passing"], report["citations"][0]["source_sentences"][0]) == (None, FINDING)

    def judge(*verdicts):
        rows = [{"row": row, "verdict": verdict} for row, verdict in enumerate(verdicts)]
        return api.post(f"{address}/verdicts", {"verdicts": rows}).json()

    assert judge("partial", "supports")["passing"] is True
    assert judge("contradicts")["passing"] is False
    assert judge(None)["passing"] is None
    assert judge("supports", "supports", "supports")["detail"].endswith("no row 2.")


def test_while_off_a_text_is_paired_and_nothing_is_sent(team, server, api_for):
    api = api_for(team.first)
    report = api.get(checked(api, TEXT)).json()
    assert [row["status"] for row in report["citations"]] == ["not_checked"] * 2
    assert (report["passing"], server.seen) == (None, [])
    assert api.post(REPORTS, {"text": " "}).status_code == 400


def test_a_report_is_its_authors_alone_and_is_not_kept_for_ever(team, clock, api_for):
    api = api_for(team.first)
    address = checked(api, TEXT)
    assert api_for(team.owner).get(address).status_code == 404
    delete_old_reports()
    assert api.get(address).status_code == 200
    clock.sleep(31 * 86_400)
    delete_old_reports()
    assert api_for(team.first).get(address).status_code == 404
