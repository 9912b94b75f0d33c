"""Checks that an index lists every record, with the right status."""

import re
from collections.abc import Iterator

from steward_core.formats.adr import codes
from steward_core.formats.adr.files import AdrFile
from steward_core.formats.adr.folders import Folder, Log
from steward_core.formats.adr.index_statuses import listed_statuses
from steward_core.formats.adr.indexes import IndexPage, indexes, is_markdown, link_source
from steward_core.formats.adr.statuses import latest_step, status_name
from steward_core.formats.adr.targets import in_style_of, link_between
from steward_core.formats.adr.words import LABELS
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import quote, shorten
from steward_core.rules.adr_index import Adr, IndexRow, RowWriter, label_like
from steward_core.text.document import Document
from steward_core.text.fields import undecorated
from steward_core.text.paths import is_within, name_of, parent

_COMPLETE = 0.75
_LONE_LINK = re.compile(r"[-* ]*+\[([^\[\]]++)\]\(([^()]++)\)")


def check_index(log: Log, folder: Folder, index: IndexPage) -> Iterator[Finding]:
    yield from _missing(log, folder, index)
    yield from _differing(log, folder, index)


def _subject(folder: Folder, index: IndexPage) -> str:
    """Identifies an index in a fingerprint. It stays the same when the folder moves."""
    is_inside = is_within(index.path, folder.path)
    return f"{folder.key}\n{name_of(index.path) if is_inside else '/' + index.path}"


def _missing(log: Log, folder: Folder, index: IndexPage) -> Iterator[Finding]:
    listed, subject = index.listed, _subject(folder, index)
    absent = [file for file in index.scope(folder) if file.path not in listed]
    if not (absent and _was_complete(log, folder, index)):
        return
    models = [
        row for row in index.rows if not row.is_dead and (row.link.path or not row.link.target)
    ]
    rows = [
        IndexRow(_as_listed(file), link.line, link.column if link.target else None)
        for file, link, _ in models
    ]
    writer = RowWriter(index.document, rows, LABELS)
    shown = listed_statuses(index)
    for file in absent:
        record = file.record
        if record.stage == "retired" and all(r.file.record.stage != "retired" for r in index.rows):
            continue  # it lists only what is current
        message = f"{quote(name_of(file.path))} is not listed in {quote(index.path)}. Add a row."
        adr = _as_listed(file)
        model = writer.neighbour(adr)
        above = shown.get(model.line) if model else None
        is_misplaced = above and above.is_heading and above.name != record.status.name
        fix = _new_row(index, writer, adr, model) if model and not is_misplaced else None
        yield record.finding(codes.INDEX_ENTRY_MISSING, 1, message, subject, fix=fix)


def _was_complete(log: Log, folder: Folder, index: IndexPage) -> bool:
    """Whether the index listed most records at the base, so that removing rows hides nothing."""
    if log.base:
        subject, before = _subject(folder, index), log.before(folder)
        same = (
            [old for old in indexes(before) if _subject(before, old) == subject] if before else []
        )
        if not (before and same):
            return False
        folder, index = before, same[0]
    return len(index.listed) >= _COMPLETE * len(index.scope(folder))


def _differing(log: Log, folder: Folder, index: IndexPage) -> Iterator[Finding]:
    owners = {row.link.line: row.file for row in index.rows if not row.is_dead}
    for line, listed in listed_statuses(index).items():
        file = owners.get(line)
        if not (file and log.is_in_focus(file.path)):
            continue
        status = file.record.status
        if status.name and status.written and listed.differs_from(status.stage):
            message = (
                f"{quote(index.path)} lists {file.record.label} as {quote(_shown(listed.text))} "
                f"on line {line}, but the record says {quote(_shown(status.written.text))}. "
                "Correct whichever is out of date."
            )
            where, subject = status.written.number, _subject(folder, index)
            yield file.record.finding(codes.INDEX_STATUS_DIFFERS, where, message, subject)


def _shown(status: str) -> str:
    return shorten(undecorated(latest_step(status)), 60)


def _as_listed(file: AdrFile) -> Adr:
    written = file.record.status.written
    status = undecorated(latest_step(written.text)) if written else ""
    word = status.partition(" ")[0]
    return Adr(file.record, file.name.digits, word if status_name(word) else status)


def _new_row(index: IndexPage, writer: RowWriter, adr: Adr, model: IndexRow) -> Fix | None:
    """A fix that adds a row, styled like the row of the previous record and placed beside it."""
    link = next(row.link for row in index.rows if row.link.line == model.line)
    target = in_style_of(link.target, link_between(link_source(index.document), adr.record.path))
    text: str | None
    if not is_markdown(index.document):
        text = _nav_entry(index.document.lines[model.line - 1][: link.column], model, adr, target)
    elif index.document.path.endswith((".rst", ".adoc", ".asciidoc")):
        text = _lone_link(index.document, model, adr)
    else:
        text = writer.text(adr, model, target)
    if not (text and (edit := writer.insertion(adr, model, text))):
        return None
    return Fix(index.path, f"Add the row {quote(text.strip(), 150)}", (edit,))


def _lone_link(page: Document, model: IndexRow, adr: Adr) -> str | None:
    """In another markup, only a line that is one link is copied, as in a table of contents."""
    link = _LONE_LINK.fullmatch(page.prose[model.line - 1])
    if (
        not link
        or model.adr.stem not in link[2]
        or parent(model.adr.record.path) != parent(adr.record.path)
    ):
        return None
    text = page.lines[model.line - 1].replace(model.adr.stem, adr.stem)
    if model.adr.stem in link[1]:
        return text
    label = label_like(link[1], model.adr, adr)
    return None if re.search(r"[\\`]", label) else text.replace(link[1], label, 1)


def _nav_entry(start: str, model: IndexRow, adr: Adr, target: str) -> str:
    """A line of `mkdocs.yml`. `start` is the model's line up to its path."""
    indent = start.removesuffix(start.lstrip())
    label, colon, _ = start.lstrip(" -").rpartition(":")
    title = label_like(label.strip("\"'"), model.adr, adr).replace("\\", "").replace('"', "'")
    return f'{indent}- "{title}": {target}' if colon else f"{indent}- {target}"
