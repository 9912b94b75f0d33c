"""Finds and reads one Context Spine install."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from steward_core.caching import cached_property
from steward_core.formats.context_spine.decisions import LINKS, Decision, parse_decisions
from steward_core.formats.context_spine.layout import (
    AGENTS,
    CORE_FILES,
    DECISIONS,
    HANDOFF,
    PROGRESS_LOG,
    STATE,
    TASKS,
)
from steward_core.formats.context_spine.orders import Order, order_id, parse_order
from steward_core.formats.context_spine.syntax import has_heading, marker
from steward_core.model.findings import Fix
from steward_core.records.context import Context
from steward_core.rules.fixes import edited
from steward_core.rules.ids import free_ids
from steward_core.text.document import Document
from steward_core.text.markdown import Line, numbered
from steward_core.text.paths import join

_ACTIVE_TASK = re.compile(r"\s*+[-*+] ++Active task or run:(.*)")
_STATE_HEADINGS = ("One-line summary", "Intentionally not implemented")


@dataclass(frozen=True, eq=False)
class Spine:
    ctx: Context
    files: Mapping[str, Document]  # those that exist, by their name in `layout`
    orders: Mapping[str, Order]  # by path

    def path(self, name: str) -> str:
        return self.files[name].path if name in self.files else self.ctx.path(name)

    def after(self, fix: Fix) -> "Spine":
        files = {n: edited(d, fix) if d.path == fix.path else d for n, d in self.files.items()}
        orders = dict(self.orders)
        if fix.path in orders:
            orders[fix.path] = parse_order(edited(orders[fix.path].document, fix))
        return replace(self, files=files, orders=orders)

    @property
    def is_v2(self) -> bool:
        declared = marker(self.files.get(AGENTS))
        return declared is not None and declared.text == "2"

    @property
    def decisions(self) -> list[Decision]:
        return _decisions_in(self.files.get(DECISIONS))

    @cached_property
    def active_task(self) -> Line | None:
        """The handoff's line, with only the value as its text."""
        lines = numbered(self.files[HANDOFF].lines) if HANDOFF in self.files else []
        matches = ((number, _ACTIVE_TASK.fullmatch(text)) for number, text in lines)
        return next((Line(n, found[1].strip().strip("`")) for n, found in matches if found), None)

    @cached_property
    def active_order(self) -> Order | None:
        path = self.ctx.locate(self.active_task.text) if self.active_task else None
        return self.orders.get(path or "")

    @cached_property
    def intended_order(self) -> Order | None:
        """The active one, even where the handoff has the right ID in a wrong path."""
        task = self.active_task
        is_lost = task is not None and self.ctx.locate(task.text) is None
        return self.order_like(task.text) if task and is_lost else self.active_order

    @cached_property
    def landed(self) -> list[Decision]:
        """The decisions at the base branch's tip, which may have taken more IDs."""
        path, upstream = self.path(DECISIONS), self.ctx.upstream
        return _decisions_in(upstream.peek([path]).get(path)) if upstream else []

    @cached_property
    def linked(self) -> set[str]:
        """The IDs that any decision's link lines name, whether or not they exist."""
        return {id for d in self.decisions for label in LINKS for id in d.named(label)}

    def free_ids(self) -> Iterator[str]:
        taken = (decision.id for decision in [*self.decisions, *self.landed])
        return (id for id in free_ids("D-", taken) if id not in self.linked)

    @cached_property
    def next_id(self) -> str:
        return next(self.free_ids())

    @cached_property
    def _orders_by_id(self) -> dict[str, list[Order]]:
        found: dict[str, list[Order]] = {}
        for order in self.orders.values():
            found.setdefault(order.id, []).append(order)
        return found

    def order_like(self, path: str) -> Order | None:
        """The work order at `path`, or else the only one with its ID: files get renamed."""
        alike = self._orders_by_id.get(order_id(path) or "", [])
        return self.orders.get(path) or (alike[0] if len(alike) == 1 else None)


def detect(ctx: Context) -> bool:
    if sum(_is_present(ctx, ctx.path(name)) for name in (STATE, DECISIONS, HANDOFF)) < 2:
        return False
    # One fetch serves the reading that nearly always follows.
    found = ctx.peek(map(ctx.path, CORE_FILES))
    state, handoff = found.get(ctx.path(STATE)), found.get(ctx.path(HANDOFF))
    return bool(
        marker(state)
        or marker(handoff)
        or (state and all(has_heading(state, title) for title in _STATE_HEADINGS))
        or _names_the_protocol(ctx, _agents_path(ctx))
    )


def read(ctx: Context) -> Spine:
    paths = {name: ctx.path(name) for name in (*CORE_FILES, PROGRESS_LOG)}
    paths[AGENTS] = _agents_path(ctx)
    tasks = ctx.path(TASKS)
    order_paths = [join(tasks, name) for name in sorted(ctx.tree.children(tasks)) if order_id(name)]
    found = ctx.documents([*paths.values(), *order_paths])
    files = {name: found[path] for name, path in paths.items() if path in found}
    return Spine(ctx, files, {p: found[p].parsed(parse_order) for p in order_paths if p in found})


def _decisions_in(document: Document | None) -> list[Decision]:
    return document.parsed(parse_decisions) if document else []


def _agents_path(ctx: Context) -> str:
    """In a monorepo, the repository's own file serves a root that has none, if it is Spine's."""
    own = ctx.path(AGENTS)
    return AGENTS if not ctx.tree.exists(own) and _names_the_protocol(ctx, AGENTS) else own


def _names_the_protocol(ctx: Context, path: str) -> bool:
    return any("context spine" in found.text.lower() for found in ctx.peek([path]).values())


def _is_present(ctx: Context, path: str) -> bool:
    return ctx.tree.exists(path) and not ctx.tree.is_folder(path)
