"""Where Synthesis keeps things, and how it is recognised."""

import re

from steward_core.formats.synthesis.index import parse_index
from steward_core.formats.synthesis.parse import MONTHLY_NAME
from steward_core.records.context import Context
from steward_core.text.document import Document
from steward_core.text.paths import join

PROJECTS = "projects"
INDEX = "projects/index.yaml"
LESSONS = "lessons"
CONTEXT = "CONTEXT.md"
REFERENCE = "REFERENCE.md"
TOPICS = "reference"
SESSIONS = "sessions"
GENERATED = "sessions/INDEX.md"

_CONTEXT_FIELD = re.compile(r"\*\*(?:status|phase|last\ssession)(?::\*\*|\*\*:)", re.IGNORECASE)
_ID_LINE = re.compile(r"""^[ \t-]*+id: *+["']?([^\s"']++)""", re.MULTILINE)


def project_folders(ctx: Context) -> dict[str, str]:
    """Each project's folder, by its id."""
    listing = ctx.tree.children(ctx.path(PROJECTS))
    ids = sorted(id for id, entry in listing.items() if entry.is_folder and id[0] not in "._")
    ctx.tree.objects.load_listings(listing[id].id for id in ids)
    return {id: ctx.path(join(PROJECTS, id)) for id in ids}


def markdown_in(ctx: Context, folder: str) -> list[str]:
    listing = ctx.tree.children(folder)
    names = (n for n, entry in listing.items() if n.endswith(".md") and not entry.is_folder)
    return [join(folder, name) for name in sorted(names)]


def detect(ctx: Context) -> bool:
    folders = project_folders(ctx)
    found = ctx.peek([ctx.path(INDEX), *(join(folder, CONTEXT) for folder in folders.values())])
    likely = {id for id, folder in folders.items() if _is_context(found.get(join(folder, CONTEXT)))}
    logs = (name for id in likely for name in ctx.tree.children(join(folders[id], SESSIONS)))
    if any(map(MONTHLY_NAME.fullmatch, logs)):
        return True
    index = found.get(ctx.path(INDEX))
    return bool(likely and index and likely & _ids(index))


def _is_context(document: Document | None) -> bool:
    return document is not None and bool(_CONTEXT_FIELD.search(document.text))


def _ids(document: Document) -> set[str]:
    index = document.parsed(parse_index)
    # An error in the YAML must be reported, rather than make the records vanish.
    return set(_ID_LINE.findall(document.text)) if index.error else {e.id for e in index.entries}
