"""What a pull request may only add to: the decisions and the progress log."""

from collections import Counter
from collections.abc import Iterator, Sequence

from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.decisions import Decision, label_of
from steward_core.formats.context_spine.layout import DECISIONS, PROGRESS_LOG
from steward_core.formats.context_spine.spine import Spine
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.rules.immutable import rewritten_log
from steward_core.text.markdown import Line
from steward_core.text.preserved import Loss, lost_from_start, significant

_MOST_NAMESAKES = 10


def check(base: Spine, head: Spine) -> Iterator[Finding]:
    if base.files.get(DECISIONS) is not head.files.get(DECISIONS):
        yield from _check_decisions(base.decisions, head)
    old, new = base.files.get(PROGRESS_LOG), head.files.get(PROGRESS_LOG)
    if old and new:
        advice = "Restore it, and append the correction."
        yield from rewritten_log(codes.LOG_REWRITTEN, old, new, advice)


def _check_decisions(before: Sequence[Decision], head: Spine) -> Iterator[Finding]:
    by_id: dict[str, list[Decision]] = {}
    for decision in head.decisions:
        by_id.setdefault(decision.id, []).append(decision)
    yield from (_removed(old) for id, old in {d.id: d for d in before}.items() if id not in by_id)
    counts = Counter(decision.id for decision in before)
    # The cure for a duplicate is to renumber it, which must not count as a rewrite.
    texts = set(map(_text, head.decisions)) if len(counts) < len(before) else set()
    for old in before:
        if old.is_settled and old.id in by_id and not (counts[old.id] > 1 and _text(old) in texts):
            namesakes = sorted(by_id[old.id][:_MOST_NAMESAKES], key=lambda d: d.title != old.title)
            losses = [lost_from_start(_frozen(old), _frozen(new)) for new in namesakes]
            if losses[0] and all(losses):
                yield _rewritten(old, namesakes[0], losses[0], head.next_id)


def _frozen(decision: Decision) -> list[Line]:
    heading = Line(decision.line, f"## {decision.id}: {decision.title}")
    lines = (x for x in decision.lines if label_of(x.text) not in ("Status", "Superseded by"))
    return [heading, *lines]


def _text(decision: Decision) -> tuple[str, ...]:
    return decision.title, *(line.text for line in significant(_frozen(decision)[1:]))


def _removed(old: Decision) -> Finding:
    message = (
        f"{quote(old.id)} ({quote(old.title, 80)}) is gone from `DECISIONS.md`, which is "
        "append-only. Restore it, and mark it Rejected or Superseded."
    )
    return old.finding(codes.DECISION_REMOVED, None, message)


def _rewritten(old: Decision, new: Decision, loss: Loss, free: str) -> Finding:
    message = (
        f"{quote(old.id)} was {old.status}, so its text is settled, but its line "
        f"{quote(loss.old.text, 100)} was changed, moved or removed. Restore it, then add a note "
        f"at the end or supersede the decision (next free ID: {quote(free)})."
    )
    return new.finding(codes.DECISION_REWRITTEN, loss.near, message, subject=old.title)
