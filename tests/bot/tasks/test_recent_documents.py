"""A worker keeps parsed records from one job to the next."""

import pytest

from steward_core.records import documents
from tests.support.bot import BROKEN, CLEAN, DOCTOR_FAILS, PASSING


@pytest.fixture
def recent(monkeypatch):
    monkeypatch.setattr(documents, "recent_documents", recent := documents.RecentDocuments())
    recent.max_bytes = 30_000
    return recent


def test_a_later_job_reads_only_what_changed_and_inherits_no_finding(
    bot, tides, recent, monkeypatch
):
    broken, clean = tides.open_pull(BROKEN), tides.open_pull(CLEAN)
    bot.review(broken)
    read, from_bytes = [], documents.Document.from_bytes
    monkeypatch.setattr(
        documents.Document, "from_bytes", lambda *file: read.append(file) or from_bytes(*file)
    )
    bot.review(clean)
    assert (broken.conclusions, clean.conclusions, read) == (DOCTOR_FAILS, PASSING, [])


def test_the_least_recently_used_goes_first(recent):
    first, second = (recent.read(name, b"x" * 10_000) for name in "ab")
    assert recent.read("a", b"x" * 10_000) is first
    assert recent.read("a", b"y" * 10_000).text[0] == "y"
    assert recent.read("a", b"x" * 10_000) is first
    assert recent.read("b", b"x" * 10_000) is not second
