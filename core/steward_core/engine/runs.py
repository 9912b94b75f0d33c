"""Runs one format over one root of one tree."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import chain, islice
from typing import Any, TypeVar

from steward_core.claims.citations import Cited
from steward_core.claims.related import watched_paths
from steward_core.claims.watch import Watch
from steward_core.config.model import Config
from steward_core.engine.detect import Install, find_installs, find_roots
from steward_core.engine.dismissals import without_marked
from steward_core.errors import LimitError, MissingContent
from steward_core.formats import FORMATS
from steward_core.git.history import History
from steward_core.git.repository import Repository
from steward_core.git.tree import Tree
from steward_core.git.worktree import disk_entry
from steward_core.limits import MAX_FINDINGS
from steward_core.model.findings import GATES, Finding
from steward_core.model.verdict import Related
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.records.contract import Format
from steward_core.records.documents import DocumentCache
from steward_core.records.entry import FormatEntry
from steward_core.records.record import Record
from steward_core.rules.codes import UNREADABLE_RECORD
from steward_core.rules.unread import conflict_markers, damaged_text
from steward_core.text.document import Document
from steward_core.text.paths import join, resolve

T = TypeVar("T")


class FormatRun:
    def __init__(self, entry: FormatEntry, ctx: Context) -> None:
        self.entry = entry
        self.ctx = ctx
        self.exceeded_limit: str | None = None  # see `within_limits`

    @property
    def install(self) -> Install:
        return Install(self.ctx.root, self.entry)

    @cached_property
    def format(self) -> Format[Any]:
        return self.entry.load()

    @cached_property
    def is_detected(self) -> bool:
        return self.within_limits(lambda: self.format.detect(self.ctx), True)

    @cached_property
    def parsed(self) -> Any:
        parsed = self.within_limits(lambda: self.format.read(self.ctx), None)
        if parsed is None:
            return self.format.read(replace(self.ctx, tree=Tree.empty(self.ctx.tree.objects)))
        return parsed

    @cached_property
    def records(self) -> Sequence[Record]:
        return self.format.records(self.parsed) if self.format.records else self.watch.records()

    @cached_property
    def documents(self) -> Sequence[Document]:
        own = self.format.documents
        return list(own(self.parsed)) if own else self.watch.documents

    @cached_property
    def watch(self) -> Watch:
        watch = self.format.watch(self.parsed)
        if not watch.has_pins:
            return watch
        from steward_core.claims.pins.watch import with_pins

        return with_pins(watch, lambda: self._watch_at_base)

    @cached_property
    def _watch_at_base(self) -> Watch | None:
        """Its files have been parsed already."""
        return self.format.watch(self.format.read(self.ctx.base)) if self.ctx.base else None

    @cached_property
    def indexes(self) -> set[str]:
        return self.within_limits(lambda: set(self.format.indexes(self.parsed)), set())

    @property
    def notes(self) -> list[str]:
        """What was left unchecked. Ask after the checks have run."""
        if self.exceeded_limit:
            return [limit_note(self.entry, self.exceeded_limit)]
        return sorted(self.ctx.notes)

    def within_limits(self, work: Callable[[], T], otherwise: T) -> T:
        """Runs `work`.

        At a limit or an absent file, a format that only warns by default leaves a note and returns
        `otherwise`. Any other raises.
        """
        try:
            return work()
        except (LimitError, MissingContent) as error:
            if must_be_checked(self.entry, self.ctx.config):
                raise
            self.exceeded_limit = str(error)
            return otherwise

    @cached_property
    def findings(self) -> list[Finding]:
        conflicts = conflict_markers(self.documents, lambda: self.records)
        damage = damaged_text(self.documents, is_strict=self.entry.default_mode == "block")
        own, pins = self.format.check_tree(self.parsed), self._pin_findings()
        found = self.adopt(chain(own, pins, conflicts, damage))
        return found + [self._unreadable(*item) for item in self.ctx.unreadable.items()]

    def _pin_findings(self) -> Iterable[Finding]:
        if not self.watch.has_pins:
            return ()
        from steward_core.claims.pins.rules import check_pins

        return check_pins(self.watch)

    def adopt(self, findings: Iterable[Finding]) -> list[Finding]:
        """Marks a format's findings with their root, less the ignored and those in unread files."""
        found = list(islice(findings, MAX_FINDINGS + 1))
        if len(found) > MAX_FINDINGS:
            raise LimitError(f"there are more than {MAX_FINDINGS:,} findings, which is the limit")
        # A file that is readable up to some line is still checked that far.
        documents = self.ctx.peek(self.ctx.unreadable).values()
        unreadable = {document.path for document in documents if not document.problem_line}
        own = (self._own(finding) for finding in found if finding.path not in unreadable)
        return list(without_marked(own, self.ctx))

    def related(self, base: "FormatRun", change: Change) -> list[Related]:
        def cited() -> Iterator[Cited]:  # worked out only if the format asks
            yield from watched_paths(self.watch, change)

        return list(self.format.related(base.parsed, self.parsed, change, cited()))

    def with_parsed(self, parsed: Any) -> "FormatRun":
        run = FormatRun(self.entry, self.ctx)
        run.parsed, run.watch = parsed, self.watch  # claims have their own way to skip records
        return run

    def of_tree(self, tree: Tree) -> "FormatRun":
        return FormatRun(self.entry, replace(self.ctx, tree=tree, unreadable={}))

    def _own(self, finding: Finding) -> Finding:
        if self.entry.mode(self.ctx.config) == "warn":
            return replace(finding, root=self.ctx.root, only_warns=True)
        if finding.severity == "warning" and finding.rule in self.format.errors_under_block:
            finding = replace(finding, severity="error")
        return replace(finding, root=self.ctx.root) if self.ctx.root else finding

    def _unreadable(self, path: str, problem: str) -> Finding:
        line = self.ctx.peek([path])[path].problem_line
        finding = UNREADABLE_RECORD.at(path, line, f"{quote(path)} {problem}.")
        finding = replace(finding, gates=GATES if path in self.indexes else finding.gates)
        # A file that a setting names by itself was asked for, so it is an error in any mode.
        is_named = path in (resolve("", each) for each in self.entry.named(self.ctx.config))
        return replace(finding, root=self.ctx.root) if is_named else self._own(finding)


