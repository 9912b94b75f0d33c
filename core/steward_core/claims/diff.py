"""The two trees that a claim is held against, and what is worked out about them once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self, TypeVar, cast

from steward_core.git.diff import FileChange
from steward_core.git.objects import Entry
from steward_core.git.tree import Tree
from steward_core.limits import MAX_CODE_FILE_BYTES
from steward_core.records.context import Context
from steward_core.text.document import Document
from steward_core.text.encoding import file_text
from steward_core.text.paths import by_enclosing_path, name_of

T = TypeVar("T")
Suspects = Mapping[str, Sequence[Document]]  # by the name of a kind of claim


class _Remembering:
    def __init__(self, shares_with: "_Remembering | None") -> None:
        self._computed: dict[Callable[..., Any], Any] = shares_with._computed if shares_with else {}

    def computed(self, compute: Callable[[Self], T]) -> T:
        """`compute(self)`, worked out once. A kind of claim keeps what it has read here.

        On a pull request all roots and formats share the result, so it may not depend on `ctx` or
        `documents`. It may on `documents_for`, unless a screen asks for it.
        """
        if compute not in self._computed:
            self._computed[compute] = compute(self)
        return cast(T, self._computed[compute])


class Snapshot(_Remembering):
    """The newer tree. An audit compares many older ones with it."""

    def __init__(
        self,
        ctx: Context,
        documents: Sequence[Document],
        suspects: Suspects | None = None,
        shares_with: "Snapshot | None" = None,
    ) -> None:
        super().__init__(shares_with)
        self.ctx = ctx
        self.tree = ctx.tree
        self.documents = documents  # all that may hold claims
        self._suspects = suspects

    def documents_for(self, kind: str) -> Sequence[Document]:
        """On a pull request, those of all roots and formats that passed that kind's screen."""
        return self.documents if self._suspects is None else self._suspects.get(kind, ())

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """Every file and folder. It lists the whole tree, so ask last."""
        return self.computed(_entries)

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        return self.computed(_entries_by_name)


class Diff(_Remembering):
    """An older tree, such as a merge base, and the files in which the newer one differs."""

    def __init__(
        self,
        before: Tree,
        after: Snapshot,
        files: Mapping[str, FileChange],
        shares_with: "Diff | None" = None,
    ) -> None:
        super().__init__(shares_with)
        self.before = before
        self.after = after
        self.files = files

    @cached_property
    def removed(self) -> dict[str, list[str]]:
        """The files and folders that only the older tree has, each with its files."""
        return self.computed(_removed)

    @cached_property
    def removed_by_name(self) -> dict[str, list[str]]:
        return self.computed(_removed_by_name)

    def texts(self, path: str) -> tuple[str, str]:
        """A changed file's old and new text. One that is absent or too large is empty."""
        ids = [entry.id if entry and entry.is_file else "" for entry in self.files[path]]
        contents = dict(self.before.objects.read(filter(None, ids), MAX_CODE_FILE_BYTES))
        return file_text(contents.get(ids[0], b"")), file_text(contents.get(ids[1], b""))


def _entries(head: Snapshot) -> dict[str, Entry]:
    return head.tree.walk()


def _entries_by_name(head: Snapshot) -> dict[str, list[str]]:
    return by_name(head.entries)


def _removed(diff: Diff) -> dict[str, list[str]]:
    deleted = by_enclosing_path(path for path, (_, now) in diff.files.items() if not now)
    return {path: deleted[path] for path in sorted(deleted) if not diff.after.tree.exists(path)}


def _removed_by_name(diff: Diff) -> dict[str, list[str]]:
    return by_name(diff.removed)


def by_name(paths: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in paths:
        found.setdefault(name_of(path), []).append(path)
    return found
