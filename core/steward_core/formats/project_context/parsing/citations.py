"""What a record cites: anchors such as `src/a.py@a1b2c3d`, and references such as `pr:x#12`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from steward_core.text.inline import Link
from steward_core.text.markdown import Line

_SHA = "[0-9a-f]{7,40}"
_NAME, _BINDING = "[A-Za-z0-9._-]++", "[A-Za-z0-9._/-]++"
# Each scheme's shape, and an example for messages.
SCHEMES = {
    "session": (f"{_NAME}:{_NAME}", "session:HARNESS:ID"),
    "commit": (f"{_BINDING}:{_SHA}", "commit:REPO:SHA"),
    "pr": (f"{_BINDING}#[0-9]+", "pr:REPO#NUMBER"),
    "review": (f"{_BINDING}#[0-9]++/{_NAME}", "review:REPO#NUMBER/ID"),
    "ticket": (f"{_NAME}:{_NAME}", "ticket:TRACKER:KEY"),
    "doc": (f"{_BINDING}:.+@{_SHA}", "doc:SOURCE:PATH@SHA"),
    "url": ("https?://.+", "url:https://…"),
    "capsule": (_NAME, "capsule:ID"),
    "hub": (f"{_NAME}@{_SHA}", "hub:NAME@SHA"),
}
_SCHEME = rf"(?<![\w:/-])(?:{'|'.join(SCHEMES)}):"
_REFERENCE, REFERENCE_IN_PROSE = re.compile(_SCHEME + r"\S++"), re.compile(_SCHEME + r"[^\s`]++")

# Combining accents, and the stars and backslashes that a formatter leaves in a bare path.
_PATH = r"\w./\\*\u0300-\u036f-"
_TEXT_ANCHOR = re.compile(rf"(?<![@{_PATH}])([{_PATH}]++)@({_SHA}+)(?!\w)")
_PINNED = re.compile(rf"@({_SHA})$")
_BOLD = re.compile(r"\*\*(\w++)\*\*")


class Anchor(NamedTuple):
    line: int
    path: str  # from the root for the text form, and from the citing file for the link form
    pin: str
    written: str  # the path as it stands in the line
    is_link: bool = False


def references(lines: Iterable[Line], *, in_prose: bool) -> Iterator[Line]:
    pattern = REFERENCE_IN_PROSE if in_prose else _REFERENCE
    for number, text in lines:
        yield from (Line(number, token.rstrip(".,;)")) for token in pattern.findall(text))


def is_well_formed(reference: str) -> bool:
    scheme, _, rest = reference.partition(":")
    return (
        re.fullmatch(SCHEMES[scheme][0], _BOLD.sub(r"__\1__", rest).replace("\\_", "_")) is not None
    )


def text_anchors(lines: Iterable[Line]) -> Iterator[Anchor]:
    for number, text in lines:
        if "@" not in text:
            continue
        for written, pin in _TEXT_ANCHOR.findall(REFERENCE_IN_PROSE.sub(" ", text)):
            if "*" in unformatted(written):
                written = written.rpartition("*")[2]
            path = unformatted(written)
            if ("." in path or "/" in path) and not path.startswith("//"):
                yield Anchor(number, path, pin, written)


def link_anchor(link: Link) -> Anchor | None:
    found = _PINNED.search(link.path or "") if "@" in link.target else None
    if not (found and found.start()):
        return None
    written = link.target.partition(f"@{found[1]}")[0]
    return Anchor(link.line, found.string[: found.start()], found[1], written, is_link=True)


def linked_path(link: Link) -> str | None:
    """The link's path, less its pin."""
    anchor = link_anchor(link)
    return anchor.path if anchor else link.path


def without_destinations(lines: Iterable[Line], links: Mapping[int, Sequence[Link]]) -> list[Line]:
    """Where a link points is neither a reference nor a text anchor."""
    return [Line(n, _blanked(text, links[n]) if n in links else text) for n, text in lines]


def unformatted(path: str) -> str:
    """Undoes what a Markdown formatter does to `pkg/__init__.py` and `_private.py`."""
    if "*" in path or "\\" in path:
        return _BOLD.sub(r"__\1__", path).replace("\\_", "_").replace("\\", "/")
    return path


def _blanked(text: str, links: Sequence[Link]) -> str:
    pieces: list[str] = []
    done = 0
    for link in links:
        pieces.append(text[done : link.column].rstrip("](<"))
        done = link.column + len(link.target)
    return " ".join([*pieces, text[done:]])
