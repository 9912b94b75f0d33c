"""The two check runs of one commit."""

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
)
from steward_bot.github.errors import Refused
from steward_bot.publish.external_id import ExternalId, PullState, digest
from steward_bot.publish.repo_client import RepoClient
from steward_core.model.findings import GATES, Gate
from steward_core.render.checks import CHECK_NAMES, CheckReport

_WORST_FIRST = ("failure", "neutral", "success", "skipped")


@dataclass(frozen=True, slots=True)
class Result:
    """What one pull request or merge group would have the checks say."""

    claim: PullState
    reports: Mapping[Gate, CheckReport]

    def owing(self) -> "Result":
        return replace(self, claim=replace(self.claim, state="owed"))


@dataclass(frozen=True, slots=True)
class ExistingChecks:
    """Our runs on a commit, oldest first."""

    sha: str
    runs: Sequence[CheckRun]

    def of(self, gate: Gate) -> list[CheckRun]:
        return [run for run in self.runs if run.name == CHECK_NAMES[gate]]

    def stamp(self, gate: Gate) -> ExternalId:
        """Of the run that counts; empty if that is missing or unfinished."""
        runs = self.of(gate)
        return (
            ExternalId.read(runs[-1].external_id) if runs and runs[-1].is_finished else ExternalId()
        )

    def claims(self, number: int) -> list[PullState]:
        """One from each check, or none unless both speak for that number."""
        found = [claim for gate in GATES if (claim := self.stamp(gate).claim(number))]
        return found if len(found) == len(GATES) else []

    @property
    def numbers(self) -> set[int]:
        """Everyone that the checks speak for, or were about to."""
        latest = (run for gate in GATES for run in self.of(gate)[-1:])
        return {claim.number for run in latest for claim in ExternalId.read(run.external_id).claims}


async def read_checks(api: RepoClient, sha: str) -> ExistingChecks:
    return ExistingChecks(sha, await own_runs(api.client, api.repo, sha, api.me))


async def publish_checks(
    api: RepoClient, shown: ExistingChecks, results: Sequence[Result], force: bool = False
) -> None:
    """Checks belong to the commit, so each shows the worst of the results."""
    for gate in GATES:
        ranked = sorted(results, key=lambda result: _rank(result, gate))
        report = _shared_report(ranked, gate)
        stamp = ExternalId(digest(report), tuple(result.claim for result in ranked))
        await _finish_orphans(api, shown.of(gate), report)
        old, new = shown.stamp(gate), ExternalId.read(str(stamp))
        if force or _substance(old) != _substance(new):
            has_button = api.supports_actions and any(r.claim.state == "failed" for r in results)
            run = NewRun(CHECK_NAMES[gate], shown.sha, str(new), report, has_button)
            await create_run(api.client, api.repo, run)
        elif [claim.state for claim in old.claims] != [claim.state for claim in new.claims]:
            await relabel_run(api.client, api.repo, shown.of(gate)[-1], str(new))


def _rank(result: Result, gate: Gate) -> tuple[int, int]:
    return _WORST_FIRST.index(result.reports[gate].conclusion), result.claim.number


def _substance(stamp: ExternalId) -> object:
    """A base branch that has moved to no effect is not worth a write."""
    return stamp.shown, [(c.number, c.inputs, bool(c.base_tip)) for c in stamp.claims]


def _shared_report(ranked: Sequence[Result], gate: Gate) -> CheckReport:
    report = ranked[0].reports[gate]
    if len(ranked) == 1:
        return report
    note = (
        f"This commit heads {len(ranked)} open pull requests, and GitHub shows them all one "
        f"result. This is the strictest, that of #{ranked[0].claim.number}."
    )
    return replace(report, summary=f"{note}\n\n{report.summary}")


async def _finish_orphans(api: RepoClient, runs: Sequence[CheckRun], report: CheckReport) -> None:
    """Before the new run is made, which is then the newest however GitHub reckons it."""
    for run in runs:
        if not run.is_finished:
            with suppress(Refused):  # it has gone stale, or is a workflow's job of the same name
                await finish_run(api.client, api.repo, run, report)
