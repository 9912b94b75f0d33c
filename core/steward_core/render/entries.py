"""Findings in Markdown, as the comment, the checks and the inline comments all show them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from steward_core.model.findings import Finding
from steward_core.model.verdict import Verdict
from steward_core.quoting import plural
from steward_core.render.labels import (
    AFTER_MERGE,
    first_sentence,
    grouped,
    offered_fix,
    record_of,
    sentence,
)
from steward_core.render.links import Links, place
from steward_core.render.markdown import code, link, prose
from steward_core.render.page import Page, size

MAX_GROUPS = 40
MAX_PER_GROUP = 10
MAX_GROUP_BYTES = 12_000

_LINE_BREAK = "  \n"

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Entries:
    verdict: Verdict
    links: Links
    suggested: Collection[int] = ()  # the `id` of each finding whose fix stands as a suggestion

    def add_to(self, page: Page, findings: Sequence[Finding]) -> None:
        """A block for each rule, and for each record that drifted; then what was waived."""
        groups = grouped(findings, _group_key)
        page.add_items(groups, self.block, MAX_GROUPS, share=0.75, joint="\n\n", weigh=len)
        waivers = list(dict.fromkeys(finding.waiver for finding in findings if finding.waiver))
        page.add_items(waivers, _waiver, 3, share=0.5, joint="\n\n")

    def block(self, group: Sequence[Finding]) -> str:
        first = group[0]
        if first.drift:
            return self.question(group)
        if group[1:]:
            listed = bullets(group, lambda each: f"{self._problem(each)} · {self.place(each)}")
            return f"{self.heading(first)}\n{listed}"
        return f"{self.heading(first)} · {self.place(first)}{_LINE_BREAK}{self._problem(first)}"

    def heading(self, finding: Finding) -> str:
        return f"**{prose(finding.rule.headline, 200)}** · {self._tags([finding])}"

    def question(self, group: Sequence[Finding], with_diff: bool = True) -> str:
        """Quotes a record, names what changed under it, and asks whether it still holds."""
        first = group[0]
        name = prose(first.record, 100) if first.record else "this record"
        changes = [self._change(finding, with_diff) for finding in group[: MAX_PER_GROUP + 1]]
        advice = prose(first.drift.advice) if first.drift and first.drift.change else ""
        if group[1:]:
            body = f"{bullets(changes, str, len(group))}\n\n{advice}"
        else:
            body = f"{changes[0]} {advice}"
        blocks = (
            f"**Does {name} still hold?** · {self._tags(group)} · {self.place(first)}",
            _quotation(first),
            body.rstrip(),
        )
        return "\n\n".join(filter(None, blocks))

    def place(self, finding: Finding) -> str:
        path, line = finding.path, finding.line
        if finding.state == "fixed":
            return place(path, line, self.links.file(self.verdict.merge_base, path, line))
        return place(path, line, self.links.lasting(self.verdict, path, line))

    def brief(self, finding: Finding) -> str:
        message = first_sentence(finding.message) if finding.state == "fixed" else finding.message
        return f"- {prose(message, 600)} · {code(finding.code)} · {self.place(finding)}"

    def _problem(self, finding: Finding) -> str:
        merging = f" {AFTER_MERGE}" if finding.after_merge else ""
        return f"{prose(finding.message)}{merging}{self._offer(finding)}"

    def _offer(self, finding: Finding) -> str:
        if id(finding) in self.suggested:
            return " Accept the suggestion to fix it."
        return " The fix is in the patch below." if offered_fix(finding) else ""

    def _change(self, finding: Finding, with_diff: bool) -> str:
        drift = finding.drift
        cited = finding.cites or (drift and drift.path)
        if not (drift and drift.change and cited):
            return prose(finding.message)
        pinned = f" (pinned {plural(drift.commits, 'commit')} ago)" if drift.commits else ""
        url = self.links.diff(drift.path or cited, drift.line) if with_diff else None
        diff = f" ({link('diff', url)})" if url else ""
        return f"It rests on {code(cited)}{pinned}, {prose(drift.clause, 600)}{diff}."

    def _tags(self, group: Sequence[Finding]) -> str:
        first = group[0]
        tags = [code(name, 80) for name in sorted({finding.code for finding in group})]
        if first.blocking:
            tags.append("blocks merging" if self.verdict.is_change else "error")
        elif first.waiver:
            tags.append("waived")
        elif not first.drift:
            tags.append(first.severity)
        if first.state == "inherited":
            tags.append(f"already on {base_name(self.links)}")
        return " · ".join(tags)


def base_name(links: Links) -> str:
    return code(links.base_branch, 100) if links.base_branch else "the base branch"


def bullets(things: Sequence[T], render: Callable[[T], str], total: int | None = None) -> str:
    """A short list that ends by counting what it leaves out."""
    lines: list[str] = []
    for thing in things[:MAX_PER_GROUP]:
        if sum(map(size, lines)) < MAX_GROUP_BYTES:
            lines.append(f"- {render(thing)}")
    if left_out := (total or len(things)) - len(lines):
        lines.append(f"- _{left_out:,} more not shown here._")
    return "\n".join(lines)


def _group_key(finding: Finding) -> tuple[object, ...]:
    topic = record_of(finding) if finding.drift else finding.code
    return topic, finding.severity, finding.blocking, bool(finding.waiver), finding.state


def _quotation(finding: Finding) -> str:
    title = prose(finding.title, 200)
    statement = prose(" ".join(finding.drift.statement.split()), 500) if finding.drift else ""
    if statement.rstrip(".") == title.rstrip("."):
        statement = ""
    parts = (f"**{title}**" if title else "", statement)
    return f"> {' — '.join(filter(None, parts))}" if any(parts) else ""


def _waiver(reason: str) -> str:
    return prose(sentence(f"Waived because {reason}"))
