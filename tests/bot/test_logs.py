import json
import logging

import pytest

from steward_bot import logs


def entry(message, name="steward_bot.queue", **attributes):
    record = logging.makeLogRecord({"name": name, "msg": message, "levelname": "INFO"} | attributes)
    (line,) = logs.JsonFormatter().format(record).splitlines()
    return json.loads(line)


def test_a_line_carries_its_context_and_text_cannot_start_another():
    with logs.context(delivery="72d3", repository=""):
        inside = entry("one\ntwo\u2028three\ud800", seconds=0.5)

    assert inside.keys() == {"time", "level", "message", "delivery", "seconds"}
    assert (inside["delivery"], inside["seconds"]) == ("72d3", 0.5)
    assert "delivery" not in entry("afterwards")


def test_an_inner_context_keeps_the_repository_and_the_pull_request():
    with logs.context(repository="acme/tides", pull=7):
        with logs.context(repository="", attempt=2):
            inner = entry("inner")
        outer = entry("outer")

    assert (inner["repository"], inner["pull"], inner["attempt"]) == ("acme/tides", 7, 2)
    assert "attempt" not in outer


@pytest.mark.parametrize(
    "text",
    [
        "ghs_1234_eyJhbGciOi.SESAME-abcdefghijklmnopqrstuvwxyz.abc",
        "eyJhbGciOiJSUzI1NiJ9.SESAME.c2lnbmF0dXJl",
        "Authorization: Basic SESAME==",
        "postgresql://ada:SESAME@db/steward",
        "-----BEGIN RSA PRIVATE KEY-----\nSESAME\n-----END RSA PRIVATE KEY-----",
        "open SESAME please",
    ],
)
def test_secrets_are_taken_out_of_messages_fields_and_tracebacks(text):
    logs.hide("open SESAME please")
    error = ValueError(text)

    logged = entry(f"before {text} after", url=text, exc_info=(ValueError, error, None))

    assert "SESAME" not in json.dumps(logged)
    assert logged["message"].startswith("before ") and logged["message"].endswith(" after")


def test_a_secret_that_is_an_ordinary_word_is_not_given_away_by_its_gaps():
    logs.hide("steward")
    assert logs.redact("context-steward") == "context-steward"


def test_a_repeated_warning_passes_once_in_ten_minutes_and_an_error_always():
    repeats = logs.RepeatFilter()

    def passes(second, line=1, level=logging.WARNING):
        fields = {"created": 1e9 + second, "lineno": line, "levelno": level, "msg": str(second)}
        return repeats.filter(logging.makeLogRecord(fields))

    assert [second for second in range(1300) if passes(second)] == [0, 600, 1200]
    assert passes(1300, line=2)
    assert passes(1300, level=logging.ERROR)
