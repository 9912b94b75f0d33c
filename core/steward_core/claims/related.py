"""The records that bear on a pull request's files."""

from collections.abc import Iterable

from steward_core.claims.citations import Cited, cited_paths
from steward_core.claims.watch import Watch, has_pin_in_prose
from steward_core.model.verdict import Related
from steward_core.quoting import quote_all, shorten
from steward_core.records.change import Change
from steward_core.records.record import Record


def watched_paths(watch: Watch, change: Change) -> list[Cited]:
    """The changed paths that the records watch, with the citations that do."""
    own = watch.records_of(lambda each: watch.asks != "pins" or each.parsed(has_pin_in_prose))
    records = (record for record in own if change.may_be_named_in(record.text))
    found = (
        Cited(record, path, tuple(c for c in citations if watch.watches(record, c, path)))
        for record, path, citations in cited_paths(watch.ctx, records, change)
    )
    return [cited for cited in found if cited.citations]


def related_record(record: Record, reason: str, line: int | None = None) -> Related:
    return Related(
        record.id,
        shorten(record.title, 200),
        record.path,
        line or record.line,
        reason,
        record.status.name or "",
        record.stage == "in force",
    )


def citing_records(cited: Iterable[Cited]) -> list[Related]:
    """One `Related` for each record, given the changed paths that `watched_paths` found."""
    paths: dict[Record, list[str]] = {}
    for each in cited:
        paths.setdefault(each.record, []).append(each.path)
    return [related_record(r, f"cites {quote_all(sorted(p), 3)}") for r, p in paths.items()]


def distinct(related: Iterable[Related]) -> list[Related]:
    """Keeps the first reason that is given for each record."""
    found: dict[tuple[str, str | int | None], Related] = {}
    for record in related:
        found.setdefault((record.path, record.id or record.line), record)
    return list(found.values())
