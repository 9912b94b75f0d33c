"""Independent requests are under way together, and writes keep their order."""

from steward_bot.tasks.pull import check_pull
from tests.support.bot import BROKEN, CLEAN, DOCTOR_FAILS


def release_together(holds):
    """Each is caught while the others are still unanswered, or this fails."""
    for hold in holds:
        hold.wait(20)
    for hold in holds:
        hold.release()


def test_reads_overlap_and_the_checks_are_written_last(github, bot, tides):
    bot.review(tides.open_pull(CLEAN))
    pull, hold = tides.open_pull(BROKEN), github.faults.hold
    github.clear_log()
    fetching = [hold("/contents/"), hold("info/refs")]
    paths = ("/check-runs", "/files", "/reviews", r"/pulls/\d+/comments", r"/issues/\d+/comments")
    reading = [hold(f"GET .*{path}$") for path in paths]
    review, comment = hold("pulls.create_review"), hold("issues.create_comment")
    checks = [hold("checks.create"), hold("checks.create")]

    job = bot.start(check_pull, tides, pull.number)
    release_together(fetching)
    release_together(reading)
    review.wait()
    assert not any(each.hits for each in (comment, *checks))
    review.release()
    comment.wait()
    assert not any(each.hits for each in checks)
    comment.release()
    release_together(checks)

    job.result(60)
    assert pull.conclusions == DOCTOR_FAILS
