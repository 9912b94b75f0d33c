import pytest

from steward_core import Repository
from tests.support.engine import audit, judge, only
from tests.support.records import CONFIG, D1, DECISIONS, decisions

RETIRED = {DECISIONS: decisions(D1.replace("accepted", "approved"))}


def verdict_with(install, config):
    install.commit({CONFIG: config})
    install.commit(RETIRED)
    return judge(install)


def test_a_format_that_warns_reports_its_errors_and_blocks_nothing(install):
    verdict = verdict_with(install, "formats: {project-context: warn}\n")

    assert only(verdict, "retired-status").severity == "warning"
    assert verdict.conclusion("doctor") == "success"
    assert not audit(install).blocking


def test_a_rule_that_is_set_to_error_blocks_even_so(install):
    config = "formats: {project-context: warn}\nrules: {retired-status: error}\n"

    assert verdict_with(install, config).blocking


@pytest.mark.parametrize("word", ["off", "false"])
def test_a_format_that_is_off_is_not_read(install, word):
    verdict = verdict_with(install, f"formats:\n  project-context: {word}\n")

    assert "project-context" not in verdict.formats
    assert not verdict.findings


def test_a_misspelt_format_is_reported_and_switches_nothing_off(install):
    verdict = verdict_with(install, "formats: {project_context: off}\n")

    assert "Did you mean `project-context`?" in only(verdict, "invalid-config").message
    assert only(verdict, "retired-status").blocking


@pytest.mark.parametrize("head", ["HEAD", None])
def test_markdown_files_are_found_at_any_depth(repo, head):
    wanted = [".cursor/rules/a.mdc", "A.MD", "docs.md/b.markdown", "x/y/z.md"]
    repo.commit(dict.fromkeys([*wanted, "a.py", "x/md", "x/y/a.md.txt", "x/y/zz.py"], "text\n"))

    with Repository.open(repo.path) as repository:
        assert repository.tree_at(head).markdown_files() == wanted
