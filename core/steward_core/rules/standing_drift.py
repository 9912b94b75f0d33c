"""Weighs what has happened to cited code since its record was last checked against it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from steward_core.drift.weigh import Weight, weigh
from steward_core.git.commits import Commit
from steward_core.git.objects import Entry
from steward_core.model.weekly import Cause, StandingDrift
from steward_core.records.change import MAX_FILES_PER_FOLDER, edits_between, read_edits
from steward_core.records.context import Context
from steward_core.rules.citations import Cited
from steward_core.rules.drift import claim_of, wording_of

K = TypeVar("K")

_MAX_COMMITS = 100  # weighed for one path, the newest first
_WORTH_ASKING = ("contradicted", "likely")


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
    whole = _weigh(
        ctx,
        {k: _Versions(d.cited, d.then, ctx.tree.entry(d.cited.path)) for k, d in drifted.items()},
    )
    asked = {key: each for key, each in drifted.items() if whole[key].tier in _WORTH_ASKING}
    ids = {id for each in asked.values() for id in each.commits[:_MAX_COMMITS]}
    commits = {commit.id: commit for commit in ctx.history.commits(ids)}
    steps = [(key, commits[id]) for key, d in asked.items() for id in d.commits[:_MAX_COMMITS]]
    causes: dict[K, list[Cause]] = {key: [] for key in drifted}
    for (key, commit), weight in _weigh(ctx, _versions(ctx, asked, steps)).items():
        if weight.tier in _WORTH_ASKING:
            causes[key].append(_cause(commit.id, weight))
    for key, each in asked.items():
        # No one commit did it: it is not committed, or came in a merge, or is too far back.
        is_unexplained = not 0 < len(each.commits) <= _MAX_COMMITS
        if not causes[key] and (is_unexplained or whole[key].tier == "contradicted"):
            causes[key].append(_cause(None, whole[key]))
    return {
        key: StandingDrift(tuple(causes[key]), wording_of(each.cited.record) if causes[key] else "")
        for key, each in drifted.items()
    }


def _cause(commit: str | None, weight: Weight) -> Cause:
    return Cause(commit, weight.tier, weight.change, weight.lines)


def _versions(
    ctx: Context, drifted: Mapping[K, Drifted], steps: Iterable[tuple[K, Commit]]
) -> dict[tuple[K, Commit], _Versions]:
    """The cited path on both sides of each commit."""
    paths = {(key, commit): drifted[key].cited.path for key, commit in steps}
    entries = ctx.history.entries_at(
        (id, path) for (_, commit), path in paths.items() for id in (commit.id, *commit.parents[:1])
    )
    return {
        (key, commit): _Versions(
            drifted[key].cited,
            entries[commit.parents[0], path] if commit.parents else None,
            entries[commit.id, path],
        )
        for (key, commit), path in paths.items()
    }


def _weigh(ctx: Context, versions: Mapping[K, _Versions]) -> dict[K, Weight]:
    """Reads all of them in one fetch."""
    objects = ctx.tree.objects
    edits = {
        key: edits_between(objects, cited.path, before, after)[:MAX_FILES_PER_FOLDER]
        for key, (cited, before, after) in versions.items()
        if after
    }
    read = read_edits(objects, {edit for each in edits.values() for edit in each})
    return {
        key: weigh(claim_of(cited), [read[edit] for edit in edits[key]], cited=cited.path)
        if after
        else Weight("contradicted", "deletes or moves it", None, None)
        for key, (cited, _, after) in versions.items()
    }
