"""Finds a file's definitions, comments and tests without a parser.

Indentation and the start of a line serve for most languages.
"""

import re
from collections.abc import Sequence

from steward_core.claims.code.environment import reads_variable
from steward_core.claims.code.formatting.syntax import syntax_of
from steward_core.text.patterns import lazy_re

# Only the start of a line is searched, so a minified file costs no more than another.
_HEAD = 200
_MAX_DISTANCE = 1000

_KEYWORD = lazy_re(
    r"(?:[a-z]+(?:\(\w+\))? )*?"
    r"(?:defp?|class|func|function\*?|fn|fun|sub|interface|struct|enum|trait|type(?:alias)?"
    r"|module|mod|macro_rules!|object|record|protocol|message|service|model)"
    r" (?:\([^()]*\) )?(?:self\.)?(\w+)"
)
_SIGNATURE = lazy_re(
    r"(?!(?:if|for|foreach|while|switch|catch|else|return|func|function)\b)"
    r"(?:[\w<>\[\],*&:]++ )*[*&]?(?:\w+::)?(\w+)(?:<[^()]*>)? ?"
    r"\((?:[^()]|\([^()]*+\))*+\)[^(){};=]*\{$"
)
_SETTING = lazy_re(
    r"(?!(?:(?:el)?if|else|for|while|with|except|case|return|lambda) [^=:])(?:- )?"
    r"""(?:[a-z]+(?:\(\w+\))? ){0,4}(?:self\.|this\.|@)?["']?([\w.-]++)["']?"""
    r"(?: *:?=(?![=>~])|\??:(?: |$))"
)
_DECLARATION = lazy_re(
    r"(?:# ?define |(?:[a-z]+ )*?(?:const|let|var|val) (?:mut )?)(\w++)(?![ *&]++\w++ ?[=(])"
    r"|(?:public|private|protected|internal|static) (?:[^=(]* )?\$?(\w++) ?(?:[(=;{:<]|$)"
)
# An import, or an argument. In Nix, `import ./file` is how a name is defined.
_BORROWED = lazy_re(r"\b(?:require|import)\b(?! \./)|^[\w.]++=.*[,)]$")
_PASSED_ON = lazy_re(r"(\w++)(?:=|: )\1,$")  # `verbose=verbose,` sets nothing
_CLOSERS = (")", "]", "}", "{", ">")
# In a class: `mount(` with its parameters below, or `fetch = (request) => {`.
_METHOD = lazy_re(r"(?:[a-z]+ )*#?(\w+)(?:<[^()]*>)?(?:\(|:? ?= (?:async )?[(<])")
_IMPORT = lazy_re(
    r"import |(?:pub )?(?:use|using) (?!\(|var )|from \S+ import |export .* from |#include"
    r"|(?:require )?[\w.-]++/\S++ v\d++\.\d"  # in a go.mod
    r"|(?:(?:const|let|var) [^=]++= ?)?require(?:_relative|_once)?[ (]++"
    r"""["'][^"']++["']\)?[\w.;]*+$"""
)
_ATTRIBUTE = lazy_re(r"#!?\[|@\w")
_WRAPPED_IMPORT = lazy_re(r"(?:(?:from \S+ )?import|(?:pub )?use) .*[({]$|export \{$")
_LOG_CALL = lazy_re(
    r"(?i)(?:self\.|this\.)?_?(?:log|logger|logging|console)(?:\.|::)"
    r"(?:trace|debug|info|warn|error|exception|log|print)\w*+!?\("
)
_TEST_BLOCK = lazy_re(r"mod tests?\b|(?:async )?def test_|class Test[A-Z]")
_LONG_STRING = r"""(?P<quotes>"{3}|'{3})(?s:[^"'\\]++|\\.|(?!(?P=quotes)).)*+(?P=quotes)?"""
_SHORT_STRING = r"""\"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
# Every string is matched, or the quotes that close one could be taken to open a docstring.
_PYTHON = lazy_re(
    r"(?m)(?P<comment>^[ \t]*+#(?!!).*)|#.*"
    rf"|(?P<docstring>(?:\A|(?<=:\n))[ \t]*+r?)?{_LONG_STRING}|{_SHORT_STRING}"
)


def without_comments(path: str, text: str) -> str:
    """Blanks the comments and docstrings that start a line. Every line keeps its number."""
    syntax = syntax_of(path, text)
    if syntax.python:
        return _PYTHON.sub(_blank_if_prose, text)
    return re.sub(rf"(?m)^[ \t]*+(?!#!)(?:{syntax.comment})", _blank, text)


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _blank_if_prose(found: re.Match[str]) -> str:
    return _blank(found) if found["comment"] or found["docstring"] is not None else found[0]


def lines_of_imports(lines: Sequence[str]) -> set[int]:
    """The lines that import, with the whole of an import that is wrapped."""
    found, opening = set(), ""
    for index, line in enumerate(lines):
        head = line.lstrip()[:_HEAD]
        if opening and (not line or is_under(line, opening)):
            found.add(index)
            continue
        opening = line[:_HEAD] if _WRAPPED_IMPORT.match(head) else ""
        if opening or _IMPORT.match(head):
            found.add(index)
    return found


def is_attribute(line: str) -> bool:
    return bool(_ATTRIBUTE.match(line.lstrip()))


def lines_of_logging(lines: Sequence[str]) -> set[int]:
    """The calls that write to a log, with their wrapped arguments."""
    found: set[int] = set()
    for index, line in enumerate(lines):
        if index not in found and _LOG_CALL.match(line.lstrip()[:_HEAD]):
            found.update(block_at(lines, index))
    return found


def lines_of_tests(lines: Sequence[str]) -> set[int]:
    """The tests that stand in a file beside its code."""
    starts = (n for n, line in enumerate(lines) if "est" in line and _TEST_BLOCK.match(line))
    return {index for start in starts for index in block_at(lines, start, len(lines))}


def routine_at(line: str) -> str | None:
    """The function, class or type that this line starts."""
    head = line.lstrip()[:_HEAD]
    found = _KEYWORD.match(head) or _SIGNATURE.match(head)
    return found[1] if found else None


def defined_at(line: str) -> str | None:
    """As `routine_at`, or else the variable, member or key that this line sets."""
    head = line.lstrip()[:_HEAD]
    found = None if _PASSED_ON.match(head) else _SETTING.match(head) or _DECLARATION.match(head)
    return routine_at(line) or (found[found.lastindex or 0] if found else None)


def introduces(line: str, name: str) -> bool:
    """Whether the line defines the name as the repository's own, and does not merely set it."""
    if "." in name:  # a property may also be an XML element, or a string that a constant holds
        is_constant = name.count(".") > 1 and (f'= "{name}' in line or f"= '{name}" in line)
        return is_constant or defined_at(line) == name or line.lstrip().startswith(f"<{name}>")
    is_defined = defined_at(line) == name and not _BORROWED.search(line.strip())
    return is_defined or reads_variable(line, name)


