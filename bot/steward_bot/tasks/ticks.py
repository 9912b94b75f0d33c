"""Clicks on our boxes. Only the event says who clicked, so its job carries that."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from steward_bot.publish.ledger import Entry, Ledger
from steward_core.render.answers import Box, read_boxes

_MAX_BOXES = 100


class BoxEdit(NamedTuple):
    author: str  # of the comment
    sender: str
    is_bot: bool
    at: int
    boxes: Mapping[str, bool]  # whether it is now ticked, for each question whose box changed

    def __str__(self) -> str:
        return json.dumps(self)

    @classmethod
    def read(cls, text: str) -> "BoxEdit":
        return cls(*json.loads(text))


class Dismissal(NamedTuple):
    """Ticks on an issue's hints. Only the event says who made them, so its job carries that."""

    issue: int
    sender: str
    is_bot: bool
    keys: Sequence[str]


def box_edit(
    before: str, after: str, author: str, sender: str, is_bot: bool, at: int
) -> BoxEdit | None:
    """None if the boxes are as they were.

    A click on an outdated page sends back old text. That changes our markers along with the
    boxes, and is no click on those: the comment is only put right.
    """
    old, new = read_boxes(before), read_boxes(after)
    changed = [
        (id, box.is_ticked)
        for id, box in new.items()
        if id in old
        and box.is_ticked != old[id].is_ticked
        and (box.was_answered == old[id].was_answered or box.is_ticked != box.was_answered)
    ]
    return BoxEdit(author, sender, is_bot, at, dict(changed[:_MAX_BOXES])) if old != new else None


def with_edit(ledger: Ledger, edit: BoxEdit, shown: Mapping[str, Box]) -> Ledger:
    """Events come late, twice and out of order, so the newest counts."""
    for id, is_ticked in edit.boxes.items():
        old, box = ledger.entries.get(id), shown.get(id, Box(False, False))
        if old and (old.at > edit.at or bool(old.login) == is_ticked):
            ledger = ledger.with_entry(id, old._replace(at=max(old.at, edit.at)))
            continue
        # GitHub's times are whole seconds. Within one, the box tells which click came last.
        is_overtaken = not box.is_ticked if is_ticked else box == Box(True, False)
        if not (old and old.at == edit.at and is_overtaken):
            ledger = ledger.with_entry(id, Entry(edit.sender if is_ticked else "", edit.at))
    return ledger


def without_unticked(ledger: Ledger, shown: Mapping[str, Box], at: int) -> Ledger:
    """Withdraws at sight: unlike a tick, that is safe whoever did it."""
    answers = ledger.answers
    for id, box in shown.items():
        if (
            box == Box(is_ticked=False, was_answered=True)
            and id in answers
            and ledger.entries[id].at <= at
        ):
            ledger = ledger.with_entry(id, Entry("", at))
    return ledger
