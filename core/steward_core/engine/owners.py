"""Finds whom to mention for a new item in the weekly review."""

import re
from collections.abc import Sequence
from functools import cache

from steward_core.engine.runs import FormatRun
from steward_core.model.findings import Finding
from steward_core.model.weekly import Owners, WeeklyItem, error_key
from steward_core.text.codeowners import LOCATIONS, LOGIN, owners_of, read_codeowners

_MENTION = re.compile(rf"(?<![\w/@.])@({LOGIN})(?![\w/-])")
_BARE = re.compile(rf"(?:person:)?({LOGIN})")
_MAX_NAMED = 3


def find_owners(
    runs: Sequence[FormatRun], items: Sequence[WeeklyItem], errors: Sequence[Finding]
) -> dict[str, Owners]:
    """Finds the owners of each item and error, by its key."""
    if not runs:
        return {}
    files = list(runs[0].ctx.peek(LOCATIONS).values())
    rules = read_codeowners(files[0].lines) if files else []
    of_path = cache(lambda path: owners_of(path, rules) if path else ())
    # Any other owner is a commit's author, whose name may be a stranger's login.
    named = {record.owner for run in runs for record in run.records}
    return {
        item.key: Owners(
            _logins(item.owner) if item.owner and item.owner in named else (),
            of_path(item.path) or of_path(item.cites),
        )
        for item in items
    } | {error_key(error): Owners((), of_path(error.path)) for error in errors}


def _logins(owner: str) -> tuple[str, ...]:
    """Each `@login`, or else the whole value if it could be a login."""
    bare = _BARE.fullmatch(owner.strip("`*\"' "))
    return tuple(_MENTION.findall(owner)[:_MAX_NAMED]) or ((bare[1],) if bare else ())