class ContextFactory:
    """Makes contexts that share one history and one cache of documents."""

    def __init__(self, history: History, config: Config, today: date) -> None:
        self.history = history
        self.config = config
        self.today = today
        self.cache = DocumentCache()

    def make(self, tree: Tree, root: str, tip: str | None) -> Context:
        return Context(tree, root, tip, self.history, self.cache, self.today, self.config)

    def detect(self, tree: Tree, tip: str | None) -> list[FormatRun]:
        installs = find_installs(self.config, tree)
        runs = (FormatRun(entry, self.make(tree, root, tip)) for root, entry in installs)
        return [run for run in runs if run.is_detected]


def must_be_checked(entry: FormatEntry, config: Config) -> bool:
    """Whether a limit means no verdict. A format that nobody asked for is skipped instead."""
    return "block" in (entry.default_mode, entry.mode(config))


def limit_note(entry: FormatEntry, limit: str) -> str:
    return f"{entry.title} were not fully checked: {limit}."


def format_names(runs: Iterable[FormatRun]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(run.entry.name for run in runs))


def format_notes(runs: Iterable[FormatRun]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(note for run in runs for note in run.notes))


def read_tree(
    repository: Repository, head: str | None, config: Config, today: date
) -> list[FormatRun]:
    """One run for each format in each root. `head` is None for the working tree."""
    tip = repository.commit(head) if head is not None else repository.find_commit("HEAD")
    tree = repository.tree(tip) if head else _with_ignored_records(repository, config)
    return ContextFactory(repository.history(tip), config, today).detect(tree, tip)


def _with_ignored_records(repository: Repository, config: Config) -> Tree:
    """The working tree with any git-ignored record folders, which some teams want checked."""
    tree, folder = repository.working_tree(), repository.folder
    if not (folder and repository.git):
        return tree
    roots = find_roots(config, tree)
    record_paths = (
        join(root, each) for root in roots for entry in FORMATS for each in entry.record_paths
    )
    on_disk = {p: disk_entry(tree.objects, folder / p) for p in record_paths if not tree.exists(p)}
    ignored = {path: entry for path, entry in on_disk.items() if entry and entry.is_folder}
    return tree.with_changes(ignored) if ignored else tree
