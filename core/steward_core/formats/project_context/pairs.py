"""Lists accepted decisions that overlap. A pair is worth reading, but need not conflict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.layout import id_order
from steward_core.formats.project_context.overlaps import (
    MOST_PAIRS,
    Footprint,
    Overlap,
    strongest_overlaps,
)
from steward_core.formats.project_context.parse import is_detail, key_of, status_word
from steward_core.formats.project_context.project import ProjectContext
from steward_core.formats.project_context.related import record_paths, record_words
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import plural, quote, quote_all
from steward_core.records.record import Record
from steward_core.rules.weekly import file_item
from steward_core.text.dates import days_since
from steward_core.text.paths import by_enclosing_path, folders_above

_FIELD_WORDS = frozenset(
    {"accepted", "commit", "consequences", "date", "evidence", "proposed", "rationale", "registry"}
    | {"rejected", "status", "superseded", "supersedes"}
)


def pair_items(
    project: ProjectContext, records: Sequence[Record]
) -> Iterator[tuple[WeeklyItem, str]]:
    """An item for each pair, with the paths that the review sorts it by."""
    merged: dict[str, list[Record]] = {}
    for record in records:
        if record.kind == "decision":
            merged.setdefault(key_of(record), []).append(record)
    decisions = [merged[id] for id in sorted(merged, key=id_order) if _is_accepted(merged[id])]
    subjects = _subjects(project, decisions)
    overlaps, total = strongest_overlaps(subjects)
    for overlap in overlaps:
        parts = decisions[overlap.first] + decisions[overlap.second]
        source = " + ".join(sorted({part.path for part in parts}))
        yield _item(project, overlap, decisions, subjects), source
    if total > MOST_PAIRS:
        path, rest = project.path("DECISIONS.md"), plural(total - MOST_PAIRS, "weaker pair")
        summary = f"The list leaves out {rest} of overlapping decisions."
        item = file_item(codes.CONFLICT_LIST_TRIMMED, path, None, f"{rest} not listed", summary)
        yield replace(item, is_hint=True), path


def _is_accepted(parts: list[Record]) -> bool:
    return any(
        status_word(part).lower() == "accepted" or not (part.status.written or is_detail(part))
        for part in parts
    )


def _subjects(project: ProjectContext, decisions: list[list[Record]]) -> list[Footprint]:
    position = {key_of(parts[0]): n for n, parts in enumerate(decisions)}
    linked: list[set[int]] = [set() for _ in decisions]
    for n, parts in enumerate(decisions):
        for id in {link.target for part in parts for link in part.supersessions} & position.keys():
            linked[n].add(position[id])
            linked[position[id]].add(n)
    return [
        Footprint(
            frozenset(p for part in parts for p in record_paths(project.ctx, part)),
            frozenset(word for part in parts for word in record_words(part)) - _FIELD_WORDS,
            frozenset(links),
        )
        for parts, links in zip(decisions, linked, strict=True)
    ]


def _item(
    project: ProjectContext,
    overlap: Overlap,
    decisions: list[list[Record]],
    subjects: list[Footprint],
) -> WeeklyItem:
    pair = decisions[overlap.first], decisions[overlap.second]
    first, second = pair[0][0], pair[1][0]
    ours, theirs = subjects[overlap.first], subjects[overlap.second]
    if overlap.by_path:
        within = by_enclosing_path(theirs.paths)
        shared = (p for p in ours.paths if p in within or theirs.paths & {*folders_above(p)})
        reason = f"both govern {quote_all(sorted(shared), 3)}"
    else:
        reason = f"share the words {quote_all(sorted(ours.words & theirs.words))}"
    days = [next((part.date for part in parts if part.date), None) for parts in pair]
    return WeeklyItem(
        codes.CONFLICT_CANDIDATE.code,
        second.path,
        second.line,
        f"{first.title} / {second.title}",
        f"{quote(key_of(first))} and {quote(key_of(second))} are both accepted, and {reason}.",
        codes.CONFLICT_CANDIDATE.remedy,
        id=f"{key_of(first)}+{key_of(second)}",
        age_days=days_since(max(filter(None, days), default=None), project.ctx.today),
        owner=second.owner or first.owner,
        is_hint=not overlap.by_path,
    )
