import pytest

from steward_bot.cli.main import main
from tests.support.records import QUESTIONS, entry, healthy_install, questions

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
