"""Reads "Supersedes …" and "Superseded by …", as a field or as a sentence."""

import re
from collections.abc import Iterator, Sequence

from steward_core.formats.adr import words
from steward_core.formats.adr.names import read_linked_name
from steward_core.records.record import Supersession
from steward_core.text.inline import Link
from steward_core.text.lines import Line
from steward_core.text.markdown import paragraphs
from steward_core.text.patterns import lazy_re

_SIGN = lazy_re(words.SIGN_OF_SUPERSESSION)

_VERB = lazy_re(
    rf"(?<![a-z])(?:(?P<by>{words.SUPERSEDED_BY})|{words.SUPERSEDES})(?![a-zé])[*_:：|\s]*+", re.I
)
# With the record's own series, such as `SEC` or `POT-ADR`.
_REFERENCE = (
    r"(?i)\[(?P<label>[^\[\]]*+)\]\((?P<target>[^()\s]*+)[^()]*+\)"
    r"|(?<![\w/-])(?P<series>%s|ADR)[-\s_#]?(?P<named>[0-9]{1,9}+)(?![.-]?[0-9]|[a-z])"
    r"(?:-[a-z][\w.-]*+)?"
    r"|(?<![\w/#§.-])(?P<bare>0[0-9]{4,8}+|[0-9]{1,4}+)(?![.-]?[0-9]|\w)(?:-[a-z][\w.-]*+)?"
)
_ONE_RECORD = r"(\[[^\[\]]*+\]\([^()]*+\)|(?<![A-Z-])[A-Z][A-Z-]*+ ?[0-9]++)"
_SENTENCE_END = lazy_re(
    r"\[[^\[\]]*+\]\([^()]*+\)|(?P<end>[.;](?=\s|$)|\n(?=\W*+\w[\w -]{0,30}+\W{0,2}:))"
)
_LEAD = lazy_re(r"(?:status\b)?[\W_]*+(?:this (?:adr|decision|record)\b)?[\W_]*+", re.I)
_WORD = lazy_re(r"[^\W\d_]++|§")
_JOINING = frozenset(words.JOINING.split(","))
_EMPTY = lazy_re(r"[\W_]*+(?:$|(?:none|null|nil|n/?a|nothing|no|not|tbd|keine?|aucune?)\b)", re.I)
_LONGEST = 2000


def supersessions_in(
    status_area: Sequence[Line], rest: Sequence[Line], series: str
) -> list[Supersession]:
    """Outside the status area, only a paragraph that starts with "Supersedes" counts.

    A successor that is named in words alone has an empty target.
    """
    found = list(_statements(status_area, series, anywhere=True))
    found += (s for s in _statements(rest, series, anywhere=False) if s.direction == "supersedes")
    distinct: dict[tuple[str, str], Supersession] = {}
    for link in found:
        key = link.direction, link.target
        first = distinct.get(key, link)
        chosen = link if link.path and not first.path else first
        # A limit holds wherever the record states it.
        limits = (each.qualifier for each in (first, link) if _is_limited(each.qualifier))
        distinct[key] = chosen._replace(qualifier=next(limits, chosen.qualifier))
    return list(distinct.values())


def has_successor_line(status_area: Sequence[Line], series: str) -> bool:
    """Whether a line starts with "Superseded by" and names a record, without a limit."""
    starting = [line for line in status_area if _starts_with_verb(line.text)]
    links = (link for line in starting for link in _statements([line], series, anywhere=False))
    return any(
        link.direction == "superseded by" and link.target and not _is_limited(link.qualifier)
        for link in links
    )


def _is_limited(qualifier: str) -> bool:
    return bool(
        re.search(rf"§|\b(?:part\w*|for|only|sections?|except)\b|{words.IN_PART}", qualifier)
    )


def _starts_with_verb(text: str) -> bool:
    return bool(_SIGN.search(text) and _VERB.match(_verb_first(text).lstrip("-*+>_| \t")))


def _verb_first(text: str) -> str:
    for wording, english in words.VERB_LAST if re.search(words.SIGN_OF_VERB_LAST, text) else ():
        text = re.sub(wording % _ONE_RECORD, rf"{english} \1.", text[:_LONGEST])
    return text


def _statements(lines: Sequence[Line], series: str, *, anywhere: bool) -> Iterator[Supersession]:
    if not any(_SIGN.search(line.text) for line in lines):
        return
    blocks = list(paragraphs(lines))
    for index, (number, whole) in enumerate(blocks):
        text = _verb_first(whole[:_LONGEST])
        verbs = list(_VERB.finditer(text)) if _SIGN.search(text) else []
        for verb, following in zip(verbs, [*verbs[1:], None], strict=False):
            before = re.split(r"[.;|\n(,—–]", text[: verb.start()])[-1].lstrip("-*+>_ \t")
            lead = _LEAD.match(before)
            before = before[lead.end() if lead else 0 :]
            if not anywhere and (before or _WORD.search(text[: verb.start()].rpartition(".")[0])):
                continue
            line = number + text.count("\n", 0, verb.start())
            value = _sentence(text[verb.end() : following.start() if following else None])
            values = [Line(line, value)] if value.strip() else _list_after(blocks, index, series)
            for each in values:
                yield from _links(each, before, series, is_successor=bool(verb["by"]))


def _sentence(text: str) -> str:
    end = next((found for found in _SENTENCE_END.finditer("\n" + text) if found["end"]), None)
    return text[: max(end.start() - 1, 0)] if end else text


def _list_after(blocks: Sequence[Line], index: int, series: str) -> Iterator[Line]:
    """The bullets under a label, for as long as each starts with a reference."""
    for position in range(index + 1, len(blocks)):
        number, text = blocks[position]
        item = text[:_LONGEST].lstrip("-*+ \t")
        if not (text.lstrip()[:1] in "-*+" and re.match(_REFERENCE % series, item)):
            return
        yield Line(number, _sentence(item))


def _links(value: Line, before: str, series: str, *, is_successor: bool) -> Iterator[Supersession]:
    number, text = value
    if _EMPTY.match(text):
        return
    beside = _WORD.findall(f"{before} {re.sub(_REFERENCE % series, ' ', text)}".lower())
    qualifier = " ".join(word for word in beside if word not in _JOINING)
    targets = list(_targets(text, series))
    if is_successor and not targets and "://" not in text and "](" not in text:
        targets = [("", None)]
    for id, path in targets:
        yield Supersession(
            number, "superseded by" if is_successor else "supersedes", id, path, qualifier
        )


def _targets(text: str, series: str) -> Iterator[tuple[str, str | None]]:
    """Each record's ID, and the path of the link to it."""
    has_words, seen = False, 0
    for found in re.finditer(_REFERENCE % series, text):
        between = _WORD.findall(text[seen : found.start()].lower())
        has_words, seen = has_words or not _JOINING.issuperset(between), found.end()
        if found["target"] is not None:
            path = Link(0, 0, found["target"]).path
            if path and (name := read_linked_name(path)):
                yield name.id, path
            elif not path and found["target"].startswith("#"):  # to another entry of a log
                yield from list(_targets(found["label"], series))[:1]
        elif found["named"] or not has_words:  # in a sentence, a bare number may be anything
            yield (
                f"{(found['series'] or series).upper()}-{int(found['named'] or found['bare'])}",
                None,
            )
