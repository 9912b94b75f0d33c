"""Files on disk as a tree: a working tree, the staged files, or a folder outside git."""

import os
import stat
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from steward_core.errors import StewardError
from steward_core.git.objects import (
    EXECUTABLE,
    FILE,
    FOLDER,
    SUBMODULE,
    SYMLINK,
    Entry,
    Listing,
    Objects,
)
from steward_core.git.process import Git
from steward_core.git.tree import Tree
from steward_core.limits import MAX_FILE_BYTES
from steward_core.quoting import quote
from steward_core.text.encoding import to_bytes, to_text

T = TypeVar("T")


def staged_tree(git: Git, head: Tree) -> Tree:
    # `git commit --all` and `git commit PATH` hand their hooks a temporary index.
    index = os.environ.get("GIT_INDEX_FILE")
    env = {"GIT_INDEX_FILE": str(Path(index).resolve())} if index else {}
    if unmerged := git.run("ls-files", "-z", "--unmerged", env=env):
        path = to_text(unmerged).partition("\t")[2].partition("\0")[0]
        raise StewardError(f"{quote(path)} has a conflict. Resolve it and stage it first")
    options = ("--cached", "--ita-invisible-in-index")
    rows = _differences(git.run(*_DIFF_INDEX, *options, head.id, "--", env=env))
    return head.with_changes({path: Entry(mode, id) if mode else None for path, mode, id in rows})


def working_tree(git: Git, head: Tree) -> Tree:
    """What `git add --all` would store: ignored files left out, and line ends converted."""
    changes: dict[str, Entry | None] = {}
    unhashed: dict[str, str] = {}
    for path, mode, id in _differences(git.run(*_DIFF_INDEX, head.id, "--")):
        if mode and mode != SUBMODULE and not id.strip("0"):
            unhashed[path] = mode
        else:
            changes[path] = Entry(mode, id) if mode else None
    untracked = to_text(git.run("ls-files", "-z", "--others", "--exclude-standard")).split("\0")
    # A name that ends in a slash is a nested repository.
    unhashed |= {path: "" for path in untracked if path and not path.endswith("/")}
    return head.with_changes(changes | _hash_files(git, head.objects, unhashed))


def disk_entry(objects: Objects, path: Path) -> Entry | None:
    """A file or folder whose content is read only if asked for. Its id is no hash of it."""
    try:
        status = path.lstat()
    except OSError:
        return None
    id = objects.hash("disk", os.fsencode(path))
    if stat.S_ISDIR(status.st_mode):
        objects.attach_listing(id, partial(_list_folder, objects, path))
        return Entry(FOLDER, id)
    if stat.S_ISLNK(status.st_mode):
        return Entry(SYMLINK, objects.add_blob(os.fsencode(path.readlink())))
    if not stat.S_ISREG(status.st_mode):
        return None
    objects.attach_blob(id, status.st_size, partial(_reading, path, path.read_bytes))
    return Entry(EXECUTABLE if status.st_mode & stat.S_IXUSR else FILE, id)


_DIFF_INDEX = ("diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules=dirty")


def _differences(output: bytes) -> Iterator[tuple[str, str, str]]:
    """Yields (path, mode, id). A deleted file has no mode, and one not yet hashed a zero id."""
    tokens = to_text(output).split("\0")
    for row, path in zip(tokens[::2], tokens[1::2], strict=False):
        _, mode, _, id, _ = row.split()
        yield path, mode.lstrip("0"), id


def _hash_files(git: Git, objects: Objects, modes: dict[str, str]) -> dict[str, Entry | None]:
    entries = {path: disk_entry(objects, git.folder / path) for path in modes}
    files = {path: entry for path, entry in entries.items() if entry and entry.is_file}
    sizes = objects.sizes(entry.id for entry in files.values())
    # A huge untracked file is not worth hashing: nothing will read it.
    paths = [
        path
        for path, entry in files.items()
        if (modes[path] or sizes[entry.id] <= MAX_FILE_BYTES)
        and os.access(git.folder / path, os.R_OK)
    ]
    stdin = b"".join(map(_quoted_line, paths))
    ids = git.run("hash-object", "--stdin-paths", stdin=stdin).decode().split() if paths else []
    for path, id in zip(paths, ids, strict=True):
        read = partial(_as_stored, objects, git.folder / path, id)
        objects.attach_blob(id, sizes[files[path].id], read)
        entries[path] = Entry(modes[path] or files[path].mode, id)
    return entries


def _quoted_line(path: str) -> bytes:
    return b'"' + b"".join(b"\\%03o" % byte for byte in to_bytes(path)) + b'"\n'


def _as_stored(objects: Objects, path: Path, id: str) -> bytes:
    content = _reading(path, path.read_bytes)
    converted = content.replace(b"\r\n", b"\n")
    return converted if objects.hash("blob", converted) == id else content


def _list_folder(objects: Objects, folder: Path) -> Listing:
    paths = _reading(folder, lambda: list(folder.iterdir()))
    entries = {path.name: disk_entry(objects, path) for path in paths if path.name != ".git"}
    return {name: entry for name, entry in entries.items() if entry}


def _reading(path: Path, read: Callable[[], T]) -> T:
    try:
        return read()
    except OSError as error:
        raise StewardError(f"cannot read {quote(path)}: {error.strerror}") from error
