import logging

import pytest

from adjudication.config.log_format import DiscreetFormatter


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(DiscreetFormatter())
    return caplog


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ("/accounts/first/0123456789abcdef0123456789abcdef/", "/accounts/first/[hidden]/"),
        ("redis://:password@127.0.0.1/0", "redis://[hidden]@127.0.0.1/0"),
    ],
)
def test_keys_and_passwords_are_hidden(log, text, logged):
    logging.error("Failed: %s", text)
    assert log.text == f"Failed: {logged}\n"


def test_an_error_is_placed_but_its_text_is_not_quoted(log):
    reason = "the other reviewer's reason"
    try:
        int(reason)
    except ValueError:
        logging.exception("Failed")
    assert "test_log_format.py" in log.text
    assert "ValueError" in log.text
    assert reason not in log.text
