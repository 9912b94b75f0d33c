"""The format's IDs, kinds and statuses."""

import re

from steward_core.text.dates import DATE

CAPSULE_ID = rf"C-{DATE}-[a-z0-9]++"
ANY_ID = rf"{CAPSULE_ID}|[A-Z]-[0-9]{{3,}}+"
ID_IN_TEXT = re.compile(rf"(?<![A-Za-z0-9-])(?:{ANY_ID})(?![A-Za-z0-9])")
DETAIL_ID = re.compile(rf"{CAPSULE_ID}|[DLQT]-[0-9]{{3,}}")

_DECISION_STAGES = {"proposed": 0, "accepted": 1, "superseded": 2, "rejected": 2}
# Each kind's statuses, with how far along its lifecycle each one is.
STAGES = {
    "decision": _DECISION_STAGES,
    "learning": _DECISION_STAGES,
    "question": {"open": 0, "answered": 1, "superseded": 2},
    "task": {"proposed": 0, "active": 1, "done": 2, "dropped": 2},
    "capsule": _DECISION_STAGES,
}
KIND_BY_PREFIX = {"D": "decision", "L": "learning", "Q": "question", "C": "capsule"}
RETIRED_STATUSES = {"candidate": "proposed", "approved": "accepted"}
IN_FORCE = frozenset({"accepted", "answered", "active", "done"})
WITHDRAWN = frozenset({"superseded", "rejected", "dropped"})
UNSETTLED = frozenset({"proposed", "open"})


def is_sample(id: str) -> bool:
    """The installer's example entries are numbered zero."""
    return len(id) > 2 and id[1] == "-" and not id[2:].strip("0")


def id_order(id: str) -> tuple[str, int, str]:
    """So that D-999 comes before D-1000."""
    return id[:1], len(id), id
