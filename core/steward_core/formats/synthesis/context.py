"""A project's `CONTEXT.md`: its bold fields, what they say of it, and its bullets."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

from steward_core.text.dates import DATE, parse_date
from steward_core.text.document import Document
from steward_core.text.markdown import Heading, Line, collapse, headings, numbered, paragraphs
from steward_core.text.wording import plain_wording

Verdict = Literal["open", "finished"]

_REVIEW_DAYS = 14

_FIELD = re.compile(r"\*\*([^*\n]{1,60}):\*\*")
_FIRST_CLAUSE = re.compile(r"[—|,;(.]|--")
_HELD = re.compile(r"\b(?:not (?:yet )?complete|(?:paused|on hold|parked)\b)")
_DECIDING = re.compile(r"\b(?:(active)|completed?|shipped|closed|done|archived|superseded)\b")
_BULLET = re.compile(r"[ \t]*+[-*][ \t]++(?![-* ]*+$)(?:\[([ xX])\](?!\())?")
_OPEN = re.compile("open|pending|next|action|todo|to do|blocked|waiting|in progress")
_WAITING = re.compile("waiting|blocked|pending")
_STAMP = re.compile(rf"\(as of ({DATE})(?:, ?review ([0-9]{{1,6}})d)?\)", re.IGNORECASE)
_CLOSING_STAMP = re.compile(rf"{_STAMP.pattern}[.*_ ]{{0,5}}$", re.IGNORECASE)
_STATE = re.compile(r"\s*+[*_]State as of:")


@dataclass(frozen=True, slots=True)
class Stamp:
    written: str
    day: date | None  # None if no calendar has it
    review_days: int

    def is_overdue(self, today: date) -> bool:
        return self.day is None or (today - self.day).days > self.review_days


@dataclass(frozen=True, slots=True)
class Bullet:
    """One that is not ticked."""

    line: int
    text: str  # without its box and its stamp
    key: str  # tells it from the others, however it is wrapped or restamped
    stamp: Stamp | None
    has_box: bool
    is_open: bool  # under a heading of work to do
    is_waiting: bool  # under one of work that others hold up


@dataclass(frozen=True, slots=True)
class Context:
    fields: dict[str, list[Line]]  # the values of each bold label
    verdict: Verdict | None
    verdict_line: int
    headings: list[Heading]
    bullets: list[Bullet]
    states: list[Line]  # what follows each `*State as of:`
    has_stamps: bool

    def field(self, label: str) -> Line | None:
        return next(iter(self.fields.get(label, ())), None)


def parse_context(document: Document) -> Context:
    prose, titles = numbered(document.prose), headings(document.prose)
    fields = _fields(prose)
    values = (*fields.get("Status", ()), *fields.get("Phase", ()))
    decided = ((verdict, line) for line, text in values if (verdict := judge(text)))
    verdict, verdict_line = next(decided, (None, values[0].number if values else 1))
    bullets = list(_bullets(prose, titles))
    states = [Line(n, text[found.end() :]) for n, text in prose if (found := _STATE.match(text))]
    has_stamps = bool(_STAMP.search(collapse(" ".join(document.prose))))
    return Context(fields, verdict, verdict_line, titles, bullets, states, has_stamps)


def judge(value: str) -> Verdict | None:
    """Its first clause decides if it can: "Active — sanding is complete" is open."""
    whole = collapse(value.lower().replace("_", " "))
    for text in (_FIRST_CLAUSE.split(whole, maxsplit=1)[0], whole):
        if _HELD.search(text):
            return "open"
        if word := _DECIDING.search(text):
            return "open" if word[1] else "finished"
    return None


def _fields(prose: list[Line]) -> dict[str, list[Line]]:
    fields: dict[str, list[Line]] = {}
    for number, text in (line for line in prose if ":**" in line.text):
        _, *parts = _FIELD.split(text)
        for label, value in zip(parts[::2], parts[1::2], strict=True):
            fields.setdefault(label, []).append(Line(number, value.strip(" \t\\|·")))
    return fields


def _bullets(prose: list[Line], titles: list[Heading]) -> Iterator[Bullet]:
    starts = {h.line: h.title.lower() * (h.level == 2) for h in titles if h.level <= 2}
    seen: Counter[str] = Counter()
    is_open = is_waiting = False
    for number, paragraph in paragraphs(prose):
        if (title := starts.get(number)) is not None:
            is_open, is_waiting = bool(_OPEN.search(title)), bool(_WAITING.search(title))
        elif (found := _BULLET.match(paragraph)) and found[1] in (None, " "):
            text, stamp = _stamped(paragraph[found.end() :])
            seen[wording := plain_wording(text[:300])] += 1
            key = f"{wording} {seen[wording]}"
            yield Bullet(number, text, key, stamp, bool(found[1]), is_open, is_waiting)


def _stamped(bullet: str) -> tuple[str, Stamp | None]:
    """The stamp closes the bullet, or else its first line, with a note on the lines below."""
    text, stamp = without_stamp(collapse(bullet))
    first, own = without_stamp(collapse(bullet.partition("\n")[0]))
    return (first, own) if own and not stamp else (text, stamp)


def without_stamp(text: str) -> tuple[str, Stamp | None]:
    found = _CLOSING_STAMP.search(text)
    if not found:
        return text, None
    stamp = Stamp(found[1], parse_date(found[1]), int(found[2] or _REVIEW_DAYS))
    return text[: found.start()].rstrip("*_ "), stamp
