"""What evaluating a pull request or a merge group came to."""

from dataclasses import dataclass, field, replace
from typing import Literal

from steward_bot.publish.external_id import Progress, PullState
from steward_bot.publish.ledger import Ledger
from steward_core.config.model import Config
from steward_core.model.answers import with_answers
from steward_core.model.findings import Gate
from steward_core.model.verdict import OVERRIDE_LABEL, Verdict
from steward_core.render.checks import CheckReport, check_report, failure_report
from steward_core.render.links import Links

# "waived": errors that something other than the override label lets through.
Outcome = Literal["passed", "blocked", "overridden", "waived", "skipped", "error"]


@dataclass(frozen=True, slots=True)
class Result:
    state: PullState
    verdict: Verdict | None = None
    error: str = ""  # why there is no verdict
    config: Config = field(default_factory=Config)
    links: Links = field(default_factory=Links)
    ledger: Ledger = field(default_factory=Ledger)

    def report(self, gate: Gate) -> CheckReport:
        if self.verdict is None:
            return failure_report(self.error)
        return check_report(self.verdict, gate, self.links)

    @property
    def outcome(self) -> Outcome:
        if self.verdict is None:
            return "error"
        if self.verdict.blocking:
            return "blocked"
        if waivers := [finding.waiver for finding in self.verdict.findings if finding.waiver]:
            return "overridden" if any(OVERRIDE_LABEL in each for each in waivers) else "waived"
        return "passed" if self.verdict.formats or self.verdict.findings else "skipped"

    def with_ledger(self, ledger: Ledger) -> "Result":
        """Applies its answers as the engine would, which saves evaluating a second time."""
        if not (self.verdict and ledger.answers):
            return replace(self, ledger=ledger)
        findings = with_answers(self.verdict.findings, ledger.answers)
        return replace(self, verdict=replace(self.verdict, findings=findings), ledger=ledger)

    def with_comment_pending(self) -> "Result":
        return replace(self, state=replace(self.state, progress=Progress.COMMENT_PENDING))
