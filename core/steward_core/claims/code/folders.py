"""What a folder holds, as a person would count or list it, and which folder a text means."""

import re
from collections import Counter
from collections.abc import Iterable

from steward_core.claims.citations import from_folders_above
from steward_core.claims.diff import Diff, Snapshot
from steward_core.git.tree import Tree
from steward_core.text.file_types import is_foreign, is_test, suffix_of
from steward_core.text.paths import folders_above, name_of, parent

_SCAFFOLDING = re.compile(
    r"[._]|(?:index|mod|README|AGENTS|CLAUDE|LICENSE|CMakeLists)(?:\.|$)|(?:tests?|testdata)$"
)
# What a folder of like things, such as providers, keeps beside them.
_SUPPORT = re.compile(r"(?:base|utils?|helpers?|common|shared|types|constants|registry)(?:\.|$)")


def contents(tree: Tree, folder: str) -> dict[str, list[str]]:
    """Its children, in each of the ways in which people tell what is in a folder."""
    children = tree.children(folder)
    own = [name for name in sorted(children) if not (_SCAFFOLDING.match(name) or is_test(name))]
    found = {"members": own, "folders": [name for name in own if children[name].is_folder]}
    found["things"] = [name for name in own if not _SUPPORT.match(name)]
    found["files"] = [name for name in own if not children[name].is_folder]
    for name in found["files"]:
        found.setdefault(f".{suffix_of(name)}", []).append(name)
    found["every file"] = sorted(n for n, e in children.items() if e.is_file and n[0] != ".")
    return found


def stem(name: str) -> str:
    return name.rstrip("/").partition(".")[0]


def changed_folders(diff: Diff) -> list[str]:
    """Those that both trees have, with a child that only one has. Call it through `computed`."""
    trees = diff.before, diff.after.tree
    paths = [path for path, (old, new) in diff.files.items() if not (old and new)]
    folders = {folder for path in paths for folder in folders_above(path)}
    return [
        folder
        for folder in sorted(folders)
        if all(tree.is_folder(folder) for tree in trees)
        and trees[0].children(folder).keys() != trees[1].children(folder).keys()
    ]


def folder_meant(head: Snapshot, file: str, cited: str) -> str | None:
    """From the citing file's folder or one above it, or else the only one with that ending."""
    cited = re.sub(r"/\*\.\w++$", "", cited).strip("/")
    # A tree diagram may start with the repository's own name.
    for text in filter(None, (cited, cited.partition("/")[2])):
        if exact := next(filter(head.tree.exists, from_folders_above(file, text)), None):
            return exact if head.tree.is_folder(exact) else None
        named = head.by_name.get(name_of(text), ())
        endings = [p for p in named if p.endswith(f"/{text}") and _is_own(p)]
        if endings:
            return endings[0] if len(endings) == 1 and head.tree.is_folder(endings[0]) else None
    return None


def folders_with(head: Snapshot, names: Iterable[str]) -> list[str]:
    """The folders that hold any of the names, with or without a suffix; the fullest first."""
    by_stem = head.computed(_by_stem)
    held = Counter(folder for name in names for folder in by_stem.get(stem(name), ()))
    return sorted(held, key=lambda folder: (-held[folder], folder))


def _by_stem(head: Snapshot) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for path in head.entries:
        if parent(path) and _is_own(parent(path)):
            found.setdefault(stem(name_of(path)), set()).add(parent(path))
    return found


def _is_own(folder: str) -> bool:
    return not (is_test(f"{folder}/") or is_foreign(f"{folder}/"))
