"""The hidden lines in which the weekly issue remembers what it announced, and what was dismissed.

Anyone who may edit the issue may have changed them, so all that is read here is untrusted.
"""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import quote, unquote

from steward_core.limits import MAX_REMEMBERED_ITEMS
from steward_core.text.encoding import to_bytes
from steward_core.text.paths import folders_above

MAX_LABEL_BYTES = 6_000
MAX_DISMISSED = 1_000
MAX_WATCHED = 300

# Earlier releases read the `waiting` line, so new fields go in the `state` line.
_WAITING = "<!-- context-steward:waiting "
_STATE = "<!-- context-steward:state "
# Only at the start of a line, where no text from a repository ever stands.
_WAITING_LINE = re.compile(rf"^{_WAITING}([^>\n]*)-->", re.MULTILINE)
_STATE_LINE = re.compile(rf"^{_STATE}([^>\n]*)-->\r?\n?", re.MULTILINE)
_SEALED_LINE = re.compile(r"^(<!-- context-steward:sealed [^>\n]*-->)\r?\n?", re.MULTILINE)
_HEX = re.compile("[0-9a-f]{1,16}")
_PARTIAL = "partial"
_NO_KEY = "-"


@dataclass(frozen=True, slots=True)
class IssueState:
    # What has been announced, by key. A label is empty where there was no room for it.
    labels: Mapping[str, str] = field(default_factory=dict)
    is_partial: bool = False  # it holds only the lowest keys
    dismissed: tuple[str, ...] = ()  # the keys of hints, oldest first
    announcements: int = 0  # how many there were; a retry then does not post one twice
    shown: str = ""  # a digest of what the issue lists
    watched: frozenset[str] | None = None  # `path_digest` of the files behind it; None for any
    is_legacy: bool = False  # the body has no `state` line
    lines: tuple[str, ...] = ()  # a digest of each line that we wrote, to tell what people typed
    contradictions: frozenset[str] | None = None  # keys of those that it listed; None if unknown
    answers: str = ""  # the sealed line that holds its answer log

    def newcomers(self, keys: frozenset[str]) -> frozenset[str]:
        """The keys that were never announced. A partial state cannot tell past its last key."""
        unknown = keys.difference(self.labels)
        if not self.is_partial:
            return unknown
        last = max(self.labels, default="")
        return frozenset(key for key in unknown if key < last)

    def keeping(self, keys: frozenset[str]) -> "IssueState":
        """Keeps only `keys`, or a placeholder: an empty list means that we closed the issue."""
        if self.is_partial or self.labels.keys() <= keys | {_NO_KEY}:
            return self
        kept = {key: label for key, label in self.labels.items() if key in keys}
        return replace(self, labels=kept or {_NO_KEY: ""})

    def resolved(self, keys: Collection[str]) -> list[str]:
        """The labels of the announced items that are no longer among `keys`."""
        return [label for key, label in self.labels.items() if key not in keys and key != _NO_KEY]

    def dismissing(self, keys: Iterable[str]) -> "IssueState":
        dismissed = tuple(dict.fromkeys((*self.dismissed, *keys)))
        return replace(self, dismissed=dismissed[-MAX_DISMISSED:])

    def watches(self, path: str) -> bool:
        digests = map(path_digest, (path, *folders_above(path)))
        return self.watched is None or not self.watched.isdisjoint(digests)


def path_digest(path: str) -> str:
    return hashlib.sha256(to_bytes(path)).hexdigest()[:6]


def write_state(state: IssueState) -> str:
    words = [_PARTIAL] if state.is_partial or len(state.labels) > MAX_REMEMBERED_ITEMS else []
    room = MAX_LABEL_BYTES
    for key in sorted(state.labels)[:MAX_REMEMBERED_ITEMS]:
        label = "=" + quote(to_bytes(state.labels[key]), safe="/+:")
        kept = label if len(label) <= min(room, 200) else ""
        room -= len(kept)
        words.append(key + kept)
    fields = {
        "announcements": str(state.announcements),
        "shown": state.shown,
        "dismissed": ",".join(state.dismissed),
    }
    if state.watched is not None and len(state.watched) <= MAX_WATCHED:
        fields["watched"] = ",".join(sorted(state.watched))
    if state.contradictions is not None and len(state.contradictions) <= MAX_WATCHED:
        fields["contradictions"] = ",".join(sorted(state.contradictions))
    fields["lines"] = ",".join(state.lines)
    rest = " ".join(f"{name}={value}" for name, value in fields.items())
    return f"{_WAITING}{' '.join(words)} -->\n{_STATE}{rest} -->\n{state.answers}".rstrip()


def read_state(body: str) -> IssueState:
    words = "".join(_WAITING_LINE.findall(body)[-1:]).split()
    entries = (word.partition("=") for word in words if word != _PARTIAL)
    lines = _STATE_LINE.findall(body)[-1:]
    fields = dict(word.partition("=")[::2] for word in "".join(lines).split())
    count = fields.get("announcements", "")

    def keys(name: str) -> frozenset[str] | None:
        return frozenset(_HEX.findall(fields[name])) if name in fields else None

    return IssueState(
        {key: unquote(label) for key, _, label in entries if _HEX.fullmatch(key) or key == _NO_KEY},
        _PARTIAL in words,
        tuple(_HEX.findall(fields.get("dismissed", ""))[-MAX_DISMISSED:]),
        int(count) if re.fullmatch("[0-9]{1,9}", count) else 0,
        "".join(_HEX.findall(fields.get("shown", ""))[:1]),
        keys("watched"),
        is_legacy=not lines,
        lines=tuple(_HEX.findall(fields.get("lines", ""))),
        contradictions=keys("contradictions"),
        answers="".join(_SEALED_LINE.findall(body)[-1:]),
    )


def with_state(body: str, state: IssueState) -> str:
    """Replaces the hidden lines of an issue's body, and leaves the rest as it is."""
    lines = write_state(state)
    rest = _SEALED_LINE.sub("", _STATE_LINE.sub("", body))
    rewritten, found = _WAITING_LINE.subn(lambda _: lines, rest)
    return rewritten.rstrip() if found else f"{rewritten.rstrip()}\n\n{lines}"
