"""All that is read from one Synthesis workspace."""

from collections import Counter
from dataclasses import dataclass

from steward_core.caching import cached_property
from steward_core.formats.synthesis import layout
from steward_core.formats.synthesis.activity import Activity
from steward_core.formats.synthesis.index import Entry, Index, parse_index
from steward_core.formats.synthesis.projects import Project
from steward_core.records.context import Context
from steward_core.text.document import Document
from steward_core.text.paths import join, name_of


@dataclass(frozen=True, eq=False)
class Workspace:
    ctx: Context
    index_document: Document | None
    entries: dict[str, Entry]  # the last of each id
    projects: dict[str, Project]
    lessons: list[Document]

    @property
    def index(self) -> Index | None:
        return self.index_document.parsed(parse_index) if self.index_document else None

    @property
    def has_index(self) -> bool:
        """Whether there is one that can be read."""
        return self.index is not None and not self.index.error

    @cached_property
    def written(self) -> list[Project]:
        """The projects that have a CONTEXT. Of the others nothing else is asked."""
        return [project for project in self.projects.values() if not project.is_blank]

    @cached_property
    def line_uses(self) -> Counter[int]:
        """How many values of the entries come from each line of the index."""
        return Counter(node.line for e in self.entries.values() for node in e.fields.values())

    @cached_property
    def activity(self) -> Activity:
        return Activity(self.ctx)


def read(ctx: Context) -> Workspace:
    index_path, folders = ctx.path(layout.INDEX), layout.project_folders(ctx)
    logs = {id: _log_paths(ctx, folder) for id, folder in folders.items()}
    pages = [join(f, name) for f in folders.values() for name in (layout.CONTEXT, layout.REFERENCE)]
    records = [index_path, *pages, *(path for paths in logs.values() for path in paths)]
    # Lessons get only advice, so one that cannot be read is no error.
    lessons = layout.markdown_in(ctx, ctx.path(layout.LESSONS))
    found = ctx.peek([*records, *lessons])
    index = ctx.documents(records).get(index_path)
    entries = {entry.id: entry for entry in index.parsed(parse_index).entries} if index else {}

    def project(id: str, folder: str) -> Project:
        path, reference = join(folder, layout.CONTEXT), found.get(join(folder, layout.REFERENCE))
        entry, context = entries.get(id, Entry()), found.get(path, Document(path))
        own_logs = [found[path] for path in logs[id]]
        return Project(id, folder, index_path, entry, context, reference, own_logs)

    projects = {id: project(id, folder) for id, folder in folders.items()}
    written = [found[path] for path in lessons if name_of(path) != "README.md"]
    return Workspace(ctx, index, entries, projects, written)


def _log_paths(ctx: Context, folder: str) -> list[str]:
    paths = layout.markdown_in(ctx, join(folder, layout.SESSIONS))
    return [path for path in paths if path != join(folder, layout.GENERATED)]
