"""Follows symbolic links within a tree, as a checkout would."""

from steward_core.git.objects import SUBMODULE, SYMLINK, Entry
from steward_core.git.tree import Tree
from steward_core.text.encoding import to_text
from steward_core.text.paths import join, parent

_MOST_LINKS = 40  # as on Linux
_LONGEST_TARGET = 4096


def real_path(tree: Tree, path: str) -> str | None:
    """Where a path leads, or None if nothing is there.

    One that enters a submodule or leaves the repository cannot be followed, and ends at that
    submodule or link.
    """
    real, names = "", path.split("/")[::-1]
    links: list[str] = []
    while names:
        name = names.pop()
        if name in ("", "."):
            continue
        if name == "..":
            if not real:
                return links[-1] if links else None
            real = parent(real)
            continue
        real = join(real, name)
        entry = tree.entry(real)
        if entry is None or len(links) > _MOST_LINKS:
            return None
        if entry.mode == SUBMODULE:
            return real
        if entry.mode == SYMLINK:
            target = link_target(tree, entry)
            if target.startswith("/"):
                return real
            links.append(real)
            real = parent(real)
            names += target.split("/")[::-1]
    return real


def link_target(tree: Tree, link: Entry) -> str:
    """A link's target, byte for byte: a line break at its end is part of the name."""
    target = tree.objects.blobs([link.id])[link.id]
    if len(target) <= _LONGEST_TARGET:  # kept, since every path through the link asks again
        tree.objects.attach_blob(link.id, len(target), lambda: target)
    return to_text(target[:_LONGEST_TARGET])
