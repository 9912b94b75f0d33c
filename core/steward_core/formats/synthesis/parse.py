"""Reads a project's `CONTEXT.md` and its session logs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import takewhile
from typing import Literal, NamedTuple

from steward_core.records.statuses import find_status
from steward_core.text.dates import DATE, ROUGH_DATE, parse_date
from steward_core.text.document import Document
from steward_core.text.fields import Field, first_field, read_fields
from steward_core.text.lines import Line, collapse, numbered
from steward_core.text.markdown import Heading, paragraphs

Completion = Literal["open", "finished"]

_REVIEW_DAYS = 14
_LONGEST_STATUS = 1000

_LABELS = ("status", "phase", "last session", "blockers")
_ANY_BOLD_LABEL = re.compile(r"\*\*[^*\n]{1,60}(?::\*\*|\*\*:)")
_WRAPPED_LABEL = re.compile(r" (\*\*Last)\n(?=session)", re.IGNORECASE)
_DECORATION = re.compile(r"~~[^~]*+~~|<[^<>]*+>|:[a-z_]++:|\]\([^()]*+\)")
_CLAUSE_END = re.compile(r"[—–|,;:(·!]|\.(?!\w)|--| - ")
_WORD = re.compile(r"[^\W_]++")
_FILLER = r"(?:(?:the|this|project|work|is|was|all|fully|now|currently|still|successfully) )*+"
_HELD = re.compile(r"\b(?:not (?:yet )?(?:complete|done|finished)|(?:paused|on hold|parked)\b)")
_GOING = "active|ongoing|in progress|under ?way"
_STARTS_OPEN = re.compile(
    rf"{_FILLER}(?:{_GOING}|open|reopened|blocked|waiting|awaiting|pending|planning|in review|wip"
    r"|(?:not )?started)\b"
)
_ENDS_OPEN = re.compile(rf"(?<!not )(?<!longer )\b(?:{_GOING})$")
# Not "Completed the survey" or "Complete rewrite", which are about a part of the work.
_STARTS_FINISHED = re.compile(
    rf"{_FILLER}(?:completed?|shipped|closed(?: out)?|done|finished|archived|superseded)"
    r"(?:$| (?:[0-9]{4}|as|by|and|since|successfully|today|last|to prod(?:uction)?)\b"
    r"| (?:on|in) (?:[0-9]|q[1-4]|full|time|schedule|[a-z]{3,6}day\b"
    r"|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))"
)
_BULLET = re.compile(r"[ \t]*+[-*+][ \t]++(?![-* ]*+$)(?:\[([ xX])\](?!\())?")
_OPEN = re.compile("open|pending|next|action|todo|to do|blocked|waiting|in progress")
_WAITING = re.compile("waiting|blocked|pending")
_LINK_TARGET = re.compile(r"\]\([^()]*+\)")
_MARKUP = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"'} | dict.fromkeys("*_`\\[]"))
_STAMP = re.compile(rf"\(as of ({DATE})(?:, ?review ([0-9]{{1,6}})d)?\)", re.IGNORECASE)
_CLOSING_STAMP = re.compile(rf"{_STAMP.pattern}[.*_ ]{{0,5}}$", re.IGNORECASE)
_STATE = re.compile(r"\s*+[*_]State as of:")

MONTHLY_NAME = re.compile(r"[0-9]{4}-[0-9]{2}\.md")

_DATE = re.compile(rf"(?<![0-9]){DATE}(?![0-9])")
_LEADING_DATE = re.compile(rf"[\W_]{{0,8}}+({DATE})(?![0-9])")
_LEADING_ROUGH_DATE = re.compile(rf"[\W_]{{0,8}}+({ROUGH_DATE})")
_ORDINAL = re.compile(r"\b(round|wave|phase|step|part) ++([0-9]{1,9})(?![0-9])")


@dataclass(frozen=True, slots=True)
class Stamp:
    written: str
    day: date | None  # None if it is not a valid date
    review_days: int

    def is_overdue(self, today: date) -> bool:
        return self.day is None or (today - self.day).days > self.review_days


@dataclass(frozen=True, slots=True)
class Bullet:
    """A bullet that is not ticked."""

    line: int
    text: str  # without its box and its stamp
    key: str  # tells it from the others, however it is wrapped or restamped
    stamp: Stamp | None
    has_box: bool
    is_open: bool  # under a heading of work to do
    is_waiting: bool  # under one of work that others hold up


@dataclass(frozen=True, slots=True)
class WorkingState:
    """What a `CONTEXT.md` says of its project."""

    fields: dict[str, Line]  # the project's own, by label in lower case
    blockers: list[Line]
    verdict: Completion | None
    verdict_line: int
    bullets: list[Bullet]
    states: list[Line]  # what follows each `*State as of:`
    has_stamps: bool

    def field(self, label: str) -> Line | None:
        return self.fields.get(label.lower())


def parse_state(document: Document) -> WorkingState:
    prose = document.body
    found = read_fields(_with_whole_labels(prose), _LABELS)
    fields: dict[str, Line] = {}
    for name in _LABELS:
        # The header comes first, even where a formatter has joined its lines.
        first = next((f for f in found if f.name == name and not (f.depth or f.is_quoted)), None)
        if field := first or first_field(found, name):
            fields[name] = Line(field.line, _value(field))
    if "status" not in fields and (status := find_status(prose)):
        fields["status"] = status
    values = [fields[name] for name in ("status", "phase") if name in fields]
    decided = ((verdict, line) for line, text in values if (verdict := read_verdict(text)))
    verdict, verdict_line = next(decided, (None, values[0].number if values else 1))
    return WorkingState(
        fields,
        blockers=[Line(f.line, _cut(f.lines[0].text)) for f in found if f.name == "blockers"],
        verdict=verdict,
        verdict_line=verdict_line,
        bullets=list(_bullets(prose, document.headings)),
        states=[Line(n, text[m.end() :]) for n, text in prose if (m := _STATE.match(text))],
        has_stamps=bool(_STAMP.search(collapse(" ".join(document.prose)))),
    )


def read_verdict(value: str) -> Completion | None:
    """Reads a status by its first clause: "In progress — sanding is complete" is open.

    A finishing word further on is about something else, so it never finishes the project.
    """
    parts = _CLAUSE_END.split(_DECORATION.sub(" ", value[:_LONGEST_STATUS].lower()))
    clauses = [clause for part in parts if (clause := " ".join(_WORD.findall(part)))]
    first = clauses[0] if clauses else ""
    if _HELD.search(first) or _STARTS_OPEN.match(first):
        return "open"
    if _STARTS_FINISHED.match(first):
        return "finished"
    return "open" if any(_HELD.match(c) or _ENDS_OPEN.search(c) for c in clauses) else None


def wording_key(text: str) -> str:
    """The text without spacing and markup. Fingerprints are made from it, so it cannot change."""
    return "".join(_LINK_TARGET.sub("", text).translate(_MARKUP).split())


def _with_whole_labels(prose: list[Line]) -> list[Line]:
    """Rejoins `**Last session:**` where a formatter wrapped the line between its two words."""
    text = _WRAPPED_LABEL.sub(r"\n\1 ", "\n".join(line.text for line in prose))
    return numbered(text.split("\n"), prose[0].number) if prose else []


def _value(field: Field) -> str:
    """A field's first line, and the next ones for as long as they continue the sentence."""
    first, *rest = [
        line.text for line in field.lines if line.text and line.number <= field.end
    ] or [field.value]
    wrapped = takewhile(lambda text: text[0].islower() or text[0] in "0123456789(—–", rest)
    return _cut(" ".join([first, *wrapped]))


