"""Whether anything leads an agent to the records: a managed block, a skill or a hook."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.facts import Facts, instruction_files
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.records.context import Context
from steward_core.text.document import Document
from steward_core.text.paths import name_of, parent

_BLOCK = ("<!-- project-context:start -->", "<!-- project-context:end -->")
_HOW = f"a line that sends agents to `project-context/`, between `{_BLOCK[0]}` and `{_BLOCK[1]}`"
_SKILL = ".agents/skills/project-context/SKILL.md"
_POINTER = ".claude/skills/project-context/SKILL.md"
_SETTINGS = (".claude/settings.json", ".claude/settings.local.json")
_SCRIPT_START = re.compile(r"(?:\.agents|\.claude|scripts|bin|tools)/[A-Za-z0-9._/-]*+")
_UP_TO_EXTENSION = re.compile(r".+\.[A-Za-z0-9]+")


class Hook(NamedTuple):
    settings: Document
    scripts: list[str]


def check_delivery(facts: Facts) -> Iterator[Finding]:
    ctx = facts.ctx
    paths = [
        path for folder in dict.fromkeys([ctx.root, ""]) for path in instruction_files(ctx, folder)
    ]
    documents = list(ctx.peek(paths).values())
    yield from _check_legacy_blocks(d for d in documents if parent(d.path) == ctx.root)
    if facts.install != "full":
        return
    managed = {name_of(d.path).lower() for d in documents if all(m in d.text for m in _BLOCK)}
    for name in ("AGENTS.md", "CLAUDE.md"):
        if name.lower() not in managed:
            yield _missing_block(ctx, name, documents)
    has_skill, has_pointer = (ctx.tree.exists(ctx.path(path)) for path in (_SKILL, _POINTER))
    if has_pointer != has_skill:
        yield _unpaired_pointer(ctx, has_pointer)
    hooks = list(_relevant_hooks(ctx))
    yield from _check_hooks(ctx, hooks)
    has_hook = any(hook.scripts and all(map(ctx.locate, hook.scripts)) for hook in hooks)
    if not (managed or has_hook or (has_skill and has_pointer)):
        rule = codes.NO_DELIVERY_PATH
        yield rule.at(ctx.root or ".", None, f"{rule.explanation} {rule.remedy}")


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
        message = f"This points to `{_SKILL}`, which is absent. Restore it, or delete the pointer."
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
