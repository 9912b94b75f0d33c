"""Tells which records a change may make untrue, without parsing any. Most checks end here."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

from steward_core.claims.claim import ClaimKind, Screen, any_text
from steward_core.claims.diff import Diff, Snapshot, Suspects
from steward_core.claims.kinds import KindEntry, caring_for
from steward_core.claims.watch import Watch
from steward_core.errors import MissingContent
from steward_core.git.tree import Tree
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.text.document import Document


class Screens:
    """One serves every root and format of a change, so that nothing about that is done twice.

    `head` is the context of any root, and `documents` gives those of all.
    """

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
        """False only if the change neither edits it nor can make a claim in it untrue."""
        return bool(self.passed_by(document)) or document.path in self._diff.files

    def passed_by(self, document: Document) -> dict[ClaimKind, Screen]:
        """The kinds whose claims in it may be untrue, each with a quick test of a part of it."""
        if document not in self._passed:
            self._passed[document] = dict(self._passing(document))
        return self._passed[document]

    @property
    def kinds(self) -> list[ClaimKind]:
        """Those that a document has passed so far, and perhaps more, in the table's order."""
        return [entry.load() for entry in self._first_screens if self._own_screens.get(entry)]

    def diff(self, head: Watch) -> Diff:
        """The change as one root sees it, with all that has been worked out for the others."""
        shared = self._diff
        after = Snapshot(head.ctx, head.documents, self._suspects, shares_with=shared.after)
        return Diff(shared.before, after, shared.files, shares_with=shared)

    def _passing(self, document: Document) -> Iterator[tuple[ClaimKind, Screen]]:
        """An edited record may have changed with the code, so there less is required."""
        is_edited = document.path in self._diff.files
        for entry, first in self._first_screens.items():
            if not first(document.text):
                continue
            kind = entry.load()
            if entry not in self._own_screens:
                self._own_screens[entry] = _screen_of(self._diff, kind.screen)
            own = self._own_screens[entry]
            if own and (is_edited or own(document.text)):
                yield kind, first if entry.first_screen else own

    @cached_property
    def _first_screens(self) -> dict[KindEntry, Screen]:
        screens = {
            entry: _screen_of(self._diff, entry.first_screen) if entry.first_screen else any_text
            for entry in caring_for(self._diff.files)
        }
        return {entry: screen for entry, screen in screens.items() if screen}

    @cached_property
    def _suspects(self) -> Suspects:
        found: dict[str, list[Document]] = {}
        for document in self._documents():
            for kind in self.passed_by(document):
                found.setdefault(kind.name, []).append(document)
        return found


def _screen_of(diff: Diff, make: Callable[[Diff], Screen | None]) -> Screen | None:
    """If a partial clone lacks a file, every text passes. Binding a claim then says so."""
    try:
        screen = make(diff)
    except MissingContent:
        return any_text
    return partial(_passes, screen) if screen else None


def _passes(screen: Screen, text: str) -> bool:
    try:
        return screen(text)
    except MissingContent:  # it may read a file only once a text names it
        return True
