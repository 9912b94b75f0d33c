"""The two check runs of one commit."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from steward_bot.github.checks import (
    CheckRun,
    NewRun,
    create_run,
    finish_run,
    own_runs,
    relabel_run,
    set_text,
)
from steward_bot.github.errors import Refused
from steward_bot.overlap import all_of
from steward_bot.publish.answer_log import AnswerLog, newest, read_logs, write_logs
from steward_bot.publish.external_id import ExternalId, Progress, PullState
from steward_bot.publish.repo_client import RepoClient
from steward_bot.publish.result import Result
from steward_core.model.findings import GATES, Gate
from steward_core.render.checks import CHECK_NAMES, CheckReport
from steward_core.text.digests import short_digest

_WORST_FIRST = ("failure", "neutral", "success", "skipped")
# What a model has told the Action, by pull request. It follows the answer logs.
_REPLIES = "\n<!-- context-steward:model v1 {} {} -->"
_REPLIES_LINE = re.compile("\n?" + _REPLIES[1:].format("([0-9]{1,10})", "([A-Za-z0-9+/=]++)"))
_MAX_TEXT = 65_535


@dataclass(frozen=True, slots=True)
class ExistingChecks:
    """Our runs on a commit, oldest first."""

    sha: str
    runs: Sequence[CheckRun]

    def of(self, gate: Gate) -> list[CheckRun]:
        return [run for run in self.runs if run.name == CHECK_NAMES[gate]]

    def external_id(self, gate: Gate) -> ExternalId:
        """The newest run's `external_id`; empty if that run is missing or unfinished."""
        runs = self.of(gate)
        return ExternalId.read(runs[-1].external_id if runs and runs[-1].is_finished else None)

    def states(self, number: int) -> list[PullState]:
        """The pull request's state in each check; empty unless both checks name it."""
        found = [state for gate in GATES if (state := self.external_id(gate).state_of(number))]
        return found if len(found) == len(GATES) else []

    def progress(self, number: int) -> set[Progress]:
        return {state.progress for state in self.states(number)}

    def answer_log(self, number: int) -> AnswerLog:
        """The newest in any run, since a run that reports our own failure holds none."""
        runs = reversed(self.of("doctor"))
        return newest(*(read_logs(run.text).get(number, AnswerLog()) for run in runs))

    def replies(self, number: int) -> str:
        found = (_replies_in(run.text).get(number) for run in reversed(self.of("doctor")))
        return next(filter(None, found), "")

    @property
    def numbers(self) -> set[int]:
        """The pull requests that the newest runs name, finished or not."""
        latest = (run for gate in GATES for run in self.of(gate)[-1:])
        return {state.number for run in latest for state in ExternalId.read(run.external_id).states}


async def read_checks(api: RepoClient, sha: str) -> ExistingChecks:
    return ExistingChecks(sha, await own_runs(api.client, api.repo, sha, api.me))


async def read_checks_if_any(api: RepoClient, sha: str) -> ExistingChecks:
    try:
        return await read_checks(api, sha)
    except Refused as error:
        if error.status in (404, 422):  # the commit is gone; if only the name is, a sweep fixes it
            return ExistingChecks(sha, ())
        raise


async def store_logs(
    api: RepoClient, existing: ExistingChecks, logs: Mapping[int, AnswerLog]
) -> None:
    """Writes the changed answer logs to the newest run, and leaves its verdict as it is."""
    if runs := existing.of("doctor"):
        kept = {number: log for number, log in logs.items() if log.revision}
        text = _text(read_logs(runs[-1].text) | kept, _replies_in(runs[-1].text))
        if kept and text != runs[-1].text:
            await set_text(api.client, api.repo, runs[-1], text)


async def store_replies(api: RepoClient, existing: ExistingChecks, number: int, data: str) -> None:
    """Writes a model's replies to the newest run, unless a run of this commit has them."""
    if (runs := existing.of("doctor")) and existing.replies(number) != data:
        text = _text(read_logs(runs[-1].text), _replies_in(runs[-1].text) | {number: data})
        await set_text(api.client, api.repo, runs[-1], text)


def _replies_in(text: str) -> dict[int, str]:
    return {int(number): data for number, data in _REPLIES_LINE.findall(text)}


def _text(logs: Mapping[int, AnswerLog], replies: Mapping[int, str]) -> str:
    """A run's hidden text. The replies give way, since a model can be asked again."""
    text = write_logs(logs)
    whole = (text + "".join(_REPLIES.format(*each) for each in replies.items())).lstrip()
    return whole if len(whole) <= _MAX_TEXT else text


async def publish_checks(
    api: RepoClient, existing: ExistingChecks, results: Sequence[Result], force: bool = False
) -> bool:
    """Makes each check show the worst of the results. Returns whether it created a run.

    The two are written at once. Their order does not matter, as a sweep trusts only both together.
    """
    return any(await all_of(*(_publish(api, existing, gate, results, force) for gate in GATES)))


async def _publish(
    api: RepoClient, existing: ExistingChecks, gate: Gate, results: Sequence[Result], force: bool
) -> bool:
    report, states = _worst(results, gate)
    await _finish_orphans(api, existing.of(gate), report)
    logs = {each.state.number: each.answer_log for each in results if gate == "doctor"}
    old = existing.external_id(gate)
    new = ExternalId.read(str(ExternalId(short_digest(report), states)))  # as it will be read back
    if force or _compared(old) != _compared(new):
        has_button = api.supports_actions and any(s.progress is Progress.FAILED for s in states)
        # Without a link of its own, GitHub links the run to the App's homepage.
        link = f"{api.url}/commit/{existing.sha}/checks"
        run = NewRun(CHECK_NAMES[gate], existing.sha, str(new), report, link, has_button)
        await create_run(api.client, api.repo, replace(run, text=write_logs(logs)))
        return True
    await store_logs(api, existing, logs)
    if [state.progress for state in old.states] != [state.progress for state in new.states]:
        await relabel_run(api.client, api.repo, existing.of(gate)[-1], str(new))
    return False


def _worst(results: Sequence[Result], gate: Gate) -> tuple[CheckReport, tuple[PullState, ...]]:
    """The strictest report, and every state in the order of strictness."""
    reports = {result.state: result.report(gate) for result in results}
    states = sorted(reports, key=lambda s: (_WORST_FIRST.index(reports[s].conclusion), s.number))
    report = reports[states[0]]
    if len(states) > 1:
        note = (
            f"This commit heads {len(states)} open pull requests, and GitHub shows them all one "
            f"result. This is the strictest, that of #{states[0].number}."
        )
        report = replace(report, summary=f"{note}\n\n{report.summary}")
    return report, tuple(states)


def _compared(external_id: ExternalId) -> object:
    """The parts that call for a new run when they change. The base's tip alone does not."""
    states = [(s.number, s.inputs, bool(s.base_tip)) for s in external_id.states]
    return external_id.report_digest, states


async def _finish_orphans(api: RepoClient, runs: Sequence[CheckRun], report: CheckReport) -> None:
    """Concludes runs that were cut short. It comes first, so that the new run is the newest."""
    for run in runs:
        if not run.is_finished:
            with suppress(Refused):  # it has gone stale, or is a workflow's job of the same name
                await finish_run(api.client, api.repo, run, report)
