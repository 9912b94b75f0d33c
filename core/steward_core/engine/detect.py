"""Where records may be, worked out from paths alone and without importing any format."""

from collections.abc import Iterable

from steward_core.config.model import CONFIG_PATH, Config
from steward_core.formats import FORMATS
from steward_core.git.tree import Tree
from steward_core.records.entry import FormatEntry
from steward_core.text.paths import join, matches_glob, name_of, resolve


def may_hold_records(paths: Iterable[str], config: Config) -> bool:
    """Given every path in a tree. False means that it has no records, and no configuration."""
    marker_files = [sign for entry in FORMATS for sign in entry.marker_files]
    names = {name_of(sign) for sign in marker_files}
    patterns = [join(root, sign) for root in _root_patterns(config) for sign in marker_files]
    names.add(name_of(CONFIG_PATH))
    patterns.append(CONFIG_PATH)
    likely = (path for path in paths if name_of(path) in names)
    return any(matches_glob(path, pattern) for path in likely for pattern in patterns)


def is_record_path(path: str, config: Config) -> bool:
    """Whether a change to this file could be a change to the records."""
    record_paths = (home for entry in FORMATS for home in entry.record_paths if home in path)
    return any(
        matches_glob(path, join(root, home), or_below=True)
        for home in record_paths
        for root in _root_patterns(config)
    )


def find_roots(config: Config, *trees: Tree) -> list[str]:
    patterns = _root_patterns(config)
    found = {path for t in trees for root in patterns for path in t.glob(root) if t.is_folder(path)}
    return sorted(found)


def signed_places(config: Config, *trees: Tree) -> list[tuple[str, FormatEntry]]:
    """Each (root, format) of which any of the trees shows a sign."""
    return [
        (root, entry)
        for root in find_roots(config, *trees)
        for entry in FORMATS
        if any(tree.glob(sign, root) for tree in trees for sign in entry.marker_files)
    ]


def _root_patterns(config: Config) -> list[str]:
    return [root for root in (resolve("", text) for text in config.roots) if root is not None]
