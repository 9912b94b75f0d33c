"""How a kernel's items are held against the code. An artifact's baseline is its date."""

from collections.abc import Iterator
from dataclasses import replace

from steward_core.claims.citations import Cited
from steward_core.claims.claim import Outcome
from steward_core.claims.watch import Advice, Baseline, Watch, titled_subject, usual_rule
from steward_core.formats.context_kernel import codes
from steward_core.formats.context_kernel.kernel import Kernel
from steward_core.git.history import LogEntry
from steward_core.model.findings import Rule
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import shorten
from steward_core.records.change import Change
from steward_core.records.record import Mention, Record
from steward_core.text.paths import is_within

_MENDS = {
    "artifact": "rewrite its summary",
    "decision": "add `[date] SUPERSEDES: old — new direction: new`",
}
_LOG_IT = "set `Last-Updated` and add a journal entry"


def watch(kernel: Kernel) -> Watch:
    ctx, artifacts = kernel.ctx, {artifact.record: artifact for artifact in kernel.artifacts}

    def watches(record: Record, _: Mention, path: str) -> bool:
        if record in artifacts:
            return not ctx.tree.is_folder(path)
        return not is_within(path, ctx.path(".kernel"))

    def rule(record: Record, mention: Mention, outcome: Outcome) -> Rule | None:
        if record not in artifacts:
            return usual_rule(record, mention, outcome)
        # The tree's own rule reports one that is gone. An incomplete artifact is known by its
        # path, so following a move would make its finding count as new.
        if outcome == "moved" and artifacts[record].touched:
            return codes.ARTIFACT_MISSING
        return codes.ARTIFACT_STALE if outcome == "touched" else None

    def subject(rule: Rule, record: Record, target: str) -> str:
        if record not in artifacts:
            return titled_subject(rule, record, target)
        return (artifacts[record].cited or "") if rule is codes.ARTIFACT_MISSING else target

    return Watch(
        ctx,
        [kernel.document],
        lambda: kernel.records,
        is_lasting=lambda record: record.kind == "decision",
        watches=watches,
        rule=rule,
        subject=subject,
        named=_named,
        baselines=lambda change: _in_change(kernel, change) if change else _dated(kernel),
        advice=_advice,
    )


def _advice(cited: Cited) -> Advice:
    kind = cited.record.kind
    renew = f"set its `last touched:` date, {_LOG_IT}" if kind == "artifact" else ""
    return Advice(f"{_MENDS.get(kind, 'update it or remove it')}, {_LOG_IT}", renew)


def _named(item: WeeklyItem, record: Record) -> WeeklyItem:
    return replace(item, record=shorten(record.title, 200), subject=record.title)


def _in_change(kernel: Kernel, change: Change) -> Iterator[Baseline]:
    for record, _, path, touched in kernel.artifacts:
        if path and path in change.files:
            before, after = change.files[path]
            then = after if touched and touched >= change.authored_on else before
            yield Baseline(Cited(record, path, tuple(record.citations)), then, is_strict=True)


def _dated(kernel: Kernel) -> Iterator[Baseline]:
    """Each file as it was a day after its summary."""
    ctx = kernel.ctx
    files = {a.path for a in kernel.artifacts if a.path and a.touched and ctx.tree.is_file(a.path)}
    logs: dict[str, list[LogEntry]] = {}
    for entry in ctx.log(files):
        for file in files.intersection(entry.files):
            logs.setdefault(file, []).append(entry)
    for record, _, path, touched in kernel.artifacts:
        if path and touched and path in logs:
            last = next((e for e in logs[path] if (e.commit.authored_on - touched).days <= 1), None)
            then, commit = (last.files[path], last.commit.id) if last else (None, None)
            yield Baseline(
                Cited(record, path, tuple(record.citations)), then, commit, checked_on=touched
            )
