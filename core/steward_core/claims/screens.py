"""Tells which records a change may make untrue, without parsing any. Most checks end here."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from steward_core.claims.claim import ClaimKind, Screen, any_text
from steward_core.claims.diff import Diff, Snapshot, Suspects
from steward_core.claims.kinds import KindEntry, caring_for
from steward_core.claims.watch import Watch
from steward_core.errors import MissingContent
from steward_core.git.tree import Tree
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.rules.codes import STATEMENT_OUTDATED
from steward_core.text.document import Document


class Screens:
    """One serves every root and format of a change, so that nothing about that is done twice."""

    def __init__(
        self,
        before: Tree,
        head: Context,
        change: Change,
        documents: Callable[[], Iterable[Document]],
    ) -> None:
        self._diff = Diff(before, Snapshot(head, ()), change.files)
        self._documents = documents
        self._own_screens: dict[KindEntry, Screen | None] = {}
        self._passed: dict[Document, dict[ClaimKind, Screen]] = {}

    def passes(self, document: Document) -> bool:
        """False if the change does not edit it, and surely makes no claim in it untrue."""
        return bool(self.passed_by(document)) or document.path in self._diff.files

    def passed_by(self, document: Document) -> dict[ClaimKind, Screen]:
        """The kinds whose claims in it may be untrue, each with a quick test of a part of it."""
        if document not in self._passed:
            self._passed[document] = dict(self._passing(document))
        return self._passed[document]

    @property
    def kinds(self) -> list[ClaimKind]:
        """Those that a document has passed so far, and perhaps more, in the table's order."""
        return [entry.load() for entry in self._hints if self._own_screens.get(entry)]

    def diff(self, head: Watch) -> Diff:
        """The change as one root sees it."""
        return self._diff.seen_from(head.ctx, head.documents, self._suspects)

    def _passing(self, document: Document) -> Iterator[tuple[ClaimKind, Screen]]:
        """An edited record may have changed with the code, so there less is required."""
        is_edited = document.path in self._diff.files
        for entry, hint in self._hints.items():
            if not hint(document.text):
                continue
            with on_its_own(self._diff.after, kind := entry.load()):
                if entry not in self._own_screens:
                    self._own_screens[entry] = None  # if it fails, it is not tried again
                    self._own_screens[entry] = kind.screen(self._diff)
                screen = self._own_screens[entry]
                if screen and (is_edited or screen(document.text)):
                    yield kind, hint if entry.hint else screen

    @cached_property
    def _hints(self) -> dict[KindEntry, Screen]:
        caring = caring_for(self._diff.files)
        return {entry: hint for entry in caring if (hint := self._hint(entry))}

    def _hint(self, entry: KindEntry) -> Screen | None:
        try:
            return entry.hint(self._diff) if entry.hint else any_text
        except MissingContent:
            return any_text  # the kind says so, if a record has such a claim

    @cached_property
    def _suspects(self) -> Suspects:
        found: dict[str, list[Document]] = {}
        for document in self._documents():
            for kind in self.passed_by(document):
                found.setdefault(kind.name, []).append(document)
        return found


@contextmanager
def on_its_own(head: Snapshot, kind: ClaimKind) -> Iterator[None]:
    """A partial clone may lack a file that one kind reads. The others are still checked."""
    try:
        yield
    except MissingContent as error:
        config = head.ctx.config
        is_gate = config.rules.get(STATEMENT_OUTDATED.code) == "error"
        if kind.name == "path" or is_gate or "block" in config.formats.values():
            raise
        head.ctx.notes.add(f"Claims of the kind `{kind.name}` were not fully checked: {error}.")
