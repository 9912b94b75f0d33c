"""Which files differ between two trees."""

from typing import NamedTuple

from steward_core.git.objects import Entry, Listing
from steward_core.git.tree import Tree, check_path_limits
from steward_core.text.paths import join


class FileChange(NamedTuple):
    before: Entry | None  # None: added
    after: Entry | None  # None: deleted

    @property
    def is_edit(self) -> bool:
        return self.before is not None and self.after is not None


def diff(before: Tree, after: Tree) -> dict[str, FileChange]:
    """The changed files, sorted by path. A rename is a deletion and an addition. Reads no blob."""
    objects = before.objects
    changes: dict[str, FileChange] = {}
    level: list[tuple[str, str | None, str | None]] = [("", before.id, after.id)]
    depth = 0
    while level:
        objects.load_listings(id for _, *ids in level for id in ids if id)
        folders, level, depth = level, [], depth + 1
        for folder, old_id, new_id in folders:
            old: Listing = objects.listing(old_id) if old_id else {}
            new: Listing = objects.listing(new_id) if new_id else {}
            for name in {name for name, _ in old.items() ^ new.items()}:
                path, was, now = join(folder, name), old.get(name), new.get(name)
                if _folder_id(was) or _folder_id(now):
                    level.append((path, _folder_id(was), _folder_id(now)))
                if _leaf(was) or _leaf(now):
                    changes[path] = FileChange(_leaf(was), _leaf(now))
            check_path_limits(len(changes) + len(level), depth)
    return dict(sorted(changes.items()))


def _folder_id(entry: Entry | None) -> str | None:
    return entry.id if entry and entry.is_folder else None


def _leaf(entry: Entry | None) -> Entry | None:
    return entry if entry and not entry.is_folder else None
