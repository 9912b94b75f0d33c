"""The lifecycle statuses, and where a page's body states one."""

import re
from collections.abc import Iterator

from steward_core.formats.knowledge_graph.pages import Page
from steward_core.text.markdown import Line

_OF_ANY_KIND = ("open", "hotfix", "deferred", "rejected", "superseded", "closed")
_OF_KIND = {
    "adr": ("proposed", "accepted"),
    "spec": ("draft", "active", "implemented", "back-written"),
    "deviation": ("standing",),
}
NEEDED_KEYS = {
    "open": ("owner",),
    "hotfix": ("owner",),
    "deferred": ("owner", "reopen_when"),
    "superseded": ("superseded_by",),
    "closed": ("status_evidence",),
    "standing": ("ends_when",),
}

_WORDS = "|".join(word for words in (_OF_ANY_KIND, *_OF_KIND.values()) for word in words)
STATUS_WORD = re.compile(rf"(?<![a-z])({_WORDS})(?![a-z0-9]|-\w)", re.IGNORECASE | re.ASCII)
_MARKUP = re.compile(r"[\s*_`]*+")
_STANDS_ALONE = re.compile(r"[\s*_`]*+(?:[-–—(\[:,]|$)")
_BULLET = re.compile(r"\s*+[-*+]\s++\*\*Status:\*\*", re.IGNORECASE)
_HEADING = re.compile(r"[0-9. ]*+status:?", re.IGNORECASE)


def allowed_statuses(kind: str) -> tuple[str, ...]:
    return (*_OF_KIND.get(kind, ()), *_OF_ANY_KIND)


def stated_statuses(page: Page) -> list[Line]:
    """Each status word that the body gives as the page's own."""
    stated = []
    for number, text in status_places(page):
        markup = _MARKUP.match(text)
        found = STATUS_WORD.match(text, markup.end() if markup else 0)
        if found and (page.role == "node" or _STANDS_ALONE.match(text, found.end())):
            stated.append(Line(number, found[1].lower()))
    return stated


def status_places(page: Page) -> Iterator[Line]:
    """The lines under a Status heading, and what follows the label of a Status bullet."""
    headings = {s.heading.line: bool(_HEADING.fullmatch(s.title)) for s in page.sections}
    is_under_status = False
    for number, text in page.prose:
        if number in headings:
            is_under_status = headings[number]
        elif bullet := _BULLET.match(text):
            yield Line(number, text[bullet.end() :])
        elif is_under_status:
            yield Line(number, text)
