"""The weekly review posts by itself."""

import time

from tests.support.records import CONFIG, QUESTIONS, entry, healthy_install, questions

NEW_YEAR_2020 = 1577836800


def asking(*numbers):
    asked = (entry(f"Q-00{n}", f"Is gauge {n} level?", "open", date="2020-01-06") for n in numbers)
    return {QUESTIONS: questions(*asked)}


def scheduled(cron, mode="update"):
    return {CONFIG: f"review:\n  schedule: '{cron}'\n  mode: {mode}\n"}


def let_time_pass(server, due):
    server.sql(f"UPDATE steward_repositories SET next_review = {due}")


def test_the_schedule_opens_updates_and_closes_one_issue_across_a_restart(github, tides, serve):
    server = serve()
    tides.push(asking(1) | scheduled("* * * * *"))
    github.deliver()

    (issue,) = github.wait_for(lambda: tides.issues, timeout=150)  # this wait is by the real clock
    assert "Q-001" in issue.body

    server.restart()
    tides.push(asking(1, 2))
    let_time_pass(server, due=time.time() // 60 * 60)
    github.wait_for(lambda: "Q-002" in issue.body)
    assert len(issue.comments) == 1

    tides.push(asking())
    let_time_pass(server, due=time.time() // 60 * 60)
    github.wait_for(lambda: issue.state == "closed")
    assert tides.issues == [issue]


def test_years_of_downtime_are_caught_up_once_though_the_firing_is_cut_short(github, tides, serve):
    tides.push(asking(1) | scheduled("0 0 1 1 *", mode="new"))
    server = serve()
    assert tides.issues == []
    server.kill()
    let_time_pass(server, due=NEW_YEAR_2020)

    hold = github.faults.hold("issues.create", landed=True)
    server.start()
    hold.wait()
    server.kill()
    hold.release()
    server.start().wait_until_idle()

    assert server.metric("steward_job_seconds_count", kind="weekly") == 1
    assert [issue.state for issue in tides.issues] == ["open"]
    assert server.sql("SELECT next_review FROM steward_repositories")[0][0] > time.time()


def test_a_new_installation_gets_one_review_at_once_unless_it_is_off(github, serve):
    server = serve()
    yearly = healthy_install() | asking(1) | scheduled("0 0 1 1 *", mode="new")
    tides = github.create_repository("acme/tides", yearly)
    quiet = github.create_repository("acme/quiet", yearly | scheduled("off"))
    github.deliver()
    github.wait_for(lambda: tides.issues)

    for delivery in github.deliveries:
        github.send(delivery)
    server.wait_until_idle()
    server.restart().wait_until_idle()

    assert (len(tides.issues), quiet.issues) == (1, [])
