"""One format's reading of one site."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import chain, islice
from typing import Any

from steward_core.caching import cached_property
from steward_core.config.model import Config
from steward_core.engine.detect import find_installs
from steward_core.errors import LimitError
from steward_core.git.history import History
from steward_core.git.tree import Tree
from steward_core.limits import MAX_FINDINGS
from steward_core.model.findings import GATES, Finding
from steward_core.quoting import quote
from steward_core.records.context import Context
from steward_core.records.contract import Format
from steward_core.records.documents import DocumentCache
from steward_core.records.entry import FormatEntry
from steward_core.records.record import Record
from steward_core.rules.codes import UNREADABLE_RECORD
from steward_core.rules.conflicts import conflict_markers


@dataclass(frozen=True, eq=False)
class Reading:
    entry: FormatEntry
    ctx: Context

    @cached_property
    def format(self) -> Format[Any]:
        return self.entry.load()

    @cached_property
    def is_claimed(self) -> bool:
        return self.format.detect(self.ctx)

    @cached_property
    def facts(self) -> Any:
        return self.format.read(self.ctx)

    @cached_property
    def records(self) -> Sequence[Record]:
        return self.format.records(self.facts)

    @cached_property
    def findings(self) -> list[Finding]:
        conflicts = conflict_markers(self.format.documents(self.facts), lambda: self.records)
        found = self.adopt(chain(self.format.check_tree(self.facts), conflicts))
        return found + [self._unreadable(*item) for item in self.ctx.unreadable.items()]

    def adopt(self, findings: Iterable[Finding]) -> list[Finding]:
        """Marks a format's findings with their root, less those about files it could not read."""
        found = list(islice(findings, MAX_FINDINGS + 1))
        if len(found) > MAX_FINDINGS:
            raise LimitError(f"there are more than {MAX_FINDINGS:,} findings, which is the limit")
        root, unreadable = self.ctx.root, self.ctx.unreadable
        return [replace(f, root=root) if root else f for f in found if f.path not in unreadable]

    def of_tree(self, tree: Tree) -> "Reading":
        return Reading(self.entry, replace(self.ctx, tree=tree, unreadable={}))

    def _unreadable(self, path: str, problem: str) -> Finding:
        finding = UNREADABLE_RECORD.at(path, None, f"{quote(path)} {problem}.")
        is_indexed = path in map(self.ctx.path, self.format.index_files)
        return replace(finding, root=self.ctx.root, gates=GATES if is_indexed else finding.gates)


@dataclass(frozen=True, eq=False)
class Reader:
    """What all the sites of one run share."""

    history: History
    config: Config
    today: date
    cache: DocumentCache = field(default_factory=DocumentCache)

    def ctx(self, tree: Tree, root: str, tip: str | None) -> Context:
        return Context(tree, root, tip, self.history, self.cache, self.today, self.config)

    def claimed(self, tree: Tree, tip: str | None) -> list[Reading]:
        places = find_installs(self.config, tree)
        readings = (Reading(entry, self.ctx(tree, root, tip)) for root, entry in places)
        return [reading for reading in readings if reading.is_claimed]


def format_names(readings: Iterable[Reading]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(reading.entry.name for reading in readings))
