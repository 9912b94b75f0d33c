"""Whether the verdict that a pull request shows is still true, without judging it again."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from steward_bot.github.contents import branch_tip, changed_paths
from steward_bot.github.errors import Refused, Transient
from steward_bot.github.pulls import Pull
from steward_bot.publish.external_id import TIP_DIGITS, PullState
from steward_bot.tasks.judging import inputs_of
from steward_bot.tasks.session import Session
from steward_core.config.model import Config
from steward_core.engine.detect import is_record_path


def verdict_key(pull: Pull, config: Config) -> Hashable:
    return pull.repo.id, pull.number, pull.head_sha, inputs_of(config, pull)


@dataclass(frozen=True, slots=True)
class Currency:
    """For one pass over one repository, in which each branch and each move is asked about once."""

    session: Session
    config: Config
    tips: dict[str, str] = field(default_factory=dict)
    harmless_moves: dict[tuple[str, str], bool] = field(default_factory=dict)

    async def holds(self, pull: Pull, claims: Sequence[PullState]) -> bool:
        inputs = inputs_of(self.config, pull)
        for claim in claims:
            if claim.state == "failed" or claim.inputs != inputs:
                return False
            if claim.base_tip and not await self._survives_base(pull, claim.base_tip):
                return False
        return bool(claims)

    async def _survives_base(self, pull: Pull, judged_against: str) -> bool:
        tip, key = await self._tip(pull), verdict_key(pull, self.config)
        bases = self.session.memory.bases
        known = [old for old in (bases.get(key), judged_against) if old]
        if tip[:TIP_DIGITS] in known:
            return True
        for old in known:
            if tip and await self._is_harmless(pull, old, tip):
                bases.keep(key, tip[:TIP_DIGITS])
                return True
        return False

    async def _tip(self, pull: Pull) -> str:
        if pull.base_ref not in self.tips:
            found = None
            with suppress(Refused, Transient):  # in doubt, it is judged again
                found = await branch_tip(self.session.client, pull.repo, pull.base_ref)
            self.tips[pull.base_ref] = found or ""
        return self.tips[pull.base_ref]

    async def _is_harmless(self, pull: Pull, old: str, new: str) -> bool:
        if (old, new) not in self.harmless_moves:
            paths = await changed_paths(self.session.client, pull.repo, old, new)
            self.harmless_moves[old, new] = paths is not None and not any(
                is_record_path(path, self.config) for path in paths
            )
        return self.harmless_moves[old, new]
