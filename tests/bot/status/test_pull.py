"""`context-steward status OWNER/REPO#N`."""

import re

import pytest

from steward_bot.cli.main import main
from steward_bot.tasks.failure import report_pull_failure
from steward_core.model.verdict import OVERRIDE_LABEL
from tests.support.bot import BROKEN, CLEAN, PASSING, RECORD
from tests.support.records import CONFIG
from tests.support.server import Server


@pytest.fixture
def why(status):
    return lambda pull: status(f"{pull.repo.full_name}#{pull.number}")


def test_a_failing_check_shows_what_blocks_and_is_no_problem_of_the_apps(bot, tides, why, status):
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    code, text = why(pull)

    assert code == 0 and "doctor: failure" in text and "index: success" in text
    assert f"{RECORD}:4: " in text and "up to date" in text and "posted" in text
    assert status(f"{tides.html_url}/pull/{pull.number}/files") == (code, text)


def test_a_label_that_the_checks_have_not_followed_and_then_have(bot, tides, why):
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    pull.label(OVERRIDE_LABEL)
    code, text = why(pull)
    assert code == 1 and "outdated" in text and "No job is queued" in text

    bot.review(pull)
    code, text = why(pull)
    assert code == 0 and "doctor: neutral" in text and OVERRIDE_LABEL in text


def test_missing_checks_are_explained_by_the_queue(tides, database, why):
    lost, waiting, retried, stopped = (tides.open_pull({f"{n}.txt": "x\n"}) for n in range(4))
    database.add_job(waiting)
    database.add_job(retried, due_in=330, failures=2)
    database.add_failure(retried, "GitHub answered 502")
    database.add_failure(stopped, "It ran out of memory", is_stopped=True)

    assert "doctor: missing" in why(lost)[1] and "No job is queued" in why(lost)[1]
    assert "waiting for a worker" in why(waiting)[1] and "502" not in why(waiting)[1]
    assert "starts in 5 minutes, after 2 failures" in why(retried)[1] and "502" in why(retried)[1]
    assert "out of memory" in why(stopped)[1] and "is not retried" in why(stopped)[1]


def test_a_failure_of_ours_shows_its_reason(bot, tides, why):
    pull = tides.open_pull(CLEAN)
    bot.run(report_pull_failure, tides, pull.number, "The clone timed out")
    code, text = why(pull)

    assert code == 1 and "could not reach a verdict" in text and "The clone timed out" in text


def test_a_commit_that_heads_two_pull_requests(bot, tides, why):
    tides.move_branch("release", tides.tip())
    first = tides.open_pull(CLEAN, branch="work")
    second = tides.open_pull(branch="work", base="release")
    bot.review(first)
    bot.review(second)

    assert f"also the head of #{first.number}" in why(second)[1]


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        ("comments: false", "`comments` is false"),
        ("quiet_authors: [ADA]", "`quiet_authors`"),
        ("comment_on_drafts: false", "it is a draft"),
    ],
)
def test_why_there_is_no_comment(bot, tides, why, config, reason):
    tides.push({CONFIG: f"{config}\n"})
    pull = tides.open_pull(CLEAN, author="ada", draft=True)
    bot.review(pull)

    assert reason in why(pull)[1]


def test_one_that_is_closed_or_does_not_exist(tides, why, status):
    pull = tides.open_pull(CLEAN)
    pull.close()

    assert why(pull)[0] == 0 and "closed pull request is not checked" in why(pull)[1]
    assert status("acme/tides#99") == (2, "context-steward: acme/tides has no pull request 99\n")


def test_beside_a_running_server(github, tides, status, data_dir, tmp_path, capsys):
    with Server(tmp_path / "server", github.environment(), data_dir=data_dir) as server:
        github.app.hook_url = server.hook_url
        pull = tides.open_pull(CLEAN)
        github.deliver()
        github.wait_for(lambda: pull.conclusions == PASSING)
        server.wait_until_idle()

        assert main(["status", f"acme/tides#{pull.number}"]) == 0
        text = capsys.readouterr().out
        assert "up to date" in text and "none yet" not in text
        assert re.search("Server +1 running", text) and "none of the last" in text

        server.stop()
        assert main(["status"]) == 1 and "None is running" in capsys.readouterr().out
