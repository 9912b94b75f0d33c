"""Answers, from the webhook to what GitHub shows."""

import pytest

from tests.support.answers import HOLDS, answers, replies, source
from tests.support.bot import BROKEN, CLEAN, DOCTOR_FAILS, PASSING
from tests.support.released import RELEASE, extract_release


def test_a_tick_while_the_server_is_down_and_a_command_let_the_check_pass(github, uploads, serve):
    server = serve()
    pull = uploads.open_pull(source(5, 60))
    github.deliver()
    github.wait_for(lambda: pull.conclusions == DOCTOR_FAILS)

    pull.comments[0].tick("D-002", by="grace")
    github.delivery_log.lose(github.withhold())
    server.restart()
    github.wait_for(lambda: answers(pull) == {"D-002": "grace"})

    pull.comment("/steward holds D-003", "eve")
    pull.push(CLEAN)
    github.deliver()
    github.wait_for(lambda: pull.conclusions == DOCTOR_FAILS)
    server.wait_until_idle()
    pull.review_comments[1].reply("/steward holds D-003", "linus")
    github.deliver()
    github.wait_for(lambda: pull.conclusions == PASSING)
    assert answers(pull) == {"D-002": "grace", "D-003": "linus"}
    assert len(replies(pull)) == 1


def test_what_the_last_release_wrote_is_taken_over_in_place(github, uploads, serve, tmp_path):
    release = extract_release(tmp_path / "old") or pytest.skip(f"{RELEASE} is not in the clone")
    pull, clean = uploads.open_pull(source(5, 60) | BROKEN), uploads.open_pull(CLEAN)
    github.withhold()
    old = serve(source=release, wait=False)
    github.wait_for(lambda: (pull.conclusions, clean.conclusions) == (DOCTOR_FAILS, PASSING))
    old.kill()
    (comment,), threads = pull.comments, pull.review_comments
    assert len(threads) == 3 and "[ ]" not in comment.body

    github.clear_log()
    server = serve(data_dir=old.data_dir)
    assert github.writes == []

    github.app.hook_url = server.hook_url
    pull.comment(HOLDS, "grace")
    github.deliver()
    github.wait_for(lambda: answers(pull) == {"D-002": "grace"})
    assert (pull.bot_comments, pull.review_comments, len(pull.reviews)) == ([comment], threads, 1)
    assert "- [ ] **D-003**" in comment.body
    assert ["It still holds" in each.body for each in threads] == [False, True, False]
