"""A pull request's answer log: the questions that it shows, and who answered each and when.

The log is hidden in the text of the doctor check, because people cannot edit that, and is copied to
each new head. The summary comment only names the commits that hold it.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from steward_bot.github.comments import Comment
from steward_bot.github.threads import ThreadComment
from steward_core.model.findings import Question

_STORED = "<!-- context-steward:answer-log v1 {} {} -->"
_LOG = re.compile(_STORED.format("([0-9]{1,10})", "([A-Za-z0-9+/=]++)"))
_POINTER = "<!-- context-steward:answer-log-at {} -->"
_COMMITS = re.compile(_POINTER.format("([0-9a-f]{40,64})(?: ([0-9a-f]{40,64}))?"))

_MAX_ENTRIES = 300
_MAX_TEXT = 65_000
_MAX_UNPACKED = 2**24


class Entry(NamedTuple):
    login: str  # empty if the answer was withdrawn
    at: int  # by GitHub's clock, so that a late event does not undo a newer one


@dataclass(frozen=True, slots=True)
class AnswerLog:
    revision: int = 0  # 0 if there is none yet
    commits: tuple[str, ...] = ()  # the head at its last change, then the head before that
    asked: tuple[Question, ...] = ()  # what the pull request shows
    entries: Mapping[str, Entry] = field(default_factory=dict)  # by the question's id
    # The ids of the newest comments whose commands were handled. GitHub numbers the two apart.
    last_command: int = 0
    last_thread_command: int = 0

    @property
    def answers(self) -> dict[str, str]:
        return {id: entry.login for id, entry in self.entries.items() if entry.login}

    @property
    def pointer(self) -> str:
        """The summary comment's hidden line that says where the log is.

        It names two commits, since the comment is written first and the check may then fail.
        """
        return f"\n{_POINTER.format(' '.join(self.commits))}\n" if self.commits else ""

    def has_handled(self, command: Comment) -> bool:
        is_in_thread = isinstance(command, ThreadComment)
        return command.id <= (self.last_thread_command if is_in_thread else self.last_command)

    def with_handled(self, command: Comment) -> "AnswerLog":
        if isinstance(command, ThreadComment):
            return replace(self, last_thread_command=max(self.last_thread_command, command.id))
        return replace(self, last_command=max(self.last_command, command.id))

    def with_entry(self, question_id: str, entry: Entry) -> "AnswerLog":
        others = [item for item in self.entries.items() if item[0] != question_id]
        return replace(self, entries=dict([*others, (question_id, entry)][-_MAX_ENTRIES:]))

    def revised_from(self, old: "AnswerLog", head: str) -> "AnswerLog":
        """Numbers it as the next revision, unless it is unchanged, which saves a write."""
        if self == old:
            return old
        commits = tuple(dict.fromkeys([head, *old.commits]))[:2]
        return replace(self, revision=old.revision + 1, commits=commits)


def newest(logs: Iterable[AnswerLog]) -> AnswerLog:
    return max(logs, key=lambda log: log.revision, default=AnswerLog())


def commits_named_in(comment: str) -> tuple[str, ...]:
    """Reads `AnswerLog.pointer` back from the summary comment."""
    found = _COMMITS.findall(comment)
    return tuple(filter(None, found[-1])) if found else ()


def write_logs(logs: Mapping[int, AnswerLog]) -> str:
    """The check's hidden text. Logs go by pull request, since one commit can head several."""
    kept = {number: log for number, log in logs.items() if log.revision}
    room = _MAX_TEXT // max(len(kept), 1) - len(_STORED) - 10
    return "\n".join(_STORED.format(number, _packed(log, room)) for number, log in kept.items())


def read_logs(text: str) -> dict[int, AnswerLog]:
    return {int(number): _unpacked(data) for number, data in _LOG.findall(text)}


def _packed(log: AnswerLog, room: int) -> str:
    """Compresses it into `room` characters, dropping the last questions and then old answers."""
    asked, entries = list(log.asked), list(log.entries.items())
    handled = log.last_command, log.last_thread_command
    while True:
        fields = log.revision, log.commits, asked, entries, *handled
        data = base64.b64encode(zlib.compress(json.dumps(fields).encode())).decode()
        if len(data) <= room or not (asked or entries):
            return data
        entries = entries if asked else entries[len(entries) // 2 + 1 :]
        asked = asked[: len(asked) * 3 // 4]


def _unpacked(data: str) -> AnswerLog:
    """An empty log for malformed data, since any workflow can write checks as the Action does."""
    try:
        text = zlib.decompressobj().decompress(base64.b64decode(data), _MAX_UNPACKED)
        revision, commits, asked, entries, last_command, last_thread_command = json.loads(text)
        return AnswerLog(
            int(revision),
            tuple(commits),
            tuple(Question(id, name, wording, tuple(cites)) for id, name, wording, cites in asked),
            {id: Entry(*entry) for id, entry in entries},
            int(last_command),
            int(last_thread_command),
        )
    except (ValueError, TypeError, zlib.error):
        return AnswerLog()
