"""Cuts a record into the pieces that may mention code: spans, shell lines, words and diagrams."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from steward_core.records.parsing import without_position
from steward_core.records.record import Record
from steward_core.text.document import Document
from steward_core.text.front_matter import front_matter_end
from steward_core.text.lines import Line
from steward_core.text.markdown import paragraphs
from steward_core.text.patterns import lazy_re
from steward_core.text.scanner import CodeBlock
from steward_core.text.spans import code_ranges, overwrite

LONGEST = 1024
_SHELLS = {"", "text", "txt", "plain", "plaintext", "tree", "sh", "bash", "zsh", "fish", "shell"}
_SHELLS |= {"console", "shell-session", "terminal", "powershell", "pwsh", "ps1", "bat", "cmd"}
# Brackets are part of a word only in pairs, as in `app/(shop)/[id]/` and `src/<name>/`.
_WORD = lazy_re(
    r"""(?:[^\s"'`“”‘’(){}\[\]<>,;|&=—…。，、；：（）「」『』【】・！？]++"""
    r"""|(?:(?<=\$)\([\w -]{1,40}+\)|\{\{[\w .]{1,40}+\}\})(?="?/)|(?<=[\w})])"(?=/)"""
    r"|\{[\w./-]++(?:, [\w./-]++){1,20}+\}"
    r"|\{[^\s{}]{1,200}+\}|<[\w -]{1,40}+>(?=[/.])"
    r"|(?<=/)<[\w -]{1,40}+>|(?<=/)\[[\w.-]{1,40}+\]|(?<=/)\([\w.-]{1,40}+\))++"
)
# Chinese and Japanese put no space around a word, and Korean joins a particle to it.
_UNSPACED = "\u3005-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LINK_TARGET = lazy_re(r"\]\([^()\n]*+\)")
_FILE_NAME = lazy_re(r"\.[A-Za-z]\w*+$")
_EXAMPLE = lazy_re(
    r"\b(?:e\.g\.|eg\b|such\s++as\b|like\b|for\s++instance\b|examples?\b|naming\b"
    r"|instead\s++of\b|rather\s++than\b)"
    r"(?:e\.g\.|[^.;)]|\.(?!\s))*+",
    re.IGNORECASE,
)
# What these commands name is in another revision, or is about to be made.
_NOT_IN_THE_TREE = lazy_re(
    r"\b(?:git\s++(?:show|ls-tree|cat-file|log)|mkdir|touch)\s[^|;&]*+|\s>>?\s*+\S++"
)
_BRANCH = lazy_re(r"([\s│|]*?)(?:[├└][─-]*+|[|`+\\]--+)\s*+(\S++)")
_OUTLINE_ENTRY = lazy_re(r"(\s*+)(?:[-*] )?(\S++)(?:\s{2}|\s[#(←—–-]|\s*+$|(?<=/)\s)")


class Piece(NamedTuple):
    line: int
    text: str
    # A code span, a line of a shell block, a word of prose that may be a path, or an entry of a
    # tree diagram, joined to its parents.
    form: Literal["span", "shell", "word", "entry"]
    is_example: bool = False  # it follows "e.g.", "such as" or the like

    def is_sample(self, name: str) -> bool:
        """Whether a name in it only illustrates. One with a folder is too exact for that."""
        return self.is_example and "/" not in name.rstrip("/")


def pieces_of(record: Record) -> list[Piece]:
    known, extent = record.document.parsed(_by_record), (record.line, record.end)
    if extent not in known:
        known[extent] = list(_read(record))
    return known[extent]


def path_words(piece: Piece) -> Iterator[Line]:
    """The words of a span or a shell line that may be paths or globs."""
    for number, text in enumerate(piece.text.split("\n"), piece.line):
        for found in _WORD.findall(_NOT_IN_THE_TREE.sub(" ", text)):
            if _is_path_like(word := found.removesuffix("/...").rstrip(".:")):
                yield Line(number, word)


def _by_record(_: Document) -> dict[tuple[int, int], list[Piece]]:
    return {}


