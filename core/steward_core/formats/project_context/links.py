"""Checks a page's links and typed references."""

from collections.abc import Iterator

from steward_core.formats.project_context import codes, evidence
from steward_core.formats.project_context.project import ProjectContext
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.records.anchors import all_linked_paths
from steward_core.records.record import Record
from steward_core.rules.links import broken_links
from steward_core.text.lines import Line
from steward_core.text.paths import parent


def check_links(project: ProjectContext) -> Iterator[Finding]:
    sound: set[tuple[str, str]] = set()  # many records of one folder link to the same file
    for page in project.pages.values():
        folder, linked = parent(page.path), all_linked_paths(page.document)
        paths = [
            Line(c.line, c.readings[0]) for c in linked if (folder, c.readings[0]) not in sound
        ]
        if not paths:
            continue
        broken = list(broken_links(project.ctx, page.path, paths))
        sound |= {(folder, path) for _, path in paths} - {(folder, x.written) for x in broken}
        seen: set[tuple[str, str]] = set()
        for line, written, target in broken:
            if (key := (page.name_at(line), target)) not in seen:
                seen.add(key)
                yield _broken_link(page.record_at(line), line, written, target)


def check_references(project: ProjectContext) -> Iterator[Finding]:
    for page in project.pages.values():
        for line, reference in page.bad_references:
            shape = evidence.SCHEMES[reference.partition(":")[0]][1]
            message = (
                f"{quote(page.name_at(line))} cites {quote(reference)}. Write it as `{shape}`."
            )
            yield page.report(codes.INVALID_REFERENCE, line, message, reference)


def _broken_link(record: Record, line: int, written: str, target: str) -> Finding:
    rule = codes.BROKEN_RELATIVE_LINK
    message = f"{record.label} links to {quote(written)}, which does not exist."
    return record.finding(rule, line, f"{message} {rule.remedy}", target, cites=target)
