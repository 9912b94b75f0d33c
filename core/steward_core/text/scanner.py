"""Which lines of a Markdown file are text, code or comments: pyromark's blocks, by line and column.

It departs from GitHub on purpose, by overwriting what the parser should take for text. Markdown
straight after an HTML tag such as `<details>` is still read, the `=======` of a merge conflict
underlines no heading, and a link definition is a paragraph.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from typing import Literal, NamedTuple

import pyromark

from steward_core.text.lines import Line
from steward_core.text.patterns import lazy_re
from steward_core.text.spans import Event, blank_hidden, plain, without_tags

ATX_HEADING = lazy_re(r"(#{1,6})(?:[ \t]|$)")
# The parser checks every open list and quote on each line, so markers past this column are text.
TOO_DEEP = lazy_re(r"\n(?=[-+*>0-9.) \t]{128})(?![-* \t]*+\n).{128}")
_MOST_DEDENTS = 8
_STARTS_LIST = lazy_re(r"(?:[-*+]|1[.)])[ \t]++\S")
_COMMENT_JOINT = lazy_re(r"-->[ \t]*+<!--")
_MARGIN = lazy_re(r"[\s>]*+")
_FENCE = lazy_re(r" {0,3}(`{3,}+(?!.*`)|~{3,}+)(.*)")
# With no line that could end it early, or be another fence.
_PLAIN_FENCE = lazy_re(
    r"\n( *+)(`{3,}+|~{3,}+)[^`\n]*+\n(?:\1(?![ \t]*+(?:```|~~~)).*+\n| *+\n)*+\1\2 *+(?=\n)"
)
_TAG_LINE = lazy_re(r"</?[A-Za-z].*> *+$")
_HIDDEN = (("<!--", "-->", "HTML comment"), ("<pre", "</pre>", "`<pre>` element"))
_BLOCKS = {"Paragraph", "Heading", "CodeBlock", "HtmlBlock", "List", "Item", "BlockQuote"}
_INLINE = ("", "")

Kind = Literal["paragraph", "heading", "row", "rule"]


@dataclass(slots=True)
class Block:
    """A paragraph, heading, table row or horizontal rule. An empty list item is a paragraph."""

    kind: Kind
    first: int  # the index of its first line
    columns: list[int]  # for each of its lines, where the text starts after bullets and `>`
    depth: int  # how many list items it is in
    opens: int  # how many of those start on its first line
    is_quoted: bool
    level: int = 0  # of a heading
    is_underlined: bool = False  # a setext heading; `columns` leaves out the underline

    @property
    def stop(self) -> int:
        return self.first + len(self.columns)

    def texts(self, prose: Sequence[str]) -> list[str]:
        return [prose[index][column:] for index, column in enumerate(self.columns, self.first)]


class CodeBlock(NamedTuple):
    line: int  # of the opening fence, or the first line of indented code
    end: int  # its last line, which is the closing fence if there is one
    info: str | None  # what follows the opening fence; None for indented code
    lines: list[Line]  # the code, without the indentation of the block


class Unclosed(NamedTuple):
    line: int
    kind: str  # "code fence", "HTML comment" or "`<pre>` element"
    end: int  # the last line that it hides


class Scan(NamedTuple):
    prose: list[str]  # the lines, with code and comments blank
    blocks: list[Block]
    code_blocks: list[CodeBlock]
    unclosed: Unclosed | None  # of several, the one that hides most


def scan(lines: Sequence[str], start: int = 0, *, indented_code: bool = True) -> Scan:
    """Reads the lines from the index `start`.

    Turn `indented_code` off for prose or for part of a file, where indentation has lost the list
    that explains it.
    """
    return _Reader(lines, start, 0 if indented_code else _MOST_DEDENTS).read()


def without_plain_fences(text: str) -> str | None:
    """The text outside its fences, far more quickly than `scan` could tell.

    None for the few files in which a fence or a comment may not be closed.
    """
    if "```" in text or "~~~" in text:
        body = text.partition("\n---")[2] if text.startswith("---") else text
        text = text[: len(text) - len(body)] + _PLAIN_FENCE.sub("\n", f"\n{body}\n")
    comments = (each.partition("\n")[0] for each in text.split("<!--")[1:])
    is_open = any(sign in text for sign in ("```", "~~~", "<pre"))
    return None if is_open or not all("-->" in each for each in comments) else text


def _source(lines: Sequence[str], start: int) -> str:
    """What the parser is given: the lines at their own lengths, each after a line break."""
    texts = ["", *(" " * len(line) for line in lines[:start]), *lines[start:], ""]
    source = plain("\n".join(texts)).replace("[", "x")
    if "\n<<<<<<<" in source:
        clean, *conflicts = source.split("\n<<<<<<<")
        sides = (each.replace("\n=======", "\nx======", 1) for each in conflicts)
        source = "\n<<<<<<<".join([clean, *sides])
    source = _COMMENT_JOINT.sub(lambda found: "x" * len(found[0]), without_tags(source))
    return TOO_DEEP.sub(lambda found: found[0][:-1] + "x", source)


class _Reader:
    """Turns the parser's events, which have offsets in `source`, into blocks of `lines`."""

    def __init__(self, lines: Sequence[str], start: int, dedents: int) -> None:
        self.lines = lines
        self.dedents = dedents  # how often indented code may yet be read as Markdown
        self.source = _source(lines, start)
        self.starts = list(accumulate((len(line) + 1 for line in lines), initial=1))
        self.prose = list(lines)
        self.blocks: list[Block] = []
        self.code_blocks: list[CodeBlock] = []
        self.unclosed: list[Unclosed] = []
        self.depth = self.quotes = 0
        self.opens = 0  # list items that have started on `bullet_line`, and hold no block yet
        self.bullet_line = 0

    def read(self) -> Scan:
        events: Iterator[Event] = iter(pyromark.events_with_range(self.source))
        # Text is gathered from its pieces, since a tight list has no events for its paragraphs.
        text_start = text_end = 0
        for event, place in events:
            edge, name = _INLINE if "Text" in event else _edge(event)
            if not edge:
                text_start, text_end = text_start or place["start"], place["end"]
                continue
            if edge == "End" and name == "Heading":
                self._heading(place["start"], place["end"], int(event["End"]["Heading"][1]))
            elif text_start:
                self._paragraphs(text_start, self._index(text_end - 1))
            text_start = 0
            if name in ("Item", "BlockQuote"):
                self._container(name, place["start"], is_start=edge == "Start")
            elif name == "Rule":
                self._add("rule", *self._place(place["start"]))
            elif name == "CodeBlock":
                pieces = [piece for _, piece in _until_end(events)]
                is_fenced = event["Start"]["CodeBlock"] != "Indented"
                self._code(place["start"], place["end"], pieces, is_fenced)
            elif name == "HtmlBlock":
                list(_until_end(events))
                self._html(place["start"], place["end"])
        worst = max(self.unclosed, key=lambda one: one.end - one.line, default=None)
        return Scan(self.prose, self.blocks, self.code_blocks, worst)

    def _index(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def _place(self, offset: int) -> tuple[int, int]:
        """The line's index and the column of the first character from `offset` that is no space."""
        while self.source[offset] in " \t":
            offset += 1
        index = self._index(offset)
        return index, offset - self.starts[index]

    def _container(self, name: str, start: int, is_start: bool) -> None:
        step = 1 if is_start else -1
        if name == "BlockQuote":
            self.quotes += step
            return
        line = self._index(_after_margin(self.source, start)) if is_start else -1
        if line != self.bullet_line:
            self._bare_bullet()
        self.depth += step
        self.opens, self.bullet_line = self.opens + is_start, line

    def _bare_bullet(self) -> None:
        """A bullet with no text on its line is an empty paragraph, so the list keeps its shape."""
        if self.opens:
            self._add("paragraph", self.bullet_line, len(self.prose[self.bullet_line]))

    def _add(self, kind: Kind, index: int, column: int) -> Block:
        if index != self.bullet_line:
            self._bare_bullet()
        block = Block(kind, index, [column], self.depth, self.opens, self.quotes > 0)
        self.blocks.append(block)
        self.opens = 0
        return block

    def _paragraphs(self, start: int, last: int) -> Block:
        """Adds a paragraph, and returns its last block. A line that starts with `|` is a row."""
        first, column = self._place(start)
        if column and self.lines[first][column - 1] == "\\":  # an escape is in no event
            column -= 1
        block, count = None, len(self.blocks)
        for index in range(first, last + 1):
            line = self.lines[index]
            if block:
                column = len(line) - len(line.lstrip(" \t>" if self.quotes else " \t"))
                if self.dedents and _STARTS_LIST.match(line, column):
                    self._dedented(index, last, column)  # a list that is indented too far
                    break
            is_row = line.startswith("|", column)
            if not block or is_row or block.kind == "row":
                block = self._add("row" if is_row else "paragraph", index, column)
            else:
                block.columns.append(column)
        if self.source.find("<", start, self.starts[last + 1]) >= 0:
            for each in self.blocks[count:]:
                self._blank_inline(each)
        return self.blocks[-1]

    def _blank_inline(self, block: Block) -> None:
        text = "\n".join(self.prose[block.first : block.stop])
        if "<" in text and (visible := blank_hidden(text)) != text:
            self.prose[block.first : block.stop] = map(str.rstrip, visible.split("\n"))

    def _heading(self, start: int, end: int, level: int) -> None:
        first, last = self._index(start), self._index(end - 1)
        if first == last:
            block = self._add("heading", *self._place(start))
            block.level = level
            self._blank_inline(block)
            return
        block = self._paragraphs(start, last - 1)
        if block.kind == "row" or _TAG_LINE.match(self.lines[block.first], block.columns[0]):
            column = _after_margin(self.lines[last], 0)
            self._add("rule" if level == 2 else "paragraph", last, column)
        else:
            block.kind, block.level, block.is_underlined = "heading", level, True

    def _code(self, start: int, end: int, pieces: list[dict[str, int]], is_fenced: bool) -> None:
        (first, column), last = self._place(start), self._index(end - 1)
        code = [line for piece in pieces for line in self._lines(piece["start"], piece["end"])]
        if not is_fenced and self.dedents:
            self._dedented(first, last, column)
            return
        fence = _FENCE.match(self.lines[first], column) if is_fenced else None
        self.code_blocks.append(CodeBlock(first + 1, last + 1, fence and fence[2].strip(), code))
        self._hide(first, last, column)
        if fence:
            # If another fence opens inside, this one lacks its closer, and has taken that one's.
            inner = ((n, _FENCE.match(text)) for n, text in code if fence[1] in text)
            ends = [n - 1 for n, found in inner if found and found[1].startswith(fence[1])]
            if last + 1 == (code[-1].number if code else first + 1):
                ends.append(last + 1)
            self.unclosed += (Unclosed(first + 1, "code fence", each) for each in ends)

    def _lines(self, start: int, end: int) -> Iterator[Line]:
        first = self._index(start)
        for index in range(first, self._index(end - 1) + 1 if end > start else first):
            yield Line(index + 1, self.lines[index][max(start - self.starts[index], 0) :])

    def _dedented(self, first: int, last: int, column: int) -> None:
        """Reads an indented block as Markdown, as if its first line had no indentation."""
        lines = self.lines[first : last + 1]
        margins = [column, *(min(column, _after_margin(line, 0)) for line in lines[1:])]
        texts = [line[margin:] for line, margin in zip(lines, margins, strict=True)]
        inner = _Reader(texts, 0, self.dedents - 1).read()
        for row, text in enumerate(inner.prose):
            self.prose[first + row] = text and lines[row][: margins[row]] + text
        for block in inner.blocks:
            added = self._add(block.kind, first + block.first, 0)
            added.columns = [margins[n] + each for n, each in enumerate(block.columns, block.first)]
            added.depth += block.depth
            added.opens += block.opens
            added.level, added.is_underlined = block.level, block.is_underlined
        for code in inner.code_blocks:
            moved = [Line(first + number, text) for number, text in code.lines]
            self.code_blocks.append(
                CodeBlock(first + code.line, first + code.end, code.info, moved)
            )

    def _html(self, start: int, end: int) -> None:
        """Hides a comment or `<pre>` element. What follows it on its last line is visible."""
        (first, column), last = self._place(start), self._index(end - 1)
        html = self.source[self.starts[first] + column : end]
        closer, kind = next((each[1:] for each in _HIDDEN if html.startswith(each[0])), ("", ""))
        if not closer:
            self._paragraphs(start, last)
            return
        closed = self.source.find(closer, max(start, self.starts[last]), end)
        after = closed + len(closer) - self.starts[last]
        rest = blank_hidden(self.lines[last][after:]).rstrip() if closed >= 0 else ""
        self._hide(first, last, column)
        if closed < 0:
            self.unclosed.append(Unclosed(first + 1, kind, last + 1))
        elif rest:
            self.prose[last] = self.prose[last].ljust(after) + rest
            if not self.blocks or self.blocks[-1].first != last:
                self._add("paragraph", last, 0)
            self.blocks[-1].columns = [len(self.prose[last]) - len(rest.lstrip())]

    def _hide(self, first: int, last: int, column: int) -> None:
        """Blanks the lines, except for a bullet before them."""
        self.prose[first : last + 1] = [""] * (last + 1 - first)
        if self.opens and self.bullet_line == first:
            self.prose[first] = self.lines[first][:column].rstrip()
        self._bare_bullet()


def _edge(event: object) -> tuple[str, str]:
    """("Start" or "End", the kind of block), or `_INLINE` for what is within a block's text."""
    if not isinstance(event, dict):
        return ("Start", "Rule") if event == "Rule" else _INLINE
    [(edge, tag)] = event.items()
    if edge == "Start" or edge == "End":
        [name] = [tag] if isinstance(tag, str) else tag
        if name in _BLOCKS:
            return edge, name
    return _INLINE


def _until_end(events: Iterator[Event]) -> Iterator[Event]:
    return takewhile(lambda each: "End" not in each[0], events)


def _after_margin(text: str, start: int) -> int:
    margin = _MARGIN.match(text, start)
    return margin.end() if margin else start
