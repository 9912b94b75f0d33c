"""Finds and reads one Context Spine install."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from steward_core.claims.citations import cited_paths
from steward_core.formats.context_spine.layout import (
    AGENTS,
    CORE_FILES,
    DECISIONS,
    HANDOFF,
    PROGRESS_LOG,
    STATE,
    TASKS,
    has_heading,
    marker,
)
from steward_core.formats.context_spine.parse import (
    order_id,
    parse_decisions,
    parse_notes,
    parse_order,
)
from steward_core.model.findings import Fix
from steward_core.records.context import Context
from steward_core.records.parsing import without_position
from steward_core.records.record import Record, by_id
from steward_core.rules.fixes import edited
from steward_core.rules.ids import free_ids
from steward_core.rules.links import link_targets
from steward_core.text.document import Document
from steward_core.text.fields import read_fields
from steward_core.text.inline import code_spans, links
from steward_core.text.lines import numbered
from steward_core.text.paths import join

ACTIVE_TASK = "Active task or run"
_STATE_HEADINGS = ("One-line summary", "Intentionally not implemented")


class ActiveTask(NamedTuple):
    line: int
    written: str  # a path, an ID or free text, without the markup around it
    path: str | None  # the file that it names, if that exists
    is_link: bool


@dataclass(frozen=True, eq=False)
class Spine:
    ctx: Context
    files: Mapping[str, Document]  # those that exist, by their name in `layout`
    orders: Mapping[str, Record]  # by path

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
    def decisions(self) -> list[Record]:
        return _decisions_in(self.files.get(DECISIONS))

    @property
    def notes(self) -> list[Record]:
        return self.files[STATE].parsed(parse_notes) if STATE in self.files else []

    @property
    def records(self) -> list[Record]:
        notes = (n for n in self.notes if cited_paths(self.ctx, [n]))
        # The active order watches nothing: changing its paths is the work that it asks for.
        active = self.intended_order
        orders = (o.with_citations(()) if o is active else o for o in self.orders.values())
        return [*self.decisions, *orders, *notes]

    @property
    def documents(self) -> list[Document]:
        return [*self.files.values(), *(order.document for order in self.orders.values())]

    @cached_property
    def active_task(self) -> ActiveTask | None:
        handoff = self.files.get(HANDOFF)
        fields = read_fields(numbered(handoff.prose), [ACTIVE_TASK]) if handoff else []
        field = next((field for field in fields if field.name == ACTIVE_TASK.lower()), None)
        if not (handoff and field):
            return None
        link = next((link.path for link in links([field.value]) if link.path), None)
        written = link or _task_named(field.value)
        paths = link_targets(self.ctx, handoff.path, link) if link else []
        paths += self.ctx.candidates(without_position(written).replace("\\", "/"))
        path = next(filter(self.ctx.tree.is_file, paths), None)
        return ActiveTask(field.line, written, path, bool(link))

    @cached_property
    def active_order(self) -> Record | None:
        """The work order that the handoff names, by its path or by its ID alone."""
        task = self.active_task
        if task and not task.path and not task.written.endswith(".md"):
            return self.order_like(f"{task.written}.md")
        return self.orders.get(task.path or "") if task else None

    @cached_property
    def intended_order(self) -> Record | None:
        """The active work order, even where the handoff has the right ID in a wrong path."""
        task = self.active_task
        is_lost = task is not None and task.path is None and task.written.endswith(".md")
        return self.order_like(task.written) if task and is_lost else self.active_order

    @cached_property
    def landed(self) -> list[Record]:
        """The decisions at the base branch's tip, which may have taken more IDs."""
        path, upstream = self.path(DECISIONS), self.ctx.upstream
        return _decisions_in(upstream.peek_one(path)) if upstream else []

    @cached_property
    def linked(self) -> set[str]:
        """The IDs that any decision's links name, whether or not they exist."""
        return {link.target for decision in self.decisions for link in decision.supersessions}

    def free_ids(self) -> Iterator[str]:
        taken = by_id([*self.decisions, *self.landed])
        return (id for id in free_ids("D-", taken) if id not in self.linked)

    @cached_property
    def next_id(self) -> str:
        return next(self.free_ids())

    @cached_property
    def _orders_by_id(self) -> dict[str, list[Record]]:
        return by_id(list(self.orders.values()))

    def order_like(self, path: str) -> Record | None:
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


def _decisions_in(document: Document | None) -> list[Record]:
    return document.parsed(parse_decisions) if document else []


def _agents_path(ctx: Context) -> str:
    """The root's `AGENTS.md` or, in a monorepo, the top one if that names Context Spine."""
    own = ctx.path(AGENTS)
    return AGENTS if not ctx.tree.exists(own) and _names_the_protocol(ctx, AGENTS) else own


def _names_the_protocol(ctx: Context, path: str) -> bool:
    return any("context spine" in found.text.lower() for found in ctx.peek([path]).values())


def _is_present(ctx: Context, path: str) -> bool:
    return ctx.tree.exists(path) and not ctx.tree.is_folder(path)


def _task_named(value: str) -> str:
    """Takes the path or the ID out of a value that also has markup or a remark."""
    words = [*code_spans(value), *(word.strip("*_<>()[],;:.") for word in value.split()[:1])]
    named = (word for word in words if order_id(f"{word}.md") or word.endswith(".md"))
    whole = value.strip("`")
    return whole if whole.endswith(".md") and "`" not in whole else next(named, whole)
