"""What merging would give, worked out in memory so that nothing is written to the repository."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from steward_core.git.diff import FileChange, diff
from steward_core.git.objects import Entry
from steward_core.git.process import Git
from steward_core.git.tree import Tree
from steward_core.limits import MAX_FILE_BYTES

_CONFLICT_COUNTS = range(128)  # `git merge-file` exits with the number of conflicts
_MARKER_SIZE = 41  # so long that no line of a record is taken for one


class TrialMerge(NamedTuple):
    tree: Tree
    conflicts: frozenset[str]  # in these files both sides' lines are kept, one after the other


def trial_merge(
    git: Git, base: Tree, ours: Tree, theirs: Mapping[str, FileChange], read: Callable[[str], bool]
) -> TrialMerge:
    """Applies `theirs` to `ours`. Only files that we `read` are merged line by line."""
    our_changes = diff(base, ours)
    result: dict[str, Entry | None] = {path: change.after for path, change in theirs.items()}
    contested = {
        path: (our_changes[path].after, change.before, change.after)
        for path, change in theirs.items()
        if path in our_changes and our_changes[path].after != change.after and read(path)
    }
    objects = base.objects
    sizes = objects.sizes(e.id for sides in contested.values() for e in sides if e and e.is_file)
    conflicts = set(contested)
    for path, (mine, old, new) in contested.items():
        ids = [entry.id for entry in (mine, old, new) if entry]
        if not (mine and new) or any(sizes.get(id, MAX_FILE_BYTES) >= MAX_FILE_BYTES for id in ids):
            continue
        blobs = objects.blobs(ids)
        if not any(b"\0" in content for content in blobs.values()):
            text, clean = _merge(git, blobs[mine.id], blobs[old.id] if old else b"", blobs[new.id])
            result[path] = Entry(new.mode, objects.add_blob(text))
            conflicts -= {path} if clean else set()
    return TrialMerge(ours.with_changes(result), frozenset(conflicts))


def _merge(git: Git, *versions: bytes) -> tuple[bytes, bool]:
    import tempfile  # slow to import, and seldom needed

    with tempfile.TemporaryDirectory(prefix="context-steward-") as folder:
        paths = [Path(folder, name) for name in ("ours", "base", "theirs")]
        for path, content in zip(paths, versions, strict=True):
            path.write_bytes(content)
        merged = git.run(
            *("-c", "merge.conflictStyle=merge", "merge-file", "--stdout"),
            *(f"--marker-size={_MARKER_SIZE}", *map(str, paths)),
            ok=_CONFLICT_COUNTS,
        )
    markers = tuple(sign * _MARKER_SIZE for sign in (b"<", b"=", b">"))
    lines = merged.splitlines(keepends=True)
    kept = [line for line in lines if not line.startswith(markers)]
    return b"".join(kept), len(kept) == len(lines)
