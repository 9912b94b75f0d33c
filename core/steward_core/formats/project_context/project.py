"""One install, parsed."""

import re
from dataclasses import dataclass
from functools import cached_property

from steward_core.claims.citations import candidates
from steward_core.formats.project_context import layout
from steward_core.formats.project_context.layout import (
    InstallKind,
    context_path,
    install_of,
    role_of,
)
from steward_core.formats.project_context.marker import Marker, parse_marker
from steward_core.formats.project_context.parse import (
    RecordFile,
    body_of,
    is_detail,
    key_of,
    read_detail,
    read_plain_detail,
    read_pushed,
    read_registry,
    read_text,
)
from steward_core.records.context import Context
from steward_core.records.documents import refuse_too_many_records
from steward_core.records.record import Record
from steward_core.rules.ids import free_ids
from steward_core.text.document import Document
from steward_core.text.paths import join

_READERS = {
    "registry": read_registry,
    "detail": read_detail,
    "pushed": read_pushed,
    "text": read_text,
}
_ID_HEADING = re.compile(r"\n##\s++[A-Z]-[0-9]")
_PIN = re.compile("@[0-9a-f]{7}")
MANAGED_BLOCK = ("<!-- project-context:start -->", "<!-- project-context:end -->")
_INSTRUCTION_FILES = ("agents.md", "claude.md")


@dataclass(frozen=True, eq=False)
class ProjectContext:
    ctx: Context
    install: InstallKind
    is_migrated: bool  # a plain paragraph has taken the place of the managed blocks
    names: list[str]  # of every file in the records' folder, from that folder
    pages: dict[str, RecordFile]  # by name
    marker: Marker | None

    def path(self, name: str) -> str:
        return context_path(self.ctx, name)

    @cached_property
    def registries(self) -> list[RecordFile]:
        return [self.pages[name] for name in layout.REGISTRY_KINDS if name in self.pages]

    @cached_property
    def details(self) -> list[RecordFile]:
        named = [
            (n, page)
            for n, page in self.pages.items()
            if page.records and is_detail(page.records[0])
        ]
        named.sort(key=lambda item: layout.DETAIL_FOLDERS.index(item[0].partition("/")[0]))
        return [page for _, page in named]

    @cached_property
    def own_pages(self) -> list[RecordFile]:
        """The pages without those that the Hub pushes, which it writes and numbers."""
        return [p for name, p in self.pages.items() if not name.startswith(layout.PUSHED_FOLDERS)]

    @cached_property
    def records(self) -> list[Record]:
        """Registry entries, then detail records. An entry and its detail record are both here."""
        return [record for page in self.registries + self.details for record in page.records]

    @cached_property
    def topical_records(self) -> list[Record]:
        """Without the installer's samples, and the plan's items, which apply to every change."""
        plan = self.path("PLAN.md")
        return [r for r in self.records if r.path != plan and not layout.is_sample_id(key_of(r))]

    @cached_property
    def other_headings(self) -> list[Record]:
        """Sections headed by an ID, outside the registries and that ID's own detail record."""
        details = set(self.details)
        free = (p for p in self.own_pages if not (p in details or p in self.registries))
        found = [record for page in free for record in page.records]
        for page in self.details:
            if _ID_HEADING.search(page.document.text):
                headed = page.document.parsed(read_text).records
                found += [record for record in headed if record.id != page.records[0].id]
        return found

    @cached_property
    def archived(self) -> list[Record]:
        """Entries in free text. A heading with nothing under it only mentions a record."""
        details = {page.path for page in self.details}
        return [r for r in self.other_headings if r.path not in details and _has_text(r)]

    @cached_property
    def parts(self) -> dict[str, list[Record]]:
        """For each ID: the registry entry, the detail record, and any archived entry."""
        found: dict[str, list[Record]] = {}
        for record in self.records + self.archived:
            if record.title or _has_text(record):
                found.setdefault(key_of(record), []).append(record)
        return found

    @cached_property
    def ids(self) -> set[str]:
        """Every ID that is taken, if only by a heading."""
        return set(map(key_of, self.records + self.other_headings))

    @cached_property
    def anchored_paths(self) -> set[str]:
        """Every path that an anchor may mean, in any tree."""
        anchors = (anchor for page in self.pages.values() for anchor in page.anchors)
        return {path for record, each in anchors for path in candidates(self.ctx, record, each)}

    @cached_property
    def at_base(self) -> "ProjectContext | None":
        """The install at the merge base. Its files have been parsed already."""
        return read(self.ctx.base) if self.ctx.base else None

    @cached_property
    def upstream_ids(self) -> set[str]:
        """The IDs at the base branch's tip, which this branch may not have seen."""
        base, upstream = self.ctx.base, self.ctx.upstream
        has_moved = upstream and base and upstream.tree.id != base.tree.id
        return read(upstream).ids if upstream and has_moved else set()

    def is_retired(self, record: Record) -> bool:
        parts = self.parts.get(record.id or "", ())
        return any(part.stage == "retired" for part in (record, *parts[:2]))

    def next_free_id(self, like: str) -> str | None:
        """The next free ID with the same prefix. None for a capsule or other unnumbered ID."""
        return self._next_ids.get(like[:2]) if like[2:].isdecimal() else None

    @cached_property
    def _next_ids(self) -> dict[str, str]:
        taken = self.ids | self.upstream_ids
        prefixes = {id[:2] for id in taken if id[1:2] == "-"}
        return {prefix: next(free_ids(prefix, [f"{prefix}000", *taken])) for prefix in prefixes}


