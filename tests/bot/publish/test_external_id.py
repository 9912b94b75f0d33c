import pytest

from steward_bot.publish.external_id import MERGE_GROUP, ExternalId, PullState, digest, pulls_in


def test_a_stamp_reads_back_and_names_its_pull_requests():
    stamp = ExternalId(
        digest("shown"), (PullState(12, digest(1), "ab" * 6), PullState(7, "", state="failed"))
    )
    assert ExternalId.read(str(stamp)) == stamp
    assert pulls_in(str(stamp)) == (12, 7)
    assert pulls_in(str(ExternalId("00", (PullState(MERGE_GROUP, "11"),)))) == ()


def test_claims_that_do_not_fit_are_dropped_whole():
    claims = tuple(PullState(number, digest(number), "ab" * 6) for number in range(1000, 1020))
    text = str(ExternalId(digest("shown"), claims))
    assert len(text) <= 255 and ExternalId.read(text).claims == claims[:7]


@pytest.mark.parametrize("text", [None, "", "12", "v1 x", "v2 ab 12:ab::done", "v1 ab ١٢:ab::done"])
def test_another_tools_id_names_nobody(text):
    assert pulls_in(text) == ()
