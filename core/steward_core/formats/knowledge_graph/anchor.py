"""The anchor: the state of the code when the graph was last checked against it."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from steward_core.formats.knowledge_graph.layout import STATE_FOLDER
from steward_core.git.objects import FILE, Entry
from steward_core.quoting import quote, quote_all
from steward_core.records.context import Context
from steward_core.text.document import Document
from steward_core.text.paths import resolve

ANCHOR = f"{STATE_FOLDER}/anchor.json"
DELETED = "deleted"

_KEYS = ("version", "recorded_at", "repositories")
_ENTRY_KEYS = ("path", "branch", "commit", "dirty", "dirty_overflow")
_HASH = re.compile("[0-9a-f]{40}")


@dataclass(frozen=True, slots=True)
class Anchor:
    """The anchor's entry for this repository. Those for nested ones are only validated."""

    recorded_on: date
    commit: str | None = None
    dirty: Mapping[str, str] = field(default_factory=dict)
    overflows: bool = False

    def counts_from(self, ctx: Context) -> str | None:
        """Its commit or, if a squash or rebase has replaced that, the one that recorded it."""
        if not self.commit or ctx.history.resolve(self.commit):
            return self.commit
        path, history = ctx.path(ANCHOR), ctx.history
        last = ctx.last_touches([path]).get(path)
        return last.id if last and history.tree(last).entry(path) == ctx.tree.entry(path) else None

    def dirty_paths(self, ctx: Context) -> dict[str, str]:
        return {path: id for name, id in self.dirty.items() for path in ctx.candidates(name)}

    def entries(
        self, ctx: Context, commit: str | None, paths: Collection[str]
    ) -> dict[str, Entry | None]:
        """Each file as it was anchored at `commit`. One with no known state is left out."""
        past = ctx.history.entries_at((commit, path) for path in paths) if commit else {}
        found = {
            path: entry if entry and entry.is_file else None for (_, path), entry in past.items()
        }
        for path, id in self.dirty_paths(ctx).items():
            if path in paths:
                mode = (ctx.tree.entry(path) or Entry(FILE, id)).mode
                found[path] = None if id == DELETED else Entry(mode, id)
        return found


@dataclass(frozen=True, slots=True)
class BrokenAnchor:
    reason: str  # completes "The anchor …"
    line: int = 1


class _ShapeError(Exception):
    pass


def parse_anchor(document: Document) -> Anchor | BrokenAnchor:
    if document.problem:
        return BrokenAnchor(document.problem.partition(". ")[0])
    try:
        return _anchor(json.loads(document.text))
    except json.JSONDecodeError as error:
        line = min(error.lineno, len(document.lines)) or 1
        return BrokenAnchor(f"is not valid JSON ({quote(error.msg)})", line)
    except (RecursionError, ValueError):
        return BrokenAnchor("is nested too deeply, or has a number that is too long")
    except _ShapeError as error:
        return BrokenAnchor(f"needs {error}")


def _anchor(data: Any) -> Anchor:
    _need(_has_keys(data, _KEYS), f"exactly the keys {quote_all(_KEYS)}")
    _need(type(data["version"]) is int and data["version"] == 1, "a `version` of 1")
    recorded_on, entries = _day(data["recorded_at"]), data["repositories"]
    _need(isinstance(entries, list), "a list in `repositories`")
    by_path = {_checked_path(entry): entry for entry in entries}
    _need(len(by_path) == len(entries), "a different `path` in each entry")
    if own := by_path.get(""):
        return Anchor(recorded_on, own["commit"], own["dirty"], own["dirty_overflow"])
    return Anchor(recorded_on)


def _day(value: Any) -> date:
    wanted = "a UTC time such as `2026-03-03T09:55:00Z` in `recorded_at`"
    _need(
        isinstance(value, str) and value.endswith(("Z", "+00:00")) and value[10:11] in "T ", wanted
    )
    try:
        return datetime.fromisoformat(value).date()
    except ValueError:
        raise _ShapeError(wanted) from None


def _checked_path(entry: Any) -> str | None:
    _need(_has_keys(entry, _ENTRY_KEYS), f"exactly the keys {quote_all(_ENTRY_KEYS)} in each entry")
    path, dirty = entry["path"], entry["dirty"]
    _need(isinstance(path, str) and path[:1] not in ("", "/"), "a relative `path` in each entry")
    _need(isinstance(entry["branch"], str | None), "text or null in `branch`")
    _need(_is_hash(entry["commit"]), "40 hex digits in `commit`")
    _need(
        isinstance(dirty, dict) and all(v == DELETED or _is_hash(v) for v in dirty.values()),
        "a blob hash or `deleted` for each path in `dirty`",
    )
    _need(isinstance(entry["dirty_overflow"], bool), "true or false in `dirty_overflow`")
    inside = resolve("", path)
    return str(path) if inside is None else inside


def _has_keys(value: Any, keys: tuple[str, ...]) -> bool:
    return isinstance(value, dict) and value.keys() == set(keys)


def _is_hash(value: Any) -> bool:
    return isinstance(value, str) and bool(_HASH.fullmatch(value))


def _need(is_met: bool, wanted: str) -> None:
    if not is_met:
        raise _ShapeError(wanted)
