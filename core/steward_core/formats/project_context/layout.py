"""The format's files, IDs, kinds and statuses."""

import re
from typing import Literal

from steward_core.records.context import Context
from steward_core.records.record import Vocabulary
from steward_core.text.dates import DATE

FOLDER = "project-context"
MARKER = ".project-context.json"
CORE_FILES = ("README.md", "SKILL.md", "NOW.md", "DECISIONS.md", "LEARNINGS.md")
INDEXED = ("DECISIONS.md", "LEARNINGS.md")
REGISTRY_KINDS = {
    "DECISIONS.md": "decision",
    "LEARNINGS.md": "learning",
    "QUESTIONS.md": "question",
    "PLAN.md": "task",
}
DETAIL_FOLDERS = ("decisions", "questions", "tasks", "inbox")
PUSHED_FOLDERS = ("global/", "blueprint/")
SCAFFOLDING = ("README.md", "TEMPLATE.md", "INDEX.md")
_UNCHECKED_FOLDERS = frozenset({"sessions", "owners_window"})

InstallKind = Literal["full", "registries-only"]
FileRole = Literal["registry", "detail", "pushed", "text"]


def context_path(ctx: Context, name: str = "") -> str:
    return ctx.path(f"{FOLDER}/{name}" if name else FOLDER)


def install_of(ctx: Context) -> InstallKind | None:
    names = ctx.tree.children(context_path(ctx)).keys()
    if MARKER in names or names >= {"SKILL.md", "NOW.md"}:
        return "full"
    return "registries-only" if names >= {"NOW.md", "DECISIONS.md"} else None


def role_of(name: str) -> FileRole | None:
    """What kind of file a path in the records' folder is. None if it is not checked."""
    *folders, file = name.split("/")
    if not file.endswith(".md") or not _UNCHECKED_FOLDERS.isdisjoint(folders):
        return None
    if name in REGISTRY_KINDS:
        return "registry"
    if name.startswith(PUSHED_FOLDERS):
        return "pushed"
    is_detail = folders and folders[0] in DETAIL_FOLDERS and file not in SCAFFOLDING
    return "detail" if is_detail else "text"


CAPSULE_ID = rf"C-{DATE}-[a-z0-9]++"
ANY_ID = rf"{CAPSULE_ID}|[A-Z]-[0-9]{{3,}}+"
ID_IN_TEXT = re.compile(rf"(?<![A-Za-z0-9-])(?:{ANY_ID})(?![A-Za-z0-9])")
# Another letter needs a colon, so that the heading "X-509 certificates" starts no entry.
ENTRY_ID = re.compile(rf"{CAPSULE_ID}|[DLQTM]-[0-9]{{3,}}+|[A-Z]-[0-9]{{3,}}+(?=:)")
DETAIL_ID = re.compile(rf"{CAPSULE_ID}|[DLQT]-[0-9]{{3,}}")

_OF_DECISIONS: Vocabulary = {
    "proposed": "open",
    "accepted": "in force",
    "superseded": "retired",
    "rejected": "retired",
}
STATUSES: dict[str, Vocabulary] = {
    "decision": _OF_DECISIONS,
    "learning": _OF_DECISIONS,
    "question": {"open": "open", "answered": "in force", "superseded": "retired"},
    "task": {"proposed": "open", "active": "in force", "done": "in force", "dropped": "retired"},
    "capsule": _OF_DECISIONS,
}
KIND_BY_PREFIX = {"D": "decision", "L": "learning", "Q": "question", "C": "capsule"}
RETIRED_STATUSES = {"candidate": "proposed", "approved": "accepted"}


def is_sample_id(id: str) -> bool:
    """Whether an ID is one of the installer's examples, which are numbered zero."""
    return len(id) > 2 and id[1] == "-" and not id[2:].strip("0")


def id_order(id: str) -> tuple[str, int, str]:
    """A sort key by which D-999 comes before D-1000."""
    return id[:1], len(id), id
