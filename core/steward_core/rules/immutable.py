"""What a pull request may not take back: the records that are settled.

They are compared by their words, so wrapping, markup and a link's target count for nothing.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from steward_core.model.findings import Finding, Rule
from steward_core.quoting import quote
from steward_core.records.context import Context
from steward_core.records.parsing import without_position
from steward_core.records.record import Mention, Record, SubjectOf, by_id, no_subject
from steward_core.text.lines import Line
from steward_core.text.normalize import (
    lost_from_start,
    lost_in_order,
    same_words,
    word_diff,
    words,
)
from steward_core.text.topics import words_in

# Where words may be added to a text that is otherwise fixed.
Growth = Literal["nowhere", "at the end", "anywhere"]

_SPAN = re.compile(r"`([^`\n]++)`")
_OTHER_PAIR = re.compile(r"(?=([^\W\x00-\u024f]{2}))")
_MOST_NAMESAKES = 10
_MOST_SEARCHES = 1000  # each reads every record


class Rewrite(NamedTuple):
    old: Record
    new: Record
    line: int | None  # of the new text
    only_adds: bool  # every old word is still there, in its order

    @property
    def words_lost(self) -> int:
        """How many of the old words are gone, and have not merely moved."""
        was, now = (
            Counter(word for word in words(_text(record.frozen)) if word[0].isalnum())
            for record in (self.old, self.new)
        )
        return (was - now).total()


def is_settled(record: Record) -> bool:
    return record.stage != "open"


def removed_records(
    before: Sequence[Record],
    after: Sequence[Record],
    is_protected: Callable[[Record], bool] = is_settled,
) -> list[Record]:
    """Finds the protected records whose ID is gone, one for each ID."""
    kept = {record.id for record in after}
    gone = by_id([record for record in before if record.id not in kept and is_protected(record)])
    return [records[0] for records in gone.values()]


def replaced_records(
    before: Sequence[Record], after: Sequence[Record], is_protected: Callable[[Record], bool]
) -> list[Record]:
    """Finds the protected records whose ID now stands for something else, one for each ID."""
    return [
        old
        for old, heirs in _with_heirs(before, after, is_protected)
        if all(is_another(old, new) for new in heirs)
    ]


def reopened_records(
    before: Sequence[Record],
    after: Sequence[Record],
    was_protected: Callable[[Record], bool] = is_settled,
    is_protected: Callable[[Record], bool] = is_settled,
) -> list[tuple[Record, Record]]:
    """Pairs each protected record with the unprotected one that it became.

    The next pull request could rewrite or delete that freely, so it is as good as removed.
    """
    return [
        (old, min(heirs, key=is_settled))
        for old, heirs in _with_heirs(before, after, was_protected)
        if not any(map(is_protected, heirs))
    ]


def record_reopened(
    rule: Rule, old: Record, new: Record, subject: SubjectOf = no_subject
) -> Finding:
    was = quote(old.status.name) if old.status.name else "settled"
    now = f"a {new.kind}" if is_settled(new) else quote(new.status.name or "open")
    message = (
        f"{old.label} goes back from {was} to {now}, after which nothing would protect it. "
        "Restore it. To reopen the matter, add a new record that supersedes it."
    )
    return new.finding(rule, new.status_line, message, subject(old))


def record_removed(
    rule: Rule, old: Record, advice: str, subject: SubjectOf = no_subject
) -> Finding:
    title = f" ({quote(old.title, 80)})" if old.id and old.title else ""
    was = f", which was {quote(old.status.name)}" if old.status.name else ""
    message = f"This pull request removes {old.label}{title}{was}. {advice}"
    return old.finding(rule, None, message, subject(old))


def rewritten_records(
    before: Sequence[Record],
    after: Sequence[Record],
    growth: Growth,
    is_protected: Callable[[Record], bool] = is_settled,
) -> Iterator[Rewrite]:
    """Finds the protected records whose frozen text no record of that ID still has."""
    olds, news = by_id(before), by_id(after)
    # The cure for a duplicate ID is to renumber one of the two, which is no rewrite of the other.
    renumbered = {record.title for record in after if record.id not in olds}
    for id, namesakes in olds.items():
        heirs = news.get(id, [])[:_MOST_NAMESAKES]
        for old in namesakes:
            if not heirs or any(_is_untouched(old, new) for new in heirs) or not is_protected(old):
                continue
            if not old.frozen or (len(namesakes) > 1 and old.title in renumbered):
                continue
            nearest = sorted(heirs, key=lambda new: (new.path != old.path, new.title != old.title))
            changes = [rewrite_of(old, new, growth) for new in nearest]
            if changes[0] and all(changes):
                yield changes[0]


def rewrite_of(old: Record, new: Record, growth: Growth) -> Rewrite | None:
    """How the frozen text differs, if it does by more than `growth` allows."""
    if loss := lost_in_order(old.frozen, new.frozen):
        return Rewrite(old, new, loss.near, only_adds=False)
    if growth != "anywhere" and (loss := lost_from_start(old.frozen, new.frozen)):
        return Rewrite(old, new, loss.near, only_adds=True)
    if growth == "nowhere" and (added := lost_from_start(new.frozen, old.frozen)):
        return Rewrite(old, new, added.old.number, only_adds=True)
    return None


def record_rewritten(
    rule: Rule, rewrite: Rewrite, advice: str, subject: SubjectOf = no_subject
) -> Finding:
    old, new, line, only_adds = rewrite
    state = quote(old.status.name) if old.status.name else "settled"
    difference = quote(word_diff(_text(old.frozen), _text(new.frozen)), 500)
    verb = "adds to" if only_adds else "rewords"
    message = f"{old.label} is {state}, and this pull request {verb} it: {difference}. {advice}"
    return new.finding(rule, line or new.line, message, subject(old))


def match_by_words(
    before: Sequence[Record], after: Sequence[Record]
) -> tuple[list[Record], list[Record]]:
    """Matches records without an ID. Returns the old ones that are lost, and the new ones.

    A record that quotes an old one in order to supersede it keeps the old one, and is new.
    """
    wordings = {record: spaced_words(record.frozen) for record in after}
    ordered = sorted(set(wordings.values()))
    carried: set[str] = set()
    lost, searches = [], 0
    for old in before:
        wording = spaced_words(old.frozen)
        # Nearly always it is there as it was, or with a note at its end.
        at = bisect_left(ordered, wording)
        heir = next((w for w in ordered[at : at + 1] if w.startswith(wording)), None)
        if heir is None and (searches := searches + 1) <= _MOST_SEARCHES:
            heir = next((other for other in ordered if wording in other), None)
        if heir is None:
            lost.append(old)
        else:
            carried.add(heir)
    known = {spaced_words(old.frozen) for old in before}
    return lost, [
        record
        for record, wording in wordings.items()
        if wording not in (known if record.supersessions else carried)
    ]


def with_moved_paths(
    ctx: Context, before: Sequence[Record], after: Sequence[Record]
) -> list[Record]:
    """The old records, with each path that is gone replaced by the one that they now cite.

    Compare these, so that to follow a moved file is no rewrite. A record with no ID is looked for
    among those of its date.
    """
    heirs: dict[tuple[object, ...], list[Record]] = {}
    for new in after:
        heirs.setdefault((new.id or new.date, new.kind), []).append(new)
    found = []
    for old in before:
        alike = heirs.get((old.id or old.date, old.kind), [])[: _MOST_NAMESAKES**2]
        is_edited = not any(_is_untouched(old, new) for new in alike)
        followed = (_following(ctx, old, new) for new in alike if is_edited)
        found.append(next(filter(None, followed), old))
    return found


def _with_heirs(
    before: Sequence[Record], after: Sequence[Record], is_protected: Callable[[Record], bool]
) -> Iterator[tuple[Record, list[Record]]]:
    """The first protected record of each ID that is still in use, with the records that use it."""
    olds, news = by_id(before), by_id(after)
    renumbered = {record.title for record in after if record.id not in olds}
    for id, namesakes in olds.items():
        staying = (old for old in namesakes if len(namesakes) == 1 or old.title not in renumbered)
        if id in news and (old := next(filter(is_protected, staying), None)):
            yield old, news[id]


def is_another(old: Record, new: Record) -> bool:
    """Whether both the title and the text differ, so much that at most half of the words stay."""
    if _is_untouched(old, new) or same_words(old.title, new.title):
        return False
    said, says = (_text(r.frozen) or r.claim.removeprefix(r.title) for r in (old, new))
    was, now = _terms(f"{old.title} {said}"), _terms(f"{new.title} {says}")
    is_kept = not said.strip() or spaced_words([Line(1, said)]) in spaced_words(new.prose)
    return not is_kept and 2 * len(was & now) <= len(was)


def _terms(text: str) -> set[str]:
    """The telling words. Other scripts go by pairs of letters, as some have no spaces."""
    return words_in(text) | set(_OTHER_PAIR.findall(text.casefold()))


def _is_untouched(old: Record, new: Record) -> bool:
    before, after = (r.document.lines[r.line - 1 : r.end] for r in (old, new))
    return old is new or before == after


def _following(ctx: Context, old: Record, new: Record) -> Record | None:
    def exists(citation: Mention) -> bool:
        return any(map(ctx.locate, citation.readings))

    was, now = ({c.written: c for c in r.citations if not c.is_link} for r in (old, new))
    gone = (p for p, c in was.items() if p not in now and ("/" in p or "." in p) and not exists(c))
    fresh = (path for path, citation in now.items() if path not in was and exists(citation))
    moves = dict(zip(gone, fresh, strict=False))
    if not moves:
        return None

    # The new span is taken whole, since a line number in it may have changed too.
    spans = {without_position(span): span for span in _SPAN.findall(_text(new.frozen))}

    def moved(span: re.Match[str]) -> str:
        return f"`{spans.get(moves.get(without_position(span[1]), ''), span[1])}`"

    lines = [Line(number, _SPAN.sub(moved, text)) for number, text in old.frozen]
    is_kept = spaced_words(lines) in spaced_words(new.frozen)
    return old.with_frozen(lines) if is_kept else None


def _text(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


def spaced_words(lines: Iterable[Line]) -> str:
    """The words, with a space at either end so that `in` matches only whole words."""
    return f" {' '.join(words(_text(lines)))} "
