"""Builds fixes, and tries them out before they are offered."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote
from steward_core.text.document import Document
from steward_core.text.lines import numbered

_ROUGH_HEADING = re.compile(r"\s*+(#{1,6}+)(.{1,100})")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_MOST_TRIALS = 100


def line_fix(path: str, line: int, text: str) -> Fix:
    return Fix(path, f"Change the line to {quote(text, 100)}", (Edit.replace(line, text),))


def heading_fix(document: Document, title: str, level: int | None = None) -> Fix | None:
    """Fixes the one heading that is `title` but for its case, spacing, punctuation or markup."""
    wanted = _letters(title)
    alike = [h for h in document.parsed(_rough_headings) if h[2] == wanted]
    if len(alike) != 1:
        return None
    line, written_level, _ = alike[0]
    return line_fix(document.path, line, f"{'#' * (level or written_level)} {title}")


def edited(document: Document, fix: Fix) -> Document:
    lines = list(document.lines)
    for edit in sorted(fix.edits, key=lambda edit: edit.start, reverse=True):
        lines[edit.start - 1 : edit.end] = edit.lines
    text = "\n".join(lines) + "\n"
    growth = len(text.encode()) - len(document.text.encode())
    return Document(document.path, text, document.size + growth)


def verified(
    findings: Iterable[Finding], recheck: Callable[[Fix], Iterable[Finding]]
) -> list[Finding]:
    """Keeps a fix only if the same rules, run again after it, lose its finding and gain none.

    Each trial costs a run of those rules, so this is for rules that offer a handful of fixes.
    """
    found = list(findings)
    known = {finding.identity for finding in found}
    trials = [(n, f.fix) for n, f in enumerate(found) if f.fix][:_MOST_TRIALS]
    safe = set()
    for index, fix in trials:
        after = {finding.identity for finding in recheck(fix)}
        if after <= known and found[index].identity not in after:
            safe.add(index)
    return [replace(f, fix=None) if f.fix and n not in safe else f for n, f in enumerate(found)]


def _rough_headings(document: Document) -> list[tuple[int, int, str]]:
    lines = (line for line in numbered(document.prose) if "#" in line.text)
    matches = ((number, _ROUGH_HEADING.fullmatch(text.rstrip())) for number, text in lines)
    return [(number, len(found[1]), _letters(found[2])) for number, found in matches if found]


def _letters(title: str) -> str:
    return _NOT_A_LETTER.sub("", title.casefold().replace("&amp;", "&").replace("&", "and"))
