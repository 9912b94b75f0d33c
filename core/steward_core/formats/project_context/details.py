"""Checks a detail record's frontmatter, except its status."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.front_matter import DetailHeader, DetailKey
from steward_core.formats.project_context.layout import DETAIL_ID, STATUSES
from steward_core.formats.project_context.parse import RecordFile, read_detail
from steward_core.formats.project_context.project import ProjectContext
from steward_core.model.findings import Edit, Finding, Fix, Rule
from steward_core.quoting import quote, quote_all
from steward_core.records.change import Change
from steward_core.rules.required import Required, all_missing_parts
from steward_core.text.dates import parse_date
from steward_core.text.document import Document

_REQUIRED = Required(
    codes.MISSING_REQUIRED_KEY,
    "key",
    ("id", "kind", "status", "title", "created", "asserted_by"),
    "Add it to the frontmatter, as `key: value`.",
)
_RETIRED = ("generated_at", "generated_by", "confidence", "aliases")
_RETIRED_WHEN_EMPTY = ("supersedes", "superseded_by")
_ACTOR = re.compile(r"(?:person|agent):[^\s:]\S*")

_DATE_SHAPE = (
    codes.INVALID_DATE,
    parse_date,
    "a valid date as `YYYY-MM-DD`, with nothing after it",
)
_ACTOR_SHAPE = (
    codes.INVALID_ACTOR,
    _ACTOR.fullmatch,
    "`person:NAME` or `agent:NAME`, with no spaces",
)
# By key: the rule, what accepts a value, and what to write instead.
_SHAPES: dict[str, tuple[Rule, Callable[[str], object], str]] = {
    "id": (codes.INVALID_RECORD_ID, DETAIL_ID.fullmatch, "an ID like `D-001` or `C-2026-01-31-a1`"),
    "kind": (codes.INVALID_KIND, STATUSES.get, quote_all(STATUSES, joint="or")),
    "created": _DATE_SHAPE,
    "valid_at": _DATE_SHAPE,
    "invalid_at": _DATE_SHAPE,
    "asserted_by": _ACTOR_SHAPE,
    "approved_by": _ACTOR_SHAPE,
}


def check_frontmatter(project: ProjectContext) -> Iterator[Finding]:
    """Checks each detail record. A file that the base and the head share is checked only once."""
    for page in project.details:
        if page.frontmatter:
            yield from page.document.parsed(_check_file)


def _check_file(document: Document) -> list[Finding]:
    page = document.parsed(read_detail)
    front = page.frontmatter
    if front and front.state == "closed":
        return [*_check_required(page, front), *_check_values(page, front)]
    if front and front.state == "unclosed":
        rule, problem = codes.MALFORMED_FRONTMATTER, "has no closing `---`"
    else:
        rule, problem = codes.MISSING_FRONTMATTER, "does not start with `---`"
    return [page.report(rule, 1, f"{quote(page.name_at(1))} {problem}. {rule.remedy}")]


def check_newly_missing_keys(
    base: ProjectContext, head: ProjectContext, change: Change
) -> Iterator[Finding]:
    """Reports keys that a change removes, which an inherited finding would otherwise hide."""
    for name, page in head.pages.items():
        before = base.pages.get(name) if page.path in change.files else None
        old, new = before and before.frontmatter, page.frontmatter
        if not (old and new and new.state == "closed"):
            continue
        if any(old.has(key) and not new.has(key) for key in _REQUIRED.names):
            yield from _check_required(page, new)


def _check_required(page: RecordFile, front: DetailHeader) -> Iterator[Finding]:
    lead = f"{quote(page.name_at(1))} has no value for"
    return all_missing_parts(_REQUIRED, page.record_at(1), lead, front.has)


def _check_values(page: RecordFile, front: DetailHeader) -> Iterator[Finding]:
    for key in front.keys.values():
        value = key.text
        if _is_retired(key):
            yield _retired_key(page, front, key)
        elif value and key.name in _SHAPES and not _SHAPES[key.name][1](value):
            rule, _, wanted = _SHAPES[key.name]
            message = (
                f"{quote(page.name_at(1))} has {quote(f'{key.name}: {value}')}, which is not "
                f"valid. Write {wanted}."
            )
            yield page.report(rule, key.line, message, f"{key.name}: {value}")
        elif value and key.name == "title" and value.endswith("."):
            yield _trailing_period(page, key, value)
    approver = front.text("approved_by")
    if approver and approver.startswith("agent:") and approver == front.text("asserted_by"):
        rule = codes.AGENT_SELF_APPROVAL
        message = f"{quote(approver)} both asserted and approved {quote(page.name_at(1))}."
        yield page.report(rule, front.keys["approved_by"].line, f"{message} {rule.remedy}")


def _is_retired(key: DetailKey) -> bool:
    return key.name in _RETIRED or (key.name in _RETIRED_WHEN_EMPTY and key.is_empty)


def _retired_key(page: RecordFile, front: DetailHeader, key: DetailKey) -> Finding:
    what = "the retired key" if key.name in _RETIRED else "an empty"
    message = f"{quote(page.name_at(1))} has {what} `{key.name}`. Delete it."
    repeats = (other for other in front.written if other.name == key.name and _is_retired(other))
    spans = (span for other in repeats for span in _own_spans(page, other))
    fix = Fix(page.path, f"Delete `{key.name}`", tuple(Edit(*span, ()) for span in spans))
    return replace(page.report(codes.RETIRED_FRONTMATTER_KEY, key.line, message, key.name), fix=fix)


def _own_spans(page: RecordFile, key: DetailKey) -> list[tuple[int, int]]:
    """The line ranges of a key. They skip comments, and end at a line such as `seen-by: bo`."""
    spans = [(key.line, key.line)]
    for line in key.lines[1:]:
        first, last = spans[-1]
        between = page.document.lines[last : line - 1]
        if any(text.strip()[:1] not in ("", "#") for text in between):
            break
        spans[-1:] = [(first, last), (line, line)] if between else [(first, line)]
    return spans


def _trailing_period(page: RecordFile, key: DetailKey, title: str) -> Finding:
    message = f"The title of {quote(page.name_at(1))} ends with a full stop. Delete it."
    finding = page.report(codes.TITLE_TRAILING_PERIOD, key.line, message)
    before, found, after = page.document.lines[key.line - 1].rpartition(title)
    if not (found and title.rstrip(". ")):
        return finding
    edit = Edit.replace(key.line, before + title.rstrip(". ") + after)
    return replace(finding, fix=Fix(page.path, "Delete the full stop", (edit,)))