def _cut(value: str) -> str:
    """Cuts a value at the next bold label."""
    return _ANY_BOLD_LABEL.split(value, maxsplit=1)[0].strip(" \t\\|·")


def _bullets(prose: list[Line], titles: list[Heading]) -> Iterator[Bullet]:
    starts = {heading.line: heading for heading in titles}
    above: list[Heading] = []
    seen: Counter[str] = Counter()
    is_open = is_waiting = False
    for number, paragraph in paragraphs(prose):
        if heading := starts.get(number):
            # The file's title names the project, and says nothing of what is under it.
            is_title = heading.level == 1 and heading is titles[0]
            above = [h for h in above if h.level < heading.level]
            if not is_title:
                above.append(heading)
            title = "\n".join(h.title[:200].lower() for h in above)
            is_open, is_waiting = bool(_OPEN.search(title)), bool(_WAITING.search(title))
        elif (found := _BULLET.match(paragraph)) and found[1] in (None, " "):
            text, stamp = _stamped(paragraph[found.end() :])
            seen[wording := wording_key(text[:300])] += 1
            key = f"{wording} {seen[wording]}"
            yield Bullet(number, text, key, stamp, bool(found[1]), is_open, is_waiting)


def _stamped(bullet: str) -> tuple[str, Stamp | None]:
    """Splits off the stamp that ends a bullet, or else its first line."""
    text, stamp = without_stamp(collapse(bullet))
    first, own = without_stamp(collapse(bullet.partition("\n")[0]))
    return (first, own) if own and not stamp else (text, stamp)


def without_stamp(text: str) -> tuple[str, Stamp | None]:
    found = _CLOSING_STAMP.search(text)
    if not found:
        return text, None
    stamp = Stamp(found[1], parse_date(found[1]), int(found[2] or _REVIEW_DAYS))
    return text[: found.start()].rstrip("*_ "), stamp


class LoggedSession(NamedTuple):
    path: str
    line: int
    title: str
    written: str  # its date
    day: date | None  # None if it is not a valid date


def parse_sessions(log: Document) -> list[LoggedSession]:
    """Each heading that starts with a date, except a minor one within a session."""
    sessions = []
    within = 0  # the level of the session that is being read
    for line, level, title, _ in log.headings:
        if within and level > max(within, 3):
            continue
        day = _LEADING_DATE.match(title) or _rough_date(title)
        within = level if day else within if level > within else 0
        if day:
            sessions.append(LoggedSession(log.path, line, title, day[1], parse_date(day[1])))
    return sessions


def _rough_date(title: str) -> re.Match[str] | None:
    """A leading date in another form. Without a year, it may be no date: "Decision 1"."""
    found = _LEADING_ROUGH_DATE.match(title)
    return found if found and re.search("[0-9]{4}", found[1]) else None


def dates_in(titles: Iterable[Heading]) -> dict[str, Heading]:
    """Each date as written, with the last heading that holds it."""
    return {day: heading for heading in titles for day in _DATE.findall(heading.title)}


def first_date(text: str) -> date | None:
    found = _DATE.search(text)
    return parse_date(found[0]) if found else None


def ordinals(text: str) -> dict[str, int]:
    """The first number for each word, as in "round 3 of phase 2"."""
    return {word: int(number) for word, number in reversed(_ORDINAL.findall(text.lower()))}


def without_dates(title: str) -> str:
    return wording_key(_DATE.sub("", title))
