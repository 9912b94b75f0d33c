"""Specs: that each holds together, and that tests name its contracts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.specs import (
    LIVE,
    SIGNERS,
    Spec,
    excused_slugs,
    parse_spec,
    slugs_in,
)
from steward_core.formats.knowledge_graph.suite import absent_from_tests
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all

_STATUSES = ("draft", *LIVE, "superseded")
_UNFINISHED = ("red", "pending")
_FILE_NAME = re.compile(r"[\w./-]++")

# What tells it from the spec's other faults, its line, and a sentence that follows the spec's id.
_Fault = tuple[str, int, str]


def check_specs(graph: Graph) -> Iterator[Finding]:
    specs = [parse_spec(page) for page in graph.with_role("spec")]
    for spec, part in ((s, p) for s in specs for p in (_status, _contracts, _sign_offs, _rows)):
        for subject, line, problem in part(spec):
            yield spec.page.finding(
                codes.SPEC_SHAPE, line, f"{spec.page.label} {problem}.", subject
            )
    yield from _untested(graph, [s for s in specs if s.is_live and not s.has_check_kinds])


def _status(spec: Spec) -> Iterator[_Fault]:
    line = spec.page.line("status")
    if spec.status not in _STATUSES:
        has = f"has the status {quote(spec.status)}" if spec.status else "has no status"
        yield "status", line, f"{has}. A spec is {quote_all(_STATUSES, joint='or')}"
    if spec.is_live and not spec.contracts:
        problem = (
            f"is `{spec.status}` and has no contract. Add a `### Contract: UPPER_SLUG` section"
        )
        yield "no contract", line, problem


def _contracts(spec: Spec) -> Iterator[_Fault]:
    first_lines = spec.slugs
    repeats = {slug: line for line, slug in spec.contracts if line != first_lines[slug]}
    for slug, line in repeats.items():
        yield f"repeat {slug}", line, f"declares {quote(slug)} twice. Merge the two, or rename one"
    for slug, line in {slug: line for line, slug in reversed(spec.mapped)}.items():
        if slug not in first_lines and slug not in spec.failures:
            problem = f"maps a criterion to {quote(slug)}, which it does not declare"
            yield f"criterion {slug}", line, f"{problem}. Correct the slug, or add the contract"


def _sign_offs(spec: Spec) -> Iterator[_Fault]:
    line, unsigned = spec.sign_off_line, [name for name in SIGNERS if name not in spec.signed]
    if unsigned and spec.status in ("active", "implemented"):
        problem = f"is `{spec.status}` without the sign-off of {quote_all(unsigned)}"
        yield "sign-offs", line, f"{problem}. Tick it with `[x]` once given, or go back to `draft`"
    if not unsigned and spec.status == "back-written":
        problem = "is `back-written`, which means that nobody signed it beforehand"
        yield "signed", line, f"{problem}. Clear the sign-offs, or make it `implemented`"


def _rows(spec: Spec) -> Iterator[_Fault]:
    rows = [(row, len(table.header.cells)) for table in spec.tests for row in table.rows]
    seen: Counter[str] = Counter()
    for row, width in (pair for pair in rows if len(pair[0].cells) != pair[1]):
        seen[row.cell(0)] += 1
        problem = f"has a row of {len(row.cells)} cells under a header of {width}"
        step = "Add the missing cell, or write a pipe within a cell as `\\|`"
        yield f"width {row.cell(0)} {seen[row.cell(0)]}", row.line, f"{problem}. {step}"
    if spec.has_check_kinds:
        return
    declared = spec.slugs
    listed = [(slug, row) for row, _ in rows for slug in slugs_in(row.cell(0)) if slug in declared]
    if spec.is_live or len(spec.signed) == len(SIGNERS):
        for slug in sorted(declared.keys() - {slug for slug, _ in listed}):
            problem = f"has no row for {quote(slug)} in the table of section 10. Add one"
            yield f"row {slug}", declared[slug], problem
    unfinished = {
        slug: row for slug, row in listed if row.cells[-1].strip("`*_ ").lower() in _UNFINISHED
    }
    for slug, row in unfinished.items() if spec.status == "implemented" else ():
        problem = f"is `implemented`, but the test of {quote(slug)} is {quote(row.cells[-1])}"
        yield f"unfinished {slug}", row.line, f"{problem}. Finish it, or go back to `active`"


def _untested(graph: Graph, specs: Sequence[Spec]) -> Iterator[Finding]:
    wanted = {slug for spec in specs for slug in spec.slugs}
    plans = (p for n, p in graph.pages.items() if n.startswith(("plans/grill.md", "plans/grill/")))
    if not (wanted and (wanted := wanted - excused_slugs(plans))):
        return
    cells = (c for spec in specs for table in spec.tests for row in table.rows for c in row.cells)
    names = {name for cell in cells for name in _FILE_NAME.findall(cell) if "." in name}
    absent = absent_from_tests(graph, wanted, {p for n in names for p in graph.ctx.candidates(n)})
    for spec in specs:
        for slug, line in (item for item in spec.slugs.items() if item[0] in absent):
            message = (
                f"No test names the contract {quote(slug)} of {spec.page.label}. "
                "Write the slug, as a word of its own, in the test that proves it."
            )
            yield spec.page.finding(codes.SPEC_UNTESTED, line, message, slug)
