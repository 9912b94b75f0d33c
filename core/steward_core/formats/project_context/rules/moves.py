"""Cited paths that a pull request deletes or renames. A rename comes with its fix."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.parsing.citations import link_anchor
from steward_core.formats.project_context.parsing.pages import Page
from steward_core.formats.project_context.pins import Pin, link_targets
from steward_core.formats.project_context.rewriting import Rewrite, line_edits, link_to, repinned
from steward_core.formats.project_context.rules.drift import ask, otherwise
from steward_core.formats.project_context.rules.evidence import statement_of
from steward_core.formats.project_context.rules.text import broken_link
from steward_core.model.findings import Drift, Edit, Finding, Fix
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.text.inline import Link


class LostLink(NamedTuple):
    page: Page
    link: Link
    target: str


def check_lost_paths(_: Facts, head: Facts, change: Change) -> Iterator[Finding]:
    if not change.deletes_files:
        return
    pins = [pin for pin in head.pins if pin.now is None and change.under(pin.cited)]
    links = list(_lost_links(head, change))
    renames = change.renames([*(pin.cited for pin in pins), *(link.target for link in links)])
    yield from _with_fixes([*_of_pins(head, pins, renames), *(_of_link(x, renames) for x in links)])


def _lost_links(head: Facts, change: Change) -> Iterator[LostLink]:
    """Those without a pin."""
    for page in head.pages.values():
        for link in page.links:
            is_plain = link.path and not link_anchor(link)
            targets = link_targets(head.ctx, page, link.path or "") if is_plain else []
            if targets and change.under(targets[0]) and not any(map(head.ctx.tree.exists, targets)):
                yield LostLink(page, link, targets[0])


def _of_link(lost: LostLink, renames: Mapping[str, str]) -> tuple[Finding, Rewrite | None]:
    page, link, target = lost
    new, written = renames.get(target), link.target.partition("#")[0].partition("?")[0]
    finding = broken_link(page, link.line, link.path or "", target, _moved_to(new))
    return finding, Rewrite(page, link.line, written, link_to(page, new)) if new else None


def _of_pins(
    head: Facts, pins: Sequence[Pin], renames: Mapping[str, str]
) -> Iterator[tuple[Finding, Rewrite | None]]:
    """The new path did not exist at the old pin, so the corrected anchor is pinned to the head."""
    ctx, tip = head.ctx, head.ctx.tip
    at_tip = ctx.history.entries_at((tip, path) for path in renames.values() if tip and pins)
    for pin in pins:
        new = renames.get(pin.cited)
        is_committed = new and tip and at_tip[tip, new] == ctx.tree.entry(new)
        rewrite = repinned(ctx, pin, new, tip) if new and tip and is_committed else None
        yield _of_pin(head, pin, new), rewrite


def _of_pin(head: Facts, pin: Pin, new: str | None) -> Finding:
    if pin.is_broken_link:
        return broken_link(pin.page, pin.anchor.line, pin.anchor.path, pin.cited, _moved_to(new))
    what = f"renames it to {quote(new)}" if new else "deletes it"
    where = "the new path" if new else "where the code went"
    advice = f"If it holds, point its anchor at {where}. {otherwise(head, pin)}"
    return ask(head, pin, Drift(statement_of(pin), what, advice=advice))


def _moved_to(new: str | None) -> str:
    return f"This pull request moves it to {quote(new)}, so link to that." if new else ""


def _with_fixes(found: Sequence[tuple[Finding, Rewrite | None]]) -> Iterator[Finding]:
    """One finding for a record and a path, whose fix mends every place where it cites that."""
    edits = line_edits(rewrite for _, rewrite in found if rewrite)
    groups: dict[object, list[tuple[Finding, Rewrite | None]]] = {}
    for finding, rewrite in found:
        groups.setdefault((finding.identity, finding.path), []).append((finding, rewrite))
    for group in groups.values():
        finding, rewrites = group[0][0], [rewrite for _, rewrite in group if rewrite]
        own: dict[int, Edit] = {each.line: edits[each.page, each.line] for each in rewrites}
        if len(rewrites) == len(group):
            description = f"Cite {quote(rewrites[0].new)}"
            finding = replace(finding, fix=Fix(finding.path, description, tuple(own.values())))
        yield finding
