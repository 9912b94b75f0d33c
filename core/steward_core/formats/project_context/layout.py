"""Which file is what, and which kind of install a tree holds."""

from typing import Literal

from steward_core.records.context import Context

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

Install = Literal["full", "registries-only"]
Role = Literal["registry", "detail", "pushed", "text"]


def context_path(ctx: Context, name: str = "") -> str:
    return ctx.path(f"{FOLDER}/{name}" if name else FOLDER)


def install_of(ctx: Context) -> Install | None:
    names = ctx.tree.children(context_path(ctx)).keys()
    if MARKER in names or names >= {"SKILL.md", "NOW.md"}:
        return "full"
    return "registries-only" if names >= {"NOW.md", "DECISIONS.md"} else None


def role_of(name: str) -> Role | None:
    """For a path from the records' folder. None means that it is not checked."""
    *folders, file = name.split("/")
    if not file.endswith(".md") or not _UNCHECKED_FOLDERS.isdisjoint(folders):
        return None
    if name in REGISTRY_KINDS:
        return "registry"
    if name.startswith(PUSHED_FOLDERS):
        return "pushed"
    is_detail = folders and folders[0] in DETAIL_FOLDERS and file not in SCAFFOLDING
    return "detail" if is_detail else "text"
