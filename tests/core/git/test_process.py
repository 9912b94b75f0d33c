import threading

import pytest

from steward_core.git.process import Git, GitFailed, GitStopped

# The shell and its `sleep` hold git's output open, as a transport helper does.
HANG = ("-c", "alias.hang=!sleep 60; true", "hang")


@pytest.fixture
def git_dir(repo):
    return repo.path / ".git"


def test_a_failure_names_its_cause_but_not_the_servers_folder(git_dir):
    with pytest.raises(GitFailed) as failure:
        Git.isolated(git_dir).run("hash-object", str(git_dir / "absent"))

    assert failure.value.cause.startswith("could not open './absent'")


def test_an_isolated_git_sees_only_the_variables_that_it_is_given(git_dir, monkeypatch):
    monkeypatch.setenv("STEWARD_WEBHOOK_SECRET", "hush")
    seen = Git.isolated(git_dir).run("-c", "alias.env=!env", "env", env={"GIVEN": "yes"})

    assert b"GIVEN=yes" in seen
    assert b"hush" not in seen


def test_a_timeout_is_not_taken_for_a_failure_of_git(git_dir):
    with pytest.raises(GitStopped, match="took too long"):
        Git.isolated(git_dir, timeout=0.2).run(*HANG)


def test_closing_from_another_thread_stops_git_and_its_children(git_dir):
    git = Git.isolated(git_dir, timeout=30)
    threading.Timer(0.2, git.close).start()

    with pytest.raises(GitStopped, match="cancelled"):
        git.run(*HANG)


def test_a_background_run_gives_its_output_or_its_failure_when_asked(git_dir):
    git = Git.isolated(git_dir, timeout=30)
    hanging = git.run_in_background(*HANG)
    echoed = git.run_in_background("stripspace", stdin=b"a line\n" * 50_000)
    failed = git.run_in_background("hash-object", "absent")

    assert echoed() == b"a line\n" * 50_000
    with pytest.raises(GitFailed, match="absent"):
        failed()
    git.close()
    with pytest.raises(GitStopped, match="cancelled"):
        hanging()
