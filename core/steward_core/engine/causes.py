"""Names the cause when a finding comes from an unclosed fence or comment, or a wrong encoding.

Such a finding says that a record is missing or changed, while its author sees it in the file.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from steward_core.engine.runs import FormatRun
from steward_core.git.objects import FILE, Entry
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.rules.codes import UNREAD_TEXT, UNREADABLE_RECORD
from steward_core.text.document import Document
from steward_core.text.encoding import to_bytes

Check = Callable[[FormatRun], Sequence[Finding]]

_UNDECODED = "\ufffd"
_NAME_THE_CAUSE = (UNREADABLE_RECORD, UNREAD_TEXT)


def with_causes(run: FormatRun, findings: list[Finding], check: Check) -> list[Finding]:
    """Adds the likely cause to findings. `check` gave them, and runs again if text is hidden."""
    suspects = [f for f in findings if f.is_own and not f.drift and f.rule not in _NAME_THE_CAUSE]
    if not suspects:
        return findings
    documents = {document.path: document for document in run.documents}
    files = {f.path for f in suspects if f.path.endswith(".md") and run.ctx.tree.is_file(f.path)}
    documents |= run.ctx.peek(files)
    damaged = {path: d for path, d in documents.items() if d.likely_cause}
    if not damaged:
        return findings
    hiding = [document for document in damaged.values() if _hides_text(document)]
    remaining = {f.identity for f in (check(_revealed(run, hiding)) if hiding else suspects)}
    causes: dict[Finding, str] = {}
    for finding in suspects:
        own, is_cured = damaged.get(finding.path), finding.identity not in remaining
        if own and ((is_cured and _hides_text(own)) or _is_at_damage(finding, own)):
            causes[finding] = own.likely_cause
        elif is_cured:
            causes[finding] = f"See {quote(hiding[0].path)}: {hiding[0].likely_cause}"
    # Damage that already has its warning or error needs no second one.
    explained = {f.path for f in suspects if f in causes and f.severity != "notice"}
    return [
        replace(f, message=f"{f.message} {causes[f]}", fix=None) if f in causes else f
        for f in findings
        if not (f.rule is UNREAD_TEXT and f.is_own and f.path in explained)
    ]


def _hides_text(document: Document) -> bool:
    unclosed = document.unclosed
    return not document.problem and unclosed is not None and unclosed.end > unclosed.line


def _revealed(run: FormatRun, documents: Sequence[Document]) -> FormatRun:
    """The same run without the lines that open the unclosed blocks."""
    tree = run.ctx.tree
    entries = {}
    for document in documents:
        assert document.unclosed
        lines = [*document.lines, ""]
        lines[document.unclosed.line - 1] = ""
        entries[document.path] = Entry(FILE, tree.objects.add_blob(to_bytes("\n".join(lines))))
    revealed = tree.with_changes(entries)
    revealed.derive_markdown_files(tree, ())
    return run.of_tree(revealed)


def _is_at_damage(finding: Finding, document: Document) -> bool:
    """Whether a finding is at the damage. One without a line is about something missing."""
    if finding.line is None:
        return bool(document.problem or _hides_text(document) or finding.record)
    if document.problem:
        return finding.line >= (document.problem_line or 0) - 1
    if document.unclosed and _hides_text(document):
        return document.unclosed.line <= finding.line <= document.unclosed.end
    return _UNDECODED in "".join(
        [finding.message, *document.lines[finding.line - 1 : finding.line]]
    )
