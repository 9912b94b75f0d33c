import pytest

from steward_bot.github.errors import Transient
from steward_core.render.comment import COMMENT_MARKER
from tests.support.bot import BROKEN, CLEAN, DOCTOR_FAILS, MENDED, PASSING
from tests.support.records import CONFIG


def test_ours_is_found_as_the_120th_of_150(bot, tides):
    pull = tides.open_pull(BROKEN)
    for number in range(119):
        pull.comment(f"Remark {number}")
    bot.review(pull)
    for number in range(30):
        pull.comment(f"Afterthought {number}")

    pull.push(MENDED)
    bot.review(pull)

    assert pull.bot_comments == [pull.comments[119]]
    assert "All clear" in pull.comments[119].body


def test_a_person_who_pastes_our_marker_is_never_edited(bot, tides):
    pull = tides.open_pull(BROKEN)
    pasted = pull.comment(f"{COMMENT_MARKER}\nNothing to see here.", author="eve")
    bot.review(pull)

    assert pasted.edits == 0 and pasted in pull.comments
    assert len(pull.bot_comments) == 1


def test_a_deleted_comment_comes_back_and_a_double_is_removed(github, bot, tides):
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    pull.comments[0].delete()
    bot.review(pull)
    (comment,) = pull.comments

    pull.comment(comment.body, author=comment.author, app=github.app)
    bot.review(pull)
    assert pull.comments == [comment]


def test_an_unrelated_push_leaves_the_comment_as_it_is(bot, tides):
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    pull.push(CLEAN)
    bot.review(pull)

    assert pull.conclusions == DOCTOR_FAILS
    assert pull.comments[0].edits == 0


def test_a_locked_pull_request_still_gets_its_checks(bot, tides):
    silent, spoken = tides.open_pull(BROKEN), tides.open_pull(BROKEN | CLEAN)
    bot.review(spoken)
    silent.lock()
    spoken.lock()
    spoken.push(MENDED)

    bot.review(silent)
    bot.review(spoken)

    assert (silent.conclusions, silent.comments) == (DOCTOR_FAILS, [])
    assert spoken.conclusions == PASSING
    assert bot.outdated(tides) == set()


def test_a_refused_comment_does_not_cost_the_checks(github, bot, tides):
    github.faults.fail("issues.create_comment", status=403, times=None, message="Too many comments")
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    assert pull.conclusions == DOCTOR_FAILS


@pytest.mark.parametrize("landed", [False, True])
def test_a_comment_of_unknown_fate_is_owed_until_it_is_seen(github, bot, tides, landed):
    github.faults.fail("issues.create_comment", landed=landed)
    pull = tides.open_pull(BROKEN)
    with pytest.raises(Transient):
        bot.review(pull)
    assert pull.conclusions == DOCTOR_FAILS
    assert bot.outdated(tides) == {pull.number}

    bot.review(pull)

    assert (len(pull.comments), len(pull.reviews), len(tides.check_runs)) == (1, 1, 2)
    assert bot.outdated(tides) == set()


def test_comments_can_be_switched_off(bot, tides):
    tides.push({CONFIG: "comments: false\n"})
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    assert (pull.conclusions, pull.comments, pull.reviews) == (DOCTOR_FAILS, [], [])


def test_a_sweep_does_not_wake_a_long_idle_pull_request_but_an_event_does(bot, tides):
    idle, active = tides.open_pull(BROKEN, idle_days=60), tides.open_pull(BROKEN | CLEAN)
    bot.review(idle, unprompted=True)
    bot.review(active, unprompted=True)

    assert (idle.conclusions, idle.comments, idle.reviews) == (DOCTOR_FAILS, [], [])
    assert len(active.comments) == 1

    bot.review(idle)
    assert len(idle.comments) == 1


def test_a_note_typed_above_the_marker_does_not_cause_a_second_comment(bot, tides):
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    (comment,) = pull.comments
    comment.body = f"I am on it.\r\n\r\n{comment.body}"
    pull.push(BROKEN | CLEAN)
    bot.review(pull)
    assert pull.comments == [comment] and comment.body.startswith(COMMENT_MARKER)
