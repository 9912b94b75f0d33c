"""What the words around a mention say of it."""

import re
from collections.abc import Iterable, Iterator

from steward_core.claims.pieces import pieces_of
from steward_core.records.record import Mention, Record
from steward_core.text.document import Document
from steward_core.text.front_matter import front_matter_end
from steward_core.text.lines import Line
from steward_core.text.markdown import BULLET
from steward_core.text.patterns import lazy_re
from steward_core.text.spans import mask_code, overwrite

# Alternatives, for a pattern that puts them between word boundaries.
EXAMPLE_WORDS = r"e\.g|eg|examples?|such as|like|for instance"
DENIAL_WORDS = r"no|not|never|\w++n['’]t|without|avoid|instead of|rather than"
PAST_WORDS = r"was|were|old|former(?:ly)?|previous(?:ly)?|used to"

_MOST_LINES = 10  # on either side, in one paragraph
_LONGEST_LEAD = 100
_SENTENCE_END = lazy_re(r"(?<!e\.g)(?<!i\.e)[.!?]\s++(?![a-z])")
_CLAUSE_END = lazy_re(r"(?<!e\.g)[.;!?](?:\s|$)|[,—–](?= ?(?:always )?(?:use|run|write|prefer) )")
_DATED = lazy_re(r"\W*+20\d\d-\d\d-\d\d\b")
_STARTS_BLOCK = lazy_re(r"\s*+(?:#|\||```|~~~|$)")
_STARTS_FIELD = lazy_re(r"[\s*_]*+\w[\w ]{0,30}+[*_]*+:")
_STRUCK = lazy_re(r"~~[^~]++~~")
_GONE = lazy_re(
    r"\b(?:(?:remov|delet|dropp|retir|deprecat|replac|renam|migrat|mov|supersed|upgrad)ed|removal"
    r"|gone|obsolete|formerly|previously|used to|no longer|no more|any ?more|not exist)\b"
    r"|~~|\w++n['’]t exist|已(?:被)?(?:删除|移除|废弃|重命名|迁移)|不再|不存在|削除|廃止|삭제|제거"
)
# These are common, and count only just before the mention.
_GONE_BEFORE = lazy_re(
    r"(?:\b(?:old|legacy|former|previous|was|were|replaces|removes?|instead of|rather than)"
    r"|(?:\bnot|\bnever|n['’]t) (?:use|run|call|import|look for|recreate|restore))"
    r"(?: \S++){0,2}?\W*+$|\b(?:no(?: separate| more)?|not)\W*+$"
)
_LONGEST_LINE = 4000
_REMOVAL = lazy_re(
    r"\b(?:(?:remov|delet|replac|retir|deprecat|eliminat|supersed)(?:e[sd]?|ing|al|ion|ement)"
    r"|drop(?:s|ped|ping)?|no longer|legacy|obsolete|formerly|previously|away from|phas\w++ out"
    r"|(?:migrat|switch|mov)\w*+ (?:from|off))\b|~~|移除|删除|废弃|削除|廃止",
    re.IGNORECASE,
)
# A ban reaches to the end of its clause, or to a word that turns it: "never push without `x`".
_BAN = lazy_re(
    r"\b(?:do not|don['’]t|never|avoid|no longer|instead of|rather than) (?:use |run |call )?+"
    r"(?:(?!\b(?:without|before|until|unless|instead|but|use|run|forget|skip|with|via|by)\b)"
    r"[^;:—–()])*+$",
    re.IGNORECASE,
)

# These ban the file itself. "Never edit `x`" relies on it.
_FORBIDS_BEFORE = (
    r"(?:(?:\bnot|\bnever|n['’]t|\bavoid)(?: ever)? "
    r"(?:(?:re-?)?(?:commit|add|creat|introduc|generat|us|keep|push)(?:e|t?ing)?(?: or | and |, )?"
    r"|check in|bring back)++|\bno|\bnever(?= an? )|\b(?:forbidden|banned):"
    r"|(?:不要?|禁止)再?(?:新增|添加|创建|恢复|提交|使用))"
    r"(?: (?:an?|the|any|new|separate|or|and|files?|these|following)\b|或|[ ,*]|`[^`]*+`)*+`?$"
)
_FORBIDS_AFTER = (
    r"[`* ]*+(?:files? )?(?:(?:is|are) (?:forbidden|banned|not allowed)"
    r"|(?:must|should)(?: not| never|n['’]t) (?:exist|be (?:committed|added|created|checked in))"
    r"|[をは] ?(?:コミット|作成|追加)(?:しない|禁止))"
)
# "Delete `x` if you see one", with a NUL in the place of the mention.
_CLEARS_AWAY = (
    r"\b(?:delete|remove) (?:any )?`?\x00`? if (?:you (?:see|find)|it (?:appears|exists)|present)"
    r"|\bif you (?:see|find) (?:an? )?`?\x00`?, (?:delete|remove) it"
)


def worded_lines(record: Record) -> Iterator[Line]:
    """Its prose, and the comments in its shell blocks and tree diagrams."""
    lines, start = record.document.lines, front_matter_end(record.document.lines)
    yield from (Line(n, text[:_LONGEST_LINE]) for n, text in record.prose if text and n > start)
    for number in sorted({p.line for p in pieces_of(record) if p.form in ("shell", "entry")}):
        command, sign, comment = lines[number - 1].partition("# ")
        if comment:
            yield Line(number, " " * len(command + sign) + comment)