def read(ctx: Context) -> ProjectContext:
    folder = context_path(ctx)
    names = [path[len(folder) + 1 :] for path in ctx.tree.files(folder)]
    roles = {name: role for name in names if (role := role_of(name))}
    paths = {name: f"{folder}/{name}" for name in [*roles, layout.MARKER]}
    instructions = instruction_files(ctx)
    documents = ctx.peek([*paths.values(), *instructions])
    if any(_PIN.search(document.text) for document in documents.values()):
        ctx.history.prefetch()
    install, is_migrated = _install(ctx), _is_migrated([documents[path] for path in instructions])
    is_plain = is_migrated or install == "registries-only"
    readers = _READERS | {"detail": read_plain_detail} if is_plain else _READERS
    pages = {}
    for name, role in roles.items():
        document = documents[paths[name]]
        # A symlink among the free text is no record; anything else that cannot be read is reported.
        if role in ("registry", "detail") or name == "NOW.md" or ctx.tree.is_file(document.path):
            pages[name] = document.parsed(readers[role])
    ctx.documents(page.path for page in pages.values() if page.document.problem)
    refuse_too_many_records(sum(len(page.records) for page in pages.values()))
    marker = documents.get(paths[layout.MARKER])
    return ProjectContext(
        ctx, install, is_migrated, names, pages, marker.parsed(parse_marker) if marker else None
    )


def all_records(project: ProjectContext) -> list[Record]:
    """The records, the entries in free text, and the notes that cite something."""
    notes = (
        part
        for page in project.pages.values()
        for part in page.parts
        if part.kind == "note" and not part.title
    )
    return [*project.records, *project.archived, *(note for note in notes if note.citations)]


def instruction_files(ctx: Context) -> list[str]:
    """AGENTS.md and CLAUDE.md in any letter case, in this root and at the top. No symlinks."""
    return [
        join(folder, name)
        for folder in dict.fromkeys([ctx.root, ""])
        for name, entry in ctx.tree.children(folder).items()
        if entry.is_file and name.lower() in _INSTRUCTION_FILES
    ]


def _install(ctx: Context) -> InstallKind:
    """Full if the base or the head is, so that deleting the marker switches no rule off."""
    installs = (install_of(ctx), install_of(ctx.base) if ctx.base else None)
    return "full" if "full" in installs else "registries-only"


def _is_migrated(instructions: list[Document]) -> bool:
    has_block = any(mark in document.text for document in instructions for mark in MANAGED_BLOCK)
    lines = (line for document in instructions for line in document.prose)
    return not has_block and any(f"{layout.FOLDER}/" in line for line in lines)


def _has_text(record: Record) -> bool:
    return any(line.text.strip() for line in body_of(record))
