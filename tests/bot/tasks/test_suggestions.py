import pytest

from steward_bot.github.errors import Transient
from tests.support.bot import BROKEN, CLEAN, DOCTOR_FAILS, PASSING, RECORD, decide
from tests.support.records import D1, DECISIONS, decisions, detail, entry


def accept(pull, text, comment):
    """What GitHub commits when someone presses the button."""
    suggested = comment.body.partition("```suggestion\n")[2].rpartition("```")[0]
    lines = text.splitlines(keepends=True)
    lines[(comment.start_line or comment.line) - 1 : comment.line] = [suggested]
    pull.push({comment.path: "".join(lines)})


def retired(*numbers):
    folder = "project-context/decisions"
    return {f"{folder}/D-{n}-x.md": detail(f"D-{n}", status="approved") for n in numbers}


def test_accepting_the_suggestion_for_a_retired_status_fixes_it(bot, tides):
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    (suggestion,) = pull.review_comments
    assert "```diff" not in pull.comments[0].body

    accept(pull, BROKEN[RECORD], suggestion)
    bot.review(pull)
    assert pull.conclusions == PASSING


def test_accepting_the_suggestion_for_a_stale_index_fixes_it(bot, tides):
    text = decisions(entry("D-002", "Poll buoys hourly"), D1, indexed=[D1])
    pull = tides.open_pull({DECISIONS: text})
    bot.review(pull)
    assert pull.conclusions["index"] == "failure"

    (suggestion,) = pull.review_comments
    accept(pull, text, suggestion)
    bot.review(pull)
    assert pull.conclusions == PASSING


def test_a_fix_outside_the_diff_comes_as_a_patch_in_the_comment(bot, tides):
    added = entry("D-002", "Poll buoys hourly")
    pull = tides.open_pull({DECISIONS: decisions(D1, added, indexed=[D1])})
    bot.review(pull)

    assert pull.reviews == []
    assert "+| [`D-002`]" in pull.comments[0].body


def test_drift_is_asked_about_on_the_changed_code(bot, tides):
    cited = entry(
        "D-002",
        "Sample every minute",
        decision="`STEP` is 60 seconds.",
        evidence=f"`src/tides.py@{tides.tip()[:10]}`",
    )
    tides.push({DECISIONS: decisions(D1, cited)})
    pull = tides.open_pull({"src/tides.py": "STEP = 30\n"})
    bot.review(pull)

    (question,) = pull.review_comments
    assert (question.path, question.line) == ("src/tides.py", 1)
    assert "D-002" in question.body and pull.conclusions == PASSING


def test_nothing_is_said_twice_even_after_a_person_deletes_it(bot, tides):
    pull = tides.open_pull(retired(101, 102))
    bot.review(pull)
    pull.review_comments[0].delete()

    pull.push(CLEAN)
    bot.review(pull)
    assert len(pull.reviews) == 1

    pull.push(retired(103))
    bot.review(pull)
    assert [comment.path for comment in pull.reviews[1].comments] == list(retired(103))


def test_a_push_gets_one_review_of_at_most_twenty_comments(bot, tides):
    pull = tides.open_pull(retired(*range(101, 126)))
    bot.review(pull)
    bot.review(pull, force=True)

    assert [len(review.comments) for review in pull.reviews] == [20]
    assert pull.comments[0].body.count("+status: accepted") == 5


def test_a_refused_review_costs_neither_checks_nor_comment_and_is_not_pressed(github, bot, tides):
    refusal = github.faults.fail("pulls.create_review", status=422, times=None)
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    bot.review(pull)

    assert pull.conclusions == DOCTOR_FAILS
    assert "+status: accepted" in pull.comments[0].body
    assert refusal.hits == 1


@pytest.mark.parametrize("landed", [False, True])
def test_a_review_of_unknown_fate_ends_up_posted_once(github, bot, tides, landed):
    github.faults.drop("pulls.create_review", landed=landed)
    pull = tides.open_pull(BROKEN)
    with pytest.raises(Transient):
        bot.review(pull)
    assert pull.conclusions == DOCTOR_FAILS and len(pull.comments) == 1

    bot.review(pull)
    assert len(pull.review_comments) == 1
    assert "```diff" not in pull.comments[0].body


def test_the_3001st_changed_file_is_judged_though_github_does_not_list_it(github, bot, tides):
    github.validate = False  # of 3,000 listed files, it would take most of the test's time
    pull = tides.open_pull({f"data/{n}.txt": "0\n" for n in range(3000)} | BROKEN)
    bot.review(pull)

    assert (pull.conclusions, pull.reviews) == (DOCTOR_FAILS, [])
    assert "+status: accepted" in pull.comments[0].body


def test_a_sound_new_decision_gets_no_review(bot, tides):
    pull = tides.open_pull(decide())
    bot.review(pull)
    assert (pull.conclusions, pull.reviews, pull.comments) == (PASSING, [], [])
