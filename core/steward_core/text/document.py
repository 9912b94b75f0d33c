"""A record file as text, the same however it was saved."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from steward_core.caching import cached_property
from steward_core.text.markdown import without_fences

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Document:
    """A file that two trees share is one object, so `is` tells that it did not change."""

    path: str
    text: str = ""  # without a byte order mark, and with LF line ends
    size: int = 0  # in bytes, as stored
    problem: str | None = None  # why it cannot be read; completes "This file …"
    is_utf8: bool = True  # if not, `text` has U+FFFD for what could not be decoded
    _parses: dict[Callable[..., Any], Any] = field(default_factory=dict, repr=False)

    @classmethod
    def from_bytes(cls, path: str, content: bytes) -> "Document":
        if problem := _encoding_problem(content):
            return cls(path, size=len(content), problem=problem)
        text = content.decode("utf-8", "replace").removeprefix("\ufeff").replace("\r\n", "\n")
        is_utf8 = text.count("\ufffd") == content.count("\ufffd".encode())
        return cls(path, text, len(content), is_utf8=is_utf8)

    @cached_property
    def lines(self) -> list[str]:
        """Line N is `lines[N - 1]`. Only LF ends a line, as for git."""
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @cached_property
    def prose(self) -> list[str]:
        """The lines, with those of fenced code left blank."""
        return (
            without_fences(self.lines) if "```" in self.text or "~~~" in self.text else self.lines
        )

    def parsed(self, parse: Callable[["Document"], T]) -> T:
        """`parse(self)`, worked out once for all the trees that hold this file."""
        if parse not in self._parses:
            self._parses[parse] = parse(self)
        return cast(T, self._parses[parse])


def _encoding_problem(content: bytes) -> str | None:
    """Forms that would otherwise read as a file with nothing in it, and pass."""
    if content.startswith((b"\xff\xfe", b"\xfe\xff")) or content.count(b"\0") * 4 > len(content):
        return "is saved as UTF-16 or is not text. Save it as UTF-8"
    if content.count(b"\r") > 1 and content.count(b"\n") <= 1 < len(content.splitlines()) - 1:
        return "ends its lines with a lone carriage return. Save it with LF or CRLF line ends"
    return None
