"""Inline code and inline HTML comments: the parts of a paragraph that hold no markup."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

_BACKTICKS = re.compile("`+")
_OPENER = re.compile(r"\\[\\`<]|`+|<!--|<pre(?=[\s>])", re.IGNORECASE)
_CLOSERS = {"<!--": re.compile("-->"), "<pre": re.compile("</pre>", re.IGNORECASE)}


def code_ranges(text: str) -> Iterator[tuple[int, int]]:
    """Where each code span starts and ends, backticks included."""
    return (span for span in _spans(text) if text[span[0]] == "`") if "`" in text else iter(())


def mask_code(text: str, filler: str = "x") -> str:
    """Overwrites each code span, keeping the length and the line breaks."""
    return overwrite(text, code_ranges(text), filler)


def blank_hidden(text: str) -> str:
    """Overwrites each comment and `<pre>` element with spaces."""
    return overwrite(text, (span for span in _spans(text) if text[span[0]] == "<"), " ")


def overwrite(text: str, ranges: Iterable[tuple[int, int]], filler: str) -> str:
    """Fills the ranges, which must be in order, and keeps their line breaks."""
    pieces: list[str] = []
    done = 0
    for start, end in ranges:
        hidden = "\n".join(filler * len(part) for part in text[start:end].split("\n"))
        pieces += text[done:start], hidden
        done = end
    return "".join(pieces) + text[done:]


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """The ranges of code spans and comments. Of two that overlap, the first to open wins."""
    runs: dict[int, deque[int]] = {}
    for run in _BACKTICKS.finditer(text):
        runs.setdefault(len(run[0]), deque()).append(run.start())
    closers = dict(_CLOSERS)
    done = 0
    while found := _OPENER.search(text, done):
        opener, done = found[0].lower(), found.end()
        if later := opener[0] == "`" and runs.get(len(opener)):
            while later and later[0] < done:
                later.popleft()
            if later:
                done = later[0] + len(opener)
                yield found.start(), done
        elif opener in closers:
            if closer := closers[opener].search(text, found.start() + 2):
                done = closer.end()
                yield found.start(), done
            else:
                del closers[opener]  # searching again for each opener would be quadratic
