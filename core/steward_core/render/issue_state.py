"""The hidden line in the weekly issue that remembers what was waiting, to tell what is new."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, unquote

from steward_core.text.encoding import to_bytes

MAX_KEYS = 1_500
MAX_LABEL_BYTES = 6_000

_OPENING = "<!-- context-steward:waiting "
# Only at the start of a line, where no text from a repository ever stands.
_LINE = re.compile(rf"^{_OPENING}([^>\n]*)-->", re.MULTILINE)
_PARTIAL = "partial"
_NO_KEY = "-"


@dataclass(frozen=True, slots=True)
class IssueState:
    labels: Mapping[str, str]  # by key; empty where there was no room
    is_partial: bool = False  # it holds only the lowest keys

    def newcomers(self, keys: frozenset[str]) -> frozenset[str]:
        """Those that surely were not waiting: a partial state knows nothing past its last key."""
        unknown = keys.difference(self.labels)
        if not self.is_partial:
            return unknown
        last = max(self.labels, default="")
        return frozenset(key for key in unknown if key < last)


def write_state(labels: Mapping[str, str]) -> str:
    words = [_PARTIAL] if len(labels) > MAX_KEYS else []
    room = MAX_LABEL_BYTES
    for key in sorted(labels)[:MAX_KEYS]:
        label = "=" + quote(to_bytes(labels[key]), safe="/+:")
        fits = len(label) <= min(room, 200)
        room -= len(label) * fits
        words.append(key + label * fits)
    return f"{_OPENING}{' '.join(words)} -->"


def keep_in_state(body: str, keys: frozenset[str]) -> str:
    """Drops the other keys. It never leaves none, which is how an issue that we closed is known."""
    state = read_state(body)
    if state.is_partial or state.labels.keys() <= keys | {_NO_KEY}:
        return body
    kept = {key: label for key, label in state.labels.items() if key in keys}
    return _LINE.sub(lambda _: write_state(kept or {_NO_KEY: ""}), body)


def read_state(body: str) -> IssueState:
    """Anyone who may edit the issue may have changed it, so labels are untrusted text."""
    words = "".join(_LINE.findall(body)[-1:]).split()
    entries = (word.partition("=") for word in words if word != _PARTIAL)
    return IssueState({key: unquote(label) for key, _, label in entries}, _PARTIAL in words)
