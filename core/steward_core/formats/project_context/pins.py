"""Anchors, set against history: where each was pinned, and whether that still matches."""

from collections.abc import Iterable
from dataclasses import dataclass

from steward_core.formats.project_context.parsing.citations import Anchor
from steward_core.formats.project_context.parsing.pages import Page
from steward_core.formats.project_context.parsing.records import Record
from steward_core.git.objects import Entry
from steward_core.records.context import Context
from steward_core.text.paths import parent, resolve


@dataclass(frozen=True, slots=True, eq=False)
class Pin:
    page: Page
    anchor: Anchor
    record: Record | None
    cited: str  # from the repository's root
    commit: str | None  # None when the pin names no single commit
    then: Entry | None
    now: Entry | None

    @property
    def owner(self) -> str:
        """The record's ID, or else the citing file."""
        return (self.record and self.record.declared_id) or self.page.path

    @property
    def is_broken_link(self) -> bool:
        return self.anchor.is_link and self.now is None

    @property
    def has_drifted(self) -> bool:
        differs = self.now is None or self.now != self.then
        return self.commit is not None and differs and not self.is_broken_link


def resolve_pins(ctx: Context, pages: Iterable[Page]) -> list[Pin]:
    """One look-up for all of them."""
    if not ctx.history.git:
        return []
    cited = [
        (page, anchor, ctx.history.resolve(anchor.pin), candidates(ctx, page, anchor))
        for page in pages
        for anchor in page.anchors
    ]
    past = ctx.history.entries_at((c, path) for _, _, c, paths in cited if c for path in paths)
    pins = []
    for page, anchor, commit, paths in cited:
        then = {path: past[commit, path] if commit else None for path in paths}
        known = (path for path in paths if then[path] or _exists_or_did(ctx, path))
        # An absolute path that the repository lacks is one on somebody's computer.
        is_outside = not paths or (anchor.path.startswith("/") and not anchor.is_link)
        if path := next(known, None if is_outside else paths[0]):
            record, now = page.record_at(anchor.line), ctx.tree.entry(path)
            pins.append(Pin(page, anchor, record, path, commit, then[path], now))
    return pins


def distinct(pins: Iterable[Pin]) -> list[Pin]:
    """One for each thing that a record cites, however often it does."""
    found: dict[tuple[object, ...], Pin] = {}
    for pin in pins:
        version = pin.commit or pin.anchor.pin
        found.setdefault((pin.page.path, pin.owner, pin.cited, version, pin.is_broken_link), pin)
    return list(found.values())


def candidates(ctx: Context, page: Page, anchor: Anchor) -> list[str]:
    if anchor.is_link:
        return [path for path in link_targets(ctx, page, anchor.path) if path]
    return ctx.candidates(anchor.path)


def link_targets(ctx: Context, page: Page, path: str) -> list[str]:
    """Where a link may point; nowhere if it leaves the repository."""
    if path.startswith("/"):
        return ctx.candidates(path) if path.strip("/") else [""]
    target = resolve(parent(page.path), path)
    return [] if target is None else [target]


def _exists_or_did(ctx: Context, path: str) -> bool:
    return ctx.tree.exists(path) or bool(ctx.base and ctx.base.tree.exists(path))
