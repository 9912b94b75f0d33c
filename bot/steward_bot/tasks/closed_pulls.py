"""The answers of a pull request that is closed. People can still give and withdraw them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from steward_bot.github.comments import list_comments
from steward_bot.github.errors import Refused
from steward_bot.github.pulls import Pull
from steward_bot.mirror.clone import Wanted
from steward_bot.publish.answer_log import AnswerLog
from steward_bot.publish.checks import ExistingChecks, read_checks_if_any, store_logs
from steward_bot.tasks.answers import Stored, collect_answers, read_stored
from steward_bot.tasks.commands import with_commands
from steward_bot.tasks.commit import lock_commit, lock_pull
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.fetch import open_mirror, retry_locally
from steward_bot.tasks.judge import reason_if_permanent, today
from steward_bot.tasks.session import Session
from steward_bot.tasks.ticks import BoxEdit
from steward_core import judge_change
from steward_core.errors import StewardError
from steward_core.model.answers import questions_in
from steward_core.model.findings import Question


async def settle_answers(
    session: Session,
    pull: Pull,
    edit: BoxEdit | None = None,
    may_write: bool = True,
    with_unanswered: bool = False,
) -> AnswerLog:
    """Takes in what is not yet recorded. The log's `asked` are questions about the last commit.

    Without its check they may be only the answered ones, unless `with_unanswered` is set.
    """
    api = session.at(pull.repo)
    async with lock_pull(session, pull), lock_commit(session, pull.repo, pull.head_sha):
        checks = ExistingChecks(pull.head_sha, ())
        with suppress(Refused):  # a workflow's token may not read checks
            checks = await read_checks_if_any(api, pull.head_sha)
        comments = await list_comments(api.client, api.repo, pull.number, api.me)
        stored = await read_stored(api, pull, checks, comments, may_ask=not checks.of("doctor"))
        needs_all = bool(edit) or (with_unanswered and not checks.of("doctor"))
        questions = await _last_questions(session, pull, stored, needs_all)
        log = (await collect_answers(api, pull, stored, questions, edit, may_write)).log
        if may_write:
            with suppress(Refused):
                await store_logs(api, checks, {pull.number: log})
        return log


async def _last_questions(
    session: Session, pull: Pull, stored: Stored, needs_all: bool
) -> Sequence[Question]:
    """What its last commit raises, as far as that bears on an answer.

    That commit may have been merged before it was checked, or its check may have expired.
    """
    if asked := stored.checks.answer_log(pull.number).asked:
        return asked
    log, known = stored.log, sorted(stored.receipts.at_head if stored.receipts else ())
    is_placed = log.answers.keys() <= {each.id for each in known}
    if is_placed and not needs_all and all(map(log.has_handled, with_commands(stored.comments))):
        return known
    try:
        raised = await retry_locally(partial(_raised_by, session, pull))
    except StewardError as error:
        reason_if_permanent(error)
        return known
    return [*dict.fromkeys([*raised, *known])]


async def _raised_by(session: Session, pull: Pull) -> list[Question]:
    """Judges it against the base as it was, since the branch has taken its change in by now."""
    config = await read_config(session, pull.repo)
    commits = {pull.head_sha: pull.head_ref, pull.base_sha: f"refs/heads/{pull.base_ref}"}
    async with open_mirror(session, pull.repo, Wanted(None, commits)) as fetched:
        verdict = await fetched.threads.run(
            judge_change, fetched.repository, pull.base_sha, pull.head_sha, config, today()
        )
    return [*questions_in(verdict.findings)]
