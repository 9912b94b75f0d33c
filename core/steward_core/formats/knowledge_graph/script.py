"""Reads the settings at the top of a graph's Python scripts, which are parsed and never run."""

import ast
import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from steward_core.formats.knowledge_graph.layout import MACHINERY_KINDS
from steward_core.text.document import Document

_PROJECT_KINDS = "root subsystem stack platform data crosscut domain expertise deviation"
_KINDS = frozenset([*_PROJECT_KINDS.split(), *MACHINERY_KINDS.values()])
_MOST_CHARACTERS = 200_000  # a syntax tree takes some hundred times the memory of its text
_UNPARSABLE = (SyntaxError, ValueError, TypeError, MemoryError, RecursionError)


@dataclass(frozen=True, slots=True)
class LintSettings:
    root_id: str
    kinds: frozenset[str]
    prefixes: Mapping[str, str]
    test_globs: tuple[str, ...] | None  # None for the default

    def prefix(self, kind: str) -> str:
        return self.prefixes.get(kind, kind) + "."


def read_settings(script: Document) -> LintSettings:
    found = _constants(script.text)
    root_id, prefixes = found.get("ROOT_ID"), found.get("KIND_PREFIX")
    kinds, globs = _strings(found.get("KINDS")), _strings(found.get("TEST_GLOBS"))
    if not isinstance(prefixes, dict) or not _strings([*prefixes, *prefixes.values()]):
        prefixes = {}
    return LintSettings(
        root_id=root_id if isinstance(root_id, str) else "root",
        kinds=_KINDS if kinds is None else frozenset(kinds),
        prefixes=prefixes,
        test_globs=None if globs is None else tuple(globs),
    )


def _constants(script: str) -> dict[str, object]:
    """What the script last assigns to each name at its top level; None if that is no literal."""
    found: dict[str, object] = {}
    for statement in _statements(script[:_MOST_CHARACTERS]):
        match statement:
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=value)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
            ):
                found[name] = None
                with suppress(*_UNPARSABLE):
                    found[name] = ast.literal_eval(value)
    return found


def _strings(value: object) -> list[str] | None:
    """The items of a list, tuple or set that holds only strings."""
    if isinstance(value, list | tuple | set) and all(isinstance(each, str) for each in value):
        return sorted(value) if isinstance(value, set) else list(value)
    return None


def _statements(script: str) -> list[ast.stmt]:
    # The functions below the settings may be written for a newer Python than ours.
    for source in (script, script.partition("\ndef ")[0]):
        with suppress(*_UNPARSABLE), warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    return []
