"""What passes between the engine and a language model."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from steward_core.model.findings import DiffLine
from steward_core.text.digests import digest_of

BYTES_PER_TOKEN = 4


class FilePatch(NamedTuple):
    """What a change does to one file."""

    path: str
    action: str  # "added", "edited", "deleted" or "moved"
    old_path: str  # differs only for a move
    hunks: tuple[tuple[DiffLine, ...], ...] = ()  # none if only its name may be sent
    is_partial: bool = False  # its diff goes on past the limit

    @property
    def changed_lines(self) -> list[DiffLine]:
        return [line for hunk in self.hunks for line in hunk if line.sign != " "]

    @property
    def digest(self) -> str:
        """Leaves out the lines' numbers and their context, which a rebase moves."""
        lines = [(line.sign, line.text) for line in self.changed_lines]
        return digest_of(self.path, self.action, self.old_path, lines)


class Inquiry(NamedTuple):
    """One request, with all that is needed to test its reply."""

    system: str
    user: str
    key: str  # the same for the same change to the same records, whatever the commits
    lines: Mapping[tuple[str, int], str]  # those that may be doubted, by path and number
    patches: Mapping[str, FilePatch]
    left_out: str = ""  # a note on what did not fit

    @property
    def tokens(self) -> int:
        """An estimate: each model counts in its own way."""
        return -(-size(self.system + self.user) // BYTES_PER_TOKEN)


class Doubt(NamedTuple):
    """One entry of a reply that passed the tests."""

    path: str
    line: int
    line_digest: str
    file: str  # the changed file that holds the evidence
    patch_digest: str
    evidence: str
    why: str


class Opinion(NamedTuple):
    """What came of an inquiry."""

    doubts: tuple[Doubt, ...] = ()
    note: str = ""  # why there are none, or there may be more; quoted like a finding's message


class SecondReader(NamedTuple):
    """The engine's way to a model. `ask` may call one, or recall what it said."""

    ask: Callable[[Inquiry], Opinion]
    budget: int  # in tokens, for one request


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


def squeezed(text: str) -> str:
    return " ".join(text.split())


def line_digest(text: str) -> str:
    return digest_of(squeezed(text))
