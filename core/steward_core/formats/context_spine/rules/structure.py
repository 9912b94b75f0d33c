"""The four core files: present, with their headings, and short."""

from collections.abc import Iterator

from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.layout import CORE_FILES, NOTES_V1, NOTES_V2, Outline
from steward_core.formats.context_spine.spine import Spine
from steward_core.formats.context_spine.syntax import has_heading, section
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import quote
from steward_core.rules.fixes import heading_fix, line_fix
from steward_core.text.document import Document
from steward_core.text.paths import name_of


def check(spine: Spine) -> Iterator[Finding]:
    for name, outline in CORE_FILES.items():
        if document := spine.files.get(name):
            yield from _check_headings(spine, document, outline)
            yield from _check_length(document, outline.line_cap)
        else:
            yield codes.FILE_MISSING.at(
                spine.path(name),
                1,
                f"{quote(spine.path(name))} is missing, and Context Spine needs it. "
                "Restore it, or create it from the protocol's template.",
            )


def missing_heading(name: str, title: str, fix: Fix | None) -> str:
    advice = "Respell this one to match, letter for letter." if fix else "Add it."
    return f"{quote(name)} has no heading that reads exactly {quote(title)}. {advice}"


def _check_headings(spine: Spine, document: Document, outline: Outline) -> Iterator[Finding]:
    for title in outline.headings(spine.is_v2):
        is_excused = title == NOTES_V2 and not spine.is_v2 and has_heading(document, NOTES_V1)
        if not (is_excused or has_heading(document, title)):
            fix = _fix(spine, document, title)
            message = missing_heading(name_of(document.path), title, fix)
            line = fix.edits[0].start if fix else 1
            yield codes.SECTION_MISSING.at(document.path, line, message, subject=title, fix=fix)


def _fix(spine: Spine, document: Document, title: str) -> Fix | None:
    if title == NOTES_V2 and (old := section(document, NOTES_V1)):
        return line_fix(document.path, old.heading.line, f"{'#' * old.heading.level} {title}")
    fix = heading_fix(document, title)
    # Correcting a heading inside a settled decision would be to rewrite it.
    frozen = (d for d in spine.decisions if d.document is document and d.is_settled)
    return None if fix and any(d.line <= fix.edits[0].start <= d.end for d in frozen) else fix


def _check_length(document: Document, cap: int | None) -> Iterator[Finding]:
    if cap and len(document.lines) > cap:
        yield codes.TOO_LONG.at(
            document.path,
            cap + 1,
            f"{quote(name_of(document.path))} has {len(document.lines):,} lines, and every session "
            f"reads it first. Cut it to {cap}: drop what is past, and move detail elsewhere.",
        )
