"""Runs the engine in process, as the commands do."""

from datetime import date

from steward_core import PullRequest, Repository, config_in, judge_change, standing_review
from steward_core import audit as audit_tree
from steward_core.render.patch import verdict_patch

TODAY = "2026-10-10"


def audit(repo, head="HEAD", today=TODAY):
    """`head=None` reads the working tree."""
    return _of_tree(audit_tree, repo, head, today)


def review(repo, head="HEAD", today=TODAY):
    return _of_tree(standing_review, repo, head, today)


def judge(repo, base="HEAD~1", head="HEAD", today=TODAY, **pull):
    """By default the last commit is the pull request. `pull` holds fields of `PullRequest`."""
    with Repository.open(repo.path) as repository:
        config = config_in(repository.tree(repository.commit(base)))
        day = date.fromisoformat(today)
        return judge_change(repository, base, head, config, day, PullRequest(**pull))


def codes(verdict, state=None):
    """The sorted codes of the findings in that state, or else of the verdict's own."""
    chosen = (f for f in verdict.findings if (f.state == state if state else f.is_own))
    return sorted(finding.code for finding in chosen)


def only(verdict, code):
    [finding] = [finding for finding in verdict.findings if finding.code == code]
    return finding


def apply_fixes(repo, verdict):
    """Applies the verdict's patch with `git apply`, and commits it."""
    repo.git("apply", stdin=verdict_patch(verdict))
    return repo.commit(message="Apply the fixes")


def _of_tree(run, repo, head, today):
    with Repository.open(repo.path) as repository:
        tree = repository.tree(repository.commit(head)) if head else repository.working_tree()
        return run(repository, head, config_in(tree), date.fromisoformat(today))
