"""The settings at the top of the graph's Python scripts.

The scripts are neither run nor compiled. One scan finds the assignments, and only a string, a
collection of strings or a map of strings counts as a value.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from steward_core.formats.knowledge_graph.layout import MACHINERY_KINDS
from steward_core.text.document import Document

_PROJECT_KINDS = "root subsystem stack platform data crosscut domain expertise deviation"
_KINDS = frozenset([*_PROJECT_KINDS.split(), *MACHINERY_KINDS.values()])
_MOST_CHARACTERS = 65_536  # of one value

# Strings and comments are matched too, so that an assignment shown inside one is passed over.
_ASSIGNMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?|'\'\'(?:[^'\\]++|\\.|'(?!''))*+(?:'\'\')?'''
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|#[^\n]*+"""
    r"|^(ROOT_ID|KINDS|KIND_PREFIX|TEST_GLOBS)[ \t]*+(?::[^=\n]*+)?=(?!=)",
    re.DOTALL | re.MULTILINE,
)
_TOKEN = re.compile(r"""[ \t]++|#.*|\\\n|[rRuU]?(?:"([^"\n]*+)"|'([^'\n]*+)')|(.|\n)""")
# The shape of a value, with `s` for each string.
_TEXT = re.compile(r"s|\(s\)")
_COLLECTION = re.compile(r"[\[({](?:s,)*+s?[\])}]|(?:s,)++s?")
_MAP = re.compile(r"\{(?:s:s,)*+(?:s:s)?\}")


@dataclass(frozen=True, slots=True)
class Settings:
    root_id: str
    kinds: frozenset[str]
    prefixes: Mapping[str, str]
    test_globs: tuple[str, ...] | None  # None for the default

    def prefix(self, kind: str) -> str:
        return self.prefixes.get(kind, kind) + "."


def read_settings(script: Document) -> Settings:
    starts = {found[1]: found.end() for found in _ASSIGNMENT.finditer(script.text) if found[1]}

    def literal(name: str, shape: re.Pattern[str]) -> list[str] | None:
        if name not in starts:
            return None
        tokens = list(_tokens(script.text, starts[name]))
        fits = shape.fullmatch("".join(sign for sign, _ in tokens))
        return [text for sign, text in tokens if sign == "s"] if fits else None

    kinds, globs = literal("KINDS", _COLLECTION), literal("TEST_GLOBS", _COLLECTION)
    pairs = literal("KIND_PREFIX", _MAP) or []
    return Settings(
        root_id=(literal("ROOT_ID", _TEXT) or ["root"])[0],
        kinds=_KINDS if kinds is None else frozenset(kinds),
        prefixes=dict(zip(pairs[::2], pairs[1::2], strict=True)),
        test_globs=None if globs is None else tuple(globs),
    )


def _tokens(source: str, start: int) -> Iterator[tuple[str, str]]:
    """(sign, text) up to the end of the statement. Any other letter has the sign `?`."""
    depth = 0
    for found in _TOKEN.finditer(source, start, start + _MOST_CHARACTERS):
        sign = found[3]
        if sign in ("\n", ";") and depth <= 0:
            return
        if found.lastindex and not sign:
            yield "s", found[found.lastindex]
        elif sign and sign != "\n":
            depth += (sign in "[({") - (sign in "])}")
            yield sign if sign in "[](){},:" else "?", ""
