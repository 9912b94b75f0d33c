"""Makes a format's watch honour pins: they are its baselines, and always raise questions."""

from collections.abc import Callable

from steward_core.claims.citations import Cited
from steward_core.claims.claim import Outcome
from steward_core.claims.pins.first_drift import awaiting_first_drift
from steward_core.claims.pins.resolve import chosen_path, distinct, pins_of, repin_arguments
from steward_core.claims.pins.rules import command_for, is_committed, repinned
from steward_core.claims.watch import Advice, Baseline, Watch, usual_rule
from steward_core.model.findings import Rule
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.records.record import Mention, Record


def with_pins(watch: Watch, at_base: Callable[[], Watch | None]) -> Watch:
    """`at_base` gives the same format's watch at a pull request's merge base."""
    ctx = watch.ctx

    def rule(record: Record, mention: Mention, outcome: Outcome) -> Rule | None:
        is_added = mention.pin and not record.syntax.pin_lines
        return (usual_rule if is_added else watch.rule)(record, mention, outcome)

    def baselines(change: Change | None) -> list[Baseline]:
        pinned = _in_change(watch, at_base, change) if change else _in_tree(watch)
        places = {each.cited[:2] for each in pinned}
        return [each for each in watch.baselines(change) if each.cited[:2] not in places] + pinned

    def advice(cited: Cited) -> Advice:
        usual = watch.advice(cited)
        if not any(citation.pin for citation in cited.citations):
            return usual
        # A pin can only name committed code, so that may have to come first.
        first = "" if ctx.tip and is_committed(ctx, cited.path) else "commit the code and "
        return Advice(usual.mend, f"{first}run {command_for(repin_arguments(ctx, cited.record))}")

    return watch._replace(
        watches=lambda record, each, path: bool(each.pin) or watch.watches(record, each, path),
        rule=rule,
        baselines=baselines,
        advice=advice,
    )


def _in_tree(watch: Watch) -> list[Baseline]:
    return [p.as_baseline() for p in distinct(pins_of(watch)) if p.since and not p.is_broken_link]


def _in_change(watch: Watch, at_base: Callable[[], Watch | None], change: Change) -> list[Baseline]:
    pins = distinct(pin for pin in pins_of(watch) if change.under(pin.cited))
    edited = [pin for pin in pins if pin.now and (pin.now != pin.then or not watch.ctx.base)]
    awaiting = awaiting_first_drift(at_base() or watch, edited, change) if edited else set()
    # Of two pins on one path, the last that is given counts, so that must be one that has drifted.
    pins.sort(key=lambda pin: pin.now != pin.then)
    return [p.as_baseline()._replace(is_strict=(p.owner, p.cited) in awaiting) for p in pins]


def respell_pin(
    ctx: Context, record: Record, citation: Mention, path: str
) -> tuple[str, str] | None:
    """An anchor's text, and that text citing a new path at the head; None if it is not there."""
    if ctx.tip and is_committed(ctx, path):
        return repinned(ctx, record, citation, chosen_path(ctx, record, citation), path, ctx.tip)
    return None
