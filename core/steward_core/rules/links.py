"""Relative links that lead nowhere."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from steward_core.records.context import Context
from steward_core.text.lines import Line
from steward_core.text.paths import parent, resolve

# Climbing out of the repository is how a relative link reaches its issues or its wiki.
_GITHUB_PAGE = re.compile(r"(?:\.\./)++(?:issues|pulls?|wiki|releases|discussions|commits?)(?:/|$)")


class BrokenLink(NamedTuple):
    line: int
    written: str
    target: str  # from the repository's root, or as written if it leaves the repository


def link_targets(ctx: Context, from_file: str, path: str) -> list[str]:
    """The paths that a link may point to; none if it leaves the repository."""
    if path.startswith("/"):
        return ctx.candidates(path) if path.strip("/") else [""]
    target = resolve(parent(from_file), path)
    return [] if target is None else [target]


def broken_links(ctx: Context, from_file: str, paths: Iterable[Line]) -> Iterator[BrokenLink]:
    """Finds the links whose target does not exist. `paths` has each decoded path and its line."""
    exists = cache(ctx.tree.exists)
    for line, path in paths:
        targets = link_targets(ctx, from_file, path)
        if not any(map(exists, targets)) and (targets or not _GITHUB_PAGE.match(path)):
            yield BrokenLink(line, path, targets[0] if targets else path)
