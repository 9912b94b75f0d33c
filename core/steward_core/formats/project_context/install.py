"""Checks the core files, the marker, the review date, and what leads agents to the records."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.layout import CORE_FILES, MARKER
from steward_core.formats.project_context.marker import Marker
from steward_core.formats.project_context.project import (
    MANAGED_BLOCK,
    ProjectContext,
    instruction_files,
)
from steward_core.model.findings import Finding
from steward_core.quoting import plural, quote
from steward_core.records.context import Context
from steward_core.text.dates import DATE, parse_date
from steward_core.text.document import Document
from steward_core.text.lines import Line
from steward_core.text.paths import name_of, parent
from steward_core.text.spans import mask_code

_LEGACY_SCHEMA = "context-hub/1"
_REVIEWED = re.compile(
    rf"(?<![^\s*_|(])Last[\s-]++reviewed(?:\s++on)?[*_ ]*+[:：|—–\n-]?[\s*_`]*+({DATE})",
    re.IGNORECASE,
)


def check_core_files(project: ProjectContext) -> Iterator[Finding]:
    for name in CORE_FILES:
        if name not in project.names and (project.install == "full" or name != "SKILL.md"):
            message = f"{quote(name)} is missing. Restore it from history, or create it."
            yield codes.MISSING_CORE_FILE.at(project.path(name), None, message)


def check_marker(project: ProjectContext) -> Iterator[Finding]:
    marker, path = project.marker, project.path(MARKER)
    if project.ctx.tree.exists(legacy := project.ctx.path(".context-hub.json")):
        message = "`.context-hub.json` is left over from Context Hub. Delete it."
        yield codes.LEGACY_HUB_MARKER.at(legacy, None, message)
    if marker is None and project.install == "full":
        message = f"{quote(MARKER)} is missing. {codes.MISSING_VERSION_METADATA.remedy}"
        yield codes.MISSING_VERSION_METADATA.at(path, None, message)
    elif marker and marker.error:
        message = f"`{MARKER}` is not valid JSON: {marker.error}."
        yield codes.INVALID_VERSION_METADATA.at(path, marker.error_line, message)
    elif marker:
        yield from _check_identity(marker, path)


def _check_identity(marker: Marker, path: str) -> Iterator[Finding]:
    schema, product = marker.text("schema"), marker.text("product")
    if schema not in (None, "project-context/1", _LEGACY_SCHEMA):
        message = (
            f"The schema {quote(schema)} is not supported. "
            "Change it to `project-context/1`, or upgrade Context Steward if it is a newer one."
        )
        yield codes.UNSUPPORTED_SCHEMA.at(path, marker.line_of("schema"), message, subject=schema)
    if product not in (None, "project-context"):
        message = (
            f"`{MARKER}` belongs to another product, {quote(product)}. "
            f"{codes.FOREIGN_PRODUCT_MARKER.remedy}"
        )
        yield codes.FOREIGN_PRODUCT_MARKER.at(path, marker.line_of("product"), message)
    if keys := [key for key in ("schema", "schema_version") if marker.text(key) == _LEGACY_SCHEMA]:
        message = (
            f"`{MARKER}` has the old schema `{_LEGACY_SCHEMA}`. Change it to `project-context/1`."
        )
        yield codes.LEGACY_HUB_MARKER.at(path, marker.line_of(keys[0]), message)


def check_review_date(project: ProjectContext) -> Iterator[Finding]:
    if "NOW.md" not in project.pages:
        return
    path, today, written = project.path("NOW.md"), project.ctx.today, review_line(project)
    day = parse_date(written.text) if written else None
    if written is None:
        message = (
            "`NOW.md` does not say when it was last reviewed. Re-read it, and add the line "
            "`Last reviewed: YYYY-MM-DD`."
        )
        yield codes.MISSING_REVIEW_DATE.at(path, 1, message)
    elif day is None:
        message = f"{quote(written.text)} is not a valid date. Write it as `YYYY-MM-DD`."
        yield codes.INVALID_REVIEW_DATE.at(path, written.number, message, subject=written.text)
    elif (today - day).days > (limit := project.ctx.config.review.stale_days):
        message = (
            f"`NOW.md` was last reviewed on {day}, more than {plural(limit, 'day')} ago. "
            "Re-read it and update `Last reviewed:`."
        )
        yield codes.STALE_CURRENT_STATE.at(path, written.number, message)


def review_line(project: ProjectContext) -> Line | None:
    """The date of NOW.md's last review, also where a formatter has joined or wrapped its line."""
    page = project.pages.get("NOW.md")
    text = "\n" + "\n".join(page.document.prose if page else ())
    masked = "\n".join(map(mask_code, text.split("\n")))

    def is_joined(found: re.Match[str]) -> bool:
        before = text[max(found.start() - 20, 0) : found.start()].rpartition("\n")[2]
        return any(map(str.isalpha, before))

    # Within a sentence, only the exact label counts.
    labels = (f for f in _REVIEWED.finditer(text) if masked[f.start()] == f[0][0])
    own = (f for f in labels if not is_joined(f) or (f[0][0] == "L" and ":" in f[0]))
    best = min(own, key=lambda f: (is_joined(f), text[f.start() - 1] != "\n"), default=None)
    return Line(text.count("\n", 0, best.start(1)), best[1]) if best else None


