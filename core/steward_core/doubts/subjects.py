"""Which records a model reads: those that govern or cite what a change touches."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from steward_core.claims.citations import cited_paths
from steward_core.claims.record_edits import RecordEdits
from steward_core.doubts import withheld
from steward_core.engine.pairs import Pair
from steward_core.engine.runs import FormatRun
from steward_core.records.change import Change
from steward_core.records.record import Record
from steward_core.text.encoding import to_bytes
from steward_core.text.lines import Line
from steward_core.text.paths import matches_glob


class Subject(NamedTuple):
    """A live record that bears on the change."""

    run: FormatRun
    record: Record
    lines: Sequence[Line]  # that are not blank
    written: Collection[int]  # those that the change itself wrote, which it cannot have outdated
    cites: frozenset[str]  # the changed files that it cites, or that lie in a folder that it does
    governs: frozenset[str]  # those within its scope, or that its format relates it to
    is_instructions: bool

    @property
    def is_aside(self) -> bool:
        """Instructions for other paths, which only mention these."""
        return self.is_instructions and not self.governs


def find_subjects(pairs: Sequence[Pair], change: Change, paths: Collection[str]) -> list[Subject]:
    """`paths` are the changed files that count. A record that two formats read is given once."""
    found: dict[tuple[str, int], Subject] = {}
    for pair in (pair for pair in pairs if not pair.head.exceeded_limit):
        for subject in _subjects(pair, change, frozenset(paths)):
            found.setdefault((subject.record.path, subject.record.line), subject)
    return [found[place] for place in sorted(found)]


def _subjects(pair: Pair, change: Change, paths: frozenset[str]) -> Iterator[Subject]:
    run, watch = pair.head, pair.head.watch
    edits = RecordEdits(pair.base.watch, watch, change)
    reading = run.format.reading(run.parsed) if run.format.reading else None
    is_by_file = bool(reading and reading.is_by_file)
    related = {(each.path, each.id) for each in pair.related(change) if each.id}
    for record in (record for record in watch.records() if not watch.is_retired(record)):
        may_cite = change.may_be_named_in(record.text)
        cited = [each.path for each in cited_paths(run.ctx, [record], change)] if may_cite else []
        # Nearly all instructions mention a top folder such as `src/`, which says little.
        cited = [path for path in cited if not is_by_file or "/" in path or path in paths]
        cites = paths.intersection(file for path in cited for file in change.under(path))
        governs = frozenset(
            path
            for glob in (*record.scope, *(reading.governs(record) if reading else ()))
            for path in paths
            if matches_glob(path, glob, or_below=True)
        )
        if not (cites or governs) and (record.path, record.id) in related:
            governs = paths
        if not ((cites or governs) and _may_be_sent(run, record)):
            continue
        lines = [line for line in record.lines if line.text.strip()]
        written = edits.written_lines(record.document)
        if any(line.number not in written for line in lines):
            yield Subject(run, record, lines, written, cites, governs, is_by_file)


def _may_be_sent(run: FormatRun, record: Record) -> bool:
    """Instructions can import any file, and so make a record of `.env`."""
    is_withheld = withheld.is_withheld(record.path, run.ctx.config, run.ctx.tree)
    return not (is_withheld or withheld.holds_private_key(to_bytes(record.text)))
