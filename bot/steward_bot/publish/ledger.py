"""The lasting record of a pull request's questions and answers.

It is hidden in the text of the doctor check, which people cannot edit, and is copied to each new
head. The comment only points to the commits where it last changed.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from steward_core.model.findings import Question

_STORED = "<!-- context-steward:ledger v1 {} {} -->"
_LEDGER = re.compile(_STORED.format("([0-9]{1,10})", "([A-Za-z0-9+/=]++)"))
_POINTER = "<!-- context-steward:ledger-at {} -->"
_COMMITS = re.compile(_POINTER.format("([0-9a-f]{40,64})(?: ([0-9a-f]{40,64}))?"))

_MAX_ENTRIES = 300
_MAX_TEXT = 65_000
_MAX_UNPACKED = 2**24


class Entry(NamedTuple):
    login: str  # empty if the answer was withdrawn
    at: int  # by GitHub's clock, so that a late event does not undo a newer one


@dataclass(frozen=True, slots=True)
class Ledger:
    revision: int = 0  # 0 if there is none yet
    commits: tuple[str, ...] = ()  # where it last changed, then where it was before that
    asked: tuple[Question, ...] = ()  # what the pull request shows
    entries: Mapping[str, Entry] = field(default_factory=dict)  # by the question's id
    last_command: int = 0  # the id of the newest comment whose command is dealt with

    @property
    def answers(self) -> dict[str, str]:
        return {id: entry.login for id, entry in self.entries.items() if entry.login}

    @property
    def pointer(self) -> str:
        """Names two commits, since the comment is written first and the check may then fail."""
        return f"\n{_POINTER.format(' '.join(self.commits))}\n" if self.commits else ""

    def with_entry(self, question_id: str, entry: Entry) -> "Ledger":
        others = [item for item in self.entries.items() if item[0] != question_id]
        return replace(self, entries=dict([*others, (question_id, entry)][-_MAX_ENTRIES:]))

    def following(self, old: "Ledger", head: str) -> "Ledger":
        """The next revision if anything has changed, so that an unrelated push edits no comment."""
        if self == old:
            return old
        commits = tuple(dict.fromkeys([head, *old.commits]))[:2]
        return replace(self, revision=old.revision + 1, commits=commits)


def newest(ledgers: Iterable[Ledger]) -> Ledger:
    return max(ledgers, key=lambda ledger: ledger.revision, default=Ledger())


def commits_named_in(comment: str) -> list[str]:
    found = _COMMITS.findall(comment)
    return [commit for commit in found[-1] if commit] if found else []


def ledgers_text(ledgers: Mapping[int, Ledger]) -> str:
    """By pull request, since one commit can head several."""
    kept = {number: ledger for number, ledger in ledgers.items() if ledger.revision}
    room = _MAX_TEXT // max(len(kept), 1) - len(_STORED) - 10
    return "\n".join(_STORED.format(number, _packed(each, room)) for number, each in kept.items())


def ledgers_in(text: str) -> dict[int, Ledger]:
    return {int(number): _unpacked(data) for number, data in _LEDGER.findall(text)}


def _packed(ledger: Ledger, room: int) -> str:
    """Past the limit the last questions are left out, and then the oldest answers."""
    asked, entries = list(ledger.asked), list(ledger.entries.items())
    while True:
        fields = ledger.revision, ledger.commits, asked, entries, ledger.last_command
        data = base64.b64encode(zlib.compress(json.dumps(fields).encode())).decode()
        if len(data) <= room or not (asked or entries):
            return data
        entries = entries if asked else entries[len(entries) // 2 + 1 :]
        asked = asked[: len(asked) * 3 // 4]


def _unpacked(data: str) -> Ledger:
    try:
        text = zlib.decompressobj().decompress(base64.b64decode(data), _MAX_UNPACKED)
        revision, commits, asked, entries, last_command = json.loads(text)
        return Ledger(
            int(revision),
            tuple(commits),
            tuple(Question(*each)._replace(cites=tuple(each[4])) for each in asked),
            {id: Entry(*entry) for id, entry in entries},
            int(last_command),
        )
    except (ValueError, TypeError, zlib.error):  # every workflow writes checks as the Action does
        return Ledger()
