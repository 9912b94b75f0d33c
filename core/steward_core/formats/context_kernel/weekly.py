"""The weekly review's items for a Context Kernel."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import takewhile

from steward_core.formats.context_kernel import codes, structure
from steward_core.formats.context_kernel.kernel import Kernel
from steward_core.formats.context_kernel.parse import (
    CHECKPOINT,
    HANDOFFS,
    QUESTIONS,
    UPDATED,
    date_after,
    split_at,
)
from steward_core.git.commits import Commit
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import plural, quote
from steward_core.rules.weekly import (
    file_item,
    line_item,
    oldest_first,
    with_line_ages,
    with_origin,
)
from steward_core.text.lines import Line

_BEHIND_DAYS = 14
# A rebase can leave an old author date on the newest commit.
_RECENT_COMMITS = 10


def weekly_items(kernel: Kernel) -> list[WeeklyItem]:
    items = [*_questions(kernel), *_handoffs(kernel), *_checkpoint(kernel), *_compaction(kernel)]
    if kernel.ctx.history.is_complete:
        items += _fallen_behind(kernel)
    return oldest_first(with_line_ages(kernel.ctx, items))


def _questions(kernel: Kernel) -> Iterator[WeeklyItem]:
    for number, text in kernel.page.items(QUESTIONS):
        question, blocked = split_at(text, "blocking")
        summary = (
            f"This open question blocks {quote(blocked)}." if blocked else "This question is open."
        )
        yield line_item(codes.OPEN_QUESTION, kernel.path, Line(number, question or text), summary)


def _handoffs(kernel: Kernel) -> Iterator[WeeklyItem]:
    for line in kernel.page.items(HANDOFFS):
        yield line_item(codes.PENDING_HANDOFF, kernel.path, line, "This hand-off is pending.")


def _checkpoint(kernel: Kernel) -> Iterator[WeeklyItem]:
    if items := kernel.page.items(CHECKPOINT):
        created = next(filter(None, (date_after(item.text, "Created") for item in items)), None)
        resume = next(filter(None, (split_at(i.text, "Resume instructions")[1] for i in items)), "")
        summary = "A forked session is waiting to be resumed" + (
            f": {quote(resume)}." if resume else "."
        )
        line = Line(items[0].number, CHECKPOINT)
        item = line_item(codes.FORK_CHECKPOINT, kernel.path, line, summary)
        yield replace(item, age_days=_age(kernel, created), subject=str(created or ""))


def _compaction(kernel: Kernel) -> Iterator[WeeklyItem]:
    if rule := structure.size_rule(kernel):
        line, summary = structure.history_line(kernel), structure.size_sentence(kernel)
        commit = _grown_large_in(kernel)
        age = _age(kernel, commit.authored_on if commit else None)
        item = file_item(rule, kernel.path, line, "Compaction is due", summary, age)
        item = replace(item, next_step=structure.COMPACTION, record=item.title)
        yield with_origin(kernel.ctx, item, commit)


def _grown_large_in(kernel: Kernel) -> Commit | None:
    """The oldest commit of the unbroken run in which the kernel has been over the threshold."""
    touches = kernel.ctx.log([kernel.path])
    versions = [(touch.commit, touch.files.get(kernel.path)) for touch in touches]
    sizes = kernel.ctx.tree.objects.sizes(e.id for _, e in versions if e and e.is_file)
    sized = ((commit, sizes.get(entry.id, 0) if entry else 0) for commit, entry in versions)
    run = list(takewhile(lambda version: version[1] > structure.COMPACT_ABOVE, sized))
    return run[-1][0] if run else None


def _fallen_behind(kernel: Kernel) -> Iterator[WeeklyItem]:
    ctx, updated, line = kernel.ctx, kernel.page.updated, kernel.page.fields.get(UPDATED)
    if not (updated and line):
        return
    day = updated.moment.date()
    recent = ctx.history.log(ctx.tip, [ctx.root], limit=_RECENT_COMMITS)
    newest = max((touch.commit.authored_on for touch in recent), default=day)
    if (days := (newest - day).days) > _BEHIND_DAYS:
        summary = f"It was last updated on {day}, {plural(days, 'day')} before the newest commit."
        title = Line(line.number, "The kernel has fallen behind")
        item = line_item(codes.BEHIND_REPOSITORY, kernel.path, title, summary)
        yield replace(item, age_days=_age(kernel, day))


def _age(kernel: Kernel, day: date | None) -> int | None:
    return max((kernel.ctx.today - day).days, 0) if day else None
