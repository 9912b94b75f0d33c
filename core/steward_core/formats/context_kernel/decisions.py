"""Locked decisions, which have no ID and are known by their words."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from steward_core.formats.context_kernel.page import DECISIONS, parse_page, split_at
from steward_core.text.dates import DATE, parse_date
from steward_core.text.document import Document
from steward_core.text.markdown import collapse

SUPERSEDES = "SUPERSEDES:"

_DATED = re.compile(rf"\\?\[({DATE})\\?\] ?")
# What a Markdown formatter respells: escapes, the sign for emphasis, and dashes between parts.
_RESPELLED = str.maketrans({"\\": None, "_": "*", "–": "-", "—": "-"})
# A search reads the whole section. No kernel within its size limit has this many decisions.
_MOST_SEARCHES = 1000


@dataclass(frozen=True, slots=True)
class Decision:
    line: int
    text: str  # without the marks that strike it through
    wording: str  # the same however a formatter has spelled it
    date: date | None
    statement: str  # between the date and the rationale

    @property
    def supersedes(self) -> bool:
        return SUPERSEDES in self.text


def parse_decisions(document: Document) -> list[Decision]:
    items = document.parsed(parse_page).items[DECISIONS]
    return [_decision(number, collapse(text.replace("~~", ""))) for number, text in items]


def plain(text: str) -> str:
    return text.translate(_RESPELLED)


def compare(
    before: Sequence[Decision], after: Sequence[Decision]
) -> tuple[list[Decision], list[Decision]]:
    """The old decisions that no new one contains, and the new ones that carry on no old one."""
    wordings = sorted({decision.wording for decision in after})
    carried, lost, searches = set(), [], 0
    for old in before:
        # Nearly always it is there as it was, or with a note at its end.
        at = bisect_left(wordings, old.wording)
        heir = next((w for w in wordings[at : at + 1] if w.startswith(old.wording)), None)
        if heir is None and searches < _MOST_SEARCHES:
            searches += 1
            heir = next((wording for wording in wordings if old.wording in wording), None)
            # One that quotes it in order to supersede it is still a decision of its own.
            carried.add("" if heir is None or SUPERSEDES in heir else heir)
        elif heir is not None:
            carried.add(heir)
        if heir is None:
            lost.append(old)
    return lost, [decision for decision in after if decision.wording not in carried]


def _decision(line: int, text: str) -> Decision:
    dated = _DATED.match(text)
    statement, _ = split_at(text[dated.end() :] if dated else text, "rationale")
    return Decision(line, text, plain(text), parse_date(dated and dated[1]), statement)
