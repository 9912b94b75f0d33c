"""What layout may vary in each family of languages. An unknown file gets the strictest rules."""

from posixpath import basename
from typing import NamedTuple

_HASH = r"(?<!\S)#[^\n]*"
_SLASHES = r"//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_DIRECTIVE = r"#[ \t]*(?:define|include|if|el|endif|pragma|undef)(?:\\\n|[^\n])*+"
_HEREDOC = r"<<[-~<]?[ ]?[\"']?(?P<end>[A-Z_]{2,30}+)(?s:.*?)(?:\n[ \t]*(?P=end)\b|\Z)"
_NEVER = r"(?!)"


class Syntax(NamedTuple):
    comment: str = _NEVER
    verbatim: str = _NEVER  # what is kept exactly, besides strings
    lines: bool = True  # a line break outside brackets ends a statement
    indentation: bool = True
    tight: str | None = None  # where spaces matter at all: the marks that need none around them
    tight_after: str = ""  # and those that need none after them
    regexes: bool = False  # a slash where a value is due starts one
    either_quote: bool = False
    expands: str = ""  # characters that one kind of quotes expands and the other does not
    commas: bool = True  # a trailing comma is optional
    tuples: bool = False  # except that `(a,)` is not `(a)`
    parentheses: bool = False  # those around a whole expression are optional
    semicolons: bool = False  # optional at the end of a statement
    python: bool = False
    yaml: bool = False
    prose: bool = False


_UNKNOWN = Syntax(tight="", commas=False)
_PYTHON = Syntax(r"#[^\n]*", either_quote=True, tuples=True, parentheses=True, python=True)
_BRACES = Syntax(_SLASHES, _DIRECTIVE, lines=False, indentation=False, parentheses=True)
_SCRIPT = _BRACES._replace(regexes=True, either_quote=True, semicolons=True)
_SETTINGS = Syntax(
    _HASH, _HEREDOC, indentation=False, tight="=[]{},", either_quote=True, expands="\\$"
)
_SHELL = _SETTINGS._replace(tight=";|", expands="\\$`!", commas=False)

_FAMILIES = {
    "python py pyi pyw bzl bazel star": _PYTHON,
    "javascript typescript js jsx mjs cjs ts tsx mts cts json jsonc json5": _SCRIPT,
    "c h cc cpp cxx hpp hh m mm cs java proto": _BRACES,
    "go kt kts swift scala dart groovy gradle": _BRACES._replace(semicolons=True),
    "rs": _BRACES._replace(tuples=True),
    "php": _BRACES._replace(
        comment=f"{_SLASHES}|{_HASH}", verbatim=_HEREDOC, either_quote=True, expands="\\$"
    ),
    "css scss less": _SCRIPT._replace(
        verbatim=r"url\([^)\"'\n]++",
        tight="{};,>",
        tight_after=":(",
        regexes=False,
        parentheses=False,
    ),
    "sql": Syntax(r"--[^\n]*", lines=False, indentation=False, commas=False),
    "html htm xml svg": Syntax(
        verbatim=r"<pre\b(?s:.*?)(?:</pre>|\Z)",
        lines=False,
        indentation=False,
        tight="<>=",
        commas=False,
    ),
    "rb rake gemspec gemfile": Syntax(
        _HASH, _HEREDOC, regexes=True, indentation=False, either_quote=True, expands="\\#"
    ),
    "r ex exs jl lua": Syntax(_HASH),
    "csv tsv diff patch": _UNKNOWN._replace(verbatim=r"[^\n]+"),
    "toml tf tfvars hcl": _SETTINGS,
    "ini cfg properties": _UNKNOWN._replace(tight="="),
    "sh bash zsh dockerfile": _SHELL,
    "yaml yml": Syntax(_HASH, tight="[]{},", either_quote=True, expands="\\", yaml=True),
    "md markdown mdx rst adoc txt readme license": Syntax(prose=True),
}
_BY_SUFFIX = {suffix: syntax for names, syntax in _FAMILIES.items() for suffix in names.split()}


def syntax_of(path: str, text: str) -> Syntax:
    name = basename(path).lower()
    if name.endswith(".txt") and name.startswith(("requirements", "constraints", "cmakelists")):
        return _UNKNOWN
    known = _BY_SUFFIX.get(name.rpartition(".")[2])
    if known or not text.startswith("#!"):
        return known or _UNKNOWN
    interpreter = text.partition("\n")[0]
    return _PYTHON if "python" in interpreter else _SHELL if "sh" in interpreter else _UNKNOWN
