"""The name and the headings of a lesson."""

import re
from collections.abc import Iterator

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.sessions import parse_headings
from steward_core.formats.synthesis.workspace import Workspace
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all
from steward_core.text.dates import parse_date
from steward_core.text.document import Document
from steward_core.text.paths import name_of

_HEADINGS = {
    "incident": ("What Happened", "Root Cause", "Impact", "Lesson", "Prevention"),
    "pattern": ("Context", "Problem", "Solution", "Examples"),
}
_TYPE = re.compile(r"""type:\s*+["']?(\w++)["']?\s*+(?:#.*)?""")


def check(workspace: Workspace) -> Iterator[Finding]:
    for lesson in workspace.lessons:
        name = name_of(lesson.path)
        if not parse_date(name[:10]):
            message = f"The lesson {quote(name)} is not dated. Name it `YYYY-MM-DD-<slug>.md`."
            yield codes.LESSON_FORMAT.at(lesson.path, 1, message, subject="name")
        line, kind = _declared_type(lesson)
        titles = [h.title.strip("*_").lower() for h in lesson.parsed(parse_headings)]
        wanted = _HEADINGS.get(kind, ())
        if absent := [w for w in wanted if not any(t.startswith(w.lower()) for t in titles)]:
            message = (
                f"The lesson {quote(name)} is of the type `{kind}`. "
                f"Add a section for {quote_all(absent)}."
            )
            yield codes.LESSON_FORMAT.at(lesson.path, line, message, subject="headings")


def _declared_type(lesson: Document) -> tuple[int, str]:
    if lesson.lines and lesson.lines[0].rstrip() == "---":
        for number, text in enumerate(lesson.lines[1:], 2):
            if text.rstrip() == "---":
                break
            if found := _TYPE.fullmatch(text):
                return number, found[1].lower()
    return 1, ""
