"""Reads manifests out of a tree, and data out of a manifest, whatever shape its author gave it."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Generic, TypeVar

from steward_core.git.objects import Entry, Objects
from steward_core.limits import MIB
from steward_core.text.file_types import may_be_manifest

T = TypeVar("T")
Parser = Callable[[str], Iterable[T]]

_MOST_MANIFESTS = 1000  # the least nested first
_LONGEST_ENDING = 120


class ManifestReader(Generic[T]):
    """Parses each version of a manifest once."""

    def __init__(self, objects: Objects, parser_of: Callable[[str], Parser[T] | None]) -> None:
        self._objects, self._parser_of = objects, parser_of
        self._parsed: dict[tuple[Parser[T], Entry], frozenset[T] | None] = {}

    def read(
        self, files: Mapping[str, Entry], parser: Parser[T] | None = None
    ) -> dict[str, frozenset[T] | None]:
        """What each manifest among the files holds; None for one that cannot be parsed."""
        keys = {
            path: (own, entry)
            for path, entry in files.items()
            if (own := parser or self._parser_of(path)) and entry.is_file
        }
        paths = sorted(keys, key=lambda path: (path.count("/"), path))
        if unread := [keys[p] for p in paths[:_MOST_MANIFESTS] if keys[p] not in self._parsed]:
            contents = dict(self._objects.read((entry.id for _, entry in unread), MIB))
            self._parsed |= {(own, e): _parse(own, contents.get(e.id)) for own, e in unread}
        return {path: self._parsed.get(keys[path]) for path in paths}


def by_ending(rows: Mapping[str, T]) -> Callable[[str], T | None]:
    """Looks a path up in a table whose keys are patterns for its end, in lower case.

    A row for a file of code, such as `setup.py`, counts only if `may_be_manifest` lets that pass.
    """
    # An empty group tells the row. One around the pattern would make the search far slower.
    endings = re.compile("(?:" + "|".join(f"(?:{ending})()" for ending in rows) + r")\Z")
    values = list(rows.values())

    @lru_cache(1 << 15)  # an audit asks again for each commit that wrote a line
    def row_of(path: str) -> T | None:
        ending = f"/{path}"[-_LONGEST_ENDING:].lower()
        found = endings.search(ending) if may_be_manifest(path) else None
        return values[found.lastindex - 1] if found and found.lastindex else None

    return row_of


def _parse(parser: Parser[T], content: bytes | None) -> frozenset[T] | None:
    if content is None:
        return None
    try:
        return frozenset(parser(content.decode("utf-8-sig", "replace").replace("\r\n", "\n")))
    except (ValueError, RecursionError):
        return None


def table(value: Any, *keys: str) -> dict[str, Any]:
    found = _at(value, keys)
    return found if isinstance(found, dict) else {}


def strings(value: Any, *keys: str) -> list[str]:
    """The strings of a list, or a lone one."""
    found = _at(value, keys)
    return [each for each in (found if isinstance(found, list) else [found]) if type(each) is str]


def toml(text: str) -> dict[str, Any]:
    import tomllib  # slow to import, and most changes touch no TOML

    return tomllib.loads(text)


def _at(value: Any, keys: tuple[str, ...]) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
