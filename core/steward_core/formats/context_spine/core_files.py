"""Checks the four core files: presence, headings, length, protocol version and freshness."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.layout import (
    AGENTS,
    CORE_FILES,
    HANDOFF,
    NOTES_V1,
    NOTES_V2,
    STATE,
    Template,
    has_heading,
    marker,
    section,
)
from steward_core.formats.context_spine.spine import Spine
from steward_core.git.commits import Commit
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote, quote_all
from steward_core.rules.fixes import heading_fix, line_fix
from steward_core.rules.required import LineLimit, Required, missing_parts, too_long
from steward_core.text.document import Document
from steward_core.text.lines import numbered
from steward_core.text.paths import name_of

MOST_COMMITS = 10
_SHORTEN = "Every session reads it first: remove what is out of date, and move detail elsewhere."
_V2 = "Protocol version: 2"
_VERSION_NUMBER = re.compile(r"(version[*_: `]++)[0-9]++", re.IGNORECASE)


class Lag(NamedTuple):
    path: str
    last_touch: Commit
    commits: int


def check_structure(spine: Spine) -> Iterator[Finding]:
    for name, template in CORE_FILES.items():
        if document := spine.files.get(name):
            yield from _check_headings(spine, document, template)
            if template.line_cap:
                limit = LineLimit(codes.TOO_LONG, template.line_cap, _SHORTEN)
                yield from too_long(limit, document, quote(name_of(name)), len(document.lines))
        else:
            yield codes.FILE_MISSING.at(
                spine.path(name),
                1,
                f"{quote(spine.path(name))} is missing, and Context Spine needs it. "
                "Restore it, or create it from the protocol's template.",
            )


def _check_headings(spine: Spine, document: Document, template: Template) -> Iterator[Finding]:
    def has(title: str) -> bool:
        is_excused = title == NOTES_V2 and not spine.is_v2 and has_heading(document, NOTES_V1)
        return is_excused or has_heading(document, title)

    required = Required(codes.SECTION_MISSING, "heading", template.headings(spine.is_v2))
    called = quote(name_of(document.path))
    return missing_parts(required, document, called, has, partial(_fix, spine, document))


def _fix(spine: Spine, document: Document, title: str) -> Fix | None:
    if title == NOTES_V2 and (old := section(document, NOTES_V1)):
        return line_fix(document.path, old.heading.line, f"{'#' * old.heading.level} {title}")
    fix = heading_fix(document, title)
    # Correcting a heading inside a settled decision would count as rewriting it.
    frozen = (d for d in spine.decisions if d.document is document and d.stage != "open")
    return None if fix and any(d.line <= fix.edits[0].start <= d.end for d in frozen) else fix


def check_versions(spine: Spine) -> Iterator[Finding]:
    agents, path = spine.files.get(AGENTS), spine.path(AGENTS)
    others = [spine.files[name] for name in (STATE, HANDOFF) if name in spine.files]
    declared = marker(agents)
    marked = [name_of(document.path) for document in others if marker(document)]
    if spine.is_v2:
        yield from filter(None, map(_disagreement, others))
    elif declared:
        yield codes.VERSION_UNSUPPORTED.at(
            path,
            declared.number,
            f"`AGENTS.md` declares protocol version {quote(declared.text, 20)}, which is not "
            "supported. Write 2, or remove the line from all three files to mean version 1.",
            fix=_fix_to_match(agents, others),
        )
    elif marked:
        yield codes.VERSION_MISMATCH.at(
            path,
            1,
            f"`AGENTS.md` has no protocol version, unlike {quote_all(marked)}. "
            f"Add the line `{_V2}`.",
            fix=_fix_to_match(agents, others),
        )
    elif agents:
        yield codes.VERSION_ABSENT.at(
            path,
            1,
            "No core file declares a protocol version, so the records are read as version 1. "
            f"To upgrade, add the sections of version 2 and the line `{_V2}` to `AGENTS.md`, "
            "`CURRENT_STATE.md` and `HANDOFF.md`.",
        )


def _disagreement(document: Document) -> Finding | None:
    found = marker(document)
    if found and found.text == "2":
        return None
    says = f"declares version {quote(found.text, 20)}" if found else "declares none"
    return codes.VERSION_MISMATCH.at(
        document.path,
        found.number if found else 1,
        f"`AGENTS.md` declares protocol version 2, but {quote(name_of(document.path))} {says}. "
        f"Give it the line `{_V2}`.",
        fix=_declare(document),
    )


def _fix_to_match(agents: Document | None, others: list[Document]) -> Fix | None:
    agree = others and all((found := marker(other)) and found.text == "2" for other in others)
    return _declare(agents) if agents and agree else None


def _declare(document: Document) -> Fix | None:
    """A fix that declares version 2. In a version line, it changes only the number."""
    if declared := marker(document):
        text = _VERSION_NUMBER.sub(r"\g<1>2", document.lines[declared.number - 1], count=1)
        return line_fix(document.path, declared.number, text)
    lines = numbered(document.prose)
    attempts = (
        line for line in lines if line.text.lower().lstrip("-*_ ").startswith("protocol version")
    )
    if found := next(attempts, None):
        return line_fix(document.path, found.number, _V2)
    title = next(iter(document.headings), None)
    if title is None:
        return None
    is_tight = "".join(document.lines[title.line : title.line + 1]).strip()
    edit = Edit.insert(title.line + 1, *(("", _V2, "") if is_tight else ("", _V2)))
    return Fix(document.path, f"Add the line `{_V2}`", (edit,))


def check_freshness(spine: Spine) -> Iterator[Finding]:
    # The message holds no count, or every push would rewrite the comment.
    for lag in lags(spine):
        message = (
            f"More than {MOST_COMMITS} commits have landed since {quote(name_of(lag.path))} last "
            f"changed, on {lag.last_touch.authored_on}. {codes.STATE_STALE.remedy}"
        )
        yield codes.STATE_STALE.at(lag.path, 1, message)


def lags(spine: Spine) -> Iterator[Lag]:
    tree, tip, history = spine.ctx.tree, spine.ctx.tip, spine.ctx.history
    if not (tip and history.is_complete):
        return
    paths = [spine.path(name) for name in (STATE, HANDOFF) if name in spine.files]
    for (_, path), committed in history.entries_at((tip, path) for path in paths).items():
        # An edit that is not committed yet is as fresh as can be.
        last = spine.ctx.last_touches([path]).get(path) if committed == tree.entry(path) else None
        if last and (commits := len(history.graph.between(last.id, tip))) > MOST_COMMITS:
            yield Lag(path, last, commits)
