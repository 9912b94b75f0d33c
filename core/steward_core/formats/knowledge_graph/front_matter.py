"""What the values in the graph's front matter mean: a subset of YAML with its own faults."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from steward_core.quoting import quote
from steward_core.text.document import Document
from steward_core.text.front_matter import FrontMatterKey, find_front_matter, is_quoted, unquoted
from steward_core.text.lines import Line, indent_of

_INTEGER = re.compile("-?[0-9]{1,18}")
_QUOTED = re.compile(r"""("(?:[^"\\]++|\\.)*+"|'(?:[^']++|'')*+')(?:\s++#.*)?""")
_LIST_ITEM = re.compile(r"""\s*+((?:"[^"]*+"|'[^']*+')?[^,]*+),?""")


@dataclass(slots=True)
class KeyValue:
    line: int
    written: str  # the value on that line, without a comment
    items: list[Line] = field(default_factory=list)
    entries: dict[str, Line] = field(default_factory=dict)

    @property
    def is_bracketed(self) -> bool:
        return self.written.startswith("[") and self.written.endswith("]")

    @property
    def is_list(self) -> bool:
        return self.is_bracketed or not (self.written or self.entries)

    @property
    def is_bare_text(self) -> bool:
        return bool(self.written) and not self.is_bracketed and not is_quoted(self.written)

    @property
    def integer(self) -> int | None:
        return int(self.written) if _INTEGER.fullmatch(self.written) else None

    @property
    def text(self) -> str:
        """Any value as one piece of text; empty only if the value is."""
        if self.entries:
            return ", ".join(f"{key}: {value.text}" for key, value in self.entries.items())
        return ", ".join(value.text for value in self.values)

    @property
    def values(self) -> list[Line]:
        """The items of a list. A single value counts as a list of one."""
        is_single = self.written and not self.is_bracketed
        return [Line(self.line, unquoted(self.written).strip())] if is_single else self.items


class Fault(NamedTuple):
    line: int
    reason: str  # completes "The front matter of this file …"


@dataclass(frozen=True, slots=True)
class Header:
    """What could be read, even when there is a fault."""

    fields: dict[str, KeyValue]
    end: int = 0  # the line that closes it; 0 without one
    fault: Fault | None = None  # the first


def opens_block(document: Document) -> bool:
    return find_front_matter(document.lines[:1]) is not None


def parse_front_matter(document: Document) -> Header:
    block = find_front_matter(document.lines)
    if not (block and block.is_closed):
        absent = "is missing. Start the file with a block between two `---` lines"
        unclosed = "is never closed. End it with a `---` line"
        return Header({}, fault=Fault(1, unclosed if block else absent))
    fields, fault = {}, None
    for key in block.keys:
        value = _value(key)
        for line in key.below:
            if advice := _take(value, line, key):
                reason = f"has an invalid line, {quote(line.text.strip())}. {advice}"
                fault = fault or Fault(line.number, reason)
        if key.name:
            fields[key.name] = value
    return Header(fields, block.end, fault)


def _value(key: FrontMatterKey) -> KeyValue:
    value = KeyValue(key.line, _uncommented(key.value))
    if value.is_bracketed:
        parts = (part.strip() for part in _LIST_ITEM.findall(value.written[1:-1]))
        value.items += (Line(key.line, unquoted(part).strip()) for part in parts if part)
    return value


def _take(value: KeyValue, line: Line, key: FrontMatterKey) -> str | None:
    """Adds a line below the key to its value, or returns advice if the line fits no form."""
    text = line.text.strip()
    is_item = text == "-" or text.startswith("- ")
    if not line.text[0].isspace():
        return "Indent the item by two spaces" if is_item else "Write each line as `key: value`"
    if value.written or not key.name:
        if is_item:
            return "Items can follow only a key that has no value on its own line"
        return "A value cannot wrap, so join it to the line above"
    if is_item and not value.entries:
        value.items.append(Line(line.number, unquoted(_uncommented(text[1:])).strip()))
        return None
    name, colon, rest = text.partition(":")
    if value.items or not colon or name.startswith(("- ", "[")):
        return "A value cannot wrap: write a list as indented `- item` lines, one line each"
    if indent_of(line.text) > indent_of(key.below[0].text):
        return "Only one level of indented `key: value` lines is allowed"
    value.entries[name.strip()] = Line(line.number, unquoted(_uncommented(rest)).strip())
    return None


def _uncommented(text: str) -> str:
    text = text.strip()
    if quoted := _QUOTED.fullmatch(text):
        return quoted[1]
    return "" if text.startswith("# ") else text.partition("  #")[0].rstrip()
