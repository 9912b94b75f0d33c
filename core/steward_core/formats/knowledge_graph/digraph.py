"""Walks edges between ids. Nothing recurses, since a chain may be as long as the graph."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

Edges = Mapping[str, Sequence[str]]


def reached(edges: Edges, starts: Iterable[str]) -> dict[str, str | None]:
    """Every id that the starts lead to, nearest first, with the id that leads to it."""
    found: dict[str, str | None] = dict.fromkeys(starts)
    queue = deque(found)
    while queue:
        source = queue.popleft()
        for target in edges[source]:
            if target not in found:
                found[target] = source
                queue.append(target)
    return found


def components(edges: Edges) -> dict[str, str]:
    """Gives the same leader to ids that lead to each other (Kosaraju's algorithm)."""
    sources: dict[str, list[str]] = {id: [] for id in edges}
    for source, targets in edges.items():
        for target in targets:
            sources[target].append(source)
    leaders: dict[str, str] = {}
    for leader in reversed(_in_finishing_order(edges)):
        pending = [leader]
        while pending:
            if (id := pending.pop()) not in leaders:
                leaders[id] = leader
                pending += sources[id]
    return leaders


def _in_finishing_order(edges: Edges) -> list[str]:
    finished: list[str] = []
    seen: set[str] = set()
    pending = [(id, False) for id in edges]
    while pending:
        id, is_done = pending.pop()
        if is_done:
            finished.append(id)
        elif id not in seen:
            seen.add(id)
            pending += [(id, True), *((target, False) for target in edges[id])]
    return finished
