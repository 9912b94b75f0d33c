"""The engine's answer about one tree or one pull request."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from steward_core.model.findings import Finding, Gate

Conclusion = Literal["success", "failure", "neutral", "skipped"]

OVERRIDE_LABEL = "context-steward: override"


class Push(NamedTuple):
    """One move of a branch, as GitHub logged it."""

    before: str  # all zeros for a new branch
    after: str
    by: str | None  # None for a deleted account
    at: int  # in seconds, by GitHub's clock


@dataclass(frozen=True, slots=True)
class PullRequest:
    """What the rules may know about a change besides its trees."""

    author: str | None = None
    title: str = ""
    body: str = ""
    from_fork: bool = False
    has_override_label: bool = False  # waives every error, on the caller's word
    # A merge group's commits are GitHub's. Whether it is a Hub sync depends on the pull
    # request that it was queued for, and this is that pull request's head commit.
    queued_head: str | None = None
    # The login that answered each question about drift, by the question's id.
    answers: Mapping[str, str] = field(default_factory=dict, hash=False)
    # The pushes to its branch, newest first. With None, its author is taken to have made them all.
    pushes: tuple[Push, ...] | None = None


class Related(NamedTuple):
    """A record that bears on the changed files."""

    id: str | None
    title: str
    path: str
    line: int | None
    reason: str  # a phrase, quoted like a finding's message: "governs `src/poll`"
    status: str = ""
    settled: bool = True  # the others are shown as bare links, with their status
    # An accepted decision that names a changed file, in a format that asks only about pins.
    is_touched: bool = False


@dataclass(frozen=True, slots=True)
class Verdict:
    """All that one check found."""

    formats: tuple[str, ...]  # the names of the formats found; none means no records
    findings: tuple[Finding, ...] = ()  # most urgent first
    related: tuple[Related, ...] = ()
    is_change: bool = False  # False for an audit of one tree
    head: str | None = None  # the commit checked; None for a working tree
    merge_base: str | None = None
    changed: frozenset[str] = frozenset()  # the paths that differ from the merge base
    changes_records: bool = False  # so any move of the base branch could alter this verdict
    notes: tuple[str, ...] = ()  # sentences about the run itself, quoted like messages
    sources: Mapping[str, bytes] = field(default_factory=dict)  # each file that has a fix
    has_index: bool = True  # False when no format in use keeps an index
    has_unread: bool = False  # there are records outside `roots`, which a note names
    is_shallow: bool = False  # it is an audit that lacked the history, as a note says
    # Where a finding or a record has no line at the head: the base's commit that has it, by path.
    newer_files: Mapping[str, str] = field(default_factory=dict)

    @property
    def blocking(self) -> bool:
        return any(finding.blocking for finding in self.findings)

    def of_gate(self, gate: Gate) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if gate in finding.gates)

    def conclusion(self, gate: Gate) -> Conclusion:
        findings = self.of_gate(gate)
        if any(finding.blocking for finding in findings):
            return "failure"
        if not self.formats:
            # A broken configuration may be why no records were found, which is no clean skip.
            return "neutral" if any(f.state != "fixed" for f in findings) else "skipped"
        return "neutral" if any(finding.waiver for finding in findings) else "success"
