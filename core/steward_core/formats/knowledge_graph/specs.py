"""Checks that each spec is consistent, and that tests name its contracts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import is_code
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.limits import MAX_FILE_BYTES, MAX_TOTAL_BYTES
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all
from steward_core.text.lines import Line, collapse
from steward_core.text.markdown import list_items
from steward_core.text.paths import matches_glob
from steward_core.text.tables import Table, tables

LIVE = ("active", "implemented", "back-written")
SIGNERS = ("product", "architect", "tester")

_SLUG = r"[A-Z][A-Z0-9_]++"
SLUG = re.compile(rf"\b{_SLUG}\b")
_DECLARATION = re.compile(rf"[*_]*+(Contract|Failure)[*_]*+:[\s`*]*+({_SLUG})\b")
_MAPS_TO = re.compile(rf"\b[Mm]aps to((?:(?:[\s,:/+&`*]|\band\b)++{_SLUG}\b(?![-:]))++)")
_SIGNER = "|".join(SIGNERS)
# A name or a date may stand between the role and its box.
_SIGNED = re.compile(rf"({_SIGNER})(?:(?!{_SIGNER})[^\[])*+\[x\]", re.IGNORECASE)
_SIGN_OFFS = re.compile(r"Sign-offs[*_]{0,2}:", re.IGNORECASE)
_INCREMENT = re.compile(r"\bIncrement\b")
_CONTRACTS, _TESTS = "Spec contracts", "Tests to write (RED)"
_PLAN_LABEL = re.compile(
    r"(?:[-*+] ++|#++ ++)?\*{0,2}"
    rf"({_CONTRACTS}|{re.escape(_TESTS)}|[A-Z][a-z][^:*]{{0,40}}+(?=\*{{0,2}}:))[*:]*+"
)
_NO_TESTS = re.compile(r"[-*_` ]*+none\b.*?\bproved by:? \S", re.IGNORECASE)

_SPEC_STATUSES = ("draft", *LIVE, "superseded")
_UNFINISHED = ("red", "pending")
_FILE_NAME = re.compile(r"[\w./-]++")

# What tells it from the spec's other faults, its line, and a sentence that follows the spec's id.
_SpecFault = tuple[str, int, str]
_MOST_GLOBS = 100
_BY_DEFAULT = re.compile(r"(?:^|/)(?:(?:tests?|spec)/|test_[^/.]*+\.)|[_.]test\.")
_NOT_TEXT = re.compile(r"\.(?:png|jpe?g|gif|webp|ico|pdf|zip|t?gz|jar|mp[34]|wav|woff2?|bin)$")
_CAPITALS = re.compile(rb"[A-Z](?<!\w.)[A-Z0-9_]++\b")


@dataclass(frozen=True, slots=True)
class Spec:
    page: Page
    status: str
    contracts: list[Line]  # as declared, so a slug may repeat
    failures: frozenset[str]
    mapped: list[Line]  # the slugs that acceptance criteria map to
    sign_off_line: int
    signed: frozenset[str]
    tests: list[Table]
    # A newer form, in which each contract says how it is proved, and no test need name its slug.
    has_check_kinds: bool

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def slugs(self) -> dict[str, int]:
        """Each contract, with the line on which it is first declared."""
        return {slug: number for number, slug in reversed(self.contracts)}


def _parse_spec(page: Page) -> Spec:
    headings = page.document.headings
    declared = [(h.line, found) for h in headings if (found := _DECLARATION.match(_plain(h.title)))]
    items = list_items(page.prose, paragraphs=True)
    sign_offs = next((item for item in items if _SIGN_OFFS.search(item.text)), Line(1, ""))
    return Spec(
        page,
        status=page.status or page.record.status.name or "",
        contracts=[Line(line, found[2]) for line, found in declared if found[1] == "Contract"],
        failures=frozenset(found[2] for _, found in declared if found[1] == "Failure"),
        mapped=list(_mapped(_numbered_section(page, "9."))),
        sign_off_line=sign_offs.number,
        signed=frozenset(name.lower() for name in _SIGNED.findall(_plain(sign_offs.text))),
        tests=tables(_numbered_section(page, "10.")),
        has_check_kinds=any("**Contract form:** kinds" in item.text for item in items),
    )


def _slugs_in(text: str) -> list[str]:
    return SLUG.findall(_plain(text))


def _excused_slugs(plans: Iterable[Page]) -> set[str]:
    """The contracts of each increment that says what proves it in place of a test."""
    increments = (fields for plan in plans for fields in _increments(plan))
    proved = (f for f in increments if _NO_TESTS.match(collapse(" ".join(f.get(_TESTS, ())))))
    return {slug for fields in proved for slug in _slugs_in(" ".join(fields.get(_CONTRACTS, ())))}


def _increments(plan: Page) -> Iterator[dict[str, list[str]]]:
    """The lines under each label of an increment, less those of any increment within it."""
    sections = {s.heading.line: s for s in plan.sections if _INCREMENT.search(s.title)}
    for section in sections.values():
        fields: dict[str, list[str]] = {}
        under: list[str] = []
        for _, text in takewhile(lambda line: line.number not in sections, section.body):
            if label := _PLAN_LABEL.match(text):
                under = fields.setdefault(label[1], [])
            elif text.startswith("#"):
                under = []
            under.append(text[label.end() :] if label else text)
        yield fields


def _numbered_section(page: Page, number: str) -> list[Line]:
    """The body of the outermost sections with that number."""
    titled = [s for s in page.sections if _plain(s.title).lstrip("*_").startswith(number)]
    level = min((section.heading.level for section in titled), default=0)
    return [line for section in titled if section.heading.level == level for line in section.body]


def _mapped(body: list[Line]) -> Iterator[Line]:
    for number, text in list_items(body, paragraphs=True):
        slugs = (slug for run in _MAPS_TO.findall(_plain(text)) for slug in SLUG.findall(run))
        yield from (Line(number, slug) for slug in slugs if not slug.startswith("AC_"))


def _plain(text: str) -> str:
    """Removes the backslashes that a formatter puts before the underscores of a slug."""
    return text.replace("\\", "")


def check_specs(graph: Graph) -> Iterator[Finding]:
    specs = [_parse_spec(page) for page in graph.with_role("spec")]
    for spec, part in ((s, p) for s in specs for p in (_status, _contracts, _sign_offs, _rows)):
        for subject, line, problem in part(spec):
            yield spec.page.record.finding(
                codes.SPEC_SHAPE, line, f"{spec.page.label} {problem}.", subject
            )
    yield from _untested(graph, [s for s in specs if s.is_live and not s.has_check_kinds])


def _status(spec: Spec) -> Iterator[_SpecFault]:
    line = spec.page.line("status")
    if spec.status not in _SPEC_STATUSES:
        has = f"has the invalid status {quote(spec.status)}" if spec.status else "has no status"
        yield "status", line, f"{has}. Use {quote_all(_SPEC_STATUSES, joint='or')}"
    if spec.is_live and not spec.contracts:
        problem = (
            f"is `{spec.status}` and has no contract. Add a `### Contract: UPPER_SLUG` section"
        )
        yield "no contract", line, problem


def _contracts(spec: Spec) -> Iterator[_SpecFault]:
    first_lines = spec.slugs
    repeats = {slug: line for line, slug in spec.contracts if line != first_lines[slug]}
    for slug, line in repeats.items():
        yield f"repeat {slug}", line, f"declares {quote(slug)} twice. Merge the two, or rename one"
    for slug, line in {slug: line for line, slug in reversed(spec.mapped)}.items():
        if slug not in first_lines and slug not in spec.failures:
            problem = f"maps a criterion to {quote(slug)}, which it does not declare"
            yield f"criterion {slug}", line, f"{problem}. Correct the slug, or add the contract"


def _sign_offs(spec: Spec) -> Iterator[_SpecFault]:
    line, unsigned = spec.sign_off_line, [name for name in SIGNERS if name not in spec.signed]
    if unsigned and spec.status in ("active", "implemented"):
        problem = f"is `{spec.status}` without the sign-off of {quote_all(unsigned)}"
        yield "sign-offs", line, f"{problem}. Tick it with `[x]` once given, or go back to `draft`"
    if not unsigned and spec.status == "back-written":
        problem = "is `back-written`, which means that nobody signed it beforehand"
        yield "signed", line, f"{problem}. Clear the sign-offs, or make it `implemented`"


def _rows(spec: Spec) -> Iterator[_SpecFault]:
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
    listed = [(slug, row) for row, _ in rows for slug in _slugs_in(row.cell(0)) if slug in declared]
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
    if not (wanted and (wanted := wanted - _excused_slugs(plans))):
        return
    cells = (c for spec in specs for table in spec.tests for row in table.rows for c in row.cells)
    names = {name for cell in cells for name in _FILE_NAME.findall(cell) if "." in name}
    absent = _absent_from_tests(graph, wanted, {p for n in names for p in graph.ctx.candidates(n)})
    for spec in specs:
        for slug, line in (item for item in spec.slugs.items() if item[0] in absent):
            message = (
                f"No test names the contract {quote(slug)} of {spec.page.label}. "
                "Write the slug, as a word of its own, in the test that proves it."
            )
            yield spec.page.record.finding(codes.SPEC_UNTESTED, line, message, slug)


def _absent_from_tests(graph: Graph, slugs: set[str], likely: set[str]) -> set[str]:
    """The slugs that no test has. The `likely` files are tried first, which often spares the rest.

    Empty if the tests are too large to search, since nothing is then known to be absent.
    """
    objects, tests = graph.ctx.tree.objects, _test_files(graph)
    first = {id for path, id in tests.items() if path in likely}
    absent, budget = {slug.encode() for slug in slugs}, MAX_TOTAL_BYTES
    for ids in (first, set(tests.values()) - first):
        for _, content in objects.read(sorted(ids), MAX_FILE_BYTES):
            absent.difference_update(_CAPITALS.findall(content))
            budget -= len(content)
            if not absent or budget < 0:
                return set()
    return {slug.decode() for slug in absent}


def _test_files(graph: Graph) -> dict[str, str]:
    """The blob id of each, by path. Globs count from this root, and from the repository's."""
    ctx, globs = graph.ctx, graph.test_globs
    return {
        path: entry.id
        for path, entry in ctx.tree.walk().items()
        if entry.is_file
        and _is_test(path.removeprefix(f"{ctx.root}/"), globs)
        and is_code(ctx, path)
        and not _NOT_TEXT.search(path)
    }


def _is_test(path: str, globs: Sequence[str] | None) -> bool:
    if globs is None:
        return bool(_BY_DEFAULT.search(path))
    return any(matches_glob(path, glob) for glob in globs[:_MOST_GLOBS])
