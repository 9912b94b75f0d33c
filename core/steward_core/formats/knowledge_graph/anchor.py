"""The anchor: the state of the code when the graph was last checked against it."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from steward_core.formats.knowledge_graph.layout import STATE_FOLDER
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

    def contents(self, ctx: Context, paths: Collection[str]) -> dict[str, str]:
        """Each file's anchored blob id, or `DELETED`. A file with no known state is left out."""
        listed = {p: id for name, id in self.dirty.items() for p in ctx.candidates(name)}
        found = {path: listed[path] for path in paths if path in listed}
        if commit := self.commit and ctx.history.resolve(self.commit):
            entries = ctx.history.entries_at((commit, p) for p in paths if p not in listed)
            found |= {p: e.id if e and e.is_file else DELETED for (_, p), e in entries.items()}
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
