"""The core files, the marker and the review date."""

import re
from collections.abc import Iterator

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.layout import CORE_FILES, MARKER
from steward_core.formats.project_context.parsing.marker import Marker
from steward_core.model.findings import Finding
from steward_core.quoting import plural, quote
from steward_core.text.dates import DATE, parse_date
from steward_core.text.markdown import Line

_LEGACY_SCHEMA = "context-hub/1"
_REVIEWED = re.compile(rf"Last reviewed:\s*+({DATE})")


def check_core_files(facts: Facts) -> Iterator[Finding]:
    for name in CORE_FILES:
        if name not in facts.names and (facts.install == "full" or name != "SKILL.md"):
            message = f"{quote(name)} is missing. Restore it from history, or create it."
            yield codes.MISSING_CORE_FILE.at(facts.path(name), None, message)


def check_marker(facts: Facts) -> Iterator[Finding]:
    marker, path = facts.marker, facts.path(MARKER)
    if facts.ctx.tree.exists(legacy := facts.ctx.path(".context-hub.json")):
        message = "`.context-hub.json` is left over from Context Hub. Delete it."
        yield codes.LEGACY_HUB_MARKER.at(legacy, None, message)
    if marker is None and facts.install == "full":
        message = f"{quote(MARKER)} is missing. {codes.MISSING_VERSION_METADATA.remedy}"
        yield codes.MISSING_VERSION_METADATA.at(path, None, message)
    elif marker and marker.error:
        message = f"The marker is not UTF-8 JSON, so no stamp can be read: {marker.error}."
        yield codes.INVALID_VERSION_METADATA.at(path, marker.error_line, message)
    elif marker:
        yield from _check_identity(marker, path)


def _check_identity(marker: Marker, path: str) -> Iterator[Finding]:
    schema, product = marker.text("schema"), marker.text("product")
    if schema not in (None, "project-context/1", _LEGACY_SCHEMA):
        message = (
            f"The schema is {quote(schema)}, and only `project-context/1` is known. Correct it."
        )
        yield codes.UNSUPPORTED_SCHEMA.at(path, marker.line_of("schema"), message, subject=schema)
    if product not in (None, "project-context"):
        message = f"The product is {quote(product)}. {codes.FOREIGN_PRODUCT_MARKER.remedy}"
        yield codes.FOREIGN_PRODUCT_MARKER.at(path, marker.line_of("product"), message)
    if keys := [key for key in ("schema", "schema_version") if marker.text(key) == _LEGACY_SCHEMA]:
        message = f"The marker is of `{_LEGACY_SCHEMA}`. Change it to `project-context/1`."
        yield codes.LEGACY_HUB_MARKER.at(path, marker.line_of(keys[0]), message)


def check_review_date(facts: Facts) -> Iterator[Finding]:
    if "NOW.md" not in facts.pages:
        return
    path, today, written = facts.path("NOW.md"), facts.ctx.today, review_line(facts)
    day = parse_date(written.text) if written else None
    if written is None:
        message = (
            "`NOW.md` does not say when it was last reviewed. Re-read it, and add a paragraph "
            "that starts `Last reviewed: YYYY-MM-DD`, with no bullet or bold."
        )
        yield codes.MISSING_REVIEW_DATE.at(path, 1, message)
    elif day is None:
        message = f"{quote(written.text)} is not on the calendar. Write it as year, month, day."
        yield codes.INVALID_REVIEW_DATE.at(path, written.number, message, subject=written.text)
    elif (today - day).days > (limit := facts.ctx.config.review.stale_days):
        message = (
            f"`NOW.md` was last reviewed on {day}, more than {plural(limit, 'day')} ago. "
            "Re-read it and update `Last reviewed:`."
        )
        yield codes.STALE_CURRENT_STATE.at(path, written.number, message)


def review_line(facts: Facts) -> Line | None:
    """The date of NOW.md's last review, as written."""
    page = facts.pages.get("NOW.md")
    lines = enumerate(page.document.prose if page else (), 1)
    return next((Line(n, found[1]) for n, line in lines if (found := _REVIEWED.match(line))), None)
