import pytest

from steward_core.formats.synthesis import activity
from tests.support.engine import audit, codes
from tests.support.repos import Repo
from tests.support.workspaces import HEALTHY, HULL, completed, log

WORK = {f"{HULL}/quote.txt": "Primer"}
BEHIND = ["synthesis-behind-commits"] * 2
LATE = completed() | log("### 2026-10-03: Touched up")


def on(day):
    return f"2026-10-{day:02}T09:00:00Z"


@pytest.mark.parametrize(
    ("files", "day", "expected"),
    [
        (WORK, 2, []),
        (WORK, 3, BEHIND),
        (WORK | {f"src/{n}": "" for n in range(10)}, 3, BEHIND),
        (WORK | {f"src/{n}": "" for n in range(11)}, 3, []),
        (WORK | {f"projects/{n}/a": "" for n in "abc"}, 3, ["synthesis-context-missing"] * 3),
        (WORK | completed(), 3, []),
    ],
)
def test_work_commits_but_not_sweeps_leave_the_last_session_behind(repo, files, day, expected):
    repo.commit(HEALTHY)
    repo.commit(files, date=on(day))

    assert codes(audit(repo)) == expected


def test_work_is_found_beyond_the_first_look_at_the_log(repo, monkeypatch):
    monkeypatch.setattr(activity, "_FIRST_LOOK", 1)
    repo.commit(HEALTHY | WORK, date=on(5))
    repo.commit({"projects/README.md": "Projects"}, date=on(6))

    assert codes(audit(repo)) == BEHIND


def test_a_review_silences_late_activity_until_the_folder_changes_again(repo):
    reviewed = repo.commit(HEALTHY | LATE)
    repo.commit(completed(post_close_reviewed_through=reviewed[:8]))
    assert codes(audit(repo)) == []

    repo.commit(WORK)

    assert codes(audit(repo)) == ["synthesis-activity-after-close"]


def test_a_review_of_an_unknown_commit_is_reported_in_place_of_the_activity(repo):
    repo.commit(HEALTHY | LATE | completed(post_close_reviewed_through="--all"))

    assert codes(audit(repo)) == ["synthesis-review-commit-unknown"]


@pytest.mark.parametrize("files", [WORK, LATE | completed(post_close_reviewed_through="abc1234")])
def test_a_shallow_clone_is_asked_nothing_about_history(repo, tmp_path, files):
    repo.commit(HEALTHY)
    repo.commit(files, date=on(9))
    repo.git("clone", "--quiet", "--depth=1", repo.path.as_uri(), str(tmp_path / "shallow"))

    assert codes(audit(repo)) != []
    assert codes(audit(Repo(tmp_path / "shallow"))) == []


def test_a_workspace_that_is_not_committed_yet_is_checked(repo):
    repo.write(HEALTHY | LATE)

    assert codes(audit(repo, head=None)) == ["synthesis-activity-after-close"]
