"""Marks passages with what an audit has against them."""

import re
from collections.abc import Iterable, Sequence

from steward_core.claims.claim import Claim, ClaimKind
from steward_core.claims.history import audit_findings
from steward_core.claims.kinds.names import NAME
from steward_core.claims.kinds.paths import PATH
from steward_core.claims.kinds.values import VALUE
from steward_core.claims.watch import Watch
from steward_core.engine.audit import tree_findings
from steward_core.engine.runs import FormatRun
from steward_core.model.findings import Finding
from steward_core.packet.passage import Passage
from steward_core.records.record import Record
from steward_core.text.paths import name_of

_Files = dict[str, list[Passage]]


def with_stale(
    runs: Sequence[FormatRun], passages: Sequence[Passage], about: Sequence[str] = ()
) -> list[Passage]:
    """Stated facts can take seconds to trace, so `about` may limit them to those of some files."""
    if not passages:
        return []
    ctx, files = runs[0].ctx, _by_file(passages)
    used = {passage.format for passage in passages}
    runs = [run for run in runs if run.entry.name in used]
    of_history = [finding for run in runs for finding in _history_findings(run, files, about)]
    against: dict[Passage, list[Finding]] = {}
    for finding in tree_findings(runs, ctx.tree, ctx.config, of_history):
        if finding.needs_attention and finding.path in files:
            lines = ctx.peek([finding.path])[finding.path].visible
            for passage in files[finding.path]:
                if _is_against(finding, passage, lines):
                    against.setdefault(passage, []).append(finding)
    return [passage._replace(stale=tuple(against.get(passage, ()))) for passage in passages]


def _by_file(passages: Iterable[Passage]) -> _Files:
    files: _Files = {}
    for passage in dict.fromkeys(passages):
        files.setdefault(passage.path, []).append(passage)
    return files


def _history_findings(run: FormatRun, files: _Files, about: Sequence[str]) -> list[Finding]:
    """History is slow to read, so only that of these files is."""

    def find() -> list[Finding]:
        records = [record for record in run.watch.records() if record.path in files]
        watch = run.watch._replace(records=lambda: records)
        if not about:
            return run.adopt(audit_findings(watch, run.findings))
        return run.adopt(_findings_about(watch, run.findings, files, about))

    return run.within_limits(find, [])


def _findings_about(
    watch: Watch, known: Sequence[Finding], files: _Files, about: Sequence[str]
) -> list[Finding]:
    """Of the paths that are shown, and the names and values that those files do not bear out."""

    def is_about(text: str) -> bool:
        return any(name_of(path) in text for path in about)

    def is_borne_out(claim: Claim) -> bool:
        parts = re.findall(r"\w+", claim.name)[-1:] + re.findall(r"\w+", claim.mention.value)
        words = [re.compile(rf"\b{part}\b") for part in parts]
        lines = (line for file in watch.ctx.peek(about).values() for line in file.lines)
        return any(all(word.search(line) for word in words) for line in lines)

    def is_wanted(claim: Claim, kind: ClaimKind) -> bool:
        line, lines = claim.mention.line, claim.record.document.visible
        if not any(_shows(each, line, lines) for each in files[claim.record.path]):
            return False
        return kind is PATH or (is_about(lines[line - 1]) and not is_borne_out(claim))

    def is_factual(record: Record) -> bool:
        return is_about(record.text) and watch.is_factual(record)

    narrowed = watch._replace(is_factual=is_factual)
    return audit_findings(narrowed, known, (PATH, NAME, VALUE), is_wanted)


def _is_against(finding: Finding, passage: Passage, lines: Sequence[str]) -> bool:
    if finding.line:
        return any(_shows(passage, line, lines) for line in finding.lines)
    is_whole_file = passage.line == 1 and not passage.is_excerpt
    return finding.record == passage.id if finding.record else is_whole_file


def _shows(passage: Passage, line: int, lines: Sequence[str]) -> bool:
    if passage.is_excerpt:
        return line <= len(lines) and lines[line - 1] in passage.text.split("\n")
    return passage.line <= line <= (passage.end or line)
