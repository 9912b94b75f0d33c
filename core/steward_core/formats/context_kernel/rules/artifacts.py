"""Active artifacts: complete, present, and summarised as they now are."""

from collections.abc import Iterator

from steward_core.formats.context_kernel import codes
from steward_core.formats.context_kernel.artifacts import Artifact, locate
from steward_core.formats.context_kernel.kernel import Kernel
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.rules.drift import weighed_drift

_ADVICE = "If the summary holds, set its `last touched:` date. If not, rewrite it too."


def check(kernel: Kernel) -> Iterator[Finding]:
    for artifact in kernel.artifacts:
        if lacking := " and ".join(_lacking(artifact)):
            name = artifact.cited or artifact.text
            message = f"The artifact {quote(name, 100)} is incomplete. Give it {lacking}."
            yield codes.ARTIFACT_FORMAT.at(
                kernel.path, artifact.line, message, title=artifact.title, subject=name
            )
        if artifact.is_missing:
            yield _missing(kernel, artifact, "Correct the path, or take it off the list.")


def check_change(base: Kernel, head: Kernel, change: Change) -> Iterator[Finding]:
    yield from _check_renames(base, head, change)
    unchanged = {artifact.text for artifact in base.artifacts}
    stale = [a for a in head.artifacts if a.text in unchanged and _is_overtaken(a, change)]
    revisions = change.revisions(artifact.path for artifact in stale if artifact.path)
    for artifact in stale:
        assert artifact.path
        yield weighed_drift(
            codes.ARTIFACT_STALE,
            head.path,
            artifact.line,
            record=None,
            title=artifact.title,
            statement=artifact.summary,
            cited=artifact.path,
            revisions=revisions[artifact.path],
            advice=_ADVICE,
        )


def _lacking(artifact: Artifact) -> Iterator[str]:
    if artifact.cited is None:
        yield "a path in backticks"
    if artifact.touched is None:
        yield "`last touched:` with a real date, as `YYYY-MM-DD`"


def _is_overtaken(artifact: Artifact, change: Change) -> bool:
    file = change.files.get(artifact.path or "")
    is_modified = file is not None and file.is_edit
    return is_modified and (artifact.touched is None or artifact.touched < change.authored_on)


def _missing(kernel: Kernel, artifact: Artifact, advice: str, fix: Fix | None = None) -> Finding:
    cited = artifact.cited or ""
    return codes.ARTIFACT_MISSING.at(
        kernel.path,
        artifact.line,
        f"The artifact {quote(cited)} is not in the repository. {advice}",
        title=artifact.title,
        subject=cited,
        cites=next(iter(kernel.ctx.candidates(cited)), None),
        fix=fix,
    )


def _check_renames(base: Kernel, head: Kernel, change: Change) -> Iterator[Finding]:
    """Says more than the tree rule can, and takes its place."""
    missing = [(a, locate(base.ctx, a.cited)) for a in head.artifacts if a.cited and a.is_missing]
    gone = [path for _, path in missing if path]
    renames = change.renames(gone) if gone else {}
    for artifact, old in missing:
        if new := renames.get(old or ""):
            advice = f"This pull request moves it to {quote(new)}: point to that."
            yield _missing(head, artifact, advice, _repointing(head, artifact, new))


def _repointing(head: Kernel, artifact: Artifact, new: str) -> Fix | None:
    """Only in a kernel that is edited anyway: an edit needs a timestamp and a journal entry."""
    line, old = head.document.lines[artifact.line - 1], f"`{artifact.cited}`"
    if (
        not (head.is_edited and artifact.touched and old in line and new.isprintable())
        or "`" in new
    ):
        return None
    path = new.removeprefix(head.ctx.root + "/") + "/" * old.endswith("/`")
    edit = Edit.replace(artifact.line, line.replace(old, f"`{path}`", 1))
    return Fix(head.path, f"Change the path to {quote(path)}", (edit,))
