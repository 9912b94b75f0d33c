"""Reads the YAML nodes of a configuration file against the declared keys."""

from collections.abc import Iterator
from typing import Any

from steward_core.config.keys import KEYS, SECTIONS, Key, rule_codes
from steward_core.config.model import Config, Problem, ReviewConfig
from steward_core.config.values import BadValueError, nearest
from steward_core.quoting import quote
from steward_core.text.bounded_yaml import Mapping, Node, Scalar, Sequence

MAX_PROBLEMS = 20

_KEYS = {key.name: key for key in KEYS}


def read_config(document: Node) -> tuple[Config, tuple[Problem, ...]]:
    reader = _Reader()
    reader.section("", document)
    if reader.problems:
        return Config(), tuple(reader.problems[:MAX_PROBLEMS])
    review = {key.field: value for key, value in reader.settings if key.section == "review"}
    rest = {key.field: value for key, value in reader.settings if key.section != "review"}
    return Config(**rest, review=ReviewConfig(**review)), ()


class _Reader:
    def __init__(self) -> None:
        self.settings: list[tuple[Key, Any]] = []
        self.problems: list[Problem] = []

    def section(self, section: str, node: Node) -> None:
        if not isinstance(node, Mapping):
            self._report(node, section, _not_a_section(section, node))
            return
        for written, value in self._pairs(section, node):
            name = f"{section}.{written.text}" if section else written.text
            if "." in written.text or not (name in _KEYS or name in SECTIONS):
                self._report(written, name, _unknown_key(section, written.text))
            elif _is_unset(value):
                continue
            elif name in SECTIONS:
                self.section(name, value)
            else:
                self.settings.append((_KEYS[name], self._setting(_KEYS[name], value)))

    def _setting(self, key: Key, node: Node) -> object:
        if key.shape == "per rule":
            return self._levels(key, node)
        if key.shape == "one":
            return self._value(key, key.name, node)
        items = node.items if isinstance(node, Sequence) else (node,)
        listed = [self._value(key, key.name, item) for item in items if not _is_unset(item)]
        if not listed and key.default:
            self._report(node, key.name, f"{quote(key.name)} is empty, so nothing would be read.")
        return tuple(dict.fromkeys(listed))

    def _levels(self, key: Key, node: Node) -> dict[str, object]:
        if not isinstance(node, Mapping):
            self._report(node, key.name, _wrong_shape(key.name, key.expected, node))
            return {}
        levels = {}
        codes = rule_codes() if node.pairs else []
        for code, level in self._pairs(key.name, node):
            name = f"{key.name}.{code.text}"
            if code.text in codes:
                levels[code.text] = self._value(key, name, level)
            else:
                guess = quote(nearest(code.text, codes))
                self._report(
                    code, name, f"There is no rule {quote(code.text)}. Did you mean {guess}?"
                )
        return levels

    def _value(self, key: Key, name: str, node: Node) -> object:
        if not isinstance(node, Scalar):
            expected = key.expected if key.shape == "list" else key.kind.expected
            self._report(node, name, _wrong_shape(name, expected, node))
            return None
        try:
            return key.kind.read(node.text.strip())
        except BadValueError as error:
            verb = "hold" if key.shape == "list" else "be"
            self._report(node, name, f"{quote(name)} cannot {verb} {quote(node.text)}: {error}")
            return None

    def _pairs(self, section: str, node: Mapping) -> Iterator[tuple[Scalar, Node]]:
        first_lines: dict[str, int] = {}
        for key, value in node.pairs:
            if len(self.problems) >= MAX_PROBLEMS:
                return
            if key.text in first_lines:
                message = f"{quote(key.text)} is already set on line {first_lines[key.text]}."
                self._report(key, f"{section}.{key.text}".lstrip("."), f"{message} Keep one.")
            else:
                first_lines[key.text] = key.line
                yield key, value

    def _report(self, node: Node, subject: str, message: str) -> None:
        self.problems.append(Problem(node.line, message, subject))


def _is_unset(node: Node) -> bool:
    return isinstance(node, Scalar) and node.is_null


def _described(node: Node) -> str:
    if isinstance(node, Scalar):
        return quote(node.text, 60)
    return "a list" if isinstance(node, Sequence) else "`key: value` pairs"


def _wrong_shape(name: str, expected: str, node: Node) -> str:
    return f"{quote(name)} takes {expected}, not {_described(node)}."


def _not_a_section(section: str, node: Node) -> str:
    if not section:
        found = _described(node)
        return f"The file must hold `key: value` lines, with a space after the colon, not {found}."
    example = next(key.leaf for key in KEYS if key.section == section)
    return _wrong_shape(section, f"indented keys such as {quote(example)}", node)


def _unknown_key(section: str, written: str) -> str:
    """Looks in every section, since a right key in the wrong place is a common slip."""
    homes = {key.leaf: key.section for key in KEYS} | dict.fromkeys(SECTIONS, "")
    guess = nearest(written.rpartition(".")[2], homes)
    place = ""
    if homes[guess] != section:
        place = f", indented under `{homes[guess]}:`" if homes[guess] else ", at the top level"
    inside = f" in {quote(section)}" if section else " at the top level" * bool(place)
    return f"There is no key {quote(written)}{inside}. Did you mean {quote(guess)}{place}?"
