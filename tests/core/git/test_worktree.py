import pytest

from steward_core import Repository
from tests.support.engine import audit, codes, judge
from tests.support.records import D1, DECISIONS, GUARDRAILS, decisions, entry, healthy_install
from tests.support.repos import Repo


@pytest.mark.parametrize("algorithm", ["sha1", "sha256"])
def test_the_working_tree_is_the_tree_that_git_would_store(tmp_path, algorithm):
    repo = Repo(tmp_path)
    repo.git("init", f"--object-format={algorithm}")
    repo.commit(
        {"a/b.py": "1", "a.b": "2", "gone/x": "3", "swap": "4", "run": "5", ".gitignore": "*.log"}
    )
    repo.write({"a/b.py": "9", "gone/x": None, "swap": None, 'odd "name"\n': "6", "debug.log": "7"})
    repo.write({"swap/inner": "8"})
    (tmp_path / "run").chmod(0o755)
    (tmp_path / "link").symlink_to("a")

    with Repository.open(tmp_path) as repository:
        seen = repository.working_tree().id

    assert seen == repo.git("rev-parse", f"{repo.commit()}^{{tree}}")


def test_a_pushed_file_is_judged_as_git_would_store_it(install):
    install.git("config", "core.autocrlf", "true")
    install.write({GUARDRAILS: install.read(GUARDRAILS).replace("\n", "\r\n")})
    assert codes(audit(install, head=None)) == []

    install.git("config", "core.autocrlf", "false")
    assert codes(audit(install, head=None)) == ["pushed-file-modified"]


def test_an_untracked_file_in_a_cited_folder_is_drift(install):
    install.commit(
        {DECISIONS: decisions(D1, entry("D-002", "Poll", evidence=f"src/@{install.head[:7]}"))}
    )
    assert codes(audit(install, head=None)) == []

    install.write({"src/new.py": "A = 1\n"})
    assert codes(judge(install, "HEAD", None)) == ["evidence-drift"]


def test_records_that_are_kept_out_of_git_are_still_audited(repo):
    retired = decisions(D1, entry("D-002", "Poll", "approved"))
    repo.commit(healthy_install() | {DECISIONS: retired, ".gitignore": "project-context/\n"})

    assert codes(audit(repo, head=None)) == ["retired-status"]
    assert audit(repo).formats == ("agent-instructions",)
