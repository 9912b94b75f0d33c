"""Reads what an instruction file may refer to.

Anything may be tried as a reference, because one that never resolved is never reported.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from steward_core.formats.agent_instructions.commands import names_in_command
from steward_core.formats.agent_instructions.symbols import names_in_span
from steward_core.records.parsing import without_position
from steward_core.text.document import Document
from steward_core.text.front_matter import find_front_matter
from steward_core.text.inline import code_ranges, links
from steward_core.text.markdown import Line, paragraphs
from steward_core.text.scanner import CodeBlock
from steward_core.text.spans import overwrite

Kind = Literal["path", "link", "import", "glob", "scope", "symbol", "command", "package"]

_LONGEST = 1024
_SHELLS = {"", "text", "txt", "plain", "plaintext", "tree", "sh", "bash", "zsh", "fish", "shell"}
_SHELLS |= {"console", "shell-session", "terminal", "powershell", "pwsh", "ps1", "bat", "cmd"}
# Brackets are part of a word only in pairs, as in `app/(shop)/[id]/` and `src/<name>/`.
_WORD = re.compile(
    r"""(?:[^\s"'`“”‘’(){}\[\]<>,;|&=—…。，、；：（）「」]++"""
    r"|\{[^\s{}]{1,200}+\}|<[\w -]{1,40}+>(?=[/.])"
    r"|(?<=/)<[\w -]{1,40}+>|(?<=/)\[[\w.-]{1,40}+\]|(?<=/)\([\w.-]{1,40}+\))++"
)
_LINK_TARGET = re.compile(r"\]\([^()\n]*+\)")
_FILE_NAME = re.compile(r"\.[A-Za-z]\w*+$")
_PACKAGE = re.compile(r"@[\w.-]++/[\w.-]++|[a-z][a-z0-9]*+(?:[-_][a-z0-9]++)++")
_EXAMPLE = re.compile(
    r"\b(?:e\.g\.|eg\b|such\s++as\b|like\b|for\s++instance\b|examples?\b|naming\b"
    r"|instead\s++of\b|rather\s++than\b)"
    r"(?:e\.g\.|[^.;)]|\.(?!\s))*+",
    re.IGNORECASE,
)
# What these commands name is in another revision, or is about to be made.
_NOT_IN_THE_TREE = re.compile(
    r"\b(?:git\s++(?:show|ls-tree|cat-file|log)|mkdir|touch)\s[^|;&]*+|\s>>?\s*+\S++"
)
_KEY = re.compile(r"(\w++):")
_LIST_ITEM = re.compile(r"(?:\{[^{}]*+\}|[^,])++")
_BRANCH = re.compile(r"([\s│|]*?)(?:[├└][─-]*+|[|`+\\]--+)\s*+(\S++)")
_OUTLINE_ENTRY = re.compile(r"(\s*+)(?:[-*] )?(\S++)(?:\s{2}|\s[#(←—–-]|\s*+$)")


class Reference(NamedTuple):
    line: int
    kind: Kind
    name: str  # what to look up: a path, a glob or a name
    written: str  # as it stands in the line; empty in a tree diagram, where no fix is offered
    family: str = ""  # of a command or package: the kind of manifest that would define it


def read_references(document: Document) -> list[Reference]:
    found = list(read_links(document))
    found += (Reference(n, "scope", glob, glob) for n, glob in scope_fields(document)[1])
    for paragraph in paragraphs(document.body):
        found += _in_paragraph(paragraph)
    for block in document.code_blocks:
        found += _in_block(block)
    return sorted(dict.fromkeys(found), key=lambda reference: reference.line)


def scope_fields(document: Document) -> tuple[bool, list[Line]]:
    """Whether a rule always applies, and its globs. Cursor's front matter is not valid YAML."""
    front_matter = find_front_matter(document.lines)
    key, is_always = "", False
    globs: list[Line] = []
    for number, text in front_matter.lines if front_matter else ():
        if found := _KEY.match(text):
            key, text = found[1], text[found.end() :]
        value = text.partition(" #")[0].strip().removeprefix("- ")
        if key == "alwaysApply":
            is_always = is_always or value.lower() == "true"
        elif key in ("applyTo", "globs", "paths") and len(value) <= _LONGEST:
            value = value.removeprefix("[").removesuffix("]") if value[:1] in "[]" else value
            items = (item.strip("\"' ") for item in _LIST_ITEM.findall(value))
            globs += [Line(number, item) for item in items if item and item[0] not in "#>|"]
    return is_always, [] if is_always else globs


def read_links(document: Document) -> Iterator[Reference]:
    for link in links(document.prose):
        written = link.target.partition("#")[0].partition("?")[0].removeprefix("mdc:")
        path = link._replace(target=written).path
        if path and len(path) <= _LONGEST:
            from_root = "/" * link.target.startswith("mdc:")
            yield Reference(link.line, "link", from_root + without_position(path), written)


def _in_paragraph(paragraph: Line) -> Iterator[Reference]:
    text = paragraph.text
    spans = list(code_ranges(text))
    prose = overwrite(text, spans, " ")
    prose = overwrite(prose, (found.span() for found in _LINK_TARGET.finditer(prose)), " ")
    # Words are blanked so that `example.py` introduces no example.
    words = [word for word in _WORD.finditer(prose) if "." in word[0] or "/" in word[0]]
    words = [word for word in words if _is_path_like(_trimmed(word[0]))]
    sentences = overwrite(prose, ((w.start(), w.end() - 1) for w in words), " ")
    examples = overwrite(text, (found.span() for found in _EXAMPLE.finditer(sentences)), "\0")
    places = [(*span, True) for span in spans] + [(*word.span(), False) for word in words]
    line, seen = paragraph.number, 0
    for start, end, is_span in sorted(places):
        line, seen = line + text.count("\n", seen, start), start
        written = text[start:end]
        found = _in_span(line, written.strip("`").strip()) if is_span else _in_prose(line, written)
        is_example = examples[start] == "\0"
        yield from (each for each in found if not (is_example and _is_bare(each)))


def _is_bare(reference: Reference) -> bool:
    is_name = reference.kind in ("path", "glob", "symbol")
    return is_name and "/" not in reference.name.rstrip("/")


def _in_prose(line: int, word: str) -> Iterator[Reference]:
    word = _trimmed(word)
    if word.startswith("@"):
        yield _path(line, word[1:])._replace(kind="import")
    elif "*" not in word:
        yield _path(line, word)._replace(name=without_position(word.replace("\\_", "_")))


def _trimmed(word: str) -> str:
    """Without the emphasis and punctuation around a word of prose."""
    word = word.rstrip(".:!?").strip("*").rstrip(".:!?")
    return word.strip("_") if word.startswith("_") and word.endswith("_") else word


def _in_span(line: int, text: str) -> Iterator[Reference]:
    if not text or len(text) > _LONGEST:
        return
    if "*" not in text:
        yield _path(line, text)  # a whole span may be a path with spaces, or `Makefile`
    if _PACKAGE.fullmatch(text):
        yield Reference(line, "package", text, text, "package")
    yield from (Reference(line, "symbol", name, name) for name in names_in_span(text))
    for number, part in enumerate(text.split("\n"), line):
        yield from _words(number, part)
    yield from _commands(line, text)


def _in_block(block: CodeBlock) -> Iterator[Reference]:
    lines = [line for line in block.lines if len(line.text) <= _LONGEST]
    is_shell = "".join((block.info or "").lower().split()[:1]) in _SHELLS
    is_drawn = any(_BRANCH.match(line.text) for line in lines)
    if is_drawn or (is_shell and _is_outline(lines)):
        yield from _tree(lines, is_drawn)
    elif is_shell:
        for number, text in lines:
            yield from _words(number, text)
            yield from _commands(number, text)


def _words(line: int, text: str) -> Iterator[Reference]:
    for found in _WORD.findall(_NOT_IN_THE_TREE.sub(" ", text)):
        word = found.removesuffix("/...").rstrip(".:")
        if "*" not in word:
            if _is_path_like(word):
                yield _path(line, word.removeprefix("@"))
        elif _is_path_like(word) and any(map(str.isalnum, word)):
            yield Reference(line, "glob", word, word)


def _commands(line: int, text: str) -> Iterator[Reference]:
    for family, name in names_in_command(text):
        yield Reference(line, "package" if family == "package" else "command", name, name, family)


def _is_outline(lines: list[Line]) -> bool:
    """Whether a block draws a tree by indentation alone."""
    entries = [_OUTLINE_ENTRY.match(text) for _, text in lines]
    return any(
        above and below and above[2].endswith("/") and len(below[1]) > len(above[1])
        for above, below in pairwise(entries)
    )


def _tree(lines: list[Line], is_drawn: bool) -> Iterator[Reference]:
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
        path = (above + entry[2].strip("`,:"))[:_LONGEST]
        parents.append((depth, path))
        yield Reference(number, "glob" if "*" in path else "path", path, "")


def _is_path_like(word: str) -> bool:
    if len(word) > _LONGEST or "://" in word or word in ("e.g", "E.g", "i.e"):
        return False
    return "/" in word or _FILE_NAME.search(without_position(word)) is not None


def _path(line: int, text: str) -> Reference:
    written = without_position(text)
    return Reference(line, "path", written.replace("\\", "/"), written)
