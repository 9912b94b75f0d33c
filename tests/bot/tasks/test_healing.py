import pytest

from steward_bot.github.errors import Transient
from steward_bot.publish.external_id import pulls_in
from steward_bot.tasks import sweep
from steward_bot.tasks.failure import report_pull_failure
from steward_bot.tasks.sweep import find_by_commit
from steward_core.model.verdict import OVERRIDE_LABEL
from tests.support.bot import BROKEN, CLEAN, DOCTOR_FAILS, FAILING, PASSING
from tests.support.records import CONFIG, detail

LOST_EVENTS = {
    "push": lambda pull: pull.push(CLEAN),
    "retarget": lambda pull: pull.retarget("release"),
    "label": lambda pull: pull.label(OVERRIDE_LABEL),
    "configuration": lambda pull: pull.repo.push({CONFIG: "block: none\n"}),
}


@pytest.mark.parametrize("event", LOST_EVENTS)
def test_a_sweep_finds_a_verdict_that_a_lost_event_outdated(github, bot, tides, event):
    tides.push({"src/release.txt": "1\n"}, branch="release")
    pull = tides.open_pull(BROKEN, idle_days=1)
    assert bot.outdated(tides) == {pull.number}
    assert github.writes == []
    bot.review(pull)
    assert bot.outdated(tides) == set()

    LOST_EVENTS[event](pull)

    assert bot.outdated(tides) == {pull.number}
    bot.review(pull)
    assert bot.outdated(tides) == set()


def test_what_cannot_change_a_verdict_does_not_outdate_it(bot, tides):
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    pull.label("documentation")
    tides.push({CONFIG: "review: {open_days: 3}\n"})
    assert bot.outdated(tides) == set()


def test_sweeps_keep_to_a_budget_and_remember_quiet_pull_requests(github, bot, tides, monkeypatch):
    monkeypatch.setattr(sweep, "MAX_COMMITS_READ", 2)
    pulls = [tides.open_pull({f"src/{n}.txt": "1\n"}, idle_days=1) for n in range(3)]
    first = bot.outdated(tides)
    assert len(first) == 2 and len(first | bot.outdated(tides)) == 3

    for pull in pulls:
        bot.review(pull)
    assert bot.outdated(tides) == bot.outdated(tides) == set()
    github.clear_log()
    assert bot.outdated(tides) == set()
    assert not any("check-runs" in request.path for request in github.requests)


def test_a_sweep_leaves_the_last_of_the_quota_to_people_who_are_waiting(bot, tides):
    pull = tides.open_pull(CLEAN)
    quota = tides.installation.quota
    quota.used = quota.remaining - 500

    assert bot.outdated(tides) == set()
    bot.review(pull)
    assert pull.conclusions == PASSING


@pytest.mark.parametrize("landed", [False, True])
def test_a_check_of_unknown_fate_is_not_doubled(github, bot, tides, landed):
    github.faults.fail("checks.create", landed=landed)
    pull = tides.open_pull(CLEAN)
    with pytest.raises(Transient):
        bot.review(pull)
    assert bot.outdated(tides) == (set() if landed else {pull.number})

    bot.review(pull)
    assert (pull.conclusions, len(tides.check_runs)) == (PASSING, 2)


def test_a_run_cut_short_between_annotations_is_finished_and_replaced(github, bot, tides):
    folder = "project-context/decisions"
    files = {f"{folder}/D-{n}-x.md": detail(f"D-{n}", status="approved") for n in range(100, 210)}
    github.faults.fail("checks.update", landed=True)
    pull = tides.open_pull(files)
    with pytest.raises(Transient):
        bot.review(pull)
    assert "doctor" not in pull.conclusions and bot.outdated(tides) == {pull.number}

    bot.review(pull)

    assert {run.status for run in tides.check_runs} == {"completed"}
    assert len(pull.checks["context-steward / doctor"].annotations) == 110


def test_our_failure_fails_offers_a_re_run_and_is_mended_by_the_next_try(github, bot, tides):
    pull = tides.open_pull(CLEAN)
    bot.run(report_pull_failure, tides, pull.number, "GitHub answered 502")

    assert pull.conclusions == FAILING
    for run in pull.checks.values():
        assert "GitHub answered 502" in run.summary
        assert [action["label"] for action in run.actions] == ["Re-run"]
        assert pulls_in(run.external_id) == (pull.number,)

    github.clear_log()
    bot.run(report_pull_failure, tides, pull.number, "GitHub answered 503")
    assert (github.writes, bot.outdated(tides)) == ([], {pull.number})

    bot.review(pull)
    assert pull.conclusions == PASSING


def test_our_failure_spares_a_true_verdict_but_not_an_outdated_pass(bot, tides):
    pull = tides.open_pull(BROKEN, labels=[OVERRIDE_LABEL])
    bot.review(pull)
    bot.run(report_pull_failure, tides, pull.number, "Out of time")
    assert pull.conclusions["doctor"] == "neutral"

    pull.unlabel(OVERRIDE_LABEL)
    bot.run(report_pull_failure, tides, pull.number, "Out of time")
    assert pull.conclusions == FAILING


def test_a_re_run_that_fails_says_so(bot, tides):
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    assert pull.conclusions == DOCTOR_FAILS
    bot.run(report_pull_failure, tides, pull.number, "Out of time", force=True)
    assert pull.conclusions == FAILING


def test_a_forks_pull_request_is_found_by_its_commit(bot, tides):
    tides.open_pull(BROKEN)
    pull = tides.open_pull(CLEAN, fork=tides.fork("eve"))
    assert bot.run(find_by_commit, tides, pull.head_sha).pulls == (pull.number,)


@pytest.mark.parametrize("question", ["/matching-refs/", "/compare/", "/git/ref/", "/contents/"])
def test_one_question_that_always_fails_does_not_hide_a_missing_check(github, bot, tides, question):
    bot.review(tides.open_pull(BROKEN))
    tides.push(CLEAN)
    unseen = tides.open_pull({"src/other.txt": "1\n"})
    github.faults.fail(question, status=500, times=None)
    assert unseen.number in bot.outdated(tides)


def test_a_sweep_that_could_not_look_everywhere_and_found_nothing_is_retried(github, bot, tides):
    github.faults.fail("/matching-refs/", status=500, times=None)
    with pytest.raises(Transient):
        bot.outdated(tides)


def test_our_failure_is_shown_even_if_the_pull_request_cannot_be_read(github, bot, tides):
    pull = tides.open_pull(CLEAN)
    github.faults.fail("pulls.get", status=500, times=None)
    bot.run(report_pull_failure, tides, pull.number, "GitHub answered 500")
    assert pull.conclusions == FAILING


@pytest.mark.parametrize("kind", ["pull requests turned off", "empty"])
def test_a_repository_that_cannot_have_pull_requests_has_nothing_to_heal(github, bot, kind):
    repo = github.create_repository("acme/quiet", {} if kind == "empty" else None)
    repo.has_pull_requests = kind == "empty"

    assert bot.run(sweep.find_outdated, repo) == sweep.Targets()
    assert bot.run(find_by_commit, repo, "0" * 40) == sweep.Targets()
    assert bot.run(sweep.pulls_to_revisit, repo, "main") == ()
    assert bot.weekly(repo).reason == "it has no records"
