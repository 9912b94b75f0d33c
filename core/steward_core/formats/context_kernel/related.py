"""The kernel's items that bear on a pull request."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from steward_core.formats.context_kernel.artifacts import locate
from steward_core.formats.context_kernel.decisions import Decision, compare, plain
from steward_core.formats.context_kernel.kernel import Kernel
from steward_core.formats.context_kernel.page import HANDOFFS, QUESTIONS, THREATS, split_at
from steward_core.model.verdict import Related
from steward_core.quoting import quote, shorten
from steward_core.records.change import Change
from steward_core.text.inline import code_spans

_KINDS = {THREATS: "a threat", QUESTIONS: "an open question", HANDOFFS: "a pending hand-off"}
# Far beyond a kernel within its size limit; they keep the search for successors linear.
_MOST_SUCCESSORS = 300
_LONGEST_SUCCESSOR = 2000

Changed = Callable[[str], str | None]


def related(base: Kernel, head: Kernel, change: Change) -> list[Related]:
    changed = cache(partial(_changed_path, base, head, change))
    found: dict[int, Related] = {}
    for line, title, reason in _mentions(base, head, changed):
        found.setdefault(line, Related(None, shorten(title, 200), head.path, line, reason))
    return list(found.values())


def _mentions(base: Kernel, head: Kernel, changed: Changed) -> Iterator[tuple[int, str, str]]:
    for artifact in head.artifacts:
        if artifact.cited and (path := changed(artifact.cited)):
            yield artifact.line, artifact.title, f"summarises {quote(path)}"
    successors = [decision for decision in head.decisions if decision.supersedes]
    for decision in head.decisions:
        if path := _first_changed(decision.text, changed):
            current = _in_force(decision, successors[-_MOST_SUCCESSORS:])
            role = "is a decision" if current is decision else "supersedes a decision"
            yield current.line, current.statement, f"{role} about {quote(path)}"
    for name, kind in _KINDS.items():
        for number, text in head.page.items[name]:
            if path := _first_changed(text, changed):
                yield number, text, f"is {kind} about {quote(path)}"
    for added in compare(base.decisions, head.decisions)[1]:
        yield added.line, added.statement, "is locked by this pull request: confirm or correct it"


def _changed_path(base: Kernel, head: Kernel, change: Change, cited: str) -> str | None:
    """The base is asked too, since the change may be a deletion."""
    path = locate(head.ctx, cited) or locate(base.ctx, cited)
    return path if path and change.under(path) else None


def _first_changed(text: str, changed: Changed) -> str | None:
    return next(filter(None, map(changed, code_spans(text))), None)


def _in_force(decision: Decision, successors: Sequence[Decision]) -> Decision:
    gist = _gist(decision)
    for later in successors:
        if later.line > decision.line and gist and gist in later.wording[:_LONGEST_SUCCESSOR]:
            decision, gist = later, _gist(later)
    return decision


def _gist(decision: Decision) -> str:
    """The words that a later decision would quote in order to supersede it."""
    statement = decision.statement[:_LONGEST_SUCCESSOR]
    return plain(split_at(statement, "new direction")[1] or statement).rstrip(". ")
