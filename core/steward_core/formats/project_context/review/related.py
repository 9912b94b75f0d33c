"""The records that bear on a pull request: by the paths that it changes, or by its title."""

from collections.abc import Iterator
from typing import NamedTuple

from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.layout import SCAFFOLDING
from steward_core.formats.project_context.parsing.pages import Page
from steward_core.formats.project_context.parsing.records import Record
from steward_core.formats.project_context.review.subjects import (
    anchored_paths,
    evidence_links,
    record_paths,
    words_in,
)
from steward_core.formats.project_context.vocabulary import IN_FORCE, STAGES, id_order, is_sample
from steward_core.model.verdict import Related
from steward_core.quoting import quote_all
from steward_core.records.change import Change
from steward_core.text.markdown import headings
from steward_core.text.paths import folders_above, name_of

_GUIDANCE_FOLDERS = ("global/skills/", "global/shared/")
_UNFILLED = "<!-- project-hub:unfilled -->"
_KIND_ORDER = {kind: position for position, kind in enumerate(STAGES)}


class Match(NamedTuple):
    paths: list[str]
    words: list[str]

    @property
    def reason(self) -> str:
        if self.paths:
            return f"governs {quote_all(self.paths, 3)}"
        return f"shares {quote_all(self.words, 3)} with the title"


def related(_: Facts, head: Facts, change: Change) -> list[Related]:
    topic = words_in(change.pull.title)
    pages = [page for page in head.registries + head.details if page.path != head.path("PLAN.md")]
    matches = [found for page in pages for found in _record_matches(head, page, change, topic)]
    records: dict[str, Related] = {}
    for record, match in sorted(matches, key=lambda found: _rank(*found)):
        status = record.standing
        entry = Related(
            record.id,
            record.title,
            record.path,
            record.line,
            match.reason,
            status,
            status in IN_FORCE,
        )
        records.setdefault(record.id, entry)
    return sorted([*records.values(), *_guidance(head, change, topic)], key=lambda r: not r.settled)


def _record_matches(
    facts: Facts, page: Page, change: Change, topic: set[str]
) -> Iterator[tuple[Record, Match]]:
    linked: dict[Record | None, set[str]] = {}
    for line, path in evidence_links(facts.ctx, page):
        linked.setdefault(page.record_at(line), set()).add(path)
    for record in page.records:
        paths = record_paths(facts.ctx, page, record) | linked.get(record, set())
        match = _match(change, paths, topic & words_in(record.claim) if topic else topic)
        if match and not is_sample(record.id):
            yield record, match


def _guidance(facts: Facts, change: Change, topic: set[str]) -> Iterator[Related]:
    """The Hub's skills and shared notes."""
    for folder in _GUIDANCE_FOLDERS:
        for name, page in facts.pages.items():
            document = page.document
            if (
                not name.startswith(folder)
                or name_of(name) in SCAFFOLDING
                or _UNFILLED in document.text
            ):
                continue
            paths = set(anchored_paths(facts.ctx, page, 1, len(document.lines)))
            if match := _match(change, paths, topic & words_in(document.text)):
                title = next((heading.title for heading in headings(document.prose)), name)
                yield Related(None, title, page.path, 1, match.reason)


def _match(change: Change, paths: set[str], words: set[str]) -> Match | None:
    def overlaps(path: str) -> bool:
        return bool(change.under(path)) or any(f in change.files for f in folders_above(path))

    touched = sorted(filter(overlaps, paths))
    return Match(touched, sorted(words)) if touched or words else None


def _rank(record: Record, match: Match) -> tuple[object, ...]:
    kind = _KIND_ORDER.get(record.kind, len(_KIND_ORDER))
    is_later = record.standing not in IN_FORCE, record.standing not in ("proposed", "open")
    return is_later, not match.paths, kind, -len(match.words), id_order(record.id)
