"""What a pull request does: all that a format's change rules may look at besides its two trees."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from typing import TYPE_CHECKING

from steward_core.git.commits import Commit
from steward_core.git.diff import FileChange, diff
from steward_core.git.objects import Entry, Objects
from steward_core.git.repository import Repository
from steward_core.git.tree import Tree
from steward_core.limits import MAX_CODE_BYTES, MAX_CODE_FILE_BYTES, MAX_FILES_PER_FOLDER
from steward_core.model.verdict import PullRequest
from steward_core.text.file_types import role_of
from steward_core.text.paths import by_enclosing_path, name_of

if TYPE_CHECKING:
    from steward_core.claims.code.revision import Revision
    from steward_core.git.renames import Renames


_MAX_NAMES = 200  # past this, searching for each changed path is no shortcut
# Ways to reach a path without spelling its name: an escape, or a final `.` or `..`.
# Each branch starts with a literal, which lets `re` skip ahead.
_DOTS = r"\.\.?/?(?![\w./])"
_ROUNDABOUT = re.compile(rf"%[0-9A-Fa-f]{{2}}|&#?\w+;|/{_DOTS}|\({_DOTS}")

FileEdit = tuple[str, FileChange]  # a path, and what stood there before and after


@dataclass(frozen=True, eq=False)
class Change:
    repository: Repository
    files: Mapping[str, FileChange]  # from the merge base to the head, by path
    pull: PullRequest
    base_tip: str | None  # None only for a repository's first commit
    head_tip: str | None
    is_committed: bool  # False when the head holds files that no commit has yet
    today: date

    @cached_property
    def commits(self) -> list[Commit]:
        """The pull request's own commits, newest first."""
        tip = self.pull.queued_head or self.head_tip
        if not (self.base_tip and tip):
            return []
        ids = self.repository.commits_between(self.base_tip, tip)
        return self.repository.history().commits(ids)

    @cached_property
    def own_files(self) -> Mapping[str, FileChange]:
        """`files`, but in a merge group only those of the pull request that it was queued for."""
        repository, queued = self.repository, self.pull.queued_head
        if not (queued and self.base_tip):
            return self.files
        merge_base = repository.merge_base(self.base_tip, queued)
        return diff(repository.tree(merge_base), repository.tree(queued))

    @cached_property
    def authored_on(self) -> date:
        """The head commit's author date; today for work that is not committed."""
        if not (self.is_committed and self.head_tip):
            return self.today
        return self.repository.history().commits([self.head_tip])[0].authored_on

    @cached_property
    def deletes_files(self) -> bool:
        return not all(sides.after for sides in self.files.values())

    @cached_property
    def edits_only_code(self) -> bool:
        """If so, no file comes or goes, and no page or settings file differs."""
        return all(sides.is_edit and role_of(path) == "code" for path, sides in self.files.items())

    @cached_property
    def _by_path(self) -> dict[str, list[str]]:
        return by_enclosing_path(self.files)

    @cached_property
    def _renames(self) -> "Renames":
        from steward_core.git.renames import Renames  # most changes delete nothing that is cited

        return Renames(self.repository.objects, self.files)

    def under(self, path: str) -> list[str]:
        """The changed files that are `path` or lie below it."""
        return self._by_path.get(path, [])

    @cached_property
    def may_be_named_in(self) -> Callable[[str], bool]:
        return cache(name_test(self._by_path))

    def renames(self, gone: Iterable[str]) -> dict[str, str]:
        """The new path of each deleted file or folder that has one."""
        return self._renames.find(gone) if self.deletes_files else {}

    def revisions(self, cited: Iterable[str]) -> dict[str, list["Revision"]]:
        """Both versions of the changed files at or below each path. One call is one fetch."""
        files = {path: self.under(path)[:MAX_FILES_PER_FOLDER] for path in cited}
        read = self.read({(file, self.files[file]) for listed in files.values() for file in listed})
        return {path: [read[f, self.files[f]] for f in listed] for path, listed in files.items()}

    def read(self, edits: Collection[FileEdit]) -> dict[FileEdit, "Revision"]:
        """Both sides of each edit, whether or not this pull request made it."""
        return read_edits(self.repository.objects, edits)


def name_test(files: Mapping[str, Sequence[str]]) -> Callable[[str], bool]:
    """A test that is false if a text surely names none of these paths, each given with its files.

    It is far quicker than reading a record's citations. Globs are not understood.
    """
    if len(files) > _MAX_NAMES:
        return lambda _: True
    names = {_without_markup(name_of(path)) for path, below in files.items() if path in below}
    folders = {_without_markup(name_of(path)) for path in files} - names
    deeper = {name: re.compile(re.escape(name) + "/[A-Za-z0-9]") for name in folders}

    def may_be_named_in(text: str) -> bool:
        bare = _without_markup(text)
        return (
            any(name in bare for name in names)
            # `src` in `src/other.py` names neither the folder nor a changed file.
            or any(bare.count(n) > len(deeper[n].findall(bare)) for n in folders if n in bare)
            or bool(_ROUNDABOUT.search(text))
        )

    return may_be_named_in


def read_edits(objects: Objects, edits: Collection[FileEdit]) -> dict[FileEdit, "Revision"]:
    """Both sides of each edit. One call is one fetch."""
    from steward_core.claims.code.revision import Revision  # only drift compares code

    entries = (e for _, sides in edits for e in sides if e and e.is_file)
    ids = (entry.id for entry in sorted(entries))
    contents = dict(objects.read(ids, MAX_CODE_FILE_BYTES, MAX_CODE_BYTES))

    def content(entry: Entry | None) -> bytes | None:
        return contents.get(entry.id, b"\0" + entry.id.encode()) if entry else None

    return {(path, sides): Revision(path, *map(content, sides)) for path, sides in edits}


def edits_between(
    objects: Objects, path: str, old: Entry | None, new: Entry | None
) -> list[FileEdit]:
    """The files that differ between two versions of a file or folder, named as under `path`."""
    if old and new and old.is_folder and new.is_folder:
        files = diff(Tree(objects, old.id), Tree(objects, new.id))
        return [(f"{path}/{name}", sides) for name, sides in files.items()]
    return [] if old == new else [(path, FileChange(old, new))]


def _without_markup(text: str) -> str:
    """Strips what a formatter may add or change, as when `__init__.py` becomes `**init**.py`."""
    return text.replace("_", "").replace("*", "").replace("\\", "")
