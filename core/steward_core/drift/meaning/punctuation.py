"""Drops the commas, semicolons and parentheses that a formatter is free to add or remove."""

from dataclasses import dataclass, field
from itertools import groupby

from steward_core.drift.meaning.lexer import CLOSERS, DEDENT, END, INDENT, OPENERS, QUOTE
from steward_core.drift.meaning.syntax import Syntax

_LINE_STARTS = frozenset((END, INDENT, DEDENT))
# Parentheses with one of each of these around them hold a whole expression.
_BEFORE = frozenset(("=", "+=", "-=", ":=", "=>", "->", ":", ",", "(", "[", "return", "?"))
_AFTER = frozenset((END, ",", ";", ":", "=>", *CLOSERS))
_PYTHON_BEFORE = frozenset(("if", "elif", "while", "in", "assert", "import", "with", "for"))
_BARE_LISTS = frozenset(("=", "return", "import", "with", "for"))
_STATEMENT_WORDS = frozenset(("const", "let", "var", "export", "function", "return", "if", "class"))
_CONTINUATIONS = frozenset(("(", "[", "+", "-", "*", "/", "++", "--", "`"))


@dataclass
class _Group:
    """An open bracket, and what stands directly inside it."""

    start: int
    before: str
    commas: int = 0
    words: set[str] = field(default_factory=set)


def without_optional(tokens: list[str], syntax: Syntax) -> list[str]:
    if syntax.python:
        tokens = _plain_strings(tokens)
    tokens = [END, *tokens, END]
    optional: set[int] = set()
    groups: list[_Group] = []
    headers = set()  # where `if (…)` and its like end: a semicolon there is an empty body
    for index, token in enumerate(tokens):
        if token in OPENERS:
            groups.append(_Group(index, tokens[index - 1]))
        elif token in CLOSERS and groups:
            group = groups.pop()
            optional.update(_optional_in(group, index, tokens, syntax, nested=bool(groups)))
            if token == ")" and group.before in ("if", "for", "while"):
                headers.add(index)
        elif token == ";" and syntax.semicolons and index - 1 not in headers:
            in_header = groups and tokens[groups[-1].start] == "("
            if not in_header and _ends_anyway(tokens[index - 1], tokens[index + 1]):
                optional.add(index)
        elif groups:
            groups[-1].commas += token == ","
            groups[-1].words.add(token)
    return [token for index, token in enumerate(tokens) if index not in optional]


def _ends_anyway(before: str, after: str) -> bool:
    return after == "}" if before == "return" else not {after, after[0]} & _CONTINUATIONS


def _optional_in(
    group: _Group, end: int, tokens: list[str], syntax: Syntax, nested: bool
) -> list[int]:
    optional = []
    if syntax.commas and tokens[end - 1] == ",":
        if syntax.tuples and group.commas == 1 and _could_be_tuple(group, tokens):
            return []
        optional.append(end - 1)
    is_group = syntax.parentheses and tokens[end] == ")" and end > group.start + 1
    if is_group and _holds_whole_expression(group, tokens[end + 1], syntax, nested):
        optional += [group.start, end]
    return optional


def _could_be_tuple(group: _Group, tokens: list[str]) -> bool:
    """`(a,)` and `table[a,]` need their comma; `call(a,)` and `[a,]` do not."""
    before = group.before
    keywords = ("return", "yield", "in", "is", "not", "and", "or", "if", "else", "for", "assert")
    applied = (
        before in CLOSERS or before == "!" or (before.isidentifier() and before not in keywords)
    )
    return tokens[group.start] == ("[" if applied else "(")


def _holds_whole_expression(group: _Group, after: str, syntax: Syntax, nested: bool) -> bool:
    if not syntax.python:
        if after == "=>" and len(group.words) == 1:
            return group.before in _BEFORE or group.before == "async"
        # Without semicolons the next statement follows at once; a cast is followed by a name too.
        ends = after in _AFTER or (syntax.semicolons and after in _STATEMENT_WORDS)
        return group.before in _BEFORE and ends and not group.commas
    if group.words & {"for", "yield", ":="}:
        return False
    if group.commas:
        return not nested and group.before in _BARE_LISTS and after in (END, ":", "in")
    if group.before == "in" and group.words & {"if", "or", "and", "not", "==", "!=", "<", ">"}:
        return False
    return (group.before in _BEFORE or group.before in _PYTHON_BEFORE) and after in _AFTER


def _plain_strings(tokens: list[str]) -> list[str]:
    """Python joins adjacent strings, and a docstring's spacing is layout."""
    plain: list[str] = []
    for is_string, run in groupby(tokens, key=lambda token: token.startswith(QUOTE)):
        if not is_string:
            plain += run
            continue
        text = "".join(token[1:] for token in run)
        is_docstring = bool(plain) and plain[-1] in _LINE_STARTS
        plain.append(QUOTE + (" ".join(text.split()) if is_docstring else text))
    return plain
