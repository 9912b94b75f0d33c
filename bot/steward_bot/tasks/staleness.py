"""Whether the verdict that a pull request shows is still true, without evaluating it again."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import fields

from steward_bot.github.pulls import Pull
from steward_bot.publish.external_id import BaseTips, Progress, PullState
from steward_bot.tasks.base_moves import BaseMoves
from steward_bot.tasks.session import Session
from steward_core.config.model import Config
from steward_core.model.verdict import OVERRIDE_LABEL
from steward_core.text.digests import short_digest


def inputs_digest(config: Config, pull: Pull | None) -> str:
    """A digest of what can change a verdict while its commits stay the same."""
    names = (each.name for each in fields(config) if each.name != "review")  # the weekly one
    settings = [_in_order(getattr(config, name)) for name in names]
    if pull is None:
        return short_digest(settings)
    if not config.comment_on_drafts and pull.is_draft:
        settings.append("draft")
    is_labelled = config.allow_override and OVERRIDE_LABEL in pull.labels
    # Each time that the label is put on is a new decision, by whoever did it.
    return short_digest(settings, *pull.bases, is_labelled and (pull.override and pull.override.id))


def _in_order(value: object) -> object:
    """Sorts a mapping or a set, so that its digest is the same in every process."""
    if isinstance(value, Mapping):
        return dict(sorted(value.items()))
    return sorted(value) if isinstance(value, set | frozenset) else value


def verdict_key(pull: Pull, config: Config) -> Hashable:
    return pull.repo.id, pull.number, pull.head_sha, inputs_digest(config, pull)


class Staleness:
    """Tells outdated verdicts, for one pass over one repository."""

    def __init__(self, session: Session, config: Config) -> None:
        self._config = config
        self._held_against = session.check_cache.base_tips
        self._moves = BaseMoves(session, config)

    async def is_up_to_date(self, pull: Pull, states: Sequence[PullState]) -> bool:
        inputs = inputs_digest(self._config, pull)
        for state in states:
            if state.progress is Progress.FAILED or state.inputs != inputs:
                return False
            if not await self.survives_base(pull, state.base_tip):
                return False
        return bool(states)

    async def survives_base(self, pull: Pull, stored: str = "") -> bool:
        """Whether the verdict outlasts the moves since it last held here, or since `stored`."""
        key = verdict_key(pull, self._config)
        known = filter(None, dict.fromkeys((self._held_against.get(key), stored)))
        for since in map(BaseTips.read, known):
            if await self._moves.are_harmless(pull, since):
                self._held_against.put(key, str(since._replace(tips=await self._moves.tips(pull))))
                return True
        return False
