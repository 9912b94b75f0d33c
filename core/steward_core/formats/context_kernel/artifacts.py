"""Active artifacts, and where in the tree their paths lead."""

import re
from dataclasses import dataclass
from datetime import date

from steward_core.formats.context_kernel.page import date_after, split_at
from steward_core.quoting import shorten
from steward_core.records.context import Context
from steward_core.text.inline import code_spans
from steward_core.text.markdown import Line

_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]++://")
_ABSOLUTE = re.compile(r"[/\\]|~[/\\]|[A-Za-z]:[/\\]")
_LONGEST_TAIL = 40


@dataclass(frozen=True, slots=True)
class Artifact:
    line: int
    text: str
    cited: str | None  # the path as written
    path: str | None  # where that is in the tree
    touched: date | None

    @property
    def title(self) -> str:
        """Its type and path: "plan: outputs/launch.md"."""
        kind = self.text.partition("`")[0].strip(" :*_[]—–-")
        return shorten(": ".join(filter(None, (kind, self.path or self.cited))), 200)

    @property
    def summary(self) -> str:
        after_path = self.text.split("`", 2)[-1]
        return split_at(after_path, "last touched")[0].lstrip(" `:,—–-")

    @property
    def is_missing(self) -> bool:
        """An absolute path that leads nowhere may well exist on its author's computer."""
        cited = self.cited
        return bool(
            cited and self.path is None and not (_URL.match(cited) or _ABSOLUTE.match(cited))
        )


def read_artifact(ctx: Context, item: Line) -> Artifact:
    cited = next(iter(code_spans(item.text)), None) or None
    path = locate(ctx, cited) if cited else None
    return Artifact(item.number, item.text, cited, path, date_after(item.text, "last touched"))


def locate(ctx: Context, cited: str) -> str | None:
    """An absolute path is its author's: its longest tail of two names or more is looked for."""
    if _URL.match(cited):
        return None
    slashed = cited.replace("\\", "/")
    if not _ABSOLUTE.match(cited):
        return ctx.root if slashed in (".", "./") else ctx.locate(slashed)
    names = [name for name in slashed.split("/")[1:] if name][-_LONGEST_TAIL:]
    tails = ("/".join(names[start:]) for start in range(len(names) - 1))
    return next(filter(None, map(ctx.locate, tails)), None)
