"""Edits that change what a line cites."""

import re
from collections.abc import Iterable, Mapping
from posixpath import relpath
from typing import NamedTuple

from steward_core.formats.project_context.parsing.citations import REFERENCE_IN_PROSE
from steward_core.formats.project_context.parsing.pages import Page
from steward_core.formats.project_context.pins import Pin
from steward_core.model.findings import Edit
from steward_core.records.context import Context
from steward_core.text.paths import parent

_FITS_TEXT_FORM = re.compile(r"[\w./-]*+")
_NEEDS_ESCAPE = re.compile(r"[\s()<>#?%]")


class Rewrite(NamedTuple):
    page: Page
    line: int
    old: str
    new: str


def repinned(ctx: Context, pin: Pin, path: str, commit: str) -> Rewrite | None:
    """None if the anchor's form cannot spell `path`."""
    anchor = pin.anchor
    if path == pin.cited:
        written = anchor.written
    elif anchor.is_link:
        written = link_to(pin.page, path)
    elif _FITS_TEXT_FORM.fullmatch(written := path.removeprefix(f"{ctx.root}/")):
        written = written if "." in written or "/" in written else f"./{written}"
    else:
        return None
    new = f"{written}@{ctx.history.abbreviate(commit, len(anchor.pin))}"
    return Rewrite(pin.page, anchor.line, f"{anchor.written}@{anchor.pin}", new)


def link_to(page: Page, path: str) -> str:
    relative = relpath(f"/{path}", f"/{parent(page.path)}")
    return _NEEDS_ESCAPE.sub(lambda c: "".join(f"%{b:02X}" for b in c[0].encode()), relative)


def line_edits(rewrites: Iterable[Rewrite]) -> dict[tuple[Page, int], Edit]:
    """One for each line, so that the fixes of two citations on a line do not collide."""
    by_line: dict[tuple[Page, int], dict[str, str]] = {}
    for page, line, old, new in rewrites:
        by_line.setdefault((page, line), {})[old] = new
    return {
        (page, line): Edit.replace(line, _substituted(page.document.lines[line - 1], changes))
        for (page, line), changes in by_line.items()
    }


def _substituted(text: str, changes: Mapping[str, str]) -> str:
    """Whole citations only. A reference is matched first, so that its tail is left alone."""
    olds = "|".join(map(re.escape, sorted(changes, key=len, reverse=True)))
    pattern = rf"{REFERENCE_IN_PROSE.pattern}|(?<![\w./-])(?:{olds})(?![\w@]|[./-]\w)"
    return re.sub(pattern, lambda found: changes.get(found[0], found[0]), text)
