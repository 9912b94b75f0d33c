import pytest

from tests.support.engine import review
from tests.support.workspaces import CONTEXT, HEALTHY, LOG, completed, context, index, lines, log

UNDATED = {CONTEXT: "# Hull\n**Status:** Active\n", LOG: "# October\n"}


@pytest.mark.parametrize(
    ("files", "today", "expected"),
    [
        ({}, "2026-10-31", []),
        ({}, "2026-11-01", [("quiet", 31)]),
        (index(bounded="false"), "2026-11-01", []),
        (index(status="ongoing"), "2026-11-01", []),
        (UNDATED | index(last_session=None), "2026-11-03", [("quiet", 32)]),
        (index(status="paused") | log("## 2026-10-04"), "2026-10-10", [("paused", 6)]),
        (index(blocked_by="[slipway]"), "2026-10-10", [("paused", 9)]),
        (context("## Waiting\n- a (as of 2026-09-20)"), "2026-10-10", [("item-overdue", 20)]),
        (
            context("## Waiting\n- a (as of 2026-10-07)\n## Next\n- b"),
            "2026-10-10",
            [("waiting", 3)],
        ),
        (context("**Blockers:** None."), "2026-10-10", []),
        (context("**Blockers:** None of the paint has come"), "2026-10-10", [("waiting", 8)]),
        (context("**Blockers:** none\n\n**Blockers:** rain"), "2026-10-10", [("waiting", 8)]),
        (context("**Blockers:** rain"), "2026-10-10", [("waiting", 8)]),
        (
            completed("## Next\n- a", wake_when="never"),
            "2026-10-10",
            [("closed-with-open-items", 9)],
        ),
        (completed() | log("## 2026-10-04"), "2026-10-10", [("activity-after-close", 9)]),
        (context(lines(116)), "2026-10-10", []),
        (context(lines(117)), "2026-10-10", [("archive-due", 8)]),
    ],
)
def test_what_waits_and_for_how_long(repo, files, today, expected):
    repo.commit(HEALTHY | files, date="2026-10-02T09:00:00Z")

    items = review(repo, today=today).items

    assert [(item.kind.removeprefix("synthesis-"), item.age_days) for item in items] == expected
    assert all((item.id, item.owner) == ("hull", "Ada Example") for item in items)


def test_an_unstamped_wait_has_the_age_and_the_owner_of_its_line(repo):
    repo.commit(HEALTHY | context("## Blocked\n- the slipway\n"), author="Grace")
    [before] = review(repo).items
    repo.commit(context("## Blocked\n- the paint\n- the slipway\n"), date="2026-10-08T09:00:00Z")

    slipway, paint = review(repo).items

    assert (slipway.age_days, slipway.owner, slipway.key) == (9, "Grace", before.key)
    assert (paint.age_days, paint.owner) == (2, "Ada Example")


def test_a_pause_shows_what_would_end_it(repo):
    repo.commit(HEALTHY | index(status="paused", wake_when=">\n      the ice\n      melts"))

    assert review(repo).items[0].summary == "It is paused. It wakes when `the ice melts`."
