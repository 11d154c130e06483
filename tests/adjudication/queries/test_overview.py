from adjudication.queries import overview
from adjudication.templatetags import people


def test_a_long_queue_is_counted_only_so_far(team, client_for, monkeypatch):
    for module in (overview, people):
        monkeypatch.setattr(module, "MOST_COUNTED", 2)
    team.add_answers({}, {}, {})
    assert overview.waiting(team.extractor) == {"extraction": 2}
    assert "Extraction: 2+" in client_for(team.extractor).get("/audits/acme/").text
