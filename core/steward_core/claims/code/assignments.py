"""Finds the literal values that a file gives to constants, settings, parameters and options."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from steward_core.claims.code.edits import MAY_FOLLOW, STATEMENT_LINES, setting_key
from steward_core.claims.code.literals import STRING, Value, literal
from steward_core.claims.code.outline import (
    block_at,
    is_under,
    lines_of_tests,
    without_comments,
)
from steward_core.git.objects import Entry, Objects
from steward_core.limits import MAX_CODE_BYTES, MAX_CODE_FILE_BYTES
from steward_core.text.encoding import file_text
from steward_core.text.file_types import role_of, suffix_of
from steward_core.text.paths import name_of
from steward_core.text.patterns import lazy_re

_LONGEST_LINE = 300
_FARTHEST_OPENING = 100
_MOST_FILES = 10_000  # that one search reads
_FEW_KEYS = 20  # up to here, looking for each is quicker than splitting a file into words
_KEY_BYTES = bytes(ord(chr(b).lower()) if chr(b).isalnum() and b < 128 else 32 for b in range(256))

_NAME = lazy_re(r"-{0,2}[A-Za-z_][\w-]*+")
_EXPRESSION = rf"""(?:{STRING}|\([^()]*+\)|[^\s"',;(){{}}#/]| (?! *+(?:#|//|as |\}})))++"""
# Between a name and its value: a type, C#'s accessors, the sign, and a formatter's line break.
_EQUALS = lazy_re(
    r"""["']?(?:\??: ?(?:[^=,()\[\n]|\[[^\]]*+\]|\([^()]*+\))*+| ++[\w.]++ ++| \{[\w; ]*+\} )?"""
    r" *+(?:[:?]?=>?|\|\|=)(?!=) *+(?:\n *+(?=.*+\s*+\Z))?"
)
_COLON = lazy_re(r"""["']? *+: ++|": *+""")
_DECLARES = lazy_re(
    r"\s*+(?:[\w<>\[\]?*&.:@$-]++(?:\(\w++\))? ++)*+(?:self\.|this\.|[\w.]*\.|[@$\"'])?"
)
_USES = lazy_re(r"\s*+(?:if|elif|for|while|return|case|assert|echo|print)\b")
_ROUTINE = lazy_re(r"\b(?:def|function|fun|func|fn|constructor|public|private|protected)\b[^=]*\(")
# What follows a variable's name where it is read with a fallback.
_FALLBACK = lazy_re(
    r"""["']?[\])]{0,2}(?:, 10\))?\s*+(?:\?\?|\|\||or\b|\?:|\.unwrap_or\()\s*+|:-"""
)
_READS = lazy_re(
    r"(?i)(?:\w*(?:env|default)\w*|\.get\w*|\.fetch|\.(?:u?int|string|bool|float|duration)\w*)"
    r"""\(\s*+(?:&[\w.]++, )?["']$"""
)
_NEXT_ARGUMENT = lazy_re(
    rf"""["'],\s*+(?:"[A-Za-z]?",\s*+(?=(?:{STRING}|[^,])*+,))?(?:default ?[=:] ?)?"""
)
_DEFAULT = lazy_re(r"\bdefault(?:_value(?:_t)?|Value)?(?:\s*+[=:]|\()\s*+")
_WRAPPER = lazy_re(r"(?:[\w.]*\.)?(?:Field|Option|Argument|Query|Some)\(\s*+")
_READS_ENVIRONMENT = lazy_re(r"""[\w.( ]*?(?i:env)[\w.]*+(?:[(\[]["']\w++)?|"?\$\{\w++""")
_AFTER_HELP = lazy_re(rf"""[^"'\n]*+["'],\s*+{STRING},\s*+(?:[A-Za-z]\w*+,\s*+)?""")
_VALUE = lazy_re(_EXPRESSION)


class Assignment(NamedTuple):
    key: str
    name: str  # as this file spells it
    value: Value
    line: int
    within: str  # the line that opens its object or class, or else its own


class Assignments:
    """Looks for one set of keys. Each version of a file is read once."""

    def __init__(self, objects: Objects, keys: Set[str]) -> None:
        self._objects = objects
        self._found: dict[tuple[str, Entry], list[Assignment]] = {}
        self.narrow_to(keys)

    def narrow_to(self, keys: Set[str]) -> None:
        """From now on it looks for no others."""
        self._keys = {key.encode() for key in keys}
        self._words = {lead + key for key in self._keys for lead in (b"", b"default")}

    def read(self, files: Mapping[str, Entry]) -> dict[str, list[Assignment]]:
        """Leaves out the files that assign none of the keys."""
        wanted = [each for each in files.items() if each[1].is_file and self._words][:_MOST_FILES]
        # First, so that a file which cannot be fetched never counts as read.
        self._objects.sizes(entry.id for _, entry in wanted)
        unread: dict[str, list[tuple[str, Entry]]] = {}
        for each in wanted:
            if each not in self._found:
                self._found[each] = []
                unread.setdefault(each[1].id, []).append(each)
        for id, content in self._objects.read(unread, MAX_CODE_FILE_BYTES, MAX_CODE_BYTES):
            if keys := self._keys_in(content):
                for each in unread[id]:
                    self._found[each] = list(assignments_in(each[0], file_text(content), keys))
        return {each[0]: self._found[each] for each in wanted if self._found[each]}

    def _keys_in(self, content: bytes) -> set[str]:
        folded = content.translate(_KEY_BYTES, b"_-")
        if len(self._keys) <= _FEW_KEYS and not any(key in folded for key in self._keys):
            return set()
        words = self._words.intersection(folded.split())
        return {setting_key(word.decode()) for word in words}


def assignments_in(path: str, text: str, keys: Set[str]) -> Iterator[Assignment]:
    code = without_comments(path, text)
    lines = [line.rstrip() for line in code.split("\n")]
    for index in lines_of_tests(lines):
        lines[index] = ""
    is_bare = role_of(path) != "code" or suffix_of(path) in ("sh", "bash")
    is_bare = is_bare or name_of(path).startswith(".env")
    folded = code.lower().replace("_", "").replace("-", "").split("\n")
    for index in sorted({n for key in keys for n, line in enumerate(folded) if key in line}):
        if len(folded[index]) > _LONGEST_LINE:
            continue
        for name in _NAME.finditer(lines[index]):
            key = setting_key(name[0])
            if key in keys and (value := _value_of(name, lines, index, is_bare)):
                within = lines[_opening_line(lines, index)][:_LONGEST_LINE]
                yield Assignment(key, name[0], value, index + 1, within)


def _value_of(name: re.Match[str], lines: Sequence[str], index: int, is_bare: bool) -> Value | None:
    line = lines[index]
    before = line[: name.start()]
    if name[0][0] != "-" and not MAY_FOLLOW.match(line, name.end()):
        return None
    is_argument = not before.strip("\t \"'") and name[0].startswith("--")
    start = _opening_line(lines, index) if is_argument else index
    stop = max(block_at(lines, start, STATEMENT_LINES).stop, index + 1)
    after = "\n".join(
        [line[name.end() :], *(each[:_LONGEST_LINE] for each in lines[index + 1 : stop])]
    )
    if name[0].startswith("--"):
        lead = _DEFAULT.search(after) or (_AFTER_HELP.match(after) if "ption(" in before else None)
        wrapper = _WRAPPER.search(before)
        return _after(lead, after) or _after(wrapper, before)
    if _READS.search(before[-60:]) and (lead := _NEXT_ARGUMENT.match(after)):
        return _after(lead, after)
    is_option = before.endswith(".") and after.startswith(" ?? ")
    is_variable = is_option or "env" in before.lower() or before.endswith("${")
    if is_variable and (lead := _FALLBACK.match(after)):
        return _after(lead, after.partition("}")[0] if lead[0] == ":-" else after, is_bare)
    if '@Value("${' in before:
        return _after(re.match(":", after), after)
    if before.strip() in ("#define", "@"):
        return _after(re.match(" ++", after), after)
    if not _is_definition(name, lines, index):
        return None
    lead = _EQUALS.match(after) or _COLON.match(after)
    if lead and (value := _after(lead, after, is_bare) or _wrapped(after[lead.end() :])):
        return value
    if attribute := re.match(r"\s*+#\[(?:arg|clap|structopt)", lines[index - 1]):
        return _after(_DEFAULT.search(attribute.string), attribute.string)
    return _after(_DEFAULT.search(after), after, is_bare) if _is_schema(after) else None


def _is_definition(name: re.Match[str], lines: Sequence[str], index: int) -> bool:
    """False for an argument of a call, which says nothing of the default."""
    line = lines[index]
    before, after = line[: name.start()], line[name.end() :]
    if _ROUTINE.search(before) or re.fullmatch(r"\s*+(?:const|let) \{[^{}]*[ ,]", before):
        return True
    if re.fullmatch(r"""[^(]*[{,] ?["']?""", before) and _COLON.match(after):
        return "=" in before or before.lstrip().startswith("{")  # an object on one line
    if _USES.match(before) or not _DECLARES.fullmatch(before):
        return False
    opening = lines[_opening_line(lines, index)][:_LONGEST_LINE]
    is_call = opening is not line and re.search(r"[\w>\]]\(\{?$", opening)
    return not is_call or bool(
        _ROUTINE.search(opening) or re.search("freeze|onfig|object", opening)
    )


def _is_schema(after: str) -> bool:
    """Whether the name heads a block that describes one setting, and has its `default`."""
    return bool(re.match(r"""["']?(?: ?:| \{)""", after)) and len(_DEFAULT.findall(after)) == 1


def _wrapped(expression: str) -> Value | None:
    """The default in `Field(3)`, `z.number().default(3)` or `os.getenv("TRIES", 3)`."""
    if found := _READS_ENVIRONMENT.match(expression):
        rest = expression[found.end() :]
        return _after(_NEXT_ARGUMENT.match(rest) or _FALLBACK.match(rest), rest)
    if not re.match(r"[\w.]++[(\n]", expression):
        return None
    return _after(_DEFAULT.search(expression) or _WRAPPER.match(expression), expression)


def _after(lead: re.Match[str] | None, text: str, is_bare: bool = False) -> Value | None:
    if lead is None:
        return None
    rest = text[lead.end() :].partition("\n")[0]
    if is_bare and rest[:1] not in "\"'":
        return literal(rest.partition(" #")[0].rstrip(',}" '), is_bare)
    if is_bare and re.match(r'"\$[\w{(]', rest):
        return None  # another variable's value
    found = _VALUE.match(rest)
    is_cut = found and re.match(r"/(?![/*])|\(", rest[found.end() :])
    return literal(found[0]) if found and not is_cut else None


def _opening_line(lines: Sequence[str], index: int) -> int:
    """The line that this one is indented under, or else itself."""
    if not lines[index][:1].isspace():
        return index
    above = range(index - 1, max(index - _FARTHEST_OPENING, -1), -1)
    return next((at for at in above if lines[at] and is_under(lines[index], lines[at])), index)
