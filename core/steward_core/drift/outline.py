"""Finds definitions and their blocks from indentation, which serves for most languages."""

import re
from collections.abc import Sequence

# Only the start of a line is searched, so a minified file costs no more than another.
_HEAD = 200
_MAX_DISTANCE = 1000

_KEYWORD = re.compile(
    r"(?:[a-z]+(?:\(\w+\))? )*?"
    r"(?:def|class|func|function\*?|fn|fun|interface|struct|enum|trait|type|module)"
    r" (?:\([^()]*\) )?(?:self\.)?(\w+)"
)
_SIGNATURE = re.compile(
    r"(?!(?:if|for|foreach|while|switch|catch|else|return|func|function)\b)"
    r"(?:[\w<>\[\],*&:]++ )*[*&]?(?:\w+::)?(\w+) ?\([^()]*\)[^(){};=]*\{$"
)
_SETTING = re.compile(r"""(?:- )?(?:[a-z]+ ){0,4}["']?([\w.-]++)["']?(?: *:?=(?!=)|:(?: |$))""")
_CLOSERS = (")", "]", "}", "{")


def routine_at(line: str) -> str | None:
    """The function, class or type that this line starts."""
    head = line.lstrip()[:_HEAD]
    found = _KEYWORD.match(head) or _SIGNATURE.match(head)
    return found[1] if found else None


def defined_at(line: str) -> str | None:
    """As `routine_at`, or else the variable or key that this line sets."""
    setting = _SETTING.match(line.lstrip()[:_HEAD])
    return routine_at(line) or (setting[1] if setting else None)


def block_at(lines: Sequence[str], start: int) -> range:
    """A line with the lines indented under it."""
    stop = start + 1
    for index in range(start + 1, min(len(lines), start + _MAX_DISTANCE)):
        if is_under(lines[index], lines[start]):
            stop = index + 1
        elif lines[index]:
            break
    return range(start, stop)


def enclosing(lines: Sequence[str], index: int) -> str | None:
    """The innermost routine around a line; outside any, the innermost setting."""
    chain = [lines[index]]
    depth = _indent(lines[index])
    for line in reversed(lines[max(0, index - _MAX_DISTANCE) : index]):
        if line and depth and _indent(line) < depth and not line.lstrip().startswith(_CLOSERS):
            chain.append(line)
            depth = _indent(line)
    return next(filter(None, [*map(routine_at, chain), *map(defined_at, chain)]), None)


def is_under(line: str, head: str) -> bool:
    depth = _indent(head)
    # The `) -> int:` that ends a wrapped signature stands level with its start.
    return _indent(line) > depth or (_indent(line) == depth and line.startswith(_CLOSERS, depth))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
