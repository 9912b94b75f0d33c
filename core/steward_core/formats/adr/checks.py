"""Runs the tree rules on the files in focus, and holds those about statuses and successors."""

import re
from collections.abc import Iterator
from functools import partial

from steward_core.formats.adr import codes
from steward_core.formats.adr.files import AdrFile
from steward_core.formats.adr.folders import Adrs, Folder
from steward_core.formats.adr.indexes import check_index, indexes
from steward_core.formats.adr.links import check_links, dead_links, link_fixes
from steward_core.formats.adr.numbers import duplicates, mismatch
from steward_core.formats.adr.parse import written_statuses
from steward_core.formats.adr.statuses import latest_step, misspelling, status_name
from steward_core.formats.adr.targets import link_between, locate
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote
from steward_core.records.record import Record, Supersession
from steward_core.rules.codes import UNREADABLE_RECORD
from steward_core.rules.fixes import line_fix
from steward_core.rules.supersession import replacements, successors, unknown_target
from steward_core.text.fields import undecorated
from steward_core.text.front_matter import front_matter_end

# A status in another language gets no fix, which would be in English.
_ENGLISH = r"(?i)[a-z]++(?<=ed)|active|completed?|draft|pending|proposal|implementable"
_WORD = re.compile(r"[^\W\d_]++")


def check_folder(adrs: Adrs, folder: Folder) -> Iterator[Finding]:
    yield from duplicates(adrs, folder)
    if not folder.files:
        message = (
            f"`adr.folders` names {quote(folder.path)}, and no record is read there. "
            "Start each under a heading such as `## ADR-1: Title`."
        )
        yield UNREADABLE_RECORD.at(folder.path, None, message)
    for path, document in folder.documents.items():
        if not adrs.is_in_focus(path):
            continue
        if document.problem:
            message = f"{quote(path)} {document.problem}."
            yield UNREADABLE_RECORD.at(path, document.problem_line, message, severity="warning")
        yield from check_links(adrs, folder, document)
    for file in adrs.in_focus(folder.records):
        yield from mismatch(folder, file)
        yield from _misspelt_status(folder, file)
        yield from _one_way(folder, file)
        yield from _missing_successors(adrs, folder, file)
    for index in indexes(folder):
        yield from check_index(adrs, folder, index)
        if adrs.is_in_focus(index.path):
            yield from check_links(adrs, folder, index.document)


def _misspelt_status(folder: Folder, file: AdrFile) -> Iterator[Finding]:
    record, written = file.record, file.record.status.written
    if not (written and (slip := misspelling(written.text))):
        return
    typed, meant = slip
    meant = _cased_like(typed, meant)
    line = file.document.lines[written.number - 1]
    fix = (
        line_fix(file.path, written.number, line.replace(typed, meant, 1))
        if typed in line
        else None
    )
    message = (
        f"{record.label} has the status {quote(typed)}, which is taken to mean {quote(meant)}. "
        "Correct it, so that other tools and searches find it."
    )
    yield record.finding(codes.STATUS_MISSPELT, written.number, message, folder.key, fix=fix)


def _one_way(folder: Folder, file: AdrFile) -> Iterator[Finding]:
    """Reports the records that `file` supersedes and that do not say so."""
    for replacement in replacements([file.record], partial(_target, folder)):
        new, old, link = replacement
        if (
            not replacement.is_unheeded
            or old.document.problem
            or _names_successor(folder, old, file)
        ):
            continue
        # The older record's title beside its number limits nothing.
        if set(link.qualifier.split()) <= set(_WORD.findall(old.title.lower())):
            message = f"{replacement.conflict()} Mark it as superseded."
            fix, severity = _retirement(old, file), codes.SUPERSESSION_ONE_WAY.severity
        else:
            advice = "Mark it as superseded, or say in it which part is replaced."
            message = f"{replacement.conflict(in_part=True)} {advice}"
            fix, severity = None, "notice"
        rule, subject = codes.SUPERSESSION_ONE_WAY, f"{folder.key}\n{new.id}"
        yield old.finding(rule, old.status_line, message, subject, fix=fix, severity=severity)


def _missing_successors(adrs: Adrs, folder: Folder, file: AdrFile) -> Iterator[Finding]:
    record = file.record
    if record.status.name != "superseded":
        return
    links = [link for link in record.supersessions if link.direction == "superseded by"]
    named = [link for link in links if link.target]
    # In a folder with several series, it may name a record of another without a link.
    if links and not named and (file.entry or file.name.series == "ADR"):
        message = (
            f"{record.label} is superseded by something that is not a record. "
            "If no record replaces it, mark it as deprecated."
        )
        rule = codes.SUCCESSOR_MISSING
        yield record.finding(rule, links[0].line, message, folder.key, severity="notice")
    missing = [link for link in named if not _exists(adrs, folder, file, link)]
    dead = dead_links(folder, file.document) if missing else []
    fixes = link_fixes(adrs, folder, file.document, dead)
    for link in missing:
        subject, fix = f"{folder.key}\n{link.target}", fixes.get(link.path or "")
        yield unknown_target(codes.SUCCESSOR_MISSING, record, link, subject, fix)


def _names_successor(folder: Folder, old: Record, new: AdrFile) -> bool:
    return any(id == new.name.id or new in folder.called(id) for id in successors(old))


def _target(folder: Folder, record: Record, link: Supersession) -> Record | None:
    if link.path and (found := locate(folder.ctx, record.path, link.path)):
        return folder.by_path[found].record if found in folder.by_path else None
    alike = folder.called(link.target)
    return alike[0].record if len(alike) == 1 else None


def _exists(adrs: Adrs, folder: Folder, file: AdrFile, link: Supersession) -> bool:
    """Whether a successor exists. A bare number may be in any folder: this may be an archive."""
    if link.path and not link.path.startswith("/"):
        return locate(folder.ctx, file.path, link.path) is not None
    return any(each.called(link.target) for each in adrs.candidates.values())


def _retirement(old: Record, new: AdrFile) -> Fix | None:
    """Rewrites the status in its own style, wherever the record states it."""
    edits = {}
    for number, written in written_statuses(old):
        text, word = old.document.lines[number - 1], undecorated(written)
        if not status_name(written):
            continue
        is_plain = re.fullmatch(_ENGLISH, word) and latest_step(written) == written
        if not is_plain or text.count(word) != 1 or "](" in old.document.prose[number - 1]:
            return None
        status = _cased_like(word, "superseded")
        if number > front_matter_end(old.document.lines):
            status += f" by {_reference(old, new)}"
        edits[number] = Edit.replace(number, text.replace(word, status))
    ordered = tuple(edits[number] for number in sorted(edits))
    return Fix(old.path, f"Mark {old.label} as superseded", ordered) if ordered else None


def _reference(old: Record, new: AdrFile) -> str:
    """Names the successor, with a link in the older record's markup."""
    label = f"{new.name.series}-{new.name.digits}" if new.name.digits else new.stem
    if new.entry:
        return new.entry.id
    link = old.document.markup.link if old.document.markup else "[{label}]({target})"
    return link.format(
        label=re.sub(r"[][|<>`]", "", label), target=link_between(old.path, new.path)
    )


def _cased_like(old: str, word: str) -> str:
    return word if old.islower() else word.upper() if old.isupper() else word.capitalize()
