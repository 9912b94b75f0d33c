import pytest

from steward_bot.github.errors import Transient
from steward_core.render.weekly import WEEKLY_MARKER
from tests.support.records import CONFIG, healthy_install
from tests.support.weekly import asking


def states(repo):
    return [issue.state for issue in repo.issues]


def test_one_issue_is_opened_kept_up_to_date_closed_and_reopened(github, bot, tides):
    assert (bot.weekly(tides).action, tides.issues) == ("skipped", [])

    tides.push(asking(1, 2))
    outcome = bot.weekly(tides)
    (issue,) = tides.issues
    assert outcome.url == issue.html_url
    assert issue.body.startswith(WEEKLY_MARKER) and "Q-001" in issue.body

    github.clear_log()
    assert (bot.weekly(tides).action, github.writes) == ("unchanged", [])

    tides.push(asking(2))
    bot.weekly(tides)
    assert "Q-001" not in issue.body and issue.comments == []

    tides.push(asking(3))
    bot.weekly(tides)
    (news,) = issue.comments
    assert "Q-003" in news.body and "Resolved: `Q-002`" in news.body

    tides.push(asking())
    bot.weekly(tides)
    assert (issue.state, issue.state_reason, issue.comments) == ("closed", "completed", [news])

    tides.push(asking(3))
    assert (bot.weekly(tides).action, states(tides)) == ("reopened", ["open"])
    assert len(issue.comments) == 2


def test_after_a_person_closes_it_only_something_new_opens_another(bot, tides):
    tides.push(asking(1, 2))
    bot.weekly(tides)
    tides.issues[0].close()
    tides.push(asking(1))
    assert (bot.weekly(tides).action, states(tides)) == ("left closed", ["closed"])

    tides.push(asking(1, 3))
    bot.weekly(tides)
    bot.weekly(tides)
    assert states(tides) == ["closed", "open"]


def test_it_is_known_by_author_and_marker_not_by_title(bot, tides):
    imitation = tides.open_issue("Standing review", f"{WEEKLY_MARKER}\nMine.", author="eve")
    tides.push(asking(1))
    bot.weekly(tides)
    tides.issues[1].title = "Monday's list"
    tides.push(asking(1, 2))
    bot.weekly(tides)

    assert states(tides) == ["open", "open"]
    assert imitation.body.endswith("Mine.") and "Q-002" in tides.issues[1].body


def test_mode_new_opens_one_issue_a_period_and_closes_the_last(github, bot, tides):
    tides.push(asking(1) | {CONFIG: "review: {mode: new}\n"})
    bot.weekly(tides, "week 1")
    github.faults.fail("issues.create", landed=True)
    with pytest.raises(Transient):
        bot.weekly(tides, "week 2")
    bot.weekly(tides, "week 2")
    assert states(tides) == ["closed", "open"]

    tides.push(asking())
    bot.weekly(tides, "week 3")
    assert states(tides) == ["closed", "closed"]


@pytest.mark.parametrize("landed", [False, True])
@pytest.mark.parametrize("write", ["issues.create_comment", "issues.update"])
def test_the_news_is_told_once_whichever_write_fails(github, bot, tides, write, landed):
    tides.push(asking(1))
    bot.weekly(tides)
    tides.push(asking(1, 2))
    github.faults.fail(write, landed=landed)
    with pytest.raises(Transient):
        bot.weekly(tides)
    bot.weekly(tides)

    (issue,) = tides.issues
    assert len(issue.comments) == 1 and "Q-002" in issue.body


def test_a_locked_issue_is_still_updated(bot, tides):
    tides.push(asking(1))
    bot.weekly(tides)
    tides.issues[0].lock()
    tides.push(asking(1, 2))
    bot.weekly(tides)
    assert "Q-002" in tides.issues[0].body


@pytest.mark.parametrize(("assignee", "assigned"), [("grace", ["grace"]), ("has-left", [])])
def test_labels_and_assignees_are_decoration(bot, tides, assignee, assigned):
    tides.push(asking(1) | {CONFIG: f"review: {{labels: [records], assignees: [{assignee}]}}\n"})
    bot.weekly(tides)
    (issue,) = tides.issues
    assert (issue.labels, issue.assignees) == (["records"], assigned)


def test_where_there_can_be_no_issue_it_skips_quietly(github, bot):
    waiting = healthy_install() | asking(1)
    muted, archived = (github.create_repository(f"acme/{n}", waiting) for n in ("muted", "old"))
    muted.has_issues = False
    archived.archive()
    plain, empty = github.create_repository("acme/plain"), github.create_repository("acme/new", {})

    assert {bot.weekly(repo).action for repo in (muted, archived, plain, empty)} == {"skipped"}
    assert github.writes == github.git_requests == []


def test_issues_switched_off_at_the_last_moment(github, bot, tides):
    tides.push(asking(1))
    github.faults.fail("issues.create", status=410, message="Issues are disabled for this repo")
    assert bot.weekly(tides).action == "skipped"


def test_a_push_that_changes_nothing_in_the_list_rewrites_nothing(github, bot, tides):
    tides.push(asking(1))
    bot.weekly(tides)
    tides.push({"src/notes.txt": "Unrelated.\n"})
    github.clear_log()
    assert (bot.weekly(tides).action, github.writes) == ("unchanged", [])


def test_a_note_typed_above_the_marker_does_not_cause_a_second_issue(bot, tides):
    tides.push(asking(1))
    bot.weekly(tides)
    (issue,) = tides.issues
    issue.body = f"Ada will take these.\r\n\r\n{issue.body}"
    bot.weekly(tides)
    assert (tides.issues, issue.comments) == ([issue], [])


@pytest.mark.parametrize("left", [(), (2,)])
def test_what_was_dismissed_and_resolved_is_new_when_it_comes_back(github, bot, tides, left):
    tides.push(asking(1, 2))
    bot.weekly(tides)
    tides.issues[0].close()
    tides.push(asking(*left))
    bot.weekly(tides)
    github.clear_log()
    bot.weekly(tides)
    assert (states(tides), github.writes) == (["closed"], [])

    tides.push(asking(1, 2))
    bot.weekly(tides)
    assert states(tides) == ["closed", "open"]


def test_the_issue_is_found_though_the_filter_by_author_is_refused(github, bot, tides):
    tides.push(asking(1))
    bot.weekly(tides)
    github.faults.fail("GET .*/issues$", status=422)
    assert bot.weekly(tides).action == "unchanged"
