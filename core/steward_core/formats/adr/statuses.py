"""The words in which people write a record's status."""

import re
import unicodedata

from steward_core.records.record import Stage
from steward_core.text.fields import undecorated

STAGES: dict[str | None, Stage] = {
    None: "in force",
    "accepted": "in force",
    "proposed": "open",
    "superseded": "retired",
    "deprecated": "retired",
    "rejected": "retired",
}
LABELS = ("status", "statut", "estado", "状态", "상태", "статус", "ステータス")

# Commas separate the spellings of a status, since some are two words.
_SPELLINGS = {
    "accepted": "accepted,approved,adopted,implemented,implementable,active,decided,merged,"
    "complete,completed,accepté,acceptée,aceptado,aceptada,aceito,принято,принят,已采用,已采纳,"
    "已接受,승인됨,채택됨,承認済み,採用",
    "proposed": "proposed,draft,pending,in consideration,in review,under review,on hold,deferred,"
    "brouillon,proposé,propuesto,propuesta,proposto,предложено,提议,草案,제안됨,提案中",
    "superseded": "superseded,superceded,replaced,remplacé,reemplazado,заменено,已取代,대체됨",
    "deprecated": "deprecated,obsolete,retired,reverted,déprécié,obsoleto,устарело,已废止,已废弃,"
    "폐기됨,廃止",
    "rejected": "rejected,withdrawn,declined,abandoned,rejeté,rechazado,отклонено,"
    "已拒绝,거부됨,却下",
}
_PARTLY = re.compile(
    r"(?:part(?:ial)?ly|in part) (?:super[sc]eded|replaced)"
    r"|(?:super[sc]eded|replaced) (?:in part|part(?:ial)?ly|for)\b"
)
_PARTLY_IN_REMARK = re.compile(r"\W*+\w++\W*+(?:in part|partial|partly)", re.IGNORECASE)
_LABEL = re.compile(rf"\b(?:{'|'.join(LABELS)})\b[*_]*+ ?[:：-]?", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]++")
_LONGEST = 500


def folded(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", text.casefold())
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


_STATUSES = {folded(word): name for name, words in _SPELLINGS.items() for word in words.split(",")}


def status_name(written: str) -> str | None:
    """The status that the first word names. None for a template's list of choices."""
    first, *others = (_words(part) for part in re.split(r"\|| / ", written[:_LONGEST], maxsplit=2))
    name = _name(first)
    if len(others) == 2 and all(_name(other) not in (None, name) for other in others):
        return None
    is_partly = name in (None, "superseded") and _PARTLY.match(" ".join(first))
    is_remarked = name == "superseded" and _PARTLY_IN_REMARK.match(written)
    return "accepted" if is_partly or is_remarked else name


def _words(text: str) -> list[str]:
    return _WORD.findall(folded(undecorated(_LABEL.sub("", text))))


def _name(words: list[str]) -> str | None:
    return _STATUSES.get(" ".join(words[:2])) or _STATUSES.get(" ".join(words[:1]))
