"""The plan, against the Hub's epic."""

import re
from collections.abc import Iterator, Mapping

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.parsing.pages import Page
from steward_core.formats.project_context.parsing.records import Record
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all
from steward_core.text.markdown import Line

_EPIC = "blueprint/EPIC.md"
_EPIC_ITEM = re.compile(r"[ \t]*+[-*+][ \t]++(?:\*\*|__)(E-[0-9]{3,}+) *+[—-]([^*]*+)")
_EPIC_ID = re.compile(r"(?<![A-Za-z0-9])E-[0-9]{3,}+")


def check_plan(facts: Facts) -> Iterator[Finding]:
    plan, epic = facts.pages.get("PLAN.md"), facts.pages.get(_EPIC)
    if plan is None or not facts.ctx.tree.is_folder(facts.path("blueprint")):
        return
    if epic is None:
        message = (
            f"`blueprint/` has no `EPIC.md` to check the plan against. {codes.MISSING_EPIC.remedy}"
        )
        yield codes.MISSING_EPIC.at(facts.path(_EPIC), None, message)
        return
    if plan.document.problem or epic.document.problem:
        return
    lines = enumerate(epic.document.prose, 1)
    defined = {
        m[1]: Line(n, m[2].strip(" ._")) for n, text in lines if (m := _EPIC_ITEM.match(text))
    }
    served = {item: _served_by(item) for item in plan.records if item.id.startswith("M-")}
    for item, ids in served.items():
        yield from _check_item(plan, item, ids, defined)
    wanted = {id for ids in served.values() for id in ids}
    for id, (line, title) in defined.items():
        if id not in wanted:
            message = f"No plan item serves {quote(id)}. {codes.EPIC_ITEM_UNSERVED.remedy}"
            yield codes.EPIC_ITEM_UNSERVED.at(epic.path, line, message, record=id, title=title)


def _served_by(item: Record) -> dict[str, int]:
    """With the line that names each."""
    field = next((field for field in item.fields if field.label == "Serves"), None)
    return dict.fromkeys(_EPIC_ID.findall(field.value), field.line) if field else {}


def _check_item(
    plan: Page, item: Record, served: Mapping[str, int], defined: Mapping[str, Line]
) -> Iterator[Finding]:
    choices = f" The epic has {quote_all(list(defined)[:50])}." if 0 < len(defined) <= 50 else ""
    if not served and item.status != "dropped":
        message = f"{quote(item.id)} serves no epic item. {codes.PLAN_ITEM_UNANCHORED.remedy}"
        yield plan.report(codes.PLAN_ITEM_UNANCHORED, item.line, message + choices)
    for id, line in served.items():
        if id not in defined:
            message = (
                f"{quote(item.id)} serves {quote(id)}, which the epic lacks. Name another item."
            )
            yield plan.report(codes.PLAN_SERVES_UNKNOWN, line, message + choices, id)
