"""Reduces a file to what it says, so that two layouts of it compare equal."""

from steward_core.drift.meaning.syntax import Syntax, syntax_of

# All that a formatter adds or takes away. Most changes differ in more, and need no parsing.
_LAYOUT_CHARACTERS = str.maketrans("", "", " \t\r\n\f\v\"'(),;\\#/*_+->|:")


def same_meaning(path: str, before: str, after: str) -> bool:
    before, after = (text.replace("\r\n", "\n").rstrip() + "\n" for text in (before, after))
    if before == after:
        return True
    if before.translate(_LAYOUT_CHARACTERS) != after.translate(_LAYOUT_CHARACTERS):
        return False
    syntax = syntax_of(path, before)
    return _reduce(before, syntax) == _reduce(after, syntax)


def _reduce(text: str, syntax: Syntax) -> object:
    # Imported late, since few changes get this far and `check` must start fast.
    from steward_core.drift.meaning import lexer, prose, punctuation

    if syntax.prose:
        return prose.paragraphs(text)
    tokens, comments = lexer.scan(text, syntax)
    return punctuation.without_optional(tokens, syntax), comments
