"""Agent instruction files, as the engine sees them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from steward_core.claims.claim import Outcome
from steward_core.claims.watch import Advice, Watch, usual_rule
from steward_core.formats.agent_instructions import codes, loading
from steward_core.formats.agent_instructions.files import Instructions, detect, read
from steward_core.formats.agent_instructions.past import past_lines
from steward_core.model.findings import Rule, rules_in
from steward_core.packet.passage import Reading
from steward_core.records.contract import Format
from steward_core.records.record import Mention, Record
from steward_core.rules.codes import REFERENCE_NOT_FOUND, STATEMENT_OUTDATED

if TYPE_CHECKING:
    from steward_core.model.weekly import WeeklyItem

_GONE = {
    "path": codes.PATH_GONE,
    "module": codes.PATH_GONE,
    "glob": codes.GLOB_EMPTY,
    "name": codes.SYMBOL_GONE,
    "package": codes.SYMBOL_GONE,
    "command": codes.COMMAND_GONE,
}
_MAY_TELL_HISTORY = ("document", "memory")


def weekly_items(instructions: Instructions) -> "Iterator[WeeklyItem]":
    from steward_core.rules.weekly import finding_item  # which no check needs

    for link in loading.dangling_links(instructions):
        step = codes.NOT_LOADED.remedy
        summary = link.message.removesuffix(step).rstrip()
        yield replace(finding_item(link, summary, step), title=link.path)


def watch(instructions: Instructions) -> Watch:
    return Watch(
        instructions.ctx,
        list(instructions.documents.values()),
        lambda: instructions.records,
        records_in=lambda document: [instructions.record_in(document)],
        asks=None,
        rule=partial(_rule, instructions),
        advice=lambda _: Advice("correct the line, or remove it"),
    )


def _rule(
    instructions: Instructions, record: Record, mention: Mention, outcome: Outcome
) -> Rule | None:
    if record.kind in _MAY_TELL_HISTORY and mention.line in record.document.parsed(past_lines):
        return None
    if mention.form == "import" and any(
        each.place.imports for each in instructions.loaded_by[record.path]
    ):
        is_new = outcome == "not found" and instructions.ctx.base  # which `check_change` reports
        return None if is_new else codes.NOT_LOADED
    if outcome in ("gone", "moved") and mention.kind in _GONE:
        return _GONE[mention.kind]
    is_broken_link = outcome == "not found" and mention.is_link
    return codes.LINK_BROKEN if is_broken_link else usual_rule(record, mention, outcome)


FORMAT = Format(
    detect,
    read,
    watch,
    tree_rules=(
        loading.dangling_links,
        loading.misplaced_imports,
        loading.miscased_names,
        loading.long_chains,
    ),
    change_rules=(loading.new_broken_imports,),
    errors_under_block=(*rules_in(codes), STATEMENT_OUTDATED, REFERENCE_NOT_FOUND),
    weekly_items=weekly_items,
    related=lambda *_: (),
    reading=lambda instructions: Reading(instructions.in_use, is_by_file=True),
    may_be_affected=lambda _, change: not change.edits_only_code,
    skipped=lambda instructions: instructions.skipped,
)
