"""Which records and which of their lines state facts, and the claims that a kind finds there."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import replace

from steward_core.claims.claim import Claim, ClaimKind
from steward_core.claims.sentences import title_line
from steward_core.claims.spellings import spelt_out
from steward_core.claims.watch import Watch
from steward_core.records.record import Record
from steward_core.text.markdown import sections_under


def claims_in(watch: Watch, record: Record, kind: ClaimKind, was_in: str = "") -> list[Claim]:
    """What a record claims. A retired one keeps only its pins, and a working note its citations."""
    if kind.name == "path":
        is_retired = watch.is_retired(record)
        found = [each for each in spelt_out(watch.citations(record)) if each.pin or not is_retired]
    elif states_facts(watch, record):
        lines = _stating_lines(record)
        mentions = (each for part in _parts(record, lines) for each in kind.find(part))
        found = [each for each in mentions if each.line in lines]
    else:
        found = []
    return [Claim(record, each, was_in or record.path) for each in dict.fromkeys(found)]


def stated_text(watch: Watch, record: Record) -> str:
    """All that `claims_in` may find a claim in, besides a citation."""
    if not states_facts(watch, record):
        return ""
    document, numbers = record.document, sorted(_stating_lines(record))
    prose, lines = (
        "\n".join([each[number - 1] for number in numbers if number <= len(each)])
        for each in (document.prose, document.lines)
    )
    return prose if prose == lines else f"{prose}\n```\n{lines}"


def states_facts(watch: Watch, record: Record) -> bool:
    is_live = record.stage == "in force" and not watch.is_retired(record)
    return is_live and watch.is_lasting(record) and watch.is_factual(record)


def _parts(record: Record, lines: Collection[int]) -> list[Record]:
    """Its title and its own words, each as a record, so that the rest need not be read."""
    if not record.frozen:
        return [record]
    title = title_line(record)
    body = [number for number in lines if number != title]
    # A part's first line passes for its title, so that must not be one of its own words.
    extents = [(title, title), *([(max(min(body) - 1, 1), max(body))] if body else [])]
    return [replace(record, line=line, end=end) for line, end in extents]


def _stating_lines(record: Record) -> Collection[int]:
    """A decision's title and own words, since its context and its reasons are history."""
    whole = range(record.line, record.end + 1)
    if not record.frozen:
        return whole
    headings = record.document.headings
    first = bisect_left(headings, record.line, key=lambda heading: heading.line)
    own = headings[first : bisect_left(headings, whole.stop, key=lambda heading: heading.line)]
    if heading := next((h for h in own if h.title.strip("*_: ").lower() == "decision"), None):
        sections = sections_under(own, record.document.prose, with_subsections=True)
        decision = sections[own.index(heading)]
        return {
            title_line(record),
            *range(decision.heading.line + 1, min(decision.end, record.end) + 1),
        }
    return {title_line(record), *(line.number for line in record.frozen)}
