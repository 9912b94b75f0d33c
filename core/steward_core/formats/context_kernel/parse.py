"""Reads `KERNEL.md`: its header, its sections, and their items as records."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import NamedTuple

from steward_core.quoting import shorten
from steward_core.records.parsing import intended_sections, link_citations, span_citations
from steward_core.records.record import Mention, Record, Status, Supersession, Syntax
from steward_core.text.dates import DATE, ROUGH_DATE, parse_date
from steward_core.text.document import Document
from steward_core.text.fields import first_field, read_fields
from steward_core.text.lines import Line, collapse, numbered
from steward_core.text.markdown import Section, list_items

DECISIONS = "Locked Decisions"
QUESTIONS = "Open Questions"
ARTIFACTS = "Active Artifacts"
THREATS = "Threats & Landmines"
HANDOFFS = "Pending Hand-offs"
CHECKPOINT = "Fork Checkpoint"
HISTORY = "Historical Context"
ORDER = (
    "North Star",
    DECISIONS,
    QUESTIONS,
    ARTIFACTS,
    THREATS,
    HANDOFFS,
    CHECKPOINT,
    HISTORY,
    "Resume Protocol",
)
REQUIRED = tuple(name for name in ORDER if name != CHECKPOINT)
UPDATED = "Last-Updated"
VERSION = "Kernel-Version"
URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]++://")
ABSOLUTE = re.compile(r"[/\\]|~[/\\]|[A-Za-z]:[/\\]")

_KINDS = {ARTIFACTS: "artifact", THREATS: "threat", QUESTIONS: "question", HANDOFFS: "hand-off"}
_SUPERSEDES = "SUPERSEDES"
_PLACEHOLDERS = ("", "…", "none", "(none)", "none yet")
_TIMESTAMP = re.compile(r"[0-9W-]{8,10}([T ][0-9][0-9:.,+Z-]{1,40})?")
_LEADING_DATE = re.compile(rf"[*_`\s]*+({DATE})(?![0-9])")
_DATED = re.compile(rf"[*_`]*+\\?\[({DATE})\\?\](?:[*_`]++(?=\s))? ?")
_ROUGHLY_DATED = re.compile(
    r"[*_`| ]*+(?:\\?\[[^\]]{0,40}+\](?!\()|\(?(?:[0-9]{1,4}+[-/.][0-9]{1,2}+[-/.][0-9]{1,4}+"
    rf"|{ROUGH_DATE})\)?)"
    r"(?:[*_`:]++(?=\s))?[ :|—–-]*+"
)
# A decision that is written as a plain line, a heading or a table row.
_UNLISTED = re.compile(rf"(?:#++ |\| *+(?=\[?{DATE})|(?=[*_]*+\\?\[{DATE}))(?=\W{{0,4}}+{DATE})")
# The label, with the dash or the nested bullet that sets it apart.
_RATIONALE = re.compile(r"(?: [-*+]|[,;])? ([*_]{0,2}+)rationale(?=[*_]{0,2}+:)", re.IGNORECASE)
_CHECKBOX = re.compile(r"^\[[ xX]\] ")
_DASHES = str.maketrans({"–": "-", "—": "-"})
_NORMALIZED = str.maketrans({"\\": None, "_": "*"}) | _DASHES
_LONGEST_TAIL = 40
# Far beyond a kernel within its size limit; they keep the search for successors linear.
_MOST_SUCCESSORS = 300
_LONGEST_SUCCESSOR = 2000


class Timestamp(NamedTuple):
    moment: datetime  # with its own offset, so that `.date()` is the day as written
    has_time: bool


@dataclass(frozen=True, slots=True)
class KernelPage:
    header: Sequence[Line]
    known: Sequence[tuple[str, Section]]  # those spelt exactly, in order, by their name in `ORDER`
    records: Mapping[str, Sequence[Record]]  # for every name in `ORDER`
    successors: Mapping[Record, Record]  # the decision that supersedes each retired one
    fields: Mapping[str, Line]  # of the header, with only the value as the text

    def section(self, name: str) -> Section | None:
        return next((section for known, section in self.known if known == name), None)

    def items(self, name: str) -> list[Line]:
        return [Line(record.line, item_text(record)) for record in self.records[name]]

    @property
    def updated(self) -> Timestamp | None:
        return parse_timestamp(self.fields[UPDATED].text) if UPDATED in self.fields else None


def parse_page(document: Document) -> KernelPage:
    sections = intended_sections(document, _is_known)
    outer = [section for section in sections if section.heading.level == 2]
    exact = ((HISTORY if s.title == f"{HISTORY} (compacted)" else s.title, s) for s in outer)
    known = [(name, section) for name, section in exact if name in ORDER]
    # A section under a misspelt heading is reported, and its items are read all the same.
    missing = {_letters(name): name for name in set(ORDER) - {name for name, _ in known}}
    misspelt = [(missing[key], s) for s in sections if (key := _letters(s.title)) in missing]
    starts = sorted(section.heading.line for _, section in known + misspelt)
    records: dict[str, list[Record]] = {name: [] for name in ORDER}
    for name, section in known + misspelt:
        at = bisect_right(starts, section.heading.line)
        end = min([section.end, *(start - 1 for start in starts[at : at + 1])])
        if name in (*_KINDS, DECISIONS, CHECKPOINT):
            records[name] += _records(document, name, section.heading.line, end)
    records[DECISIONS], successors = _with_successors(records[DECISIONS])
    header = numbered(document.prose[: outer[0].heading.line - 1] if outer else document.prose)
    return KernelPage(header, known, records, successors, _header_fields(header))


def unlisted_decisions(page: KernelPage) -> list[Line]:
    """The paragraphs among the locked decisions that are no items."""
    section = page.section(DECISIONS)
    lines = _listed(section.body) if section else []
    items = {number for number, _ in list_items(lines)}
    others = (x for x in list_items(lines, paragraphs=True) if x.number not in items)
    return [x for x in others if not (_is_placeholder(x.text) or x.text.startswith("|"))]


def parse_timestamp(text: str) -> Timestamp | None:
    found = _TIMESTAMP.fullmatch(text)
    if not found:
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return Timestamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC), bool(found[1]))


def split_at(text: str, label: str) -> tuple[str, str | None]:
    """What stands before a label such as `blocking:`, and after it; None if it is not there."""
    found = re.search(rf"{label}[*_]{{0,2}}:[*_]{{0,2}}", text, re.IGNORECASE)
    if not found:
        return text, None
    return text[: found.start()].rstrip("*_").rstrip(" —–-,;("), text[found.end() :].strip()


def date_after(text: str, label: str) -> date | None:
    found = _LEADING_DATE.match(split_at(text, label)[1] or "")
    return parse_date(found[1]) if found else None


def item_text(item: Record) -> str:
    """The whole item on one line, without its bullet."""
    return item.statement.text if item.statement else ""


def wording(decision: Record) -> str:
    """The subject of a finding, which is the same however the decision is formatted."""
    return _unstruck(item_text(decision)).translate(_NORMALIZED)


def with_tails(citation: Mention) -> Mention:
    """Reads an absolute path as any of its endings of two or more names, longest first."""
    if URL.match(citation.written):
        return citation._replace(readings=())
    if not ABSOLUTE.match(citation.written):
        return citation
    names = [name for name in re.split(r"[/\\]", citation.written)[1:] if name][-_LONGEST_TAIL:]
    return citation._replace(readings=tuple("/".join(names[n:]) for n in range(len(names) - 1)))


def _header_fields(header: Sequence[Line]) -> dict[str, Line]:
    lines = [line for line in header if line.text.strip("- ")]  # `---` would make it a heading
    fields = read_fields(lines, (UPDATED, VERSION))
    found = ((label, first_field(fields, label)) for label in (UPDATED, VERSION))
    texts = ((label, next((x for x in f.lines if x.text), f.lines[0])) for label, f in found if f)
    return {label: Line(number, text.strip("*_`\\ ")) for label, (number, text) in texts}


def _records(document: Document, name: str, heading: int, end: int) -> list[Record]:
    lines = numbered(document.prose[heading:end], heading + 1)
    lines = _listed(lines) if name == DECISIONS else lines
    stops = {block.number for block in list_items(lines, paragraphs=True)}
    starts = sorted({*stops, *(n for n, text in lines if text.startswith("#")), end + 1})
    records = []
    for number, text in list_items(lines):
        if _is_placeholder(text):
            continue
        text = _CHECKBOX.sub("", text) if name == DECISIONS else text
        last = starts[bisect_right(starts, number)] - 1
        syntax = Syntax(_constant(Line(number, text)), _frozen, _citations, _supersessions)
        kind, title = _KINDS.get(name, "note"), shorten(text, 200)
        record = Record(syntax, document, number, last, None, kind, title)
        if name == DECISIONS:
            record = _as_decision(record, text)
        elif name in (QUESTIONS, HANDOFFS):
            record = replace(record, status=Status("open"))
        records.append(record)
    return records


def _is_placeholder(text: str) -> bool:
    return text.strip("-*_. ").lower() in _PLACEHOLDERS


def _listed(lines: Sequence[Line]) -> list[Line]:
    found = ((line, _UNLISTED.match(line.text)) for line in lines)
    return [Line(x.number, f"- {x.text[start.end() :]}") if start else x for x, start in found]


def _constant(line: Line) -> Callable[[Record], Line]:
    return lambda _: line


def _as_decision(record: Record, text: str) -> Record:
    plain = _unstruck(text)
    dated = _DATED.match(plain)
    title = split_at(plain[dated.end() :] if dated else plain, "rationale")[0]
    rest = _ROUGHLY_DATED.match(text)
    is_struck = text.startswith("~~") or text.startswith("~~", rest.end() if rest else 0)
    status = Status("retired", "struck through") if is_struck else Status("in force", "locked")
    day = parse_date(dated and dated[1])
    return replace(record, kind="decision", title=title, status=status, date=day)


def _with_successors(decisions: Sequence[Record]) -> tuple[list[Record], dict[Record, Record]]:
    """Retires each decision that a later one quotes after `SUPERSEDES:`."""
    links = [(d.line, link.target) for d in decisions for link in d.supersessions]
    directions = ((d, split_at(d.title, "new direction")[1]) for d in decisions if links)
    gists = [(d.line, _gist(direction or d.title)) for d, direction in directions]
    lines: dict[int, int] = {}
    for line, target in links[-_MOST_SUCCESSORS:]:
        quoted = _gist(target)
        # A short decision may lie within the quotation of a longer one.
        fitting = [(len(g), n) for n, g in gists if n < line and g.strip() and g in quoted]
        if fitting:
            lines.setdefault(max(fitting)[1], line)
    now = {
        d.line: replace(d, status=Status("retired", "superseded")) if d.line in lines else d
        for d in decisions
    }
    return list(now.values()), {now[old]: now[new] for old, new in lines.items()}


def _gist(text: str) -> str:
    found = re.findall(r"[^\W_]+", text[:_LONGEST_SUCCESSOR].casefold())
    return f" {' '.join(found)} "


def _frozen(decision: Record) -> list[Line]:
    """The text that may not change. An invalid date is left out, so that it can be corrected."""
    text = _unstruck(item_text(decision))
    dated = None if decision.date else _ROUGHLY_DATED.match(text)
    text = text[dated.end() if dated else 0 :].translate(_DASHES).replace(" -- ", " - ")
    return [Line(decision.line, _RATIONALE.sub(r" - \1rationale", text))]


def _supersessions(decision: Record) -> list[Supersession]:
    text = _unstruck(item_text(decision))
    if not re.search(rf"{_SUPERSEDES}[*_]{{0,2}}:", text):
        return []
    old = split_at(split_at(text, _SUPERSEDES)[1] or "", "new direction")[0]
    return [Supersession(decision.line, "supersedes", old)]


def _citations(item: Record) -> list[Mention]:
    spans = [with_tails(c) for c in span_citations(item.prose)]
    found = spans + list(link_citations(item))
    if item.kind == "artifact":
        summary = split_at(item_text(item).split("`", 2)[-1], "last touched")[0].lstrip(" `:,—–-")
        return [citation._replace(statement=summary) for citation in found[:1]]
    for link in item.supersessions:
        # What it quotes of the old decision no longer holds.
        rest = item_text(item).replace(link.target, "", 1)
        found = [citation for citation in found if citation.written in rest]
    return [c._replace(watches="existence") for c in found] if item.stage == "open" else found


def _unstruck(text: str) -> str:
    return collapse(text.replace("~~", ""))


def _is_known(title: str) -> bool:
    return _letters(title.removesuffix("(compacted)")) in map(_letters, ORDER)


def _letters(title: str) -> str:
    return re.sub(r"[\W\d_]+|and|amp;", "", title.casefold())