def _read(record: Record) -> Iterator[Piece]:
    start, blocks = front_matter_end(record.document.lines), record.document.code_blocks
    for paragraph in paragraphs(line for line in record.prose if line.number > start):
        yield from _in_paragraph(paragraph)
    first = bisect_left(blocks, record.line, key=lambda block: block.line)
    for block in blocks[first : bisect_right(blocks, record.end, key=lambda block: block.line)]:
        yield from _in_block(block)


def _in_paragraph(paragraph: Line) -> Iterator[Piece]:
    text = paragraph.text
    spans = list(code_ranges(text))
    prose = overwrite(text, spans, " ")
    prose = overwrite(prose, (found.span() for found in _LINK_TARGET.finditer(prose)), " ")
    # Words are blanked so that `example.py` introduces no example.
    words = [word for word in _WORD.finditer(prose) if "." in word[0] or "/" in word[0]]
    words = [each for word in words for each in (word, *_within_unspaced(word))]
    words = [word for word in words if _is_path_like(_trimmed(word[0]))]
    sentences = overwrite(prose, ((w.start(), w.end() - 1) for w in words), " ")
    examples = overwrite(text, (found.span() for found in _EXAMPLE.finditer(sentences)), "\0")
    places = [(*span, True) for span in spans] + [(*word.span(), False) for word in words]
    line, seen = paragraph.number, 0
    for start, end, is_span in sorted(set(places)):
        line, seen = line + text.count("\n", seen, start), start
        piece = text[start:end].strip("`").strip() if is_span else _trimmed(text[start:end])
        if 0 < len(piece) <= LONGEST:
            yield Piece(line, piece, "span" if is_span else "word", examples[start] == "\0")


def _within_unspaced(word: re.Match[str]) -> Iterator[re.Match[str]]:
    """Its runs of other letters, and all from the first to the last, for a name in that script."""
    if not word[0].isascii() and len(word[0]) <= LONGEST and re.search(f"[{_UNSPACED}]", word[0]):
        for pattern in (f"[^{_UNSPACED}]++", f"[^{_UNSPACED}].*[^{_UNSPACED}]"):
            found = re.compile(pattern).finditer(word.string, *word.span())
            yield from (each for each in found if each[0] != word[0] and each[0][0] != "/")


def _trimmed(word: str) -> str:
    """Without the emphasis and punctuation around a word of prose."""
    word = word.rstrip(".:!?").strip("*").rstrip(".:!?")
    return word.strip("_") if word.startswith("_") and word.endswith("_") else word


def _in_block(block: CodeBlock) -> Iterator[Piece]:
    lines = [line for line in block.lines if len(line.text) <= LONGEST]
    is_shell = "".join((block.info or "").lower().split()[:1]) in _SHELLS
    is_drawn = any(_BRANCH.match(line.text) for line in lines)
    if is_drawn or (is_shell and _is_outline(lines)):
        yield from _tree(lines, is_drawn)
    elif is_shell:
        yield from (Piece(number, text, "shell") for number, text in lines)


def _is_outline(lines: list[Line]) -> bool:
    """Whether a block draws a tree by indentation alone."""
    entries = [_OUTLINE_ENTRY.match(text) for _, text in lines]
    return any(
        above and below and above[2].endswith("/") and len(below[1]) > len(above[1])
        for above, below in pairwise(entries)
    )


def _tree(lines: list[Line], is_drawn: bool) -> Iterator[Piece]:
    """Each entry of a tree diagram, joined to its parents."""
    parents: list[tuple[int, str]] = []
    for number, text in lines:
        branch = _BRANCH.match(text)
        entry = branch or _OUTLINE_ENTRY.match(text)
        if not entry or entry[2][0] in "│|#":
            continue
        if is_drawn and not branch and parents and len(entry[1]) > parents[0][0] + 1:
            continue  # a comment that runs on
        depth = len(entry[1]) - (0 if branch else 1)
        while parents and parents[-1][0] >= depth:
            parents.pop()
        above = parents[-1][1].rstrip("/") + "/" if parents else ""
        path = (above + entry[2].strip("`,:"))[:LONGEST]
        parents.append((depth, path))
        yield Piece(number, path, "entry")


def _is_path_like(word: str) -> bool:
    if len(word) > LONGEST or "://" in word or word in ("e.g", "E.g", "i.e"):
        return False
    return "/" in word or _FILE_NAME.search(without_position(word)) is not None
