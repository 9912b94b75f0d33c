"""What a check run's `external_id` remembers, so that no database has to.

    v1 REPORT 12:INPUTS:TIP:PROGRESS 13:INPUTS::PROGRESS

REPORT is a digest of what the run says. Then comes the state of each pull request that the commit
heads. From these a repeat can tell that there is nothing to write, and a sweep that there is.
"""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

MERGE_GROUP = 0  # in place of a pull request's number
TIP_DIGITS = 12

_MAX_LENGTH = 255


class Progress(StrEnum):
    """The values are stored on GitHub, so they never change."""

    DONE = "done"
    COMMENT_PENDING = "owed"  # the verdict is right, but its comment or review is not written yet
    FAILED = "failed"  # we could not reach a verdict


_STATE = re.compile(f"([0-9]{{1,10}}):([0-9a-f]*):([0-9a-f.-]*):({'|'.join(Progress)})")


class BaseTips(NamedTuple):
    """What a verdict was reached against: `TIP`, or `TIP.TRUNK` in a stack.

    A final `-` says that the pull request edits no record, so that only the base's records matter.
    """

    tips: tuple[str, ...]
    edits_records: bool

    @classmethod
    def read(cls, text: str) -> "BaseTips":
        return cls(tuple(text.removesuffix("-").split(".")), not text.endswith("-"))

    def __str__(self) -> str:
        return ".".join(tip[:TIP_DIGITS] for tip in self.tips) + ("" if self.edits_records else "-")


@dataclass(frozen=True, slots=True)
class PullState:
    number: int
    inputs: str  # a digest of all that the verdict rests on besides commits
    base_tip: str = ""  # the text of `BaseTips`, if they are known
    progress: Progress = Progress.DONE

    def __str__(self) -> str:
        return f"{self.number}:{self.inputs}:{self.base_tip}:{self.progress}"


@dataclass(frozen=True, slots=True)
class ExternalId:
    report_digest: str = ""
    states: tuple[PullState, ...] = ()

    @classmethod
    def read(cls, external_id: str | None) -> "ExternalId":
        """Parses it; empty for any text that we did not write."""
        words = (external_id or "").split(" ")
        if len(words) < 3 or words[0] != "v1":
            return cls()
        found = filter(None, map(_STATE.fullmatch, words[2:]))
        return cls(words[1], tuple(PullState(int(m[1]), m[2], m[3], Progress(m[4])) for m in found))

    def state_of(self, number: int) -> PullState | None:
        return next((state for state in self.states if state.number == number), None)

    def __str__(self) -> str:
        """The text to store. States that do not fit are left off the end."""
        text = " ".join(["v1", self.report_digest, *map(str, self.states)])
        return text if len(text) <= _MAX_LENGTH else text[: text.rindex(" ", 0, _MAX_LENGTH + 1)]


def pulls_in(external_id: str | None) -> tuple[int, ...]:
    states = ExternalId.read(external_id).states
    return tuple(state.number for state in states if state.number != MERGE_GROUP)
