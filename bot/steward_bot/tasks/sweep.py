"""Finds what GitHub shows wrongly or not at all, whatever became of the events. It never writes."""

import time
from collections import defaultdict
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from steward_bot.github.errors import GitHubError, Refused, Transient
from steward_bot.github.merge_queue import MergeGroup, merge_groups
from steward_bot.github.pulls import Pull, open_pulls
from steward_bot.github.repos import Repo, RepoRef
from steward_bot.publish.checks import ExistingChecks, read_checks
from steward_bot.publish.external_id import MERGE_GROUP
from steward_bot.tasks.check_cache import Sighting
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.session import Session
from steward_bot.tasks.staleness import Currency, verdict_key

T = TypeVar("T")

MAX_COMMITS_READ = 200  # in one pass over one repository; the next pass takes others first

_SETTLED_AFTER = timedelta(minutes=15)  # no job is still at work on a pull request this quiet
_TRUST_SECONDS = 6 * 3600


@dataclass(frozen=True, slots=True)
class Targets:
    pulls: tuple[int, ...] = ()
    groups: tuple[MergeGroup, ...] = ()


async def find_outdated(session: Session, repo: RepoRef) -> Targets:
    """Verdicts that are missing, unfinished, outdated or a failure of ours."""
    if session.client.limit.is_low:
        return Targets()
    repo = await session.current(repo)
    if repo.archived:
        return Targets()
    troubles: list[GitHubError] = []
    groups = await _noting(troubles, _unfinished_groups(session, repo))
    pulls = await open_pulls(session.client, repo)
    config = await _noting(troubles, read_config(session, repo)) if pulls else None
    sweep = _Pass(session, repo, Currency(session, config) if config else None)
    found = Targets(await sweep.outdated(pulls, are_all=True), groups or ())
    if troubles and found == Targets():
        raise troubles[0]
    return found


async def _noting(troubles: list[GitHubError], question: Awaitable[T]) -> T | None:
    """One question that GitHub will not answer must not keep other checks from arriving."""
    try:
        return await question
    except (Refused, Transient) as error:
        troubles.append(error)
        return None


async def _unfinished_groups(session: Session, repo: Repo) -> tuple[MergeGroup, ...]:
    groups = [
        group
        for group in await merge_groups(session.client, repo)
        if not _is_done(await read_checks(session.at(repo), group.head_sha), MERGE_GROUP)
    ]
    return tuple(groups)


async def pulls_to_revisit(session: Session, repo: RepoRef, branch: str) -> tuple[int, ...]:
    """After a push to `branch`: those whose verdict it may have changed."""
    repo = await session.current(repo)
    if repo.archived or not (pulls := await open_pulls(session.client, repo, base=branch)):
        return ()
    config = await read_config(session, repo)
    exposed = [pull for pull in pulls if session.memory.bases.get(verdict_key(pull, config)) != ""]
    return await _Pass(session, repo, Currency(session, config)).outdated(exposed, are_all=False)


async def find_by_commit(session: Session, repo: RepoRef, sha: str) -> Targets:
    """What a commit heads. For a fork, neither the event nor the commit's own endpoint tells."""
    repo = await session.current(repo)
    pulls = [pull.number for pull in await open_pulls(session.client, repo) if pull.head_sha == sha]
    groups = [] if pulls else await merge_groups(session.client, repo)
    return Targets(tuple(pulls), tuple(group for group in groups if group.head_sha == sha))


def _is_done(shown: ExistingChecks, number: int) -> bool:
    return {claim.state for claim in shown.claims(number)} == {"done"}


@dataclass(slots=True)
class _Pass:
    session: Session
    repo: Repo
    currency: Currency | None  # without the configuration, any finished verdict stands
    reads: int = 0

    async def outdated(self, pulls: Iterable[Pull], are_all: bool) -> tuple[int, ...]:
        by_commit: dict[str, list[Pull]] = defaultdict(list)
        for pull in sorted(pulls, key=lambda pull: -pull.number):
            by_commit[pull.head_sha].append(pull)
        found = []
        for sharing in sorted(by_commit.values(), key=self._last_seen):
            if shown := await self._checks(sharing):
                # One that has closed or moved on may have left its failure behind.
                has_stray = are_all and bool(shown.numbers - {pull.number for pull in sharing})
                found += [p.number for p in sharing if has_stray or not await self._holds(p, shown)]
        return tuple(found)

    async def _holds(self, pull: Pull, shown: ExistingChecks) -> bool:
        if not _is_done(shown, pull.number):
            return False
        return self.currency is None or await self.currency.holds(pull, shown.claims(pull.number))

    def _last_seen(self, sharing: Sequence[Pull]) -> float:
        sighting = self._sighting(sharing)
        return sighting.at if sighting else 0.0

    def _sighting(self, sharing: Sequence[Pull]) -> Sighting | None:
        sighting = self.session.memory.sightings.get((self.repo.id, sharing[0].head_sha))
        return sighting if sighting and sighting.circumstances == _circumstances(sharing) else None

    async def _checks(self, sharing: Sequence[Pull]) -> ExistingChecks | None:
        """None once the budget is spent."""
        sighting = self._sighting(sharing)
        if sighting and await self._can_trust(sighting, sharing):
            return sighting.shown
        if self.reads >= MAX_COMMITS_READ or self.session.client.limit.is_low:
            return None
        self.reads += 1
        shown = await read_checks(self.session.at(self.repo), sharing[0].head_sha)
        sighting = Sighting(shown, _circumstances(sharing), time.time())
        self.session.memory.sightings.keep((self.repo.id, shown.sha), sighting)
        return shown

    async def _can_trust(self, sighting: Sighting, sharing: Sequence[Pull]) -> bool:
        """Only good news is remembered: another replica may have mended the bad."""
        if time.time() - sighting.at > _TRUST_SECONDS or len(sighting.shown.numbers) > len(sharing):
            return False
        for pull in sharing:
            settled = pull.updated_at and (pull.updated_at + _SETTLED_AFTER).timestamp()
            if not settled or sighting.at < settled or not await self._holds(pull, sighting.shown):
                return False
        return True


def _circumstances(sharing: Sequence[Pull]) -> object:
    return [(pull.number, pull.updated_at) for pull in sharing]