_HOW = "a line that sends agents to `project-context/`, between `{}` and `{}`".format(
    *MANAGED_BLOCK
)
_IMPORTS_AGENTS = re.compile(r"(?<!\S)@(?:\./)?AGENTS\.md(?![\w/-]|\.\w)", re.IGNORECASE)
_SKILL = ".agents/skills/project-context/SKILL.md"
_POINTER = ".claude/skills/project-context/SKILL.md"
_SETTINGS = (".claude/settings.json", ".claude/settings.local.json")
_SCRIPT_START = re.compile(r"(?:\.agents|\.claude|scripts|bin|tools)/[A-Za-z0-9._/-]*+")
_UP_TO_EXTENSION = re.compile(r".+\.[A-Za-z0-9]+")


class Hook(NamedTuple):
    settings: Document
    scripts: list[str]


def check_delivery(project: ProjectContext) -> Iterator[Finding]:
    ctx = project.ctx
    documents = list(ctx.peek(instruction_files(ctx)).values())
    yield from _check_legacy_blocks(d for d in documents if parent(d.path) == ctx.root)
    if project.install != "full":
        return
    managed = {
        name_of(d.path).lower() for d in documents if all(m in d.text for m in MANAGED_BLOCK)
    }
    for name in ("AGENTS.md", "CLAUDE.md"):
        is_imported = "agents.md" in managed and any(map(_imports_agents, documents))
        if not (name.lower() in managed or is_imported or project.is_migrated):
            yield _missing_block(ctx, name, documents)
    has_skill, has_pointer = (ctx.tree.exists(ctx.path(path)) for path in (_SKILL, _POINTER))
    if has_pointer != has_skill:
        yield _unpaired_pointer(ctx, has_pointer)
    hooks = list(_relevant_hooks(ctx))
    yield from _check_hooks(ctx, hooks)
    has_hook = any(hook.scripts and all(map(ctx.locate, hook.scripts)) for hook in hooks)
    if not (managed or project.is_migrated or has_hook or (has_skill and has_pointer)):
        rule = codes.NO_DELIVERY_PATH
        yield rule.at(ctx.root or ".", None, f"{rule.explanation} {rule.remedy}")


def _imports_agents(document: Document) -> bool:
    is_claude = name_of(document.path).lower() == "claude.md"
    return is_claude and any(_IMPORTS_AGENTS.search(mask_code(line)) for line in document.prose)


def _check_legacy_blocks(documents: Iterator[Document]) -> Iterator[Finding]:
    for document in documents:
        if line := _line_with(document, "<!-- context-hub:start -->"):
            message = f"{quote(name_of(document.path))} still has a Context Hub block. Delete it."
            yield codes.LEGACY_HUB_BLOCK.at(document.path, line, message)


def _missing_block(ctx: Context, name: str, documents: list[Document]) -> Finding:
    path = ctx.path(name)
    own = next((d for d in documents if d.path.lower() == path.lower()), None)
    if own and own.problem:
        cause = f"{own.problem}, so that its managed block can be read"
    elif own:
        cause = f"lacks the managed block. Add it: {_HOW}"
    elif ctx.tree.exists(path):
        cause = "is a symbolic link, which does not count. Make it a file with the managed block"
    else:
        cause = f"is missing. Create it with the managed block: {_HOW}"
    return codes.MISSING_INSTRUCTION_BLOCK.at(path, None, f"`{name}` {cause}.")


def _unpaired_pointer(ctx: Context, has_pointer: bool) -> Finding:
    if has_pointer:
        message = (
            f"This file points to `{_SKILL}`, which does not exist. "
            "Restore it, or delete the pointer."
        )
        return codes.HARNESS_POINTER_DANGLING.at(ctx.path(_POINTER), None, message)
    message = f"Claude Code cannot find the skill `{_SKILL}`. Add this file, pointing to it."
    return codes.MISSING_HARNESS_POINTER.at(ctx.path(_POINTER), None, message)


def _check_hooks(ctx: Context, hooks: list[Hook]) -> Iterator[Finding]:
    rule = codes.HOOK_COMMAND_UNRESOLVED
    for settings, script in dict.fromkeys((h.settings, s) for h in hooks for s in h.scripts):
        if not ctx.locate(script):
            message = f"A hook runs {quote(script)}, which does not exist. {rule.remedy}"
            line, cites = _line_with(settings, script), ctx.path(script)
            yield rule.at(settings.path, line, message, subject=script, cites=cites)


def _relevant_hooks(ctx: Context) -> Iterator[Hook]:
    for document in ctx.peek(map(ctx.path, _SETTINGS)).values():
        for command in _commands(document):
            if "project-context" in command or "context_triggers" in command:
                runs = map(_UP_TO_EXTENSION.match, _SCRIPT_START.findall(command))
                yield Hook(document, [found[0] for found in runs if found])


def _commands(settings: Document) -> Iterator[str]:
    try:
        events = _member(json.loads(settings.text), "hooks")
    except (ValueError, RecursionError):
        return
    for groups in events.values() if isinstance(events, dict) else ():
        for group in _listed(groups):
            commands = (_member(hook, "command") for hook in _listed(_member(group, "hooks")))
            yield from (command for command in commands if isinstance(command, str))


def _member(value: object, key: str) -> object:
    return value.get(key) if isinstance(value, dict) else None


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _line_with(document: Document, text: str) -> int | None:
    at = document.text.find(text)
    return document.text.count("\n", 0, at) + 1 if at >= 0 else None
