"""How Project Context's records are held against the code."""

from dataclasses import replace
from functools import partial

from steward_core.claims.citations import Cited
from steward_core.claims.claim import Outcome
from steward_core.claims.watch import Advice, Watch, usual_rule
from steward_core.formats.project_context import codes
from steward_core.formats.project_context.layout import is_sample_id
from steward_core.formats.project_context.project import ProjectContext
from steward_core.model.findings import Rule
from steward_core.model.weekly import WeeklyItem
from steward_core.records.anchors import linked_paths
from steward_core.records.record import Mention, Record
from steward_core.text.paths import is_within


def watch(project: ProjectContext) -> Watch:
    own = {page.path for page in project.own_pages}

    def watches(record: Record, citation: Mention, path: str) -> bool:
        is_code = record.path in own and not is_within(path, project.path(""))
        return is_code or citation.is_link or bool(citation.pin)

    def is_factual(record: Record) -> bool:
        is_settled = record.kind in ("decision", "learning") and record.path in own
        return is_settled and not is_sample_id(record.id or "")

    return Watch(
        project.ctx,
        [page.document for page in project.pages.values()],
        lambda: [part for page in project.pages.values() for part in page.parts],
        is_retired=project.is_retired,
        is_factual=is_factual,
        citations=lambda record: [*record.citations, *linked_paths(record)],
        watches=watches,
        rule=_rule,
        named=_named,
        anchors=lambda: [each for page in project.pages.values() for each in page.anchors],
        advice=partial(_advice, project),
    )


def _rule(record: Record, mention: Mention, outcome: Outcome) -> Rule | None:
    is_broken_link = mention.is_link and outcome != "touched"
    return codes.BROKEN_RELATIVE_LINK if is_broken_link else usual_rule(record, mention, outcome)


def _named(item: WeeklyItem, record: Record) -> WeeklyItem:
    return replace(item, id=None, record=record.id)


def _advice(project: ProjectContext, cited: Cited) -> Advice:
    if not cited.record.id:
        return Advice("correct it")
    free = project.next_free_id(cited.record.id)
    return Advice(f"supersede it (next free ID: `{free}`)" if free else "supersede it")
