"""Weighs what has happened to cited code since its record was last checked against it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from steward_core.drift.weigh import Weight, weigh
from steward_core.git.objects import Entry
from steward_core.model.weekly import Cause, StandingDrift
from steward_core.records.change import MAX_FILES_PER_FOLDER, edits_between, read_edits
from steward_core.records.context import Context
from steward_core.rules.citations import Cited
from steward_core.rules.drift import claim_of, wording_of

K = TypeVar("K")

_MAX_COMMITS = 1_000  # weighed one by one, shared evenly among the cited paths
_BATCH = 250
_GONE = Weight("contradicted", "deletes or moves it", None, None)


class Drifted(NamedTuple):
    cited: Cited
    then: Entry | None  # what the path held when the record was last checked
    commits: Sequence[str]  # those that changed it since, newest first


class _Versions(NamedTuple):
    cited: Cited
    before: Entry | None
    after: Entry | None


def weigh_since(ctx: Context, drifted: Mapping[K, Drifted]) -> dict[K, StandingDrift]:
    """Finds the commits that are worth a question, as each would have been in a pull request.

    All the changes together are weighed first, so that one that was undone is not asked about.
    """
    now = ctx.tree.entry
    spans = {key: _Versions(d.cited, d.then, now(d.cited.path)) for key, d in drifted.items()}
    weights = _weigh(ctx, spans.values())
    asked = {k: each for k, each in drifted.items() if weights[spans[k]].needs_reading}
    steps = _steps(ctx, asked)
    weights |= _weigh(ctx, (v for each in steps.values() for _, v in each if v not in weights))
    found = dict.fromkeys(drifted, StandingDrift())
    for key, each in asked.items():
        weighed = ((commit, weights[versions]) for commit, versions in steps[key])
        causes = [_cause(*step) for step in weighed if step[1].needs_reading]
        whole = weights[spans[key]]
        if not causes and (whole.tier == "contradicted" or not each.commits):
            causes = [_cause(None, whole)]  # it is not committed, or came in a merge
        found[key] = StandingDrift(tuple(causes), wording_of(each.cited.record))
    return found


def _cause(commit: str | None, weight: Weight) -> Cause:
    return Cause(commit, weight.tier, weight.change, weight.lines)


def _steps(
    ctx: Context, drifted: Mapping[K, Drifted]
) -> dict[K, list[tuple[str | None, _Versions]]]:
    """The cited path on both sides of each recent commit, and then of all older ones together."""
    most = max(_MAX_COMMITS // max(len(drifted), 1), 1)
    ids = {id for each in drifted.values() for id in each.commits[:most]}
    parents = {commit.id: commit.parents[:1] for commit in ctx.history.commits(ids)}
    entries = ctx.history.entries_at(
        (side, each.cited.path)
        for each in drifted.values()
        for id in each.commits[:most]
        for side in (id, *parents[id])
    )
    steps: dict[K, list[tuple[str | None, _Versions]]] = {key: [] for key in drifted}
    for key, (cited, then, commits) in drifted.items():
        before = None
        for id in commits[:most]:
            before = entries[parents[id][0], cited.path] if parents[id] else None
            steps[key].append((id, _Versions(cited, before, entries[id, cited.path])))
        if commits[most:]:
            steps[key].append((None, _Versions(cited, then, before)))
    return steps


def _weigh(ctx: Context, wanted: Iterable[_Versions]) -> dict[_Versions, Weight]:
    """Weighs each pair of versions. It reads in batches, since one read has a size limit."""
    objects, pending = ctx.tree.objects, list(dict.fromkeys(wanted))
    weights = {each: _GONE for each in pending if not each.after}
    for start in range(0, len(pending), _BATCH):
        edits = {
            v: edits_between(objects, v.cited.path, v.before, v.after)[:MAX_FILES_PER_FOLDER]
            for v in pending[start : start + _BATCH]
            if v.after
        }
        read = read_edits(objects, {edit for each in edits.values() for edit in each})
        weights |= {
            v: weigh(claim_of(v.cited), [read[edit] for edit in each], cited=v.cited.path)
            for v, each in edits.items()
        }
    return weights
