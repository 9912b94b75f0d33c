"""The weekly review's items: stale references, and links that lead nowhere."""

from collections.abc import Iterator

from steward_core.formats.agent_instructions import codes
from steward_core.formats.agent_instructions.files import Instructions
from steward_core.formats.agent_instructions.history import stale_references
from steward_core.formats.agent_instructions.loading import dangling_links
from steward_core.model.weekly import WeeklyItem


def weekly_items(instructions: Instructions) -> Iterator[WeeklyItem]:
    for link in dangling_links(instructions):
        summary = link.message.removesuffix(codes.NOT_LOADED.remedy).rstrip()
        step = codes.NOT_LOADED.remedy
        yield WeeklyItem(link.code, link.path, None, link.path, summary, step, cites=link.cites)
    for stale, commit, description, finding in stale_references(instructions):
        yield WeeklyItem(
            finding.code,
            finding.path,
            finding.line,
            finding.path,
            description,
            stale.advice,
            subject=finding.subject,
            cites=finding.cites,
            since=commit.authored_on if commit else None,
            is_hint=finding.severity == "notice",
        )
