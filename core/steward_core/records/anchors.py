"""Reads anchors: paths that are pinned to a commit, as in `src/a.py@a1b2c3d`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from steward_core.records.parsing import without_position
from steward_core.records.record import MAY_BE_PIN, VALID_PIN, Mention, Record
from steward_core.text.document import Document
from steward_core.text.inline import Link, links
from steward_core.text.lines import Line, collapse
from steward_core.text.markdown import paragraphs, without_bullet
from steward_core.text.patterns import lazy_re

URL = lazy_re(r"://[^\s`]*+")
_SHA = VALID_PIN.pattern
# A pin, or a tag or branch that stands where one would. `icon@2x.png` and addresses have none.
_REF = r"[A-Za-z0-9]{1,64}+(?:[_/-][A-Za-z0-9]{1,64}+|\.[0-9][A-Za-z0-9]{0,64}+){0,8}+"
_PIN = lazy_re(rf"@(?:({_SHA}+)(?![A-Za-z0-9]|_++[A-Za-z0-9])|({_REF})(?![A-Za-z0-9@]|[_./-]\w))")
# A pin that marks or spaces set apart from its path, as in "`a.py` @ `a1b2c3d`".
_LOOSE_PIN = lazy_re(
    r"(?:`([^`@]{1,1024}+)`|(?<!\S)\*{0,2}+([\w./-]++))\*{0,2}+ {0,2}@ {0,2}"
    rf"\*{{0,2}}+`?({_SHA}+)(?![A-Za-z0-9])`?"
)
LINK_PIN = lazy_re(rf"@({_SHA})$")
# What may stand between a link's target and a pin after the link: `[x](a.py "title")@a1b2c3d`.
_LINK_END = lazy_re(r""">?(?: ++(?:"[^"]{0,200}+"|'[^']{0,200}+'))?\)\*{0,2}+""")
_SPACED_PIN = lazy_re(rf" ?@ ?`?({_SHA}+)(?![A-Za-z0-9])")
_PLAIN_PATH = lazy_re(r"[A-Za-z0-9][A-Za-z0-9_./-]*+")
# Besides letters: combining accents, and the stars and backslashes that a formatter leaves.
_PATH_BACKWARDS = lazy_re(r"[\w./\\*\u0300-\u036f-]*+")
_MAY_START_PATH = lazy_re(r"(?<![\w./-])\S|(?<=[^\x00-\u0dff])\S|(?<=^_)\S|(?<=[\s_]_)\S")
BOLD = lazy_re(r"\*\*(\w++)\*\*")
_MOST_READINGS = 24
_LONGEST_PATH = 1024
_LONGEST_STATEMENT = 2000
_FEWEST_WORDS = 4  # of a paragraph that says something, and does not only give evidence
_SHOWS_THE_SYNTAX = lazy_re(r"\b(?:e\.g\.|for example|such as|as in|like)[:,]? [`\[]", re.I)


def with_anchors(record: Record, citations: Sequence[Mention]) -> list[Mention]:
    """Adds the anchors to the citations of a format that has no pins of its own."""
    is_loose = any(each.form for each in citations)
    by_line, anchors, above = record.document.parsed(_meant_anchors), [], ""
    for first, text in paragraphs(record.prose):
        own = collapse(without_bullet(text[:_LONGEST_STATEMENT]))
        said = own if len(own.split()) >= _FEWEST_WORDS else f"{above} {own}".strip()
        above = own
        lines = range(first, first + text.count("\n") + 1)
        for each in (each for number in lines for each in by_line.get(number, ())):
            if is_loose and not each.is_link:
                each = each._replace(readings=(unformatted(each.written),), form="loose")
            anchors.append(each if record.id else each._replace(statement=said))
    pinned = {(a.line, text) for a in anchors for text in (a.written, f"{a.written}@{a.pin}")}
    return anchors + [each for each in citations if (each.line, each.written) not in pinned]


def anchors_in(document: Document) -> list[Mention]:
    lines = [line for line in enumerate(document.prose, 1) if MAY_BE_PIN.search(line[1])]
    found = (*text_anchors(without_destinations(document, lines)), *all_linked_paths(document))
    return [each for each in found if VALID_PIN.fullmatch(each.pin or "")]


def shows_the_syntax(line: str) -> bool:
    """Whether an anchor on the line would only be an example of one."""
    return _SHOWS_THE_SYNTAX.search(line) is not None


def without_pins(lines: Iterable[Line]) -> list[Line]:
    """A pin may move, even where the words around it may not."""
    return [Line(number, MAY_BE_PIN.sub("", text)) for number, text in lines]


def linked_paths(record: Record) -> list[Mention]:
    """Each of a record's links to a file or folder."""
    return within(record, all_linked_paths(record.document))


