"""The records that share a sequence of numbers, and the pages that may be their index.

A file is parsed only when a rule asks about it.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from steward_core.formats import FORMATS
from steward_core.formats.adr.files import AdrFile, grouped, is_companion_name, without_companions
from steward_core.formats.adr.names import ENDINGS, read_linked_name, read_name
from steward_core.records.context import Context
from steward_core.records.record import Record
from steward_core.text.document import Document
from steward_core.text.file_types import is_foreign, is_sample
from steward_core.text.paths import folders_above, is_within, join, name_of, parent

_USUAL = ("readme", "index", "adr-index", "summary", "nav")
_NAMED_LIKE_INDEX = r"(?<![a-z])(?:adrs?|decisions?|architecture|toc)(?![a-z])"
_MOST_OTHERS = 20
# A row that starts with a record's number, as in `| 0012 |` or `- ADR-12: Title`.
NUMBERED_ROW = (
    r"(?m)^ *+(?:\||[-*+] )[ *_`]*+"
    r"(?:(?P<prefix>(?:[A-Za-z]{1,16}+[-_ ]){1,4}+|ADR)|(?=0)|(?<=\| ))"
    r"(?P<digits>[0-9]{1,9}+)(?![.-]?[0-9]|\w)"
)


@dataclass(frozen=True, eq=False)
class Folder:
    """A folder with the subfolders that share its numbers, or one file that holds every record."""

    ctx: Context
    path: str
    files: Sequence[AdrFile]  # with their companions
    key: str  # in fingerprints: its path, or on a base the path to which the pull request moves it

    @property
    def is_one_file(self) -> bool:
        return any(file.entry for file in self.files[:1])

    @cached_property
    def documents(self) -> dict[str, Document]:
        return {file.path: file.document for file in self.files}

    @cached_property
    def by_path(self) -> dict[str, AdrFile]:
        """The records that are whole files."""
        return {file.path: file for file in self.files if not file.entry}

    @cached_property
    def by_stem(self) -> dict[str, AdrFile]:
        return {file.stem: file for file in self.by_path.values()}

    @cached_property
    def by_id(self) -> dict[str, list[AdrFile]]:
        """The records by ID, without companions such as a review or a translation."""
        groups = grouped(self.files, lambda file: file.name.id)
        return {id: without_companions(group) for id, group in groups.items()}

    @cached_property
    def by_slug(self) -> dict[str, list[AdrFile]]:
        return grouped(self.files, lambda file: file.name.slug)

    @cached_property
    def records(self) -> list[AdrFile]:
        own = {file for group in self.by_id.values() for file in group}
        return [file for file in self.files if file in own]

    @cached_property
    def pages(self) -> dict[str, Document]:
        """The files that may be its index."""
        return {} if self.is_one_file else _find_pages(self.ctx, self.path, self.files)

    def called(self, id: str) -> list[AdrFile]:
        """The records with that ID. `ADR-3` is also short for `POT-ADR-3`, if all are such."""
        if len(self._series) == 1 and id.startswith("ADR-") and id not in self.by_id:
            id = self.files[0].name.series + id.removeprefix("ADR")
        return self.by_id.get(id, [])

    def meant_by(self, target: str) -> AdrFile | None:
        """The one record with the slug of a broken link, or else with its number."""
        if self.is_one_file:
            return None
        name = read_linked_name(target)
        slug = name.slug if name else target.rpartition("/")[2].partition(".")[0].lower()
        slug = slug if name or slug in self.by_slug else slug.partition("-")[2]  # `nnnn-slug`
        alike = self.by_slug.get(slug, []) if slug else []
        if not alike and name and is_within(target, self.path):
            alike = self.called(name.id)
        return alike[0] if len(alike) == 1 else None

    @cached_property
    def _series(self) -> set[str]:
        return {file.name.series for file in self.files}


@dataclass(frozen=True, eq=False)
class Adrs:
    """The decision records of a tree."""

    ctx: Context
    candidates: Mapping[str, Folder]  # by path: every folder whose names fit
    folders: Sequence[Folder]  # those whose contents fit too
    # On a pull request: the files whose findings it can have changed. None stands for all.
    focus: frozenset[str] | None = None
    base: "Adrs | None" = None
    renames: Callable[[Iterable[str]], Mapping[str, str]] | None = None

    @property
    def records(self) -> list[Record]:
        return [file.record for folder in self.folders for file in folder.records]

    def is_in_focus(self, path: str) -> bool:
        return self.focus is None or path in self.focus

    def in_focus(self, files: Iterable[AdrFile]) -> list[AdrFile]:
        return [file for file in files if self.is_in_focus(file.path)]

    def before(self, folder: Folder) -> Folder | None:
        """The same folder at the base of the pull request."""
        return self.base._by_key.get(folder.key) if self.base else None

    @cached_property
    def _by_key(self) -> dict[str, Folder]:
        return {folder.key: folder for folder in self.folders}


def belongs_to_other_format(ctx: Context, path: str) -> bool:
    """Whether a format that would keep its records around the path is installed."""
    return any(
        any(ctx.tree.glob(marker, root) for marker in entry.marker_files)
        and entry.load().detect(replace(ctx, root=root, unreadable={}))
        for root in (*folders_above(path), "")
        for entry in FORMATS
        if any(is_within(path, join(root, home)) for home in entry.record_paths)
    )


def is_usual_index(path: str) -> bool:
    name = name_of(path).lower()
    return name == "mkdocs.yml" or (
        name.endswith(ENDINGS) and name.rpartition(".")[0].lstrip("0-_") in _USUAL
    )


def _find_pages(ctx: Context, folder: str, files: Sequence[AdrFile]) -> dict[str, Document]:
    """The pages in a likely place or with a likely name that name enough of the records."""
    own = {file.path for file in files}
    inner = [parent(path) for path in own]
    # Antora keeps a module's `nav.adoc` beside its `pages`.
    module = [folder.rpartition("/pages")[0]] if "/pages" in folder else []
    homes = dict.fromkeys((folder, *sorted(inner), parent(folder), *module, "docs", ""))
    near = [join(home, name) for home in homes for name in ctx.tree.children(home)]
    others = [path for path in near if parent(path) == folder and _may_be_index(path)]
    others = list(dict.fromkeys(others + ctx.computed(_named_like_indexes)))[:_MOST_OTHERS]
    paths = dict.fromkeys((*filter(is_usual_index, near), *others))
    found = ctx.peek(path for path in paths if path not in own and not read_name(path))
    return {path: page for path, page in found.items() if _names_many(page, folder, files)}


def _named_like_indexes(ctx: Context) -> list[str]:
    def title(path: str) -> str:
        return name_of(parent(path) if is_usual_index(path) else path).lower()

    pages = filter(re.compile(_NAMED_LIKE_INDEX, re.I).search, ctx.tree.markdown_files())
    named = (path for path in pages if re.search(_NAMED_LIKE_INDEX, title(path)))
    return sorted(filter(_may_be_index, named), key=lambda path: path.count("/"))


def _may_be_index(path: str) -> bool:
    """A dated page or a report lists the records of its day."""
    name = name_of(path).lower()
    if not name.endswith(ENDINGS) or re.search("[0-9]|template", name):
        return False
    return not (
        is_companion_name(name.replace("status", "")) or is_sample(path) or is_foreign(path)
    )


def _names_many(page: Document, folder: str, files: Sequence[AdrFile]) -> bool:
    # An index in a subfolder need only name the records beside it.
    beside = [file for file in files if parent(file.path) == parent(page.path)] or files
    sample = beside[:: len(beside) // 100 + 1]
    if 4 * sum(file.stem.partition(" ")[0] in page.text for file in sample) >= len(sample):
        return True
    if not ("adr" in page.path.lower() or "ADR" in page.text or parent(page.path) == folder):
        return False
    return 2 * len(re.findall(NUMBERED_ROW, page.text)) >= max(len(beside), 5)
