"""Reads the pages that list a folder's records, and checks that each has a row with its status."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from steward_core.formats.adr import codes
from steward_core.formats.adr.files import AdrFile, topic_words
from steward_core.formats.adr.folders import NUMBERED_ROW, Adrs, Folder, is_usual_index
from steward_core.formats.adr.names import folder_of, series_of, stem_of
from steward_core.formats.adr.statuses import STAGES, is_only_status, latest_step, status_name
from steward_core.formats.adr.targets import (
    in_style_of,
    is_markdown,
    link_between,
    link_source,
    locate,
    page_links,
    target_of,
)
from steward_core.formats.adr.words import LABELS
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import quote, shorten
from steward_core.records.record import Stage
from steward_core.rules.adr_index import Adr, IndexRow, RowWriter, label_like, status_cells
from steward_core.text.document import Document
from steward_core.text.fields import undecorated
from steward_core.text.inline import Link
from steward_core.text.lines import numbered
from steward_core.text.paths import is_within, name_of, parent
from steward_core.text.patterns import lazy_re

_ROW = lazy_re(r"\s*+(?:[-*+|#]|[0-9]++[.)]|\[.*\)\s*+$)")
_FEWEST_ROWS = 3
_LINK = lazy_re(r"\[[^\[\]]*+\]\([^()]*+\)")
_SEPARATOR = lazy_re(r" [-–—·] |[()\[\]:,|]|—")
_AROUND_STATUS = lazy_re(r"\b(?:adrs?|decisions?|records?|architecture|architectural)\b", re.I)
_LONGEST_ROW = 1000
_COMPLETE = 0.75
_LONE_LINK = re.compile(r"[-* ]*+\[([^\[\]]++)\]\(([^()]++)\)")


class RecordLink(NamedTuple):
    file: AdrFile
    link: Link  # the first to a record on its line; it has no target if the row has only a number
    is_dead: bool  # the link is broken, but has the record's slug or number


class IndexPage(NamedTuple):
    document: Document
    rows: list[RecordLink]

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def listed(self) -> set[str]:
        return {row.file.path for row in self.rows}

    def scope(self, folder: Folder) -> list[AdrFile]:
        """The records that it should list: it may leave out a subfolder, such as an archive."""
        homes = {folder_of(path) for path in self.listed}
        return [file for file in folder.records if folder_of(file.path) in homes]


def indexes(folder: Folder) -> list[IndexPage]:
    """The pages that list at least three records, and half of them."""
    found = (_read_index(folder, document) for document in folder.pages.values())
    return [i for i in found if len(i.listed) >= max(_FEWEST_ROWS, len(i.scope(folder)) / 2)]


def _read_index(folder: Folder, document: Document) -> IndexPage:
    rows: dict[int, RecordLink] = {}
    source = link_source(document)
    for link in page_links(document):
        if link.line not in rows and (row := _row(folder, source, link)):
            rows[link.line] = row
    if not is_usual_index(document.path):  # where a link in a sentence is only a reference
        rows = {line: row for line, row in rows.items() if _ROW.match(document.prose[line - 1])}
    unlinked = [row for row in _numbered_rows(folder, document) if row.link.line not in rows]
    if len(unlinked) > len(rows):
        rows |= {row.link.line: row for row in unlinked}
    return IndexPage(document, [rows[line] for line in sorted(rows)])


def _numbered_rows(folder: Folder, document: Document) -> list[RecordLink]:
    """The rows that start with a record's number, if most of them have a word of its name too."""
    rows, fitting = [], 0
    for number, text in numbered(document.prose) if is_markdown(document) else ():
        if found := re.match(NUMBERED_ROW, text):
            series = series_of((found["prefix"] or "").rstrip("-_ "))
            for file in folder.called(f"{series}-{int(found['digits'])}"):
                rows.append(RecordLink(file, Link(number, 0, ""), is_dead=False))
                title = topic_words(f"{file.name.slug} {file.record.title}")
                fitting += not title.isdisjoint(topic_words(text))
    return rows if 2 * fitting > len(rows) else []


