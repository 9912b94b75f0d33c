"""From a pull request to its verdict. Nothing here writes."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace

from steward_bot.github.pulls import Pull
from steward_bot.github.repos import Repo
from steward_bot.mirror.clone import Wanted
from steward_bot.mirror.store import Fetched
from steward_bot.publish.checks import Result
from steward_bot.publish.external_id import TIP_DIGITS, PullState, digest
from steward_bot.tasks.reading import may_have_records, no_records, read_commits, today
from steward_bot.tasks.session import Session
from steward_core import judge_change
from steward_core.config.model import Config
from steward_core.errors import LimitError, StewardError
from steward_core.model.findings import GATES
from steward_core.model.verdict import OVERRIDE_LABEL, PullRequest, Verdict
from steward_core.render.checks import check_report, failure_report
from steward_core.render.links import Links


@dataclass(frozen=True, slots=True)
class Judgement:
    result: Result
    verdict: Verdict | None  # None if it cannot be judged, however often we try
    obstacle: str = ""

    @classmethod
    def of(cls, verdict: Verdict, claim: PullState, links: Links) -> "Judgement":
        reports = {gate: check_report(verdict, gate, links) for gate in GATES}
        return cls(Result(claim, reports), verdict)


async def judge_commits(
    session: Session,
    repo: Repo,
    wanted: Wanted,
    claim: PullState,
    judge: Callable[[Fetched], Judgement],
) -> Judgement:
    try:
        return await read_commits(session, repo, wanted, judge)
    except StewardError as error:
        if type(error) not in (StewardError, LimitError):  # the others are git's or GitHub's
            raise
        # The engine's last word on these commits. The claim is done, so no sweep tries again.
        return Judgement(failed(claim, str(error)), None, str(error))


def failed(claim: PullState, reason: str) -> Result:
    return Result(claim, dict.fromkeys(GATES, failure_report(reason)))


def facts_of(pull: Pull) -> PullRequest:
    has_label = OVERRIDE_LABEL in pull.labels
    return PullRequest(pull.author, pull.title, pull.body, pull.from_fork, has_label)


def inputs_of(config: Config, pull: Pull | None) -> str:
    """A digest of what can change a verdict while its commits stay the same."""
    config = replace(config, rules=dict(sorted(config.rules.items())))
    settings = [getattr(config, field.name) for field in fields(config) if field.name != "review"]
    if pull is None:
        return digest(settings)
    return digest(settings, pull.base_ref, config.allow_override and OVERRIDE_LABEL in pull.labels)


async def judge_pull(session: Session, pull: Pull, config: Config) -> Judgement:
    claim = PullState(pull.number, inputs_of(config, pull))
    links = session.at(pull.repo).links(pull.number, pull.base_ref)

    def judge(fetched: Fetched) -> Judgement:
        tip = fetched.tip
        verdict = judge_change(
            fetched.repository, tip, pull.head_sha, config, today(), facts_of(pull)
        )
        base_tip = tip[:TIP_DIGITS] if verdict.changes_records else ""
        return Judgement.of(verdict, replace(claim, base_tip=base_tip), links)

    trees = [pull.head_sha], [pull.base_ref, pull.base_sha]
    if not await may_have_records(session, pull.repo, config, *trees):
        return Judgement.of(no_records(pull.head_sha, config), claim, links)
    wanted = Wanted(pull.base_ref, {pull.head_sha: pull.head_ref})
    return await judge_commits(session, pull.repo, wanted, claim, judge)
