"""How a decision is held against the code: by its title and its Decision alone."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from steward_core.claims.citations import Cited
from steward_core.claims.claim import Outcome
from steward_core.claims.watch import Advice, Watch, usual_rule
from steward_core.formats.adr import codes
from steward_core.formats.adr.files import AdrFile, grouped
from steward_core.formats.adr.folders import Adrs
from steward_core.model.findings import Rule
from steward_core.records.record import Mention, Record, may_have_pins
from steward_core.text.paths import is_within, parent
from steward_core.text.patterns import lazy_re

_PATH_NOTICE = replace(codes.PATH_GONE, severity="notice")
_PLAN_OR_SAMPLE = lazy_re(
    r"\b(?:examples?|plan|phases?|steps?|migration|roll-?out|checklist|before|alternatives?)\b",
    re.I,
)
_SAMPLES = ("count", "latest", "list", "script")
_TASK = lazy_re(r"\s*+(?:[-*+]|\d++\.) \[[ xX]\]")


def watch(adrs: Adrs) -> Watch:
    folders = {file.path: folder for folder in adrs.folders for file in folder.files}

    @cache
    def by_path() -> dict[str, list[AdrFile]]:
        return grouped((f for folder in adrs.folders for f in folder.records), lambda f: f.path)

    def watches(record: Record, citation: Mention, path: str) -> bool:
        is_ours = is_within(path, folders[record.path].path or "/")
        return not is_ours and citation.line in _decision_lines(record)

    return Watch(
        adrs.ctx,
        [document for folder in adrs.folders for document in folder.documents.values()],
        lambda: adrs.records,
        records_in=lambda document: [file.record for file in by_path().get(document.path, ())],
        is_factual=lambda record: bool(_decision_lines(record)),
        citations=cache(_citations),
        watches=watches,
        asks=None,
        rule=_rule,
        subject=lambda _, record, target: f"{folders[record.path].key}\n{target}",
        # In a Decision these are mostly history or samples.
        unproven=("glob", "package", "version"),
        may_correct=True,
        advice=lambda cited: _advice(adrs, cited),
    )


def _decision_lines(record: Record) -> range:
    from steward_core.formats.adr.parse import decision_lines  # most pull requests parse no record

    return decision_lines(record)


def _citations(record: Record) -> Sequence[Mention]:
    """Outside its Decision only a pin is watched, so mostly the rest need not be read."""
    if record.document.parsed(may_have_pins):
        return record.citations
    lines = _decision_lines(record)
    return replace(record, line=lines[0], end=lines[-1]).citations if lines else ()


def _rule(record: Record, mention: Mention, outcome: Outcome) -> Rule | None:
    if mention.kind == "path" and outcome in ("gone", "moved"):
        is_undone = outcome == "gone" and _relies_on(record, mention)
        return codes.PATH_GONE if is_undone else _PATH_NOTICE
    if mention.kind in ("name", "command", "module", "section") and not _relies_on(record, mention):
        return None
    # Numbers and lists in a Decision are mostly samples, but for a value that comes with its file.
    if mention.kind == "value":
        return usual_rule(record, mention, outcome) if mention.readings[1:] else None
    if mention.kind in _SAMPLES or (outcome == "differs" and mention.kind != "version"):
        return None
    return usual_rule(record, mention, outcome)


def _relies_on(record: Record, mention: Mention) -> bool:
    """False where it orders the removal itself, or the line is only a plan or a sample."""
    from steward_core.claims.sentences import speaks_of_removal

    line = record.document.lines[mention.line - 1]
    headings = record.document.headings
    above = bisect_left(headings, mention.line, key=lambda each: each.line)
    heading = headings[above - 1].title if above > 1 else ""
    if _TASK.match(line) or _PLAN_OR_SAMPLE.search(heading):
        return False
    is_removal = any(map(speaks_of_removal, (record.title, heading, line)))
    return record.stage == "in force" and not is_removal


def _advice(adrs: Adrs, cited: Cited) -> Advice:
    """Names the latest record on the subject, which often ordered the change."""
    record, name = cited.record, cited.citations[0].readings[0]
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
    newer = [
        other
        for other in adrs.records
        if parent(other.path) == parent(record.path)
        if (other.path, other.line) > (record.path, record.line)
        if other.stage != "retired" and word.search(other.text)
    ]
    if not newer:
        return Advice()
    latest = max(newer, key=lambda other: (bool(word.search(other.title)), other.path, other.line))
    return Advice(f"update the record, or mark it superseded if {latest.label} replaces it")
