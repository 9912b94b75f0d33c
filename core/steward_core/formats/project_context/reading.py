"""What `context` offers: the Hub's guardrails, the current state, and the records."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from steward_core.formats.project_context.layout import is_sample_id
from steward_core.formats.project_context.parse import effective_status, key_of
from steward_core.formats.project_context.project import ProjectContext
from steward_core.formats.project_context.related import (
    UNFILLED,
    applies,
    guidance_pages,
    record_paths,
)
from steward_core.packet.matching import (
    file_passage,
    text_of,
)
from steward_core.packet.passage import Part, Passage, Reading
from steward_core.records.record import Record, Status

_ALWAYS = {
    "global/SUMMARY.md": "summary",
    "global/IDENTITY.md": "identity",
    "global/GUARDRAILS.md": "guardrails",
    "blueprint/EPIC.md": "epic",
    "blueprint/ARCHITECTURE.md": "architecture",
    "NOW.md": "current state",
}
_EVERY_CHANGE = "applies to every change"


def reading(project: ProjectContext) -> Reading:
    return Reading(
        [_as_it_stands(project, record) for record in project.topical_records],
        partial(record_paths, project.ctx),
        always=list(_always(project)),
        guidance=[page.parts[0] for page in guidance_pages(project)],
    )


def _as_it_stands(project: ProjectContext, record: Record) -> Record:
    """An entry and its detail record may disagree, and then neither is guidance."""
    parts = [record, *project.parts.get(record.id or "", ())[:2]]
    deciding = next((part for part in parts if part.stage == "retired"), record)
    stage = deciding.stage if deciding.stage == "retired" or applies(record) else "open"
    return replace(record, id=key_of(record), status=Status(stage, effective_status(deciding)))


def _always(project: ProjectContext) -> Iterator[Passage]:
    for name, kind in _ALWAYS.items():
        if (page := project.pages.get(name)) and UNFILLED not in page.document.text:
            yield file_passage(page.document, Part.ALWAYS, kind, _EVERY_CHANGE)._replace(rank=())
    plan = project.pages.get("PLAN.md")
    items = [
        item
        for item in (plan.records if plan and UNFILLED not in plan.document.text else ())
        if effective_status(item) not in ("done", "dropped") and not is_sample_id(key_of(item))
    ]
    if items:
        text = "\n\n".join(map(text_of, items))
        yield Passage(
            Part.ALWAYS, items[0].path, items[0].line, "Plan", "plan", text, _EVERY_CHANGE
        )