def within(record: Record, mentions: list[Mention]) -> list[Mention]:
    """The record's share of its file's mentions, which are in the order of their lines."""
    line = attrgetter("line")
    first = bisect_left(mentions, record.line, key=line)
    return mentions[first : bisect_right(mentions, record.end, key=line)]


def all_linked_paths(document: Document) -> list[Mention]:
    return document.parsed(_linked_paths)


def unformatted(path: str) -> str:
    """Undoes what a Markdown formatter does to `pkg/__init__.py`, `_private.py` and `[id]`."""
    if "*" in path or "\\" in path:
        return re.sub(r"\\(?=[_\[\]])", "", BOLD.sub(r"__\1__", path)).replace("\\", "/")
    return path


def _meant_anchors(document: Document) -> dict[int, list[Mention]]:
    found: dict[int, list[Mention]] = {}
    for each in anchors_in(document):
        if not shows_the_syntax(document.prose[each.line - 1]):
            found.setdefault(each.line, []).append(each)
    return found


def _links(document: Document) -> dict[int, list[Link]]:
    found: dict[int, list[Link]] = {}
    for link in links(document.prose) if "](" in document.text or "]:" in document.text else ():
        found.setdefault(link.line, []).append(link)
    return found


def _linked_paths(document: Document) -> list[Mention]:
    found = []
    for link in (link for on_line in document.parsed(_links).values() for link in on_line):
        path, written = link.path, link.target.partition("#")[0].partition("?")[0]
        if path and (pinned := LINK_PIN.search(path, 1)):
            written, path = written.removesuffix(pinned[0]), path[: pinned.start()]
            found.append(Mention(link.line, written, (path,), pinned[1], is_link=True))
        elif path:
            pin = _pin_after(link, document.prose[link.line - 1])
            found.append(Mention(link.line, written, (path,), pin, is_link=True))
    return found


def _pin_after(link: Link, line: str) -> str | None:
    """The pin, valid or not, that follows a link's closing bracket."""
    end = _LINK_END.match(line, link.column + len(link.target)) if "@" in line else None
    found = end and (_PIN.match(line, end.end()) or _SPACED_PIN.match(line, end.end()))
    return found[found.lastindex or 0] if found else None


def without_destinations(document: Document, lines: Iterable[tuple[int, str]]) -> list[Line]:
    """Removes link destinations, which are neither references nor text anchors."""
    linked = document.parsed(_links)
    return [Line(n, _blanked(text, linked[n]) if n in linked else text) for n, text in lines]


def _blanked(text: str, on_line: Sequence[Link]) -> str:
    pieces: list[str] = []
    done = 0
    for link in on_line:
        pieces.append(text[done : link.column].rstrip("](<"))
        done = link.column + len(link.target)
    return " ".join([*pieces, text[done:]])


def text_anchors(lines: Iterable[Line]) -> Iterator[Mention]:
    for number, line in lines:
        text = URL.sub(" ", line)
        if any(mark in text for mark in ("`@", "@`", "*@", "@*", "@ ", " @")):
            text = _LOOSE_PIN.sub(r"`\1\2@\3`", text)
        done = 0
        for found in _PIN.finditer(text):
            at = found.start()
            _, tick, before = text[max(done, at - _LONGEST_PATH) : at].rpartition("`")
            done = found.end()
            is_code = bool(tick) and text.startswith("`", done)
            if before and not before[-1].isspace():
                written, readings = _readings(without_position(before).lstrip(), is_code)
                if written:
                    yield Mention(number, written, readings, found[1] or found[2])


def _readings(text: str, is_code: bool) -> tuple[str, tuple[str, ...]]:
    """The path that `text` most likely ends with, and all that it may end with, longest first."""
    if _PLAIN_PATH.fullmatch(text):
        return text, (text,)
    tail = _PATH_BACKWARDS.match(text[::-1])
    likeliest = text[len(text) - (tail.end() if tail else 0) :]
    if "*" in unformatted(likeliest):
        likeliest = likeliest.rpartition("*")[2]
    starts = [found.start() for found in _MAY_START_PATH.finditer(text)][-_MOST_READINGS:]
    tails = [text, *(text[start:] for start in starts), likeliest]
    if (is_code and " " not in text) or (likeliest.startswith("/") and likeliest != text):
        likeliest = text.rpartition(" ")[2].lstrip("([{\"'")
    # The end of `app/[id]/page.tsx` is not an absolute path.
    whole = (each for each in tails if each == likeliest or not each.startswith("/"))
    forms = (form for each in whole for form in (each, unformatted(each)))
    return likeliest, tuple(dict.fromkeys(filter(None, forms)))
