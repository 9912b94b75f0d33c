"""Whether the state files have kept up with the repository."""

from collections.abc import Iterator
from typing import NamedTuple

from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.layout import HANDOFF, STATE
from steward_core.formats.context_spine.spine import Spine
from steward_core.git.commits import Commit
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.text.paths import name_of

MOST_COMMITS = 10
ADVICE = "Re-read it, and update what is no longer true."


class Lag(NamedTuple):
    path: str
    last_touch: Commit
    commits: int


def check(spine: Spine) -> Iterator[Finding]:
    # The message holds no count, or every push would rewrite the comment.
    for lag in lags(spine):
        message = (
            f"More than {MOST_COMMITS} commits have landed since {quote(name_of(lag.path))} last "
            f"changed, on {lag.last_touch.authored_on}. {ADVICE}"
        )
        yield codes.STATE_STALE.at(lag.path, 1, message)


def lags(spine: Spine) -> Iterator[Lag]:
    tree, tip, history = spine.ctx.tree, spine.ctx.tip, spine.ctx.history
    if not (tip and history.is_complete):
        return
    paths = [spine.path(name) for name in (STATE, HANDOFF) if name in spine.files]
    for (_, path), committed in history.entries_at((tip, path) for path in paths).items():
        # An edit that is not committed yet is as fresh as can be.
        last = (
            history.last_touches(tip, [path]).get(path) if committed == tree.entry(path) else None
        )
        if last and (commits := len(history.graph.between(last.id, tip))) > MOST_COMMITS:
            yield Lag(path, last, commits)
