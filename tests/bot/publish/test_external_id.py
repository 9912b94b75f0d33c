import pytest

from steward_bot.publish.external_id import (
    MERGE_GROUP,
    ExternalId,
    Progress,
    PullState,
    pulls_in,
)
from steward_core.text.digests import short_digest


def test_an_id_reads_back_and_names_its_pull_requests():
    external_id = ExternalId(
        short_digest("shown"),
        (PullState(12, short_digest(1), "ab" * 6), PullState(7, "", progress=Progress.FAILED)),
    )
    assert ExternalId.read(str(external_id)) == external_id
    assert pulls_in(str(external_id)) == (12, 7)
    assert pulls_in(str(ExternalId("00", (PullState(MERGE_GROUP, "11"),)))) == ()


def test_states_that_do_not_fit_are_dropped_whole():
    states = tuple(
        PullState(number, short_digest(number), "ab" * 6) for number in range(1000, 1020)
    )
    text = str(ExternalId(short_digest("shown"), states))
    assert len(text) <= 255 and ExternalId.read(text).states == states[:7]


@pytest.mark.parametrize("text", [None, "", "12", "v1 x", "v2 ab 12:ab::done", "v1 ab ١٢:ab::done"])
def test_another_tools_id_names_nobody(text):
    assert pulls_in(text) == ()
