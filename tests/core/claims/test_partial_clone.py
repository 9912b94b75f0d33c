"""Claims in a clone that lacks some of its files."""

import pytest

from steward_core import Config, Repository
from steward_core.config.model import CONFIG_PATH
from steward_core.engine.replay import replay
from steward_core.errors import MissingContent
from tests.core.claims.test_one_sentence import CHANGES, CODE, write
from tests.support.engine import judge


def lose(repo, name):
    blob = repo.git("rev-parse", name)
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    return blob


def test_a_file_that_a_partial_clone_lacks_stops_only_the_kind_that_reads_it(repo):
    write(repo, "agent-instructions")
    repo.commit({"src/huge.py": "DATA = 1\n"})
    repo.commit(CHANGES["name"] | CHANGES["command"])
    blob = lose(repo, "HEAD:src/huge.py")

    verdict = judge(repo)

    assert [finding.code for finding in verdict.findings] == ["instruction-command-gone"]
    assert f"`name` were not fully checked: the file content {blob}" in verdict.notes[0]


def test_a_format_that_blocks_does_not_pass_because_another_met_the_absent_file_first(repo):
    write(repo, "adr")
    write(repo, "agent-instructions")
    repo.commit({CONFIG_PATH: "formats:\n  agent-instructions: block\n"})
    repo.commit(CHANGES["command"])
    lose(repo, "HEAD~1:Makefile")

    with pytest.raises(MissingContent):
        judge(repo)


def test_a_replay_says_what_it_could_not_check_in_a_commit_that_only_edits_code(repo):
    write(repo, "agent-instructions")
    repo.commit({"src/up.py": CODE.replace("send_batch", "push")})
    lose(repo, "HEAD:src/up.py")

    with Repository.open(repo.path) as repository:
        notes = replay(repository, "HEAD", Config(), 2).notes

    assert any("`name` were not fully checked" in note for note in notes)
