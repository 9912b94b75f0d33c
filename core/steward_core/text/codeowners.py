"""Reads a CODEOWNERS file as GitHub does."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from steward_core.text.paths import anchored, folders_above, matches_glob

# GitHub reads the first of these that exists.
LOCATIONS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")
LOGIN = r"[A-Za-z0-9][A-Za-z0-9_-]{0,38}"

_HANDLE = re.compile(rf"@({LOGIN}(?:/[A-Za-z0-9_-]{{1,100}})?)")
_WORD = re.compile(r"(?:\\.|[^\s\\])++")
_LONGEST_PATTERN = 500


class Ownership(NamedTuple):
    pattern: str
    owners: tuple[str, ...]  # logins and teams without the `@`; an e-mail address is left out


def read_codeowners(lines: Iterable[str]) -> list[Ownership]:
    rules = []
    for line in lines:
        pattern, *rest = _WORD.findall(re.split(r"(?:^|\s)#", line, maxsplit=1)[0]) or [""]
        if 0 < len(pattern) <= _LONGEST_PATTERN and not pattern.startswith("!"):
            owners = (found[1] for word in rest if (found := _HANDLE.fullmatch(word)))
            rules.append(Ownership(re.sub(r"\\(.)", r"\1", pattern), tuple(owners)))
    return rules


def owners_of(path: str, rules: Sequence[Ownership]) -> tuple[str, ...]:
    """A path's owners. The last rule that matches decides, even if it names nobody."""
    return next((rule.owners for rule in reversed(rules) if _covers(rule.pattern, path)), ())


def _covers(pattern: str, path: str) -> bool:
    glob = anchored(pattern)
    # Unlike in .gitignore, `docs/*` does not reach into the folders below `docs`.
    folders = () if pattern.endswith("/*") else folders_above(path)
    files = () if pattern.endswith("/") else (path,)
    return any(matches_glob(each, glob) for each in (*files, *folders))