def block_at(lines: Sequence[str], start: int, limit: int = _MAX_DISTANCE) -> range:
    """A line with the lines indented under it."""
    stop = start + 1
    for index in range(start + 1, min(len(lines), start + limit)):
        if is_under(lines[index], lines[start]):
            stop = index + 1
        elif lines[index]:
            break
    return range(start, stop)


def signature_at(lines: Sequence[str], block: range) -> range:
    """The lines of a routine that come before its body; none if the block is no routine."""
    ends = (index + 1 for index in block if lines[index].endswith(("{", ":")))
    is_routine = routine_at(lines[block.start])
    return range(block.start, next(ends, block.start) if is_routine else block.start)


def enclosing(lines: Sequence[str], index: int) -> str | None:
    """The innermost routine around a line; outside any, the innermost setting."""
    chain = [lines[index]]
    depth = _indent(lines[index])
    for line in reversed(lines[max(0, index - _MAX_DISTANCE) : index]):
        if line and depth and _indent(line) < depth and not line.lstrip().startswith(_CLOSERS):
            chain.append(line)
            depth = _indent(line)
    routines = map(_routine_within, chain, [*chain[1:], ""])
    return next(filter(None, [*routines, *map(defined_at, chain)]), None)


def _routine_within(line: str, outer: str) -> str | None:
    method = _METHOD.match(line.lstrip()[:_HEAD]) if "class" in outer[:_HEAD].split() else None
    return routine_at(line) or (method[1] if method else None)


def is_under(line: str, head: str) -> bool:
    depth = _indent(head)
    # The `) -> int:` that ends a wrapped signature stands level with its start.
    return _indent(line) > depth or (_indent(line) == depth and line.startswith(_CLOSERS, depth))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
