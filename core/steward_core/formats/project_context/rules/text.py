"""What any checked file can get wrong: links, references and conflict markers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.parsing.citations import SCHEMES
from steward_core.formats.project_context.parsing.pages import Page
from steward_core.formats.project_context.pins import link_targets
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.rules.codes import CONFLICT_MARKER

# Climbing out of the repository is how a relative link reaches its issues or its wiki.
_GITHUB_PAGE = re.compile(r"(?:\.\./)++(?:issues|pulls?|wiki|releases|discussions|commits?)(?:/|$)")


def check_links(facts: Facts) -> Iterator[Finding]:
    ctx = facts.ctx
    exists = cache(ctx.tree.exists)
    for page in facts.pages.values():
        seen: set[tuple[str, str]] = set()
        for line, path in page.linked_paths:
            targets = link_targets(ctx, page, path)
            if any(map(exists, targets)):
                continue
            key = page.name_at(line), (targets or [path])[0]
            if key not in seen and (targets or not _GITHUB_PAGE.match(path)):
                seen.add(key)
                yield broken_link(page, line, path, key[1])


def broken_link(page: Page, line: int, written: str, target: str, advice: str = "") -> Finding:
    rule = codes.BROKEN_RELATIVE_LINK
    message = f"{quote(page.name_at(line))} links to {quote(written)}, which does not exist."
    finding = page.report(rule, line, f"{message} {advice or rule.remedy}", target)
    return replace(finding, cites=target)


def check_references(facts: Facts) -> Iterator[Finding]:
    for page in facts.pages.values():
        for line, reference in page.bad_references:
            shape = SCHEMES[reference.partition(":")[0]][1]
            message = (
                f"{quote(page.name_at(line))} cites {quote(reference)}. Write it as `{shape}`."
            )
            yield page.report(codes.INVALID_REFERENCE, line, message, reference)


def check_conflict_markers(facts: Facts) -> Iterator[Finding]:
    rule = CONFLICT_MARKER
    for page in facts.pages.values():
        if "<<<<<<<" not in page.document.text and ">>>>>>>" not in page.document.text:
            continue
        is_open = False
        for line, text in enumerate(page.document.without_code, 1):
            marker = text[:8].rstrip()
            if marker == "<<<<<<<" or (marker == ">>>>>>>" and not is_open):
                message = f"A merge conflict is left in {quote(page.name_at(line))}. {rule.remedy}"
                yield page.report(rule, line, message)
            is_open = marker == "<<<<<<<" or (is_open and marker != ">>>>>>>")
