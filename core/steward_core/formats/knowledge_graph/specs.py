"""What a spec declares, and which of its contracts a plan excuses from tests."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from steward_core.formats.knowledge_graph.pages import Page
from steward_core.formats.knowledge_graph.statuses import stated_statuses
from steward_core.text.markdown import Line, collapse, list_items
from steward_core.text.tables import Table, tables

LIVE = ("active", "implemented", "back-written")
SIGNERS = ("product", "architect", "tester")

_SLUG = r"[A-Z][A-Z0-9_]++"
SLUG = re.compile(rf"\b{_SLUG}\b")
_DECLARATION = re.compile(rf"(Contract|Failure):[\s`*]*+({_SLUG})\b")
_MAPS_TO = re.compile(rf"\b[Mm]aps to((?:(?:[\s,:/+&`*]|\band\b)++{_SLUG}\b(?![-:]))++)")
_SIGNER = "|".join(SIGNERS)
# A name or a date may stand between the role and its box.
_SIGNED = re.compile(rf"({_SIGNER})(?:(?!{_SIGNER})[^\[])*+\[x\]", re.IGNORECASE)
_INCREMENT = re.compile(r"\bIncrement\b")
_CONTRACTS, _TESTS = "Spec contracts", "Tests to write (RED)"
_PLAN_LABEL = re.compile(
    r"(?:[-*+] ++|#++ ++)?\*{0,2}"
    rf"({_CONTRACTS}|{re.escape(_TESTS)}|[A-Z][a-z][^:*]{{0,40}}+(?=\*{{0,2}}:))[*:]*+"
)
_NO_TESTS = re.compile(r"[-*_` ]*+none\b.*?\bproved by:? \S", re.IGNORECASE)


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


def parse_spec(page: Page) -> Spec:
    headings = (section.heading for section in page.sections if section.heading.level == 3)
    declared = [(h.line, found) for h in headings if (found := _DECLARATION.match(_plain(h.title)))]
    items = list_items(page.prose, paragraphs=True)
    sign_offs = next((item for item in items if "**Sign-offs:**" in item.text), Line(1, ""))
    return Spec(
        page,
        status=page.status or next((word for _, word in stated_statuses(page)), ""),
        contracts=[Line(line, found[2]) for line, found in declared if found[1] == "Contract"],
        failures=frozenset(found[2] for _, found in declared if found[1] == "Failure"),
        mapped=list(_mapped(_numbered_section(page, "9."))),
        sign_off_line=sign_offs.number,
        signed=frozenset(name.lower() for name in _SIGNED.findall(_plain(sign_offs.text))),
        tests=tables(_numbered_section(page, "10.")),
        has_check_kinds=any("**Contract form:** kinds" in item.text for item in items),
    )


def slugs_in(text: str) -> list[str]:
    return SLUG.findall(_plain(text))


def excused_slugs(plans: Iterable[Page]) -> set[str]:
    """The contracts of each increment that says what proves it in place of a test."""
    increments = (fields for plan in plans for fields in _increments(plan))
    proved = (f for f in increments if _NO_TESTS.match(collapse(" ".join(f.get(_TESTS, ())))))
    return {slug for fields in proved for slug in slugs_in(" ".join(fields.get(_CONTRACTS, ())))}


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
    chosen = (s for s in page.sections if s.heading.level == 2 and s.title.startswith(number))
    return [line for section in chosen for line in section.body]


def _mapped(body: list[Line]) -> Iterator[Line]:
    for number, text in list_items(body, paragraphs=True):
        slugs = (slug for run in _MAPS_TO.findall(_plain(text)) for slug in SLUG.findall(run))
        yield from (Line(number, slug) for slug in slugs if not slug.startswith("AC_"))


def _plain(text: str) -> str:
    """A formatter may escape the underscores of a slug."""
    return text.replace("\\", "")
