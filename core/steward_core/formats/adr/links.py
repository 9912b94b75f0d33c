"""Finds broken links, and the records that they were meant to reach."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from steward_core.formats.adr import codes
from steward_core.formats.adr.detection import read
from steward_core.formats.adr.folders import Adrs, Folder
from steward_core.formats.adr.parse import parse_record
from steward_core.formats.adr.targets import (
    in_style_of,
    link_between,
    link_source,
    locate,
    page_links,
    target_of,
)
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote
from steward_core.records.context import Context
from steward_core.records.record import Record
from steward_core.rules.links import broken_links
from steward_core.text.document import Document
from steward_core.text.inline import Link
from steward_core.text.lines import Line
from steward_core.text.paths import is_within, parent


class DeadLink(NamedTuple):
    path: str  # as written, decoded
    target: str  # from the repository's root, or as written if it leaves the repository
    uses: list[Link]


def dead_links(folder: Folder, document: Document) -> list[DeadLink]:
    """The broken links of a page. For a page outside the folder, only those into the folder.

    A link that starts with `/` is skipped, since it is relative to a published site.
    """
    ctx, source = folder.ctx, link_source(document)
    uses: dict[str, list[Link]] = {}
    for link in page_links(document):
        if (path := link.path) and not path.startswith(("/", "{", "$")):
            uses.setdefault(path, []).append(link)
    unreached = (Line(0, path) for path in uses if locate(ctx, source, path) is None)
    return [
        DeadLink(path, target, uses[path])
        for _, path, target in broken_links(ctx, source, unreached)
        if is_within(document.path, folder.path) or is_within(target, folder.path)
    ]


def check_links(adrs: Adrs, folder: Folder, document: Document) -> Iterator[Finding]:
    if not (dead := dead_links(folder, document)):
        return
    record = document.parsed(parse_record)
    fixes = link_fixes(adrs, folder, document, dead)
    for link in dead:
        fix = fixes.get(link.path)
        advice = fix.description if fix else "Correct the link, or remove it"
        name = record.label if record.id else quote(document.path)
        message = f"{name} links to {quote(link.path)}, which does not exist. {advice}."
        subject = f"{folder.key}\n{link.path.removeprefix('./')}"
        line = link.uses[0].line
        finding = record.finding(
            codes.BROKEN_LINK, line, message, subject, fix=fix, cites=link.target
        )
        is_quiet = _names_successor(record, link) or _may_be_generated(adrs, folder, link)
        yield replace(finding, severity="notice") if is_quiet else finding


def link_fixes(
    adrs: Adrs, folder: Folder, document: Document, dead: Sequence[DeadLink]
) -> dict[str, Fix]:
    """Fixes, by the path as written. The links of a line share one edit, so fixes never collide."""
    source = link_source(document)
    moved = adrs.renames([link.target for link in dead]) if adrs.renames else {}
    new = {
        link.path: in_style_of(link.path, link_between(source, path))
        for link in dead
        if all(use.column >= 0 for use in link.uses)  # else it is defined on another line
        if (path := moved.get(link.target) or _meant(folder, source, link))
    }
    edits = _edits(document, [link for link in dead if link.path in new], new)
    return {
        link.path: Fix(
            document.path,
            f"Link to {quote(new[link.path])}",
            tuple(edits[line] for line in sorted({use.line for use in link.uses})),
        )
        for link in dead
        if link.path in new
    }


def _meant(folder: Folder, source: str, link: DeadLink) -> str | None:
    """A path that was written from the wrong folder, or else the record that has its name."""
    tail = "/".join(part for part in link.path.split("/") if part not in ("", ".", ".."))
    starts = dict.fromkeys((source, parent(source), parent(parent(source)), ""))
    paths = {target_of(start, tail) or "" for start in starts} if "/" in tail else set()
    if len(found := [path for path in paths if path and folder.ctx.tree.exists(path)]) == 1:
        return found[0]
    file = folder.meant_by(link.target)
    return file.path if file and file.path != source else None


def _edits(document: Document, dead: Sequence[DeadLink], new: Mapping[str, str]) -> dict[int, Edit]:
    texts: dict[int, str] = {}
    uses = ((use, new[link.path]) for link in dead for use in link.uses)
    for (line, column, target), path in sorted(uses, reverse=True):
        text = texts.get(line, document.lines[line - 1])
        texts[line] = text[:column] + path + text[column + len(target.partition("#")[0]) :]
    return {line: Edit.replace(line, text) for line, text in texts.items()}


def _names_successor(record: Record, link: DeadLink) -> bool:
    """Whether the link is to the record's successor, which `adr-successor-missing` reports."""
    successors = record.supersessions if record.status.name == "superseded" else ()
    return any(s.direction == "superseded by" and s.path == link.path for s in successors)


def _may_be_generated(adrs: Adrs, folder: Folder, link: DeadLink) -> bool:
    """A folder into which the base already has dead links is probably filled by a site build."""
    before, home = adrs.before(folder), parent(link.target)
    if not (before and home) or is_within(link.target, folder.path):
        return False
    if locate(before.ctx, "", link.target) or folder.meant_by(link.target):
        return False
    return home in before.ctx.computed(_folders_with_dead_links)


def _folders_with_dead_links(ctx: Context) -> set[str]:
    pages = ((folder, page) for folder in read(ctx).folders for page in folder.documents.values())
    return {parent(link.target) for folder, page in pages for link in dead_links(folder, page)}
