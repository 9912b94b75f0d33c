"""Fields: bullets that start with a label and a colon."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from steward_core.text.markdown import BULLET, Line, indent_of

FIELD = re.compile(
    r"[ \t]*+[-*+][ \t]++(?:\*\*|__)?([A-Za-z][A-Za-z -]{0,30}+)"
    r"(?:\*\*|__)?:(?:(?:\*\*|__)(?=\s|$))?"
)
_STATUS_WORD = re.compile(r"[`*_]{0,3}+([^\W\d_](?:[^\W\d_]|-)*+)")


class Field(NamedTuple):
    label: str
    line: int
    end: int  # the last line that it wraps onto
    value: str  # with its wrapped lines joined, and without its sub-bullets

    @property
    def status_word(self) -> str | None:
        found = _STATUS_WORD.match(self.value)
        return found[1] if found else None


def parse_fields(prose: Sequence[str], start: int = 0) -> list[Field]:
    fields: list[Field] = []
    for index in range(start, len(prose)):
        line = prose[index]
        if ":" in line and (found := FIELD.match(line)):
            value, end = line[found.end() :].strip(), index + 1
            while end < len(prose) and _wraps(prose[end], line):
                end += 1
            if end > index + 1:
                value = " ".join([value, *map(str.strip, prose[index + 1 : end])]).strip()
            fields.append(Field(found[1], index + 1, end, value))
    return fields


def evidence_lines(prose: Sequence[str], fields: Iterable[Field]) -> list[Line]:
    """Every line of every `Evidence` field, sub-bullets included."""
    lines: list[Line] = []
    end = 0
    for field in fields:
        if field.label == "Evidence" and field.line > end:
            indent, end = indent_of(prose[field.line - 1]), field.line
            while end < len(prose) and (not prose[end].strip() or indent_of(prose[end]) > indent):
                end += 1
            lines += [Line(n, prose[n - 1]) for n in range(field.line, end + 1) if prose[n - 1]]
    return lines


def _wraps(line: str, bullet: str) -> bool:
    if line[:1] not in (" ", "\t") or not line.strip():
        return False
    return not BULLET.match(line) and indent_of(line) > indent_of(bullet[:200])
