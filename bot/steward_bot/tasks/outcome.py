"""Tells the operator how a task ended: a line in the log, and a count."""

import logging

from steward_bot.github.repos import RepoRef
from steward_bot.publish.result import Result
from steward_bot.tasks.session import Session

log = logging.getLogger(__name__)


def record_result(
    session: Session, repo: RepoRef, number: int | None, sha: str, result: Result, is_new: bool
) -> None:
    """Logs a result, and counts it unless the checks already showed it."""
    fields = {"commit": sha, "verdict": result.outcome, "published": is_new}
    if result.verdict is None:
        record_no_verdict(repo, number, result.error, **fields)
    else:
        fields |= {"repository": repo.full_name, "pull": number}
        log.info("%s: %s", _name(repo, number), result.outcome, extra=fields)
    if is_new and session.on_verdict:
        session.on_verdict(result.outcome)


def record_no_verdict(repo: RepoRef, number: int | None, reason: str, **fields: object) -> None:
    fields |= {"repository": repo.full_name, "pull": number, "reason": reason}
    log.info("%s: no verdict. %s", _name(repo, number), reason, extra=fields)


def _name(repo: RepoRef, number: int | None) -> str:
    return f"{repo.full_name}#{number}" if number else repo.full_name
