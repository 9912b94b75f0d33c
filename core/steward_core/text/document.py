"""A record file as text, the same however it was saved."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from steward_core.text.encoding import file_text
from steward_core.text.front_matter import front_matter_end
from steward_core.text.lines import Line, numbered
from steward_core.text.markdown import Heading, Section, headings_in, sections_under
from steward_core.text.scanner import CodeBlock, Scan, Unclosed, scan, without_plain_fences

if TYPE_CHECKING:
    from steward_core.text.markups import Markup

T = TypeVar("T")

_SIGNS_OF_HIDDEN_TEXT = ("```", "~~~", "<!--", "<p", "<P", "    ", "\t")
_OTHER_MARKUPS = (".rst", ".adoc", ".asciidoc", ".mdx")
_NULS = re.compile(rb"\0.?\0|\A\xff\xfe|\A\xfe\xff", re.DOTALL)  # one stray NUL hides nothing


class Flaw(NamedTuple):
    line: int
    reason: str  # completes "This file …"


@dataclass(frozen=True, eq=False)
class Document:
    """A file's text. Two trees share one object for an unchanged file, so `is` compares them."""

    path: str
    text: str = ""  # without a byte order mark, and with LF line ends
    size: int = 0  # in bytes, as stored
    problem: str | None = None  # why it cannot be read to its end; completes "This file …"
    problem_line: int | None = None  # where that starts, if `text` holds the lines before it
    flaw: Flaw | None = None  # bytes that are not UTF-8; `text` has U+FFFD for them
    _parses: dict[Callable[..., Any], Any] = field(default_factory=dict, repr=False)

    @classmethod
    def from_bytes(cls, path: str, content: bytes) -> "Document":
        readable, problem, problem_line = _readable_part(content)
        text = file_text(readable)
        flaw = _wrong_encoding(readable) if "\ufffd" in text else None
        return cls(path, text, len(content), problem, problem_line, flaw)

    @property
    def is_utf8(self) -> bool:
        return self.flaw is None

    @cached_property
    def markup(self) -> "Markup | None":
        """None for Markdown."""
        if not self.path.lower().endswith(_OTHER_MARKUPS):
            return None
        from steward_core.text.markups import MARKUPS

        return MARKUPS[self.path.rpartition(".")[2].lower()]

    @cached_property
    def lines(self) -> list[str]:
        """Line N is `lines[N - 1]`. Only LF ends a line, as for git."""
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @property
    def last_line(self) -> int:
        """Even an empty file has a line to point at."""
        return max(len(self.lines), 1)

    @cached_property
    def prose(self) -> list[str]:
        """The lines, with code blocks and HTML comments blank. Front matter stays as it is.

        Another markup is rewritten as Markdown, so there its columns are not those of `lines`.
        """
        may_hide_text = any(sign in self.text for sign in _SIGNS_OF_HIDDEN_TEXT)
        return self._scan.prose if may_hide_text or self.markup else self.lines

    @cached_property
    def visible(self) -> list[str]:
        """The lines with HTML comments blank, and code kept."""
        if "<!--" not in self.text and not self.markup:
            return self.lines
        lines = list(self.prose)
        for block in self.code_blocks:
            lines[block.line - 1 : block.end] = self.lines[block.line - 1 : block.end]
        return lines

    @cached_property
    def without_code(self) -> list[str]:
        """The lines with code blocks blank, and comments kept: markers are written as comments."""
        lines = list(self.lines)
        for block in self.code_blocks:
            lines[block.line - 1 : block.end] = [""] * (block.end - block.line + 1)
        return lines

    @property
    def body(self) -> list[Line]:
        """The prose after the front matter."""
        start = front_matter_end(self.lines)
        return numbered(self.prose[start:], start + 1)

    @cached_property
    def headings(self) -> list[Heading]:
        return headings_in(self._scan)

    def sections(self, *, with_subsections: bool = True) -> list[Section]:
        return sections_under(self.headings, self.prose, with_subsections)

    @property
    def code_blocks(self) -> list[CodeBlock]:
        return self._scan.code_blocks

    @property
    def unclosed(self) -> Unclosed | None:
        """A fence or comment that is never closed, and so hides what follows it."""
        return self._scan.unclosed if self._unfenced is None else None

    @property
    def rough_prose(self) -> str:
        """At least the text of `prose`, for a quick search that spares most files their parsing."""
        return self.text if self._unfenced is None else self._unfenced

    @property
    def likely_cause(self) -> str:
        """Why text may seem missing or changed, as sentences to add to a finding; or nothing."""
        if self.problem:
            return f"The file {self.problem}."
        if (unclosed := self.unclosed) and unclosed.end > unclosed.line:
            return (
                f"The {unclosed.kind} on line {unclosed.line} is never closed, "
                f"which hides the text up to line {unclosed.end}. Close it."
            )
        return f"The file {self.flaw.reason}." if self.flaw else ""

    @cached_property
    def conflicts(self) -> list[int]:
        """The first line of each merge conflict. One in a code block is an example."""
        if "<<<<<<<" not in self.text and ">>>>>>>" not in self.text:
            return []
        found = []
        is_open = False
        for number, text in enumerate(self.without_code, 1):
            marker = text[:8].rstrip()
            if marker in ("<<<<<<<", ">>>>>>>"):
                if marker == "<<<<<<<" or not is_open:
                    found.append(number)
                is_open = marker == "<<<<<<<"
        return found

    def parsed(self, parse: Callable[["Document"], T]) -> T:
        """`parse(self)`, worked out once for all the trees that hold this file."""
        if parse not in self._parses:
            self._parses[parse] = parse(self)
        result: T = self._parses[parse]
        return result

    @cached_property
    def _unfenced(self) -> str | None:
        return None if self.markup or "_scan" in vars(self) else without_plain_fences(self.text)

    @cached_property
    def _scan(self) -> Scan:
        lines = self.lines
        found = self.markup.scan(lines) if self.markup else scan(lines, front_matter_end(lines))
        # No other block is asked for later, and they would take more memory than the text.
        return found._replace(blocks=[block for block in found.blocks if block.kind == "heading"])


def _readable_part(content: bytes) -> tuple[bytes, str | None, int | None]:
    """Returns the bytes that are readable text, why the rest is not, and the line where it starts.

    Such a file would otherwise seem to hold no records, and pass.
    """
    if nul := (b"\0" in content or content[:1] >= b"\xfe") and _NULS.search(content):
        # In UTF-16, the byte before a NUL is half of a character, and may be a line feed.
        head = content[: content.rfind(b"\n", 0, max(nul.start() - 1, 0)) + 1]
        line = head.count(b"\n") + 1
        problem = f"is not UTF-8 on line {line}, where it may be UTF-16. Save it as UTF-8"
        return head, problem, line if head else None
    has_returns = b"\r" in content and content.count(b"\r") > 1
    if has_returns and content.count(b"\n") <= 1 < len(content.splitlines()) - 1:
        problem = "ends its lines with a lone carriage return. Save it with LF or CRLF line ends"
        return b"", problem, None
    return content, None, None


def _wrong_encoding(content: bytes) -> Flaw | None:
    try:
        content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        return Flaw(line, f"is not valid UTF-8 on line {line}. Save it as UTF-8")
    return None
