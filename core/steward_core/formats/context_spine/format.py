"""Context Spine, as the engine sees it."""

from collections.abc import Iterator

from steward_core.claims.citations import Cited
from steward_core.claims.watch import Advice, Watch, titled_subject
from steward_core.formats.context_spine import core_files, decisions, handoff, orders
from steward_core.formats.context_spine.layout import FOLDER
from steward_core.formats.context_spine.related import related
from steward_core.formats.context_spine.spine import Spine, detect, read
from steward_core.formats.context_spine.weekly import weekly_items
from steward_core.model.findings import Finding
from steward_core.records.contract import Format
from steward_core.records.record import Mention, Record
from steward_core.rules.fixes import verified
from steward_core.text.paths import is_within


def check_core_files(spine: Spine) -> list[Finding]:
    return verified(_core_findings(spine), lambda fix: _core_findings(spine.after(fix)))


def _core_findings(spine: Spine) -> Iterator[Finding]:
    """The rules in which one fix can cause another finding, as a new version marker does."""
    yield from core_files.check_structure(spine)
    yield from core_files.check_versions(spine)
    yield from handoff.check(spine)
    yield from orders.check_mode(spine)
    yield from decisions.check_references(spine)
    yield from orders.check_orders(spine)


def watch(spine: Spine) -> Watch:
    def watches(record: Record, _: Mention, path: str) -> bool:
        # The active order watches nothing: changing its paths is the work that it asks for.
        return record is not spine.intended_order and not is_within(path, spine.ctx.path(FOLDER))

    return Watch(
        spine.ctx,
        spine.documents,
        lambda: [*spine.decisions, *spine.orders.values(), *spine.notes],
        is_lasting=lambda record: record.kind == "decision",
        watches=watches,
        asks="globs",
        subject=titled_subject,
        advice=_advice,
    )


def _advice(cited: Cited) -> Advice:
    if cited.record.kind == "decision":
        return Advice(
            "add a new decision, and give this one `Status: Superseded` and `Superseded by:`"
        )
    return Advice(f"update the {cited.record.kind}")


FORMAT = Format(
    detect,
    read,
    watch,
    tree_rules=(
        check_core_files,
        decisions.check_entries,
        orders.check_order_names,
        core_files.check_freshness,
    ),
    change_rules=(decisions.check_change, orders.check_change),
    weekly_items=weekly_items,
    related=related,
    records=lambda spine: spine.records,
)
