"""Finds the sentences and table rows that give a value to a name."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Set
from itertools import accumulate

from steward_core.claims.code.edits import last_part, setting_key
from steward_core.claims.code.literals import NUMBER, NUMBER_WORDS, STRING, UNIT
from steward_core.claims.kinds.first_screens import MEASURES
from steward_core.claims.pieces import LONGEST
from steward_core.claims.sentences import EXAMPLE_WORDS, PAST_WORDS, last_clause
from steward_core.records.record import Mention
from steward_core.text.document import Document
from steward_core.text.file_types import role_of
from steward_core.text.lines import numbered
from steward_core.text.patterns import lazy_re
from steward_core.text.tables import Row, tables

_NEAR = 250  # characters between a name and its default
_NAME = lazy_re(
    r"(?<![^\s(\[|*/])`(?:-\w,? |[$@])?(?P<name>--[a-z][\w-]*+|[A-Za-z_][\w.-]*+(?:::\w++)*+)"
    r"(?P<inside>[ =:][^`\n]{1,80}+)?`"
    r"|(?<![^\s(|*])(?P<bare>[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)++|--[a-z][\w-]++)(?![=`])"
)
_AMOUNT = rf"(?:{NUMBER}{UNIT}|{'|'.join(NUMBER_WORDS[2:])})(?![\w+]|[.:/–-]\d)"
_VALUE = (
    rf"\**+(?P<tick>`)?(?P<value>(?(tick)[^`\n]{{1,80}}+(?=`)|(?:{_AMOUNT}|{STRING}"
    r"|(?i:true|false|on|off|none|null)\b|[\w./:-]*\w(?=\**+ *+(?:[),;|]|by def)))))"
)
_FILE = (
    r"(?:,?\s++\(?(?:(?:defined|set)\s++)?(?:in|of|from)\s++|\s++\()"
    r"(?:`[^`\n]{1,200}+`|\[[^\]\n]{1,200}+\]\([^()\s]*+\)|[\w/-]++\.\w++)\)?"
)
_IS = (
    r"(?:is|are|stays|remains|equals|currently|has\s++(?:the|a)\s++value(?:\s++of)?"
    r"|(?:must|will|shall|should)\s++(?:be|stay|remain)"
    r"|(?:limits|caps|bounds|sets)(?:\s++[a-z]++){1,4}?\s++(?:to|at))"
    r"(?:\s++(?:currently|now|still|set|fixed|kept|capped|limited|hard-?coded|at|to)\b)*+"
)
_STATED = lazy_re(
    rf"\**+(?:\s++(?:constant|setting|option|limit))?(?:{_FILE})?[),]?\s*+"
    rf"(?:(?P<aside>\()(?:currently\s++|now\s++|= ?)?|(?:{_IS}|of|at|to|[=:—–→-])\**+\s++){_VALUE}"
)
_INSIDE = lazy_re(rf"(?:: ?[\w\[\]| ]++(?==))? ?[=:] ?(?P<value>{_AMOUNT}|{STRING}|[\w./-]++)$")
_AMOUNT_FIRST = lazy_re(
    rf"(?<![\w.,-])(?P<value>{_AMOUNT})[*`]*+(?:[ -][a-z]++){{0,3}}?[,.]?\s"
    r"(?:(?P<aside>\()(?:see\s)?"
    r"|\(?(?:(?:as )?(?:set|controlled|configured|defined) (?:by|in)|via|per|as|[—–])\s"
    r"|(?<=\.\s)See\s)$"
)
_ANOTHER_NAME = lazy_re(r"(?:,| and| or)\s++`\w++`")
_AMOUNT_LAST = lazy_re(
    rf"\**+(?:(?: ?[:—–-][ A-Za-z]{{1,80}}+| [a-z]++ )(?P<aside>\()"
    r"|[ A-Za-z]{1,60}?(?:, currently|; it is| and is set to) )"
    rf"`?(?P<value>{_AMOUNT})`?(?(aside)\))"
)
_DEFAULT_WORD = lazy_re(r"efault|EFAULT")
_DEFAULT_IS = lazy_re(rf"s?\b(?: value)?\**+(?:\s++(?:is|to|of)\b|\s*+[:=])?\**+\s*+{_VALUE}")
_IS_DEFAULT = lazy_re(rf"(?<![^\s(]){_VALUE}`?\**+\s(?:by |\((?:the )?)[dD]$")
_MEASURE = lazy_re(
    rf"(?:{'|'.join(f'[{word[0].upper()}{word[0]}]{word[1:]}' for word in MEASURES)}|TTL)"
    rf"(?P<lead>\**+(?::\**+| of| is| defaults to)? \(?[*`]*+)(?P<value>{_AMOUNT})"
)
_DIGIT = lazy_re(r" [(*`-]*+\d")  # on every line that has a `_MEASURE`
_HAS_DEFAULT = rf"\**+(?: \(default:?| defaults to) {_VALUE}"
_MAY_HAVE_DEFAULT = r"default(?:(?<= \(default)|s to )"
# What to look for first, a pattern, and the setting's name if the pattern has none.
_PHRASES = (
    (
        r"efault [a-z ]{1,80}(?: is|:) ",
        rf"[Dd]efault (?P<name>[a-z]++(?: [a-z]++)??)(?: is|:) {_VALUE}",
        "",
    ),
    (_MAY_HAVE_DEFAULT, rf"\b(?P<name>[A-Za-z][\w-]*+){_HAS_DEFAULT}", ""),
    (_MAY_HAVE_DEFAULT, rf"\b(?P<name>[A-Za-z]++ [a-z]++){_HAS_DEFAULT}", ""),
    ("localhost:", r"(?:https?://)?localhost:(?P<value>\d{4,5}+)", "port"),
    ("char", r"(?P<value>\b\d{2,3}+)[ -]char(?:acter)?s? (?:per )?line", "line length"),
)
_LAST_WORDS = lazy_re(r"(?<![\w`-])((?:[A-Za-z]++[ -])?([A-Za-z]++[ -][A-Za-z]++)|[Pp]ort)$")
_CELL = lazy_re(_VALUE)
_VALUE_COLUMN = lazy_re(r"(?i)\W*+(?:defaults?(?: value)?|(?:current )?(?:value|limit))\W*+")
_BLOCK_START = lazy_re(r"\s*+(?:$|[-*+] |\d++[.)] |[#|>]|```)")
_DISTINCTIVE = lazy_re(r"[a-z0-9][A-Z]|[A-Za-z0-9][_.-][A-Za-z0-9]|^[A-Z]{3}|^--")
_FILE_NAME = lazy_re(r"(?<![\w./-])[\w./-]++")
_SAMPLE_OR_PAST = lazy_re(rf"(?i)\b(?:{EXAMPLE_WORDS}|{PAST_WORDS})\b,?[^,|]*+$")
# The clause may also suppose a value, or tell the reader to pass one. Neither is done in brackets.
_NOT_SO = lazy_re(
    rf"{_SAMPLE_OR_PAST.pattern}"
    r"|\b(?:if|when|whenever|unless|while|with|once|pass|passing|try|export|from|not|never)\b[^,|]*+$"
    r"|(?<!we )(?<!we will )(?<!we shall )"
    r"\b(?:set|setting|use|using|raise|lower|increase|reduce|change|add) (?:the )?$"
)


def stated_values(document: Document) -> list[Mention]:
    """Reads the bare text, since most pull requests need no more. Code blocks are not left out.

    A mention's readings are the name, and then the file that is given with it. Its form is
    "default" or "constant".
    """
    found = [each for line, text in _blocks(document) for each in _in_block(line, text)]
    for find in (_in_tables, _in_words, _in_phrases):
        found += find(document)
    return list(dict.fromkeys(found))


def may_state(text: str, keys: Set[str]) -> bool:
    """Whether `stated_values` has one of the keys. It reads only the blocks that name one."""
    document = Document("", text)
    found = _in_tables(document) + _in_phrases(document)
    if any(key.endswith((*MEASURES, "ttl")) for key in keys):
        found += _in_words(document)
    for line, block in _blocks(document):
        if any(setting_key(last_part(_name(name))) in keys for name in _NAME.finditer(block)):
            found += _in_block(line, block)
    return any(key_in(each) in keys for each in found)


def key_in(mention: Mention) -> str:
    return setting_key(last_part(mention.readings[0]))


def _blocks(document: Document) -> Iterator[tuple[int, str]]:
    lines = document.lines
    starts = [at for at, line in enumerate(lines) if not at or _BLOCK_START.match(line)]
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False):
        text = "\n".join(lines[start:stop])
        if "`" in text or "_" in text or "--" in text:
            yield start + 1, text


def _in_block(first_line: int, text: str) -> Iterator[Mention]:
    names = [name for name in _NAME.finditer(text) if not _is_file(_name(name))]
    ends = list(accumulate(len(line) + 1 for line in text.split("\n")))
    for name, value, form in (*_constants(text, names), *_defaults(text, names)):
        start, stop = value.span("value")
        row = bisect_right(ends, start)
        lead = max(min(name.start(), start), ends[row - 1] if row else 0)
        # Enough of the line for a fix to tell this value from others like it.
        written = text[lead : name.end() if start < name.start() else stop].partition("\n")[0]
        if start < name.start() and value["value"] in written[stop - lead :]:
            written = ""
        sentence = _sentence(text, name.start(), max(stop, name.end()))
        yield from _mentions(first_line + row, written, _name(name), value["value"], form, sentence)


_Found = Iterator[tuple[re.Match[str], re.Match[str], str]]


def _constants(text: str, names: list[re.Match[str]]) -> _Found:
    for name in names:
        start = max(name.start() - 60, 0)
        if name["inside"]:
            value = _INSIDE.match(text, name.start("inside"), name.end("inside"))
        else:
            value = _STATED.match(text, name.end()) or _AMOUNT_LAST.match(text, name.end())
            if not (value or _ANOTHER_NAME.match(text, name.end())):
                value = _AMOUNT_FIRST.search(text, start, name.start())
        if not value:
            continue
        clause = last_clause(text[start : name.start()])
        not_so = _SAMPLE_OR_PAST if value.groupdict().get("aside") else _NOT_SO
        if re.search(r"(?i)\bdefaults?,? (?:for |value of )?$", clause):
            yield name, value, "default"
        elif not (not_so.search(clause.rstrip("*")) or _is_switch(name, value["value"])):
            yield name, value, "constant"


def _is_switch(name: re.Match[str], value: str) -> bool:
    """`DEBUG=1` and `mode: fast` show how to set something, where `LIMIT = 5` says what it is."""
    if not name["inside"]:
        return False
    is_amount = value[0].isdigit() and value not in ("0", "1")
    return [name["name"].isupper(), is_amount, " = " in name["inside"]].count(True) < 2


def _defaults(text: str, names: list[re.Match[str]]) -> _Found:
    """A default is that of the name before it, or of the one that the item starts with."""
    is_item = bool(names) and not text[: names[0].start()].strip("-*+|0123456789. \n")
    for word in _DEFAULT_WORD.finditer(text) if names else ():
        value = _DEFAULT_IS.match(text, word.end())
        value = value or _IS_DEFAULT.search(text, max(word.start() - 90, 0), word.start())
        before = bisect_left(names, value.start(), key=re.Match.end) if value else 0
        if not value or not before:
            continue
        if word.start() - names[before - 1].end() <= _NEAR:
            yield names[before - 1], value, "default"
        if is_item and word.start() <= LONGEST:
            yield names[0], value, "default"


def _in_words(document: Document) -> list[Mention]:
    stated: list[Mention] = []
    for line, text in numbered(document.lines):
        for found in _MEASURE.finditer(text) if _DIGIT.search(text) else ():
            end = found.start("lead")
            before = text[max(end - 60, 0) : end]
            words = _LAST_WORDS.search(before)
            if words and not _NOT_SO.search(last_clause(before)):
                names = {*filter(None, words.groups()), *re.findall(r"\b[Pp]ort$", before)}
                for name in sorted(names):
                    written = name + text[end : found.end()]
                    stated += _mentions(line, written, name, found["value"], "default", "")
    return stated


def _in_phrases(document: Document) -> list[Mention]:
    stated: list[Mention] = []
    for hint, pattern, name in _PHRASES:
        has_hint = re.compile(hint).search
        for line, text in numbered(document.lines) if has_hint(document.text) else ():
            for found in re.finditer(pattern, text[:LONGEST]) if has_hint(text) else ():
                if not _NOT_SO.search(last_clause(text[: found.start()])):
                    own = name or found["name"]
                    stated += _mentions(line, found[0], own, found["value"], "default", text)
    return stated


def _in_tables(document: Document) -> list[Mention]:
    stated: list[Mention] = []
    may_have = "efault" in document.text or "alue" in document.text
    for header, rows in tables(numbered(document.lines)) if may_have else ():
        for column, title in enumerate(header.cells):
            form = "default" if "efault" in title else "constant"
            for row in rows if _VALUE_COLUMN.fullmatch(title) else ():
                stated += _in_row(row, document.lines[row.line - 1], column, form)
    return stated


def _in_row(row: Row, text: str, column: int, form: str) -> Iterator[Mention]:
    value, quoted = _CELL.match(f"{row.cell(column)} |"), _NAME.search(" ".join(row.cells[:column]))
    name = _name(quoted) if quoted else row.cell(0).strip("*")
    if value and column and re.fullmatch(r"[\w.:-]++", name):
        before = re.match(rf"\s*+\|?(?:(?:\\\||[^|])*+\|){{{column}}}\s*+", text)
        written = before[0] + value[0] if before else ""
        yield from _mentions(row.line, written, name, value["value"], form, text)


def _mentions(
    line: int, written: str, name: str, value: str, form: str, sentence: str
) -> Iterator[Mention]:
    """One for the name alone, and one more if the sentence gives a file."""
    mention = Mention(line, written, (name,), kind="value", form=form, value=value)
    if form == "default" or _DISTINCTIVE.search(name):  # a plain `size` could be anything
        yield mention
    words = (word.rstrip(".") for word in _FILE_NAME.findall(sentence))
    if files := [word for word in words if _is_file(word)]:
        yield mention._replace(readings=(name, *files))


def _is_file(word: str) -> bool:
    return "." in word and role_of(word) != "text"


def _name(found: re.Match[str]) -> str:
    return found["name"] or found["bare"]


def _sentence(text: str, start: int, stop: int) -> str:
    before = re.split(r"[.!?]\s", text[max(start - _NEAR, 0) : start])[-1]
    after = re.split(r"[.!?]\s(?!See )", text[stop : stop + _NEAR])
    return before + text[start:stop][:_NEAR] + after[0]
