"""`context-steward status`, for the App as a whole and for one repository."""

import pytest

from tests.standin.state.app import App
from tests.support.bot import CLEAN
from tests.support.records import CONFIG


def test_a_healthy_app_with_no_server_yet(github, tides, status):
    github.create_repository("acme/old").archive()
    code, text = status()

    assert code == 0 and text.endswith("No problems found.\n")
    assert "context-steward (id 42)" in text and "acme: 2 repositories, 1 archived" in text
    assert "no server has used" in text


def test_it_says_which_permission_and_event_to_turn_on_and_where(github, status):
    github.app.events.remove("merge_group")
    github.app.permissions["issues"] = "read"
    github.create_repository("acme/tides")
    code, text = status()

    page = f"{github.web_url}/organizations/acme/settings/apps/context-steward/permissions"
    assert code == 1 and "2 problems" in text
    assert f'Set "Issues" to "Read and write" at {page}' in text
    assert f'Tick "Merge group" under "Subscribe to events" at {page}' in text


def test_each_installation_has_its_own_problems(github, status):
    owners = ("acme", "globex", "initech", "umbrella")
    acme, globex, initech, _ = (github.create_repository(f"{o}/x").installation for o in owners)
    del acme.permissions["merge_queues"]
    globex.suspend()
    github.faults.fail(f"/installations/{initech.id}/access_tokens", times=None)
    code, text = status()

    assert code == 1 and "acme: has not approved `merge_queues: read`" in text
    assert f"approve at {github.web_url}/settings/installations/{acme.id}" in text
    assert "globex: suspended" in text and "initech: its repositories cannot be listed" in text
    assert "umbrella: 1 repository" in text


def test_an_app_that_is_installed_nowhere(status):
    code, text = status()
    assert code == 1 and "/apps/context-steward/installations/new" in text


def test_the_queue_the_last_webhook_and_what_fails(github, tides, database, status):
    pull = tides.open_pull(CLEAN)
    database.note_webhook(seconds_ago=3 * 3600 + 5)
    database.add_job(pull, due_in=60)
    database.add_failure(pull, f"git said \x1b[2J\nghs_{'x' * 36}")
    code, text = status()

    assert code == 1 and "0 waiting, 1 delayed, 0 running" in text and "3 hours ago" in text
    assert f"acme/tides#{pull.number}, " in text and r"git said \x1b[2J\n[redacted]" in text


@pytest.mark.parametrize(
    ("answer", "advice"), [(0, "webhook URL"), (301, "webhook URL"), (401, "same webhook secret")]
)
def test_webhooks_that_github_could_not_deliver(github, tides, status, answer, advice):
    tides.open_pull(CLEAN)
    delivery = github.deliveries[-1]
    github.delivery_log.record(delivery, answer)
    for target in ([], ["acme/tides#1"]):
        code, text = status(*target)
        assert code == 1 and "1 of the last 1 failed" in text and advice in text

    github.delivery_log.record(delivery, 202)
    code, text = status()
    assert code == 0 and "1 of the last 2 failed; the newest arrived" in text


def test_a_wrong_key_does_not_hide_the_queue(database, status, monkeypatch):
    monkeypatch.setenv("STEWARD_PRIVATE_KEY", App(7, "Another").private_key)
    code, text = status()

    assert code == 1 and "401" in text and "the private key" in text and "0 waiting" in text


def test_a_damaged_database_does_not_hide_the_app(tides, database, status):
    database.path.write_text("not a database" * 100)
    code, text = status()

    assert code == 1 and str(database.path) in text and "acme: 1 repository" in text


def test_without_credentials_it_cannot_run(status, monkeypatch):
    for name in ("APP_ID", "PRIVATE_KEY", "WEBHOOK_SECRET"):
        monkeypatch.delenv(f"STEWARD_{name}")
    code, text = status()

    assert code == 2 and "context-steward serve" in text


@pytest.mark.parametrize("target", ["", "tides", "acme/..", "acme/tides#x", "acme/tides/pulls"])
def test_a_name_that_cannot_be_one(github, status, target):
    code, text = status(target)
    assert (code, github.requests) == (2, []) and "OWNER/REPO" in text


def test_why_a_repository_is_or_is_not_checked(github, tides, status):
    github.create_repository("acme/plain").has_issues = False
    github.create_repository("acme/empty", files={})
    github.create_repository("acme/old").archive()
    github.create_repository("acme/left-out", install=False)
    github.create_repository("acme/slip", {CONFIG: "blok: all\n"})
    github.create_repository("globex/ledger").installation.suspend()
    expected = {
        "Acme/Tides": (0, "acme/tides has the App", "look like records", "0 9 * * MON"),
        "acme/plain": (0, "both checks are skipped", "issues are disabled"),
        "acme/empty": (0, "is empty"),
        "acme/old": (0, "not checked: it is archived"),
        "acme/left-out": (1, "not in acme's installation", "Repository access"),
        "acme/slip": (1, "blok", f"Correct {CONFIG}"),
        "globex/ledger": (1, "its installation is suspended", "Unsuspend"),
        "initech/.github": (1, "not installed on initech", "/installations/new"),
    }

    for name, (expected_code, *phrases) in expected.items():
        code, text = status(name)
        assert code == expected_code and all(phrase in text for phrase in phrases), text


def test_a_repository_shows_only_its_own_failures_under_any_name(github, tides, database, status):
    database.add_failure(tides.open_pull(CLEAN), "ours")
    database.add_failure(github.create_repository("acme/buoys").open_pull(CLEAN), "theirs")
    tides.rename("waves")
    text = status("acme/waves")[1]

    assert ": ours" in text and "theirs" not in text


def test_a_stopped_job_without_checks_is_not_told_to_re_run(tides, database, status):
    database.add_failure(tides.open_pull(CLEAN), "Too slow.", is_stopped=True, kind="weekly")
    text = status()[1]

    assert "retried tomorrow" in text and "Re-run" not in text
