"""Finds versions as people write them: "Go **1.24**", `react@18`, "| Node | 20+ |"."""

import re
from collections.abc import Iterator

from steward_core.claims.manifests.spelling import OWN
from steward_core.claims.sentences import last_clause, worded_lines, wrapped_around
from steward_core.records.record import Mention, Record
from steward_core.text.patterns import lazy_re

_REACH = 80  # how far before and after a number its wording is read
_NUMBER = r"\d{1,4}(?:\.\d{1,4}){0,3}"
_VERSION = lazy_re(
    rf"(?<![\d.])(?P<value>{_NUMBER})(?:\.[x*])?(?![\w%]|\.\d)"
    rf"(?:(?: ?[-–] ?| to | through )v?(?P<upper>{_NUMBER})(?!\w)"
    rf"|(?P<others>(?:(?:,? (?:and|or) |, ?| ?/ ?)v?{_NUMBER}(?![\w.]*+ [a-z]++s\b))++)"
    r"|(?:[-.]\w++)*+)"
)
_GLUE_WORDS = (
    "versions|version|is|must be|should be|minimum|min|at least|requires|required|currently|target"
    "|pinned to|pinned at|pinned|locked to|sdk|toolchain|runtime|lts|stable|se|orm"
)
# Read backwards from the number: what joins it to a name, and then the name's words.
_GLUE = lazy_re(
    r"""(?:[\s*_`"':|(\[\]=@^~≥>–—：-]|v(?![a-z])"""
    rf"|\)(?-i:[A-Z_]{{2,20}}+)\(|(?:{_GLUE_WORDS[::-1]})(?![a-z-]))*+",
    re.IGNORECASE,
)
_NAME = lazy_re(r"(?:[\w@./#-]++ ){0,2}[\w@./#-]++$")
_NAME_AFTER = lazy_re(r"[*_`]*+ (?:of [*_`]*+([\w@./#-]*\w)|([Ee]dition))")
_FIRST_CELL = lazy_re(r"\s*+\|[\s*_`\[]*+([\w@./# -]*\w)[^|]*+\|(?:[^|]*+\|)++[\s*_`v^~≥>=]*+")
_MARKUP = lazy_re(r"(?<=\])\([^()\s]*+\)|</?(?:b|strong|i|em|code)>|&nbsp;")
_OWN_LABEL = lazy_re(
    r"[\s*_#>|-]*+(?:(?:current|latest|project|package|app) )?(?:version|release)[\s*_`:|]++v?",
    re.IGNORECASE,
)
_MINIMUM_BEFORE = lazy_re(r"(?:>=?|≥)\W*+v?$|\b(?:minimum|min|at least|msrv)\b[^,;.\d]*+$", re.I)
_MINIMUM_LABEL = lazy_re(r"\W*+(?:minimum|oldest|lowest)\b[\w *]{0,30}+[:|]", re.IGNORECASE)
_MINIMUM_AFTER = lazy_re(
    r"[*_`]*+(?:\+| \(?(?:or|and) (?:newer|later|higher|above|greater|up)| minimum| ?以上)"
)
# The number dates a feature, or tells of the past.
_HISTORY_BEFORE = lazy_re(
    r"\b(?:since|from|before|after|until|than|prior to|as of|pre|not|no|unlike|was|e\.g\.|like"
    r"|(?:verified|observed|reproduced) (?:against|with|on)"
    r"|(?:moved|migrated|upgraded|bump(?:ed)?) to|in|starting with|dropp?(?:ed)?|old|legacy)\W*+$",
    re.IGNORECASE,
)
_WRITTEN_IN = lazy_re(
    r"\b(?:written|built|implemented|developed|is|are|project|app|application|(?:micro)?service"
    r"|library|cli|tool|api|backend|frontend|server|code) in\W*+$",
    re.IGNORECASE,
)
_HISTORY_AFTER = lazy_re(
    r"\W*+(?:introduce|add(?:s|ed)|remove[sd]|change[sd]|deprecate|dropped|made|was\b|→|->"
    r"|(?:is not|isn['’]t|is no longer) supported|is unsupported)"
)
# It is supposed, as in "if you have Node 18" and "on Node 18, …", or is what some feature needs.
_SUPPOSED = lazy_re(r"(?i)\b(?:if|unless|when|example|for instance)\b[^,|]*+$")
_CASE = lazy_re(r"(?i)[\W\d]*+(?:on|under|with) \W*+")
_FEATURE_NEEDS = lazy_re(r"`\w*[A-Z_.(][\w.()]*+` (?:needs|requires) \W*+$")
_FEATURE = lazy_re(r"\W*+(?:features?|syntax|style|idioms?|only|type hints?|typing)\b", re.I)


