"""Each instruction file as a record: what it cites, and which paths it governs."""

import re
from collections.abc import Iterator

from steward_core.formats.agent_instructions.files import Instructions
from steward_core.formats.agent_instructions.layout import RULE_FOLDERS, is_read_by_agents
from steward_core.formats.agent_instructions.paths import candidates
from steward_core.formats.agent_instructions.references import read_references, scope_fields
from steward_core.records.parsing import first_paragraph
from steward_core.records.record import Citation, Record, Syntax
from steward_core.text.document import Document
from steward_core.text.paths import expand_braces, join, name_of, parent, resolve

_AGENT_FOLDER = re.compile(r"(?:^|/)\.(?:claude|github|gemini|codex)$")


def records(instructions: Instructions) -> list[Record]:
    return [
        _record(document, instructions.loaded_by[path])
        for path, document in instructions.documents.items()
    ]


def _record(document: Document, loaded_by: list[str]) -> Record:
    opened = list(filter(is_read_by_agents, loaded_by))
    is_skill = any(name_of(path) == "SKILL.md" for path in opened)
    return Record(
        _SYNTAX,
        document,
        line=1,
        end=max(len(document.lines), 1),
        id=None,
        kind="skill" if is_skill else "instructions" if opened else "document",
        title=next((heading.title for heading in document.headings), document.path),
        scope=tuple(dict.fromkeys(glob for path in opened for glob in _scope(document, path))),
    )


def _scope(document: Document, opened_as: str) -> Iterator[str]:
    rules = next((folder for folder in RULE_FOLDERS if folder in "/" + opened_as), None)
    if not rules:
        if name_of(opened_as) != "SKILL.md":  # which an agent loads by its topic
            yield join(_AGENT_FOLDER.sub("", parent(opened_as)), "**")
        return
    home = ("/" + opened_as).partition(rules)[0].lstrip("/")
    is_always, globs = scope_fields(document)
    if is_always or (not globs and rules == "/.claude/rules/"):
        yield join(home, "**")
    for glob in (one for _, written in globs for one in expand_braces(written)):
        recurses = "/" not in glob and rules == "/.cursor/rules/"
        yield resolve(home, "**/" * recurses + glob) or glob


def _citations(record: Record) -> list[Citation]:
    return [
        Citation(
            reference.line,
            reference.written or reference.name,
            tuple(candidates(record.path, reference.name)),
            watches="existence",
        )
        for reference in record.document.parsed(read_references)
        if reference.kind in ("path", "link", "import")
    ]


_SYNTAX = Syntax(
    statement=lambda record: first_paragraph(record.document.body),
    frozen=lambda _: (),
    citations=_citations,
)
