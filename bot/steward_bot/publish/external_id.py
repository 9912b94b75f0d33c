"""What a check run's `external_id` remembers, so that no database has to.

    v1 SHOWN 12:INPUTS:TIP:STATE 13:INPUTS::STATE

SHOWN is a digest of what the run says. Then comes a claim for each pull request that the commit
heads. From these a repeat can tell that there is nothing to write, and a sweep that there is.
"""

import hashlib
import re
from dataclasses import dataclass
from typing import Literal, cast

MERGE_GROUP = 0  # in place of a pull request's number
TIP_DIGITS = 12

# "owed": the verdict is right, but its comment or review could not be written yet.
# "failed": we could not reach a verdict.
State = Literal["done", "owed", "failed"]

_MAX_LENGTH = 255
_CLAIM = re.compile("([0-9]{1,10}):([0-9a-f]*):([0-9a-f]*):(done|owed|failed)")


@dataclass(frozen=True, slots=True)
class PullState:
    number: int
    inputs: str  # a digest of all that the verdict rests on besides commits
    base_tip: str = ""  # set only if a move of the base branch could alter the verdict
    state: State = "done"

    def __str__(self) -> str:
        return f"{self.number}:{self.inputs}:{self.base_tip}:{self.state}"


@dataclass(frozen=True, slots=True)
class ExternalId:
    shown: str = ""
    claims: tuple[PullState, ...] = ()

    @classmethod
    def read(cls, external_id: str | None) -> "ExternalId":
        """Empty for any text that we did not write."""
        words = (external_id or "").split(" ")
        if len(words) < 3 or words[0] != "v1":
            return cls()
        found = filter(None, map(_CLAIM.fullmatch, words[2:]))
        return cls(
            words[1], tuple(PullState(int(m[1]), m[2], m[3], cast(State, m[4])) for m in found)
        )

    def claim(self, number: int) -> PullState | None:
        return next((claim for claim in self.claims if claim.number == number), None)

    def __str__(self) -> str:
        """Claims that do not fit are left off the end."""
        text = " ".join(["v1", self.shown, *map(str, self.claims)])
        return text if len(text) <= _MAX_LENGTH else text[: text.rindex(" ", 0, _MAX_LENGTH + 1)]


def pulls_in(external_id: str | None) -> tuple[int, ...]:
    claims = ExternalId.read(external_id).claims
    return tuple(claim.number for claim in claims if claim.number != MERGE_GROUP)


def digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:10]
