"""From a pull request to its result. Nothing here writes to GitHub."""

import re
from collections.abc import Awaitable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from steward_bot.github.activity import read_pushes_to
from steward_bot.github.pulls import Pull
from steward_bot.mirror.clone import Wanted
from steward_bot.overlap import TaskScope
from steward_bot.publish.external_id import BaseTips, PullState
from steward_bot.publish.result import Result
from steward_bot.tasks.base_moves import BaseMoves
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.fetch import lacks_records, list_trees, open_mirror, retry_locally
from steward_bot.tasks.judge import Judge, reason_if_permanent, without_records
from steward_bot.tasks.override import apply_override
from steward_bot.tasks.session import Session
from steward_bot.tasks.staleness import inputs_digest
from steward_core.config.model import Config
from steward_core.errors import StewardError
from steward_core.formats.project_context.codes import PUSHED_STAMP_CHANGED
from steward_core.model.verdict import OVERRIDE_LABEL, PullRequest, Verdict

if TYPE_CHECKING:
    from steward_bot.second_reader.access import Recollection

_REVERT = re.compile(r"\Arevert\b|^Reverts \S*#\d|^This reverts commit ", re.I | re.M)
_REVERT_NOTE = (
    "This looks like a revert. If it cannot wait for the records to be fixed, "
    f"a maintainer can let it through with the label `{OVERRIDE_LABEL}`."
)


async def evaluate_pull(session: Session, pull: Pull) -> Result:
    verdict, recalled, error = None, None, ""
    tips: tuple[str, ...] = ()
    async with TaskScope() as overlap:
        reading_config = overlap.start(read_config(session, pull.repo))
        try:
            verdict, tips, recalled = await retry_locally(
                partial(_pull_verdict, session, pull, reading_config)
            )
        except StewardError as failure:
            error = reason_if_permanent(failure)
        config = await reading_config
    if verdict and config.allow_override and _is_blocked_revert(verdict, pull):
        verdict = replace(verdict, notes=(_REVERT_NOTE, *verdict.notes))
    tips = tips or await BaseMoves(session, config).tips(pull)
    bases = BaseTips(tips, edits_records=bool(verdict and verdict.changes_records))
    state = PullState(pull.number, inputs_digest(config, pull), str(bases))
    links = session.at(pull.repo).links(pull.number, pull.base_ref)
    return Result(state, verdict, error, config, links, recalled=recalled)


def _is_blocked_revert(verdict: Verdict, pull: Pull) -> bool:
    """Whether errors block a revert. Questions do not count, as they only need an answer."""
    is_blocked = any(finding.blocking and not finding.question for finding in verdict.findings)
    is_labelled = OVERRIDE_LABEL in pull.labels  # then another note says what to do
    return is_blocked and not is_labelled and bool(_REVERT.search(f"{pull.title}\n{pull.body}"))


async def _pull_verdict(
    session: Session, pull: Pull, config: Awaitable[Config]
) -> tuple[Verdict, tuple[str, ...], "Recollection | None"]:
    """Returns the verdict, its bases' tips if it fetched them, and what a model has said.

    `config` is read meanwhile.
    """
    trunks = pull.bases[1:]
    sides = [pull.head_sha], [pull.base_ref, pull.base_sha], *([name] for name in trunks)
    trees = await list_trees(session, pull.repo, *sides)
    if trees and await lacks_records(trees, await config):
        return without_records(pull.head_sha, await config), (), None
    wanted = Wanted(pull.base_ref, {pull.head_sha: pull.head_ref})
    async with open_mirror(session, pull.repo, wanted) as fetched:
        tips = [await fetched.threads.run(fetched.clone.fetch, Wanted(name)) for name in trunks]
        settings = await config
        recalled = await session.model().recall(pull) if session.model and settings.model else None
        judge = Judge(fetched, settings, reader=recalled.reader if recalled else None)
        trunk = next(iter(tips), None)
        verdict = await judge_pull(session, judge, pull, fetched.tip, pull.head_sha, trunk)
        return verdict, (fetched.tip, *tips), recalled


async def judge_pull(
    session: Session, judge: Judge, pull: Pull, base: str, head: str, trunk: str | None = None
) -> Verdict:
    """Checks a pull request's head, or its entry in a merge queue.

    GitHub is asked who pushed it and who labelled it only if that could change the verdict.
    """
    queued = None if head == pull.head_sha else pull.head_sha
    known = PullRequest(
        pull.author, pull.title, pull.body, pull.from_fork, queued_head=queued, pushes=()
    )
    verdict = await replace(judge, pull=known).verdict(base, head, trunk)
    is_restamped = any(finding.rule is PUSHED_STAMP_CHANGED for finding in verdict.findings)
    if is_restamped and judge.config.hub_senders and not pull.from_fork:
        pushes = await read_pushes_to(session.client, pull.repo, pull.head_branch, pull.head_sha)
        known = replace(known, pushes=tuple(pushes))
        verdict = await replace(judge, pull=known).verdict(base, head, trunk)
    # The label was put on the pull request itself, and not on its entry in a queue.
    unqueued = replace(judge, pull=replace(known, queued_head=None))
    return await apply_override(session, unqueued, pull, verdict)
