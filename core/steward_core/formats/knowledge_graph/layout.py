"""Which files are what. Paths here start at the graph's folder, unless they say otherwise."""

import re
from typing import Literal

from steward_core.records.context import Context
from steward_core.text.dates import DATE
from steward_core.text.paths import is_within, join

FOLDER = "docs/graph"
STATE_FOLDER = ".cypress"
INDEX = "index.md"
ADR_INDEX = "decisions/README.md"
LIBRARY_INDEX = "libraries/index.md"

PROJECT_FOLDER = "nodes"
MACHINERY_KINDS = {
    "protocols": "protocol",
    "skills": "skill",
    "agents": "agent",
    "method": "method",
}

PageRole = Literal["node", "adr", "spec", "library", "session", "leaf"]

ADR_NAME = re.compile(r"adr-([0-9]{1,9})(?:-.*)?\.md", re.IGNORECASE)
_LEAF_NAMES: dict[str, tuple[PageRole, re.Pattern[str]]] = {
    "decisions": ("adr", ADR_NAME),
    "specs": ("spec", re.compile("SPEC-.*")),
    "libraries": ("library", re.compile(r"(?!index\.md$).*")),
    "plans/sessions": ("session", re.compile(f"{DATE}.*")),
}
_STRAY_FILE = re.compile(r"(?:^|/)__pycache__/|\.pyc$|\.bak$|\.bak-[0-9][^/]*+$")


def in_graph(ctx: Context, name: str = "") -> str:
    """The path from the repository's root."""
    return ctx.path(join(FOLDER, name))


def role_of(name: str) -> PageRole | None:
    """What kind of page a file is. None for templates, and for files that are not Markdown."""
    folder, _, file = name.rpartition("/")
    if not file.endswith(".md") or name.startswith("_") or "/_" in name:
        return None
    if file != INDEX and (folder == PROJECT_FOLDER or folder in MACHINERY_KINDS):
        return "node"
    if file.endswith(".template.md") or "/templates/" in f"/{name}":
        return None
    known = _LEAF_NAMES.get(folder)
    return known[0] if known and known[1].fullmatch(file) else "leaf"


def node_paths(ctx: Context) -> list[str]:
    folders = (PROJECT_FOLDER, *MACHINERY_KINDS)
    names = (join(f, file) for f in folders for file in ctx.tree.children(in_graph(ctx, f)))
    return [in_graph(ctx, name) for name in names if role_of(name) == "node"]


def is_code(ctx: Context, path: str) -> bool:
    """Whether a path, from the repository's root, is outside the graph and not a stray file."""
    is_ours = any(is_within(path, ctx.path(folder)) for folder in (FOLDER, STATE_FOLDER))
    return not is_ours and not _STRAY_FILE.search(path)
