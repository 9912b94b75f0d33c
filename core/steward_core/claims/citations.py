"""Which path a citation means."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from steward_core.git.tree import Tree
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.records.record import VALID_PIN, Mention, Record
from steward_core.text.paths import folders_above, is_glob, matches_glob, parent, resolve

_LONGEST_GLOB = 500


class Cited(NamedTuple):
    """One path that one record cites, however often it does."""

    record: Record
    path: str  # from the repository's root
    citations: tuple[Mention, ...]

    @property
    def line(self) -> int:
        return self.citations[0].line

    @property
    def statement(self) -> str:
        """What the record says of the path."""
        whole = self.record.statement
        return self.citations[0].statement or (whole.text if whole else "")

    @property
    def text(self) -> str:
        """The words that a change to the path is weighed against."""
        narrow = self.citations[0].statement
        return f"{self.record.title}\n{narrow}" if narrow else self.record.claim


def candidates(ctx: Context, record: Record, citation: Mention) -> list[str]:
    """Every path that a citation may mean, the likeliest first."""
    paths: list[str | None] = []
    for reading in citation.readings:
        if citation.form:
            paths += from_folders_above(record.path, reading)
        elif citation.is_link and not reading.startswith("/"):
            paths.append(resolve(parent(record.path), reading))
        else:
            paths += ctx.candidates(reading)
    return [path for path in dict.fromkeys(paths) if path and path != ctx.root]


def from_folders_above(file: str, cited: str) -> list[str]:
    """A path as seen from the citing file's folder, and then from each folder above it."""
    paths = (resolve(folder, cited) for folder in (*folders_above(file), ""))
    return [path for path in dict.fromkeys(paths) if path]


def chosen(citation: Mention, paths: Sequence[str], *trees: Tree) -> str | None:
    """The first of its candidates that one of the trees has."""
    # A bare word such as `retry` is more likely a name in the code than the folder of that name,
    # and `docs@latest` a package.
    is_pinned = VALID_PIN.fullmatch(citation.pin or "")
    may_be_folder = citation.is_link or is_pinned or "/" in (citation.written or paths[0])
    for path in paths:
        for tree in trees:
            entry = tree.entry(path)
            if entry and (may_be_folder or not entry.is_folder):
                return path
    return None


def cited_paths(
    ctx: Context, records: Iterable[Record], change: Change | None = None
) -> list[Cited]:
    """The paths that the records cite, in this tree or the base's.

    Given a change, only the paths that it touches.
    """
    found = []
    for record in records:
        by_path: dict[str, list[Mention]] = {}
        for citation in record.citations:
            paths = candidates(ctx, record, citation)
            if not paths or (change and not any(map(change.under, paths))):
                continue
            path = chosen(citation, paths, *ctx.trees)
            if path and path != record.path and (not change or change.under(path)):
                by_path.setdefault(path, []).append(citation)
        found += [Cited(record, path, tuple(each)) for path, each in by_path.items()]
    return found


def is_glob_citation(citation: Mention) -> bool:
    text = citation.written
    return is_glob(text) and not citation.is_link and ("/" in text or "." in text)


def changed_under(ctx: Context, change: Change, cited: str) -> list[str]:
    """The changed files that are `cited`, lie below it, or fit it as a loose glob."""
    known = (p for p in ctx.candidates(cited) if change.under(p) or ctx.tree.exists(p))
    if path := next(known, None):
        return change.under(path)
    if not is_glob(cited) or len(cited) > _LONGEST_GLOB:
        return []
    for glob in ctx.candidates(f"{cited}*" if cited.endswith("/") else cited):
        folder = parent(re.split(r"[*?\[]", glob)[0])
        below = change.under(folder) if folder else change.files
        if files := [f for f in below if matches_glob(f, glob, star_crosses_folders=True)]:
            return files
    return []