def wrapped_around(record: Record, line: int) -> tuple[str, str]:
    """The lines of its paragraph just above and below it, each with the space that joins them."""
    *above, own = record.document.prose[max(line - 2, 0) : line]
    below = record.document.prose[line : line + 1]
    return (
        "".join(f"{each.rstrip()} " for each in above if _is_wrapped(each, own)),
        "".join(f" {each.lstrip()}" for each in below if _is_wrapped(own, each)),
    )


def _is_wrapped(above: str, below: str) -> bool:
    return _runs_on(above, below) and not _STARTS_FIELD.match(below)


def is_struck_out(document: Document, mention: Mention) -> bool:
    """Whether it stands only between `~~` marks, as what is no longer so."""
    if mention.pin or not mention.written or "~~" not in document.text:
        return False
    text = document.prose[mention.line - 1]
    kept = overwrite(text, (each.span() for each in _STRUCK.finditer(mask_code(text))), " ")
    return mention.written in text and mention.written not in kept


def speaks_of_removal(text: str) -> bool:
    return bool(_REMOVAL.search(text))


def is_dated(line: str) -> bool:
    """Whether it is an entry of a log, which tells how things stood on that day."""
    return bool(_DATED.match(line))


def last_clause(text: str) -> str:
    return str(_CLAUSE_END.split(text)[-1])


def title_line(record: Record) -> int:
    """The line of its heading, which front matter may precede."""
    headings = (each.line for each in record.document.headings if each.line >= record.line)
    return next(headings, record.line) if record.line == 1 else record.line


def is_warned_against(document: Document, line: int, written: str) -> bool:
    """Whether its sentence tells people not to use it, so that its loss is what was wanted."""
    before = sentence_around(document, line, written).partition(written)[0]
    lead = before.rpartition("`")[0] if before.count("`") % 2 else before
    return bool(_BAN.search(" ".join(mask_code(lead[-3 * _LONGEST_LEAD :]).split()) + " "))


def is_forbidden(document: Document, mention: Mention) -> bool:
    """Whether its sentence says that the path or the name should not exist."""
    if mention.pin or not mention.written:
        return False
    sentence = " ".join(sentence_around(document, mention.line, mention.written).split())
    before, _, after = sentence.partition(mention.written)
    if BULLET.match(before) and not before.strip("-*+` "):  # an item under "Never commit:"
        before = _lead_of(document, mention.line - 1).strip("#*: ") + " "
    lead = before[-_LONGEST_LEAD:].replace("**", "").lower()
    is_stray = re.search(_CLEARS_AWAY, f"{lead}\0{after[:_LONGEST_LEAD]}")
    return bool(is_stray or re.search(_FORBIDS_BEFORE, lead) or re.match(_FORBIDS_AFTER, after))


def sentence_around(document: Document, line: int, written: str, with_lead: bool = False) -> str:
    """The sentence that holds a mention. Its lead is the line that opens its list or code block."""
    lines = document.lines
    first = last = line - 1
    while first > max(line - _MOST_LINES, 0) and _runs_on(lines[first - 1], lines[first]):
        first -= 1
    while last + 1 < min(line + _MOST_LINES, len(lines)) and _runs_on(lines[last], lines[last + 1]):
        last += 1
    text = "\n".join(lines[first : last + 1])
    at = sum(len(each) + 1 for each in lines[first : line - 1])
    sentence = _sentence_at(text, at + max(lines[line - 1].find(written), 0))
    if not with_lead:
        return sentence
    lead = _lead_of(document, first)
    return f"{lead}\n{sentence}" if lead.rstrip(" *").endswith(":") else sentence


def _lead_of(document: Document, index: int) -> str:
    above = reversed(document.prose[max(index - 3 * _MOST_LINES, 0) : index])
    return next((each for each in above if each.strip() and not BULLET.match(each.lstrip())), "")


def now_says_it_is_gone(text: str, earlier: Iterable[str], written: str) -> bool:
    """Whether an edit has added words such as "removed" to the sentence of a mention."""
    words = _words_of_absence(text, written)
    return bool(words and words.difference(*(_words_of_absence(each, written) for each in earlier)))


def _words_of_absence(text: str, written: str) -> set[str]:
    sentence = " ".join(_sentence_at(text, max(text.find(written), 0)).split())
    lead = sentence[: max(sentence.find(written), 0)][-_LONGEST_LEAD:].lower()
    words = set(_GONE.findall(mask_code(sentence).lower()))
    return words | {"before"} if _GONE_BEFORE.search(lead) else words


def _runs_on(above: str, below: str) -> bool:
    is_new = _STARTS_BLOCK.match(below) or BULLET.match(below.lstrip())
    return not (is_new or _STARTS_BLOCK.match(above))


def _sentence_at(text: str, at: int) -> str:
    """With the next one, if that starts with "It" or the like."""
    ends = [found.end() for found in _SENTENCE_END.finditer(mask_code(text))]
    ends = [end for end in ends if not text.startswith(("It ", "This ", "That ", "They "), end)]
    start = max((end for end in ends if end <= at), default=0)
    return text[start : min((end for end in ends if end > at), default=len(text))]
