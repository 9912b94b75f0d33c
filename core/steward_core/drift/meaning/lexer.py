"""Splits code into tokens, keeping only the white space that its language gives a meaning."""

import re
from textwrap import dedent

from steward_core.drift.meaning.syntax import Syntax

END, INDENT, DEDENT, SPACE, QUOTE = "\n", "\n>", "\n<", " ", '"'
OPENERS, CLOSERS = frozenset("([{"), frozenset(")]}")

# Every closing mark is optional, so that an open string is read once and not from each quote.
_STRING = (
    r'"""(?:\\(?s:.)|"(?!"")|[^"\\])*+(?:""")?'
    r"|'''(?:\\(?s:.)|'(?!'')|[^'\\])*+(?:''')?"
    r'|"(?:\\(?s:.)|[^"\\])*+"?'
    r"|'(?:\\(?s:.)|[^'\\\n])*+'?"
    r"|`[^`]*+`?"
)
_OPERATOR = r"[=!]==|[-+*/%&|^<>=!:]=|\+\+|--|\*\*|&&|\|\||<<|>>|//|->|=>|<-|::|\?[.?]"
_YAML_BLOCK = re.compile(r"[|>][-+0-9]{0,2}[ ]*(?:#[^\n]*)?\n")
_LINE = re.compile(r"( *)([^\n]*)\n")


def scan(text: str, syntax: Syntax) -> tuple[list[str], list[str]]:
    """The tokens, and apart from them the words of the comments. `text` ends in a line feed."""
    return _Scanner(text, syntax).run()


class _Scanner:
    def __init__(self, text: str, syntax: Syntax) -> None:
        self.text, self.syntax = text, syntax
        self.tokens: list[str] = []
        self.comments: list[str] = []
        self.columns: list[float] = []
        self.depth = self.position = 0
        self.gap = "\n"  # the white space since the last token

    def run(self) -> tuple[list[str], list[str]]:
        pattern = re.compile(
            rf"(?P<gap>[ \t\r\n\f]+)|(?P<joint>\\\n)|(?P<comment>{self.syntax.comment})"
            rf"|{self.syntax.verbatim}|(?P<string>{_STRING})|\w+|{_OPERATOR}|."
        )
        while found := pattern.match(self.text, self.position):
            self.position = found.end()
            if found.lastgroup == "gap":
                self._skip(found[0])
            elif found.lastgroup == "comment":
                self.comments += _comment_words(found[0])
            elif found.lastgroup != "joint":
                self._add(found)
        return self.tokens, self.comments

    def _skip(self, space: str) -> None:
        self.gap = space if "\n" in space or "\n" not in self.gap else self.gap

    def _add(self, found: re.Match[str]) -> None:
        token = _requoted(found[0], self.syntax) if found.lastgroup == "string" else found[0]
        self._separate(token)
        if self.syntax.yaml and self.gap and _YAML_BLOCK.match(self.text, found.start()):
            token = self._yaml_block(found.start())
        self.tokens.append(token)
        self.depth = max(0, self.depth + (token in OPENERS) - (token in CLOSERS))
        self.gap = ""

    def _separate(self, token: str) -> None:
        """Add the token, if any, that stands for the white space before `token`."""
        last, spaced = self.tokens[-1] if self.tokens else END, self.syntax.spaced
        if "\n" in self.gap and self._ends_statement(last):
            self.tokens.append(END if self.syntax.lines else ";")
            if self.syntax.indentation:
                self._indent(token)
        elif self.gap and spaced is not None and self.tokens:
            after_property = last == ":" and self.syntax.semicolons
            if last not in spaced and token not in spaced and not after_property:
                self.tokens.append(SPACE)

    def _ends_statement(self, last: str) -> bool:
        if not self.syntax.lines:
            return self.syntax.semicolons and last == "return"
        # Where commas are not the rule, as in a shell's braces, brackets hold whole statements.
        return not self.depth or not self.syntax.commas

    def _indent(self, token: str) -> None:
        column: float = len(self.gap.rpartition("\n")[2].expandtabs())
        if self.syntax.yaml and token == "-":
            column += 0.5  # a list may stand level with its key
        if self.syntax.spaced == "" and self.gap.endswith("\t"):
            self.tokens.append("\t")  # make and its kin tell a tab from spaces
        while self.columns and column < self.columns[-1]:
            self.columns.pop()
            self.tokens.append(DEDENT)
        if not self.columns or column > self.columns[-1]:
            self.columns.append(column)
            self.tokens.append(INDENT)
        if self.syntax.yaml and token == "-":
            self._open_item(column)

    def _open_item(self, column: float) -> None:
        """What follows a list's dash on its line sets the column for the rest of the item."""
        rest = self.text[self.position : self.position + 20]
        if rest.startswith(" "):
            self.columns.append(column + 0.5 + len(rest) - len(rest.lstrip(" ")))

    def _yaml_block(self, start: int) -> str:
        """A `|` or `>` scalar is a string: only its indentation as a whole may change."""
        body = self.position = self.text.index("\n", start) + 1
        parent = self.columns[-1] - (self.tokens[-2:] == ["-", SPACE])
        while (line := _LINE.match(self.text, self.position)) and (
            not line[2] or len(line[1]) > parent
        ):
            self.position = line.end()
        self.position -= 1
        return self.text[start:body] + dedent(self.text[body : self.position]).rstrip("\n")


def _comment_words(comment: str) -> list[str]:
    words = comment.removesuffix("*/").lstrip("#/*-").split()
    return [word for word in words if word != "*"] if comment.startswith("/*") else words


def _requoted(string: str, syntax: Syntax) -> str:
    """The string in double quotes, where the kind of quotes makes no difference."""
    if not syntax.either_quote or string[0] == "`" or any(c in string for c in syntax.expands):
        return string
    mark = string[:3] if string[:3] in ('"""', "'''") else string[0]
    body = string[len(mark) :].removesuffix(mark)
    return QUOTE + re.sub(r"\\(.)", lambda pair: pair[1] if pair[1] in "\"'" else pair[0], body)
