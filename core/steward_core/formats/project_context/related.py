"""The records that bear on a pull request: by the paths that it changes, or by its title."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from steward_core.claims.citations import Cited, candidates
from steward_core.claims.pins.resolve import chosen_path
from steward_core.claims.related import related_record
from steward_core.formats.project_context.evidence import (
    anchors_anywhere,
    unpinned_paths,
)
from steward_core.formats.project_context.layout import SCAFFOLDING, STATUSES, id_order
from steward_core.formats.project_context.parse import (
    RecordFile,
    body_of,
    effective_status,
    frontmatter_of,
    key_of,
)
from steward_core.formats.project_context.project import ProjectContext
from steward_core.model.verdict import Related
from steward_core.quoting import quote_all
from steward_core.records.anchors import unformatted
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.records.record import Record
from steward_core.text.paths import folders_above, name_of
from steward_core.text.topics import words_in

_GUIDANCE_FOLDERS = ("global/skills/", "global/shared/")
UNFILLED = "<!-- project-hub:unfilled -->"
# A pin or a commit id, which two records may share without sharing a topic.
_HASH = re.compile(r"(?:@ ?`?|\b(?=[a-f]{0,63}[0-9]))[0-9a-f]{7,64}\b", re.IGNORECASE)
_KIND_ORDER = {kind: position for position, kind in enumerate(STATUSES)}


class Match(NamedTuple):
    paths: list[str]
    words: list[str]

    @property
    def reason(self) -> str:
        if self.paths:
            return f"governs {quote_all(self.paths, 3)}"
        return f"shares {quote_all(self.words, 3)} with the title"


def related(
    _: ProjectContext, head: ProjectContext, change: Change, __: Iterable[Cited]
) -> list[Related]:
    topic = words_in(change.pull.title)
    records: dict[str, Related] = {}
    for record, match in sorted(_matches(head, change, topic), key=lambda found: _rank(*found)):
        entry = related_record(record, match.reason)._replace(
            id=key_of(record),
            status=effective_status(record),
            settled=applies(record),
        )
        records.setdefault(key_of(record), entry)
    return sorted([*records.values(), *_guidance(head, change, topic)], key=lambda r: not r.settled)


def _matches(
    project: ProjectContext, change: Change, topic: set[str]
) -> Iterator[tuple[Record, Match]]:
    for record in project.topical_records:
        paths = _changed_paths(project.ctx, record, change)
        if match := _match(change, paths, topic & words_in(record.claim) if topic else topic):
            yield record, match


def _changed_paths(ctx: Context, record: Record, change: Change) -> set[str]:
    if not change.may_be_named_in(record.text):
        return set()
    unpinned = unpinned_paths(record, frontmatter_of(record))
    named = (path for each in unpinned for path in candidates(ctx, record, each))
    changed = {path for path in named if change.under(path) and path != record.path}
    return changed | record_paths(ctx, record, partial(_overlaps, change))


def applies(record: Record) -> bool:
    return record.stage == "in force" and bool(record.status.name or not record.status.written)


def guidance_pages(project: ProjectContext) -> Iterator[RecordFile]:
    """The Hub's skills and shared notes."""
    for folder in _GUIDANCE_FOLDERS:
        for name, page in project.pages.items():
            is_guidance = name.startswith(folder) and name_of(name) not in SCAFFOLDING
            if is_guidance and UNFILLED not in page.document.text:
                yield page


def _guidance(project: ProjectContext, change: Change, topic: set[str]) -> Iterator[Related]:
    for page in guidance_pages(project):
        document = page.document
        paths = set(_anchored_paths(project.ctx, page.parts[0]))
        if match := _match(change, paths, topic & words_in(document.text)):
            name = page.path.removeprefix(f"{project.path('')}/")
            title = next((heading.title for heading in document.headings), name)
            yield Related(None, title, page.path, 1, match.reason)


def _overlaps(change: Change, path: str) -> bool:
    return bool(change.under(path)) or any(f in change.files for f in folders_above(path))


def _match(change: Change, paths: set[str], words: set[str]) -> Match | None:
    touched = sorted(path for path in paths if _overlaps(change, path)) if paths else []
    return Match(touched, sorted(words)) if touched or words else None


def _rank(record: Record, match: Match) -> tuple[object, ...]:
    kind = _KIND_ORDER.get(record.kind, len(_KIND_ORDER))
    is_later = not applies(record), record.stage != "open"
    return is_later, not match.paths, kind, -len(match.words), id_order(key_of(record))


def record_words(record: Record) -> set[str]:
    lines = (record.document.lines[line.number - 1] for line in body_of(record))
    return words_in(_HASH.sub(" ", "\n".join([record.title, *lines])))


def record_paths(ctx: Context, record: Record, is_wanted: Callable[[str], bool] = bool) -> set[str]:
    """The paths that a record governs: its anchors and its `Files`, even if they are gone."""
    front = frontmatter_of(record)
    listed = [item.text for item in front.items("files")] if front else []
    for value in (field.value for field in record.fields if field.name == "files"):
        # A link's label and destination are two items.
        items = (item.strip("`'\"[]()<>") for item in re.split(r"[,\s]+|\]\(", value))
        listed += [item for item in items if "/" in item or "." in item]
    if not (listed or anchors_anywhere(record)):
        return set()
    named = (ctx.candidates(unformatted(item).partition("@")[0]) for item in listed)
    return {*_chosen(ctx, named), *_anchored_paths(ctx, record, is_wanted)}


def _anchored_paths(
    ctx: Context, record: Record, is_wanted: Callable[[str], bool] = bool
) -> Iterator[str]:
    for anchor in anchors_anywhere(record):
        may_be_wanted = any(map(is_wanted, candidates(ctx, record, anchor)))
        if may_be_wanted and (path := chosen_path(ctx, record, anchor)):
            yield path


def _chosen(ctx: Context, choices: Iterable[list[str]]) -> Iterator[str]:
    for paths in choices:
        existing = [path for path in paths if ctx.tree.exists(path)] if paths[1:] else []
        yield from filter(None, (existing or paths)[:1])
