"""One root of one tree: all that a format's tree rules may look at."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar, cast

from steward_core.config.model import Config
from steward_core.git.commits import Commit
from steward_core.git.history import History, LogEntry
from steward_core.git.tree import Tree
from steward_core.records.documents import DocumentCache
from steward_core.text.document import Document
from steward_core.text.paths import join, resolve

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Context:
    """One root of one tree. Paths start at the repository's root: see `path`."""

    tree: Tree
    root: str  # the folder that holds the records; "" for the repository's own
    tip: str | None  # the commit that the tree is, or was made from; None without one
    history: History
    cache: DocumentCache
    today: date
    config: Config
    # For the head of a pull request: this root at the merge base, and at the base branch's tip.
    base: "Context | None" = None
    upstream: "Context | None" = None
    unreadable: dict[str, str] = field(default_factory=dict)  # why, by path; filled while reading
    notes: set[str] = field(default_factory=set)  # sentences about what a format left unchecked
    _computed: dict[Callable[..., Any], Any] = field(default_factory=dict, init=False, repr=False)

    def computed(self, compute: Callable[["Context"], T]) -> T:
        """`compute(self)`, worked out once."""
        if compute not in self._computed:
            self._computed[compute] = compute(self)
        return cast(T, self._computed[compute])

    @property
    def trees(self) -> tuple[Tree, ...]:
        """This tree and, in a pull request, the base's."""
        return (self.tree, self.base.tree) if self.base else (self.tree,)

    def path(self, from_root: str) -> str:
        return join(self.root, from_root)

    def document(self, path: str) -> Document | None:
        """A record file, or None if there is none. The engine reports one that is unreadable."""
        return self.documents([path]).get(path)

    def documents(self, paths: Iterable[str]) -> dict[str, Document]:
        """Reads the record files that exist, in order. Each call is one fetch: ask for all."""
        found = self.peek(paths)
        self.unreadable.update({path: doc.problem for path, doc in found.items() if doc.problem})
        return found

    def peek(self, paths: Iterable[str]) -> dict[str, Document]:
        """Reads files without reporting unreadable ones: for detection, and for other files."""
        return self.cache.read(self.tree, paths)

    def peek_one(self, path: str) -> Document | None:
        return self.peek([path]).get(path)

    def log(self, paths: Collection[str]) -> list[LogEntry]:
        """The commits that touched those paths. None in a shallow clone, where they mislead."""
        return self.history.log(self.tip, paths) if self.history.is_complete else []

    def last_touches(self, files: Collection[str]) -> dict[str, Commit]:
        """The newest commit that changed each file. None in a shallow clone."""
        return self.history.last_touches(self.tip, files) if self.history.is_complete else {}

    def candidates(self, cited: str) -> list[str]:
        """Where a cited path may be: under this root, and then under the repository's."""
        if not self.root:
            return [path] if (path := resolve("", cited)) else []
        paths = (resolve(self.root, cited), resolve("", cited))
        return [path for path in dict.fromkeys(paths) if path]

    def locate(self, cited: str) -> str | None:
        """The first candidate that exists."""
        return next((path for path in self.candidates(cited) if self.tree.exists(path)), None)