def _row(folder: Folder, source: str, link: Link) -> RecordLink | None:
    if link.path is None:  # a URL of the file on GitHub or on the site
        name = name_of(link.target.partition("#")[0].rstrip("/")).removesuffix(".html")
        name = name.rpartition(":")[2]  # after the name of an Antora module
        file = folder.by_stem.get(name) or folder.by_stem.get(stem_of(name))
        return RecordLink(file, link, is_dead=False) if file else None
    if found := locate(folder.ctx, source, link.path):
        inside = folder.by_stem.get(name_of(found))  # a link to a record's own folder
        is_inside = inside and is_within(inside.path, found)
        file = inside if is_inside else folder.by_path.get(found)
        return RecordLink(file, link, is_dead=False) if file else None
    target = target_of(source, link.path) or ""
    is_ours = is_within(target, folder.path) or is_within(source, folder.path)
    file = folder.meant_by(target) if is_ours else None
    return RecordLink(file, link, is_dead=True) if file else None


class ListedAs(NamedTuple):
    text: str
    name: str
    is_heading: bool = False

    def differs_from(self, stage: Stage) -> bool:
        """A heading such as "Active" or "Pending" only sets what is current apart from the rest."""
        if self.is_heading and self.name not in self.text.lower():
            return (STAGES[self.name] == "retired") != (stage == "retired")
        return STAGES[self.name] != stage


def _listed_statuses(index: IndexPage) -> dict[int, ListedAs]:
    """By the line of the row: from a column, from beside its link, or from a heading."""
    page, found = index.document, {}
    if not is_markdown(page):
        return {}
    cells = status_cells(page, (*LABELS, "state"))
    starts = [heading.line for heading in page.headings]
    for row in index.rows:
        line = row.link.line
        text = cells[line].text if line in cells else _beside(row, page.prose[line - 1])
        is_heading = not text and line not in cells
        if is_heading and (above := bisect(starts, line)):
            title = _AROUND_STATUS.sub("", page.headings[above - 1].title).strip()
            text = title if is_only_status(title) else ""
        if name := status_name(text):
            found[line] = ListedAs(text, name, is_heading)
    return found


def _beside(row: RecordLink, line: str) -> str:
    """A part of a list item that is a status and nothing else, and is not the record's title."""
    if line.lstrip().startswith("|"):
        return ""  # another column may tell how far the work is
    parts = _SEPARATOR.split(_LINK.sub("|", line[:_LONGEST_ROW]))
    own = topic_words(row.file.name.slug)
    statuses = (part for part in parts if is_only_status(part) and topic_words(part) != own)
    return next(statuses, "").strip()


def check_index(adrs: Adrs, folder: Folder, index: IndexPage) -> Iterator[Finding]:
    yield from _missing(adrs, folder, index)
    yield from _differing(adrs, folder, index)


def _subject(folder: Folder, index: IndexPage) -> str:
    """Identifies an index in a fingerprint. It stays the same when the folder moves."""
    is_inside = is_within(index.path, folder.path)
    return f"{folder.key}\n{name_of(index.path) if is_inside else '/' + index.path}"


def _missing(adrs: Adrs, folder: Folder, index: IndexPage) -> Iterator[Finding]:
    listed, subject = index.listed, _subject(folder, index)
    absent = [file for file in index.scope(folder) if file.path not in listed]
    if not (absent and _was_complete(adrs, folder, index)):
        return
    models = [
        row for row in index.rows if not row.is_dead and (row.link.path or not row.link.target)
    ]
    rows = [
        IndexRow(_as_listed(file), link.line, link.column if link.target else None)
        for file, link, _ in models
    ]
    writer = RowWriter(index.document, rows, LABELS)
    shown = _listed_statuses(index)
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


def _was_complete(adrs: Adrs, folder: Folder, index: IndexPage) -> bool:
    """Whether the index listed most records at the base, so that removing rows hides nothing."""
    if adrs.base:
        subject, before = _subject(folder, index), adrs.before(folder)
        same = (
            [old for old in indexes(before) if _subject(before, old) == subject] if before else []
        )
        if not (before and same):
            return False
        folder, index = before, same[0]
    return len(index.listed) >= _COMPLETE * len(index.scope(folder))


def _differing(adrs: Adrs, folder: Folder, index: IndexPage) -> Iterator[Finding]:
    owners = {row.link.line: row.file for row in index.rows if not row.is_dead}
    for line, listed in _listed_statuses(index).items():
        file = owners.get(line)
        if not (file and adrs.is_in_focus(file.path)):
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