def stated_versions(record: Record) -> Iterator[Mention]:
    for number, text in worded_lines(record):
        plain = _MARKUP.sub(lambda found: " " * len(found[0]), text)
        for found in _VERSION.finditer(plain):
            yield from _mentions(number, text, found, *wrapped_around(record, number))


def _mentions(
    line: int, text: str, found: re.Match[str], above: str, below: str
) -> Iterator[Mention]:
    before = (above + found.string[: found.start()])[-_REACH:]
    after = (text[found.end() :] + below)[:_REACH]
    glue = _GLUE.match(before[::-1])
    name = _NAME.search(before[: len(before) - (glue.end() if glue else 0)])
    if _OWN_LABEL.fullmatch(found.string, 0, found.start()) and "." in found["value"]:
        yield Mention(
            line,
            _written(text, 0, found),
            (OWN,),
            kind="version",
            form="exact",
            value=found["value"],
        )
        return
    if not name or _HISTORY_AFTER.match(after) or _is_a_measure(name[0], found[0], after):
        return
    words = name[0].split()
    readings = tuple(" ".join(words[n:]) for n in range(len(words)))
    leads = [before[: name.end() - len(reading)] for reading in readings]
    if any(map(_is_history, leads)) or words[-1].lower() == OWN:
        return
    if any(_is_supposed(last_clause(lead), after) for lead in leads):
        return
    readings += _names_apart(before, after)
    is_minimum = bool(
        _MINIMUM_LABEL.match(text) or _MINIMUM_BEFORE.search(before) or _MINIMUM_AFTER.match(after)
    )
    if is_minimum and (_FEATURE.match(after) or _is_aside(leads[-1], after)):
        return
    if re.fullmatch(r"20\d\d", found["value"]) and words[-1].lower() == "rust":
        readings = ("edition",)
    form = "minimum" if is_minimum or found["upper"] or found["others"] else "exact"
    name_start = max(found.start() - len(before) + len(leads[-1]), 0)
    written = "" if found["others"] else _written(text, name_start, found)
    yield Mention(line, written, readings, kind="version", form=form, value=found["value"])
    if found["upper"]:
        yield Mention(line, "", readings, kind="version", form="maximum", value=found["upper"])


def _is_history(lead: str) -> bool:
    return bool(_HISTORY_BEFORE.search(lead)) and not _WRITTEN_IN.search(lead)


def _is_supposed(lead: str, after: str) -> bool:
    is_one_case = _CASE.fullmatch(lead) and after.lstrip("+*_`").startswith(",")
    return bool(is_one_case or _SUPPOSED.search(lead) or _FEATURE_NEEDS.search(lead))


def _is_a_measure(name: str, number: str, after: str) -> bool:
    """As in "a node 20 levels deep"."""
    return (
        name.split()[-1].islower()
        and number.isdigit()
        and bool(re.match(r" [a-z]+[^is]s\b", after))
    )


def _names_apart(before: str, after: str) -> tuple[str, ...]:
    """As in "version 3.11 of Python", "the 2021 edition" and "| Django | The web | 4.2 |"."""
    if row := _FIRST_CELL.fullmatch(before):
        return (row[1],) if after.lstrip("+*_` ").startswith("|") else ()
    named = _NAME_AFTER.match(after)
    if named and (named[2] or before.lower().rstrip("*_` ").endswith(("version", " v"))):
        return (named[1] or named[2],)
    return ()


def _is_aside(lead: str, after: str) -> bool:
    """As in "Use `slices.Sort` (Go 1.21+)", which says when that became possible."""
    return lead.endswith("(") and after.startswith("+)") and "`" in lead


def _written(text: str, start: int, found: re.Match[str]) -> str:
    return text[start : found.end()].lstrip()
