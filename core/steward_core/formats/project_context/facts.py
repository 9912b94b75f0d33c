"""One install, parsed."""

from dataclasses import dataclass

from steward_core.caching import cached_property
from steward_core.formats.project_context import layout
from steward_core.formats.project_context.layout import Install, context_path, install_of, role_of
from steward_core.formats.project_context.parsing.marker import Marker, parse_marker
from steward_core.formats.project_context.parsing.pages import (
    Page,
    read_detail,
    read_pushed,
    read_registry,
    read_text,
)
from steward_core.formats.project_context.parsing.records import Record
from steward_core.formats.project_context.pins import Pin, resolve_pins
from steward_core.formats.project_context.vocabulary import WITHDRAWN
from steward_core.records.context import Context
from steward_core.records.documents import refuse_too_many_records
from steward_core.rules.ids import free_ids
from steward_core.text.paths import join

_READERS = {
    "registry": read_registry,
    "detail": read_detail,
    "pushed": read_pushed,
    "text": read_text,
}
_INSTRUCTION_FILES = ("agents.md", "claude.md")


@dataclass(frozen=True, eq=False)
class Facts:
    ctx: Context
    install: Install
    names: list[str]  # of every file in the records' folder, from that folder
    pages: dict[str, Page]  # by name
    marker: Marker | None

    def path(self, name: str) -> str:
        return context_path(self.ctx, name)

    @cached_property
    def registries(self) -> list[Page]:
        return [self.pages[name] for name in layout.REGISTRY_KINDS if name in self.pages]

    @cached_property
    def details(self) -> list[Page]:
        named = [(name, page) for name, page in self.pages.items() if page.frontmatter]
        named.sort(key=lambda item: layout.DETAIL_FOLDERS.index(item[0].partition("/")[0]))
        return [page for _, page in named]

    @cached_property
    def own_pages(self) -> list[Page]:
        """Without the pushed set, which the Hub writes and numbers."""
        return [p for name, p in self.pages.items() if not name.startswith(layout.PUSHED_FOLDERS)]

    @cached_property
    def records(self) -> list[Record]:
        """Registry entries, then detail records. An entry and its detail record are both here."""
        return [record for page in self.registries + self.details for record in page.records]

    @cached_property
    def archived(self) -> list[Record]:
        """Entries in free text. A heading with nothing under it only mentions a record."""
        pages = (p for p in self.own_pages if not (p.frontmatter or p in self.registries))
        entries = (record for page in pages for record in page.records)
        return [record for record in entries if any(line.text.strip() for line in record.body)]

    @cached_property
    def parts(self) -> dict[str, list[Record]]:
        """By ID: its entry, its detail record, and its entry in an archive."""
        found: dict[str, list[Record]] = {}
        for record in self.records + self.archived:
            found.setdefault(record.id, []).append(record)
        return found

    @cached_property
    def ids(self) -> set[str]:
        """Every ID that is taken, if only by a heading."""
        return {*self.parts, *(line.text for page in self.own_pages for line in page.id_headings)}

    @cached_property
    def pins(self) -> list[Pin]:
        return resolve_pins(self.ctx, self.pages.values())

    @cached_property
    def at_base(self) -> "Facts | None":
        """Cheap, as its files have been parsed already."""
        return read(self.ctx.base) if self.ctx.base else None

    @cached_property
    def upstream_ids(self) -> set[str]:
        """Those that the base branch has by now, which this branch may not have seen."""
        base, upstream = self.ctx.base, self.ctx.upstream
        has_moved = upstream and base and upstream.tree.id != base.tree.id
        return read(upstream).ids if upstream and has_moved else set()

    def is_withdrawn(self, record: Record | None) -> bool:
        parts = self.parts.get(record.id, []) if record else []
        return any(part.status in WITHDRAWN for part in parts[:2])

    def next_free_id(self, like: str) -> str | None:
        """None for a capsule's ID, or any other that is not a numbered one."""
        return self._next_ids.get(like[:2]) if like[2:].isdecimal() else None

    @cached_property
    def _next_ids(self) -> dict[str, str]:
        taken = self.ids | self.upstream_ids
        prefixes = {id[:2] for id in taken if id[1:2] == "-"}
        return {prefix: next(free_ids(prefix, [f"{prefix}000", *taken])) for prefix in prefixes}


def read(ctx: Context) -> Facts:
    folder = context_path(ctx)
    names = [path[len(folder) + 1 :] for path in ctx.tree.files(folder)]
    roles = {name: role for name in names if (role := role_of(name))}
    paths = {name: f"{folder}/{name}" for name in [*roles, layout.MARKER]}
    documents = ctx.peek([*paths.values(), *instruction_files(ctx, ctx.root)])
    pages = {}
    for name, role in roles.items():
        document = documents[paths[name]]
        # A symlink among the free text is no record; anything else that cannot be read is reported.
        if role in ("registry", "detail") or name == "NOW.md" or ctx.tree.is_file(document.path):
            pages[name] = document.parsed(_READERS[role])
    ctx.documents(page.path for page in pages.values() if page.document.problem)
    refuse_too_many_records(sum(len(page.records) for page in pages.values()))
    marker = documents.get(paths[layout.MARKER])
    return Facts(ctx, _install(ctx), names, pages, marker.parsed(parse_marker) if marker else None)


def instruction_files(ctx: Context, folder: str) -> list[str]:
    """AGENTS.md and CLAUDE.md in any letter case. A symlink does not count."""
    listing = ctx.tree.children(folder).items()
    names = (
        name for name, entry in listing if entry.is_file and name.lower() in _INSTRUCTION_FILES
    )
    return [join(folder, name) for name in names]


def _install(ctx: Context) -> Install:
    """Deleting the marker and SKILL.md must not switch off the rules of a full install."""
    installs = (install_of(ctx), install_of(ctx.base) if ctx.base else None)
    return "full" if "full" in installs else "registries-only"
