import re
from datetime import UTC, date, datetime

import pytest

from steward_bot.cli.main import main
from tests.support.records import CONFIG, QUESTIONS, entry, healthy_install, questions

WAITING = {QUESTIONS: questions(entry("Q-001", "Is it level?", "open", date="2020-01-06"))}


@pytest.fixture
def repos(github, monkeypatch, tmp_path):
    for name, value in (github.environment() | {"STEWARD_DATA_DIR": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    names = ("acme/tides", "acme/buoys", "globex/ledger")
    return [github.create_repository(name, healthy_install() | WAITING) for name in names]


def test_one_repository(repos, capsys):
    assert main(["weekly", "acme/buoys"]) == 0
    assert [len(repo.issues) for repo in repos] == [0, 1, 0]
    assert capsys.readouterr().out == f"acme/buoys: opened {repos[1].issues[0].html_url}\n"


def test_all_of_them_despite_a_hiccup_and_one_that_fails(github, repos, capsys):
    github.faults.fail("POST /repos/acme/tides/issues", status=400, times=None)
    github.faults.fail("POST /repos/acme/buoys/issues", landed=True)

    assert main(["weekly"]) == 2
    assert [len(repo.issues) for repo in repos] == [0, 1, 1]
    assert "acme/tides: GitHub answered 400" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "complaint"), [("acme/unknown", "not installed"), ("tides", "OWNER/REPO")]
)
def test_a_wrong_name(repos, capsys, name, complaint):
    assert main(["weekly", name]) == 2
    assert complaint in capsys.readouterr().err


def test_a_repository_is_also_found_through_its_owners_installation(github, repos):
    github.faults.fail("/buoys/installation$", status=404, times=None)
    assert main(["weekly", "Acme/buoys"]) == 0
    assert [len(repo.issues) for repo in repos] == [0, 1, 0]


def table(capsys):
    out, err = capsys.readouterr()
    return [re.split(r" {2,}", line) for line in out.splitlines()], err


def test_a_dry_run_prints_a_row_for_each_repository_and_posts_nothing(github, repos, capsys):
    repos[0].has_issues = False
    repos[1].push({CONFIG: "review: {schedule: off}\n"})
    github.create_repository("acme/plain")
    github.create_repository("acme/empty", files={})
    github.create_repository("acme/old", healthy_install()).archive()
    oldest = f"{(datetime.now(UTC).date() - date(2020, 1, 6)).days:,} days"

    assert main(["weekly", "--dry-run"]) == 0
    assert github.writes == []
    assert table(capsys)[0] == [
        ["Repository", "Formats", "Waiting", "Oldest", "Errors", "Note"],
        [
            "acme/buoys",
            "project-context, agent-instructions",
            "1",
            oldest,
            "0",
            "its schedule is off",
        ],
        ["acme/empty", "-", "-", "-", "-", "no records"],
        ["acme/old", "-", "-", "-", "-", "archived"],
        ["acme/plain", "-", "-", "-", "-", "no records"],
        [
            "acme/tides",
            "project-context, agent-instructions",
            "1",
            oldest,
            "0",
            "issues are disabled",
        ],
        ["globex/ledger", "project-context, agent-instructions", "1", oldest, "0"],
    ]


def test_a_dry_run_of_one_repository(github, repos, capsys):
    assert main(["weekly", "acme/buoys", "--dry-run"]) == 0
    assert [row[0] for row in table(capsys)[0]] == ["Repository", "acme/buoys"]
    assert github.writes == []


def test_a_dry_run_names_a_repository_that_fails_and_shows_the_rest(github, repos, capsys):
    github.faults.fail("/acme/tides/contents/", status=400, times=None)

    assert main(["weekly", "--dry-run"]) == 2
    rows, errors = table(capsys)
    assert [row[0] for row in rows[1:]] == ["acme/buoys", "globex/ledger"]
    assert "acme/tides: GitHub answered 400" in errors


def test_a_suspended_installation_is_named(github, repos, capsys):
    github.installation_of("acme").suspend()
    assert main(["weekly", "acme/tides"]) == 2
    assert "suspended" in capsys.readouterr().err
