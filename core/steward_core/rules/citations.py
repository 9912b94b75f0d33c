"""Which of a pull request's files a path in a record stands for."""

import re
from fnmatch import fnmatchcase

from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.text.paths import parent

_WILDCARD = re.compile(r"[*?\[]")
_LONGEST_GLOB = 500


def changed_under(ctx: Context, change: Change, cited: str) -> list[str]:
    """The changed files that are `cited`, lie below it, or fit it as a glob.

    `*` crosses `/`. Brackets are tried as they stand first, since `app/[id]` is a real path.
    """
    if files := change.under(_place(ctx, change, cited) or ""):
        return files
    wildcard = _WILDCARD.search(cited)
    if not wildcard or len(cited) > _LONGEST_GLOB:
        return []
    written = parent(cited[: wildcard.start()])
    folder = ctx.root if written in ("", ".") else _place(ctx, change, written)
    if folder is None:
        return []
    glob = cited[len(written) :].lstrip("/") + "*" * cited.endswith("/")
    globs = {glob, glob.replace("**/", "")}
    below, skip = (change.under(folder), len(folder) + 1) if folder else (change.files, 0)
    return [file for file in below if any(fnmatchcase(file[skip:], one) for one in globs)]


def _place(ctx: Context, change: Change, cited: str) -> str | None:
    """Like `Context.locate`, but it also finds what the pull request deletes."""
    known = (p for p in ctx.candidates(cited) if change.under(p) or ctx.tree.exists(p))
    return next(known, None)
