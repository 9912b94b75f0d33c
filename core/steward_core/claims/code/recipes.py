"""What a script, target or task runs, with all that it calls in its own manifest."""

import json
from collections.abc import Iterator

from steward_core.claims.code.outline import block_at
from steward_core.text.lines import Line
from steward_core.text.patterns import lazy_re

_MOST_PARTS = 50  # of one recipe: the variables and other recipes that it uses
_HEAD = lazy_re(r"""\s*+(?:export )?@?["']?(\w[\w:.-]*?)["']?(?: [^:=\n]*+)?(?::(?!\w)|[?+]?=)""")
_SAYS_NOTHING = lazy_re(r"(?:^|\s)#.*|\b(?:echo|printf|desc:|summary:)\s[^;&|]*+")
_REFERENCE = lazy_re(r"\w[\w:.-]*+")


class Recipes:
    def __init__(self, path: str, text: str) -> None:
        lines = [line.rstrip() for line in text.split("\n")]
        self._parts: dict[str, list[Line]] = {}
        read = _scripts(text, lines) if path.endswith(".json") else _blocks(path, lines)
        for name, line in read:
            self._parts.setdefault(name, []).append(line)

    def lost_in(self, newer: "Recipes") -> set[str]:
        """The lines that leave a recipe, with all that those call."""
        lost = list(self._named_texts() - newer._named_texts())
        called: set[str] = set()
        for _, text in lost:
            for name in (self._parts.keys() & _REFERENCE.findall(text)) - called:
                called.add(name)
                lost += ((name, line.text) for line in self._parts[name])
        return {text for _, text in lost}

    def _named_texts(self) -> set[tuple[str, str]]:
        return {(name, line.text) for name, lines in self._parts.items() for line in lines}

    def lines(self, name: str) -> list[Line]:
        """Its own come first. There are none if the manifest lacks it."""
        names = [name] if name in self._parts else []
        for each in names:
            for _, text in self._parts[each]:
                used = (word for word in _REFERENCE.findall(text) if word in self._parts)
                names += [w for w in dict.fromkeys(used) if w not in names][
                    : _MOST_PARTS - len(names)
                ]
        return [line for each in names for line in self._parts[each]]


def _scripts(text: str, lines: list[str]) -> Iterator[tuple[str, Line]]:
    try:
        scripts = json.loads(text)["scripts"].items()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return
    start = next((at for at, line in enumerate(lines) if '"scripts"' in line), 0)
    keys = (
        (line.partition('":')[0].strip('\t "'), n)
        for n, line in enumerate(lines[start:], start + 1)
    )
    numbers = dict(reversed(list(keys)))
    for name, body in scripts:
        for command in body if isinstance(body, list) else [body]:
            yield name, Line(numbers.get(name, start + 1), str(command))


def _blocks(path: str, lines: list[str]) -> Iterator[tuple[str, Line]]:
    """Make, just and Task all put a recipe's commands below its name, indented."""
    depth = 2 if path.endswith((".yml", ".yaml")) else 0
    for start, line in enumerate(lines):
        head = _HEAD.match(line[:200])
        if not head or len(line) - len(line.lstrip()) != depth:
            continue
        for index in block_at(lines, start):
            text = line[head.end() :] if index == start else lines[index]
            yield (
                head[1],
                Line(index + 1, _SAYS_NOTHING.sub("", text).strip("\t @=").removeprefix("- ")),
            )
