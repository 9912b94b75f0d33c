"""Checks that each number has one record, and that a title's number matches its file name."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from steward_core.formats.adr import codes
from steward_core.formats.adr.detection import read
from steward_core.formats.adr.files import AdrFile
from steward_core.formats.adr.folders import Adrs, Folder
from steward_core.formats.adr.parse import title_number
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.rules.fixes import line_fix
from steward_core.rules.ids import free_ids
from steward_core.text.paths import name_of

_MOST_COMPARED = 20


def duplicates(adrs: Adrs, folder: Folder) -> Iterator[Finding]:
    """Reports each record but the one that had the number first."""
    groups = [group for group in folder.by_id.values() if len(group) > 1]
    if not groups or _starts_again(folder):
        return
    landed = _landed(adrs, folder)
    taken = [file.name for files in (folder.files, *landed) for file in files]
    series = {group[0].name.series for group in groups}
    free = {s: free_ids("", (name.digits for name in taken if name.series == s)) for s in series}
    known = [set(map(_name, files)) for files in landed]
    added = _order_of_adding(adrs, [file.path for group in groups for file in group])
    for group in groups:
        rivals = sorted(group, key=lambda file: _oldest_first(file, known, added))
        for position, file in enumerate(rivals):
            older = rivals[: min(position, _MOST_COMPARED)]
            if other := next((each for each in older if not _name_each_other(file, each)), None):
                places = "its heading" if file.entry else "its file name, its title"
                message = (
                    f"{quote(_name(file))} has the same number as {quote(_name(other))}. "
                    f"Give it the next free number, {quote(next(free[file.name.series]))}, "
                    f"in {places} and any index row."
                )
                yield file.record.finding(codes.DUPLICATE_ID, file.record.line, message, folder.key)


def mismatch(folder: Folder, file: AdrFile) -> Iterator[Finding]:
    digits, written = file.name.digits, None if file.entry else title_number(file.document)
    if not (digits and written) or int(written.text) == int(digits):
        return
    right = str(int(digits)).zfill(len(written.text) if written.text.startswith("0") else 1)
    old = file.document.lines[written.number - 1]
    new = re.sub(rf"(?<![0-9]){written.text}(?![0-9])", right, old, count=1)
    message = (
        f"The title of {quote(name_of(file.path))} has the number {quote(written.text)}. "
        f"Change it to {quote(right)}."
    )
    fix = line_fix(file.path, written.number, new) if new != old else None
    yield file.record.finding(codes.NUMBER_MISMATCH, written.number, message, folder.key, fix=fix)


def _landed(adrs: Adrs, folder: Folder) -> list[Sequence[AdrFile]]:
    """The folder's files at the merge base, and at the tip of the base branch."""
    sides = (
        read(ctx).candidates.get(folder.path) for ctx in (adrs.ctx.base, adrs.ctx.upstream) if ctx
    )
    return [side.files for side in (adrs.before(folder), *sides) if side]


def _name(file: AdrFile) -> str:
    return file.record.title if file.entry else file.path[file.path.rfind(file.stem) :]


def _starts_again(folder: Folder) -> bool:
    """Whether it is a log that numbers each of its parts from the start."""
    repeats = len(folder.records) - len(folder.by_id)
    first = folder.by_id[folder.files[0].name.id]
    return folder.is_one_file and len(first) > 1 and repeats > 1


def _order_of_adding(adrs: Adrs, paths: list[str]) -> dict[str, int]:
    """In an audit, each file's place in history. On a pull request, the base tells that."""
    ctx = adrs.ctx
    entries = ctx.log(paths) if adrs.focus is None and not ctx.base else []
    return {path: -age for age, entry in enumerate(entries) for path in entry.files}


def _oldest_first(
    file: AdrFile, known: Sequence[set[str]], added: dict[str, int]
) -> tuple[list[bool], int, date]:
    is_new = [_name(file) not in names for names in known]
    return is_new, added.get(file.path, 1), file.record.date or date.max


def _name_each_other(one: AdrFile, other: AdrFile) -> bool:
    """Whether either file names the other. If so, they share the number on purpose."""
    if one.entry:
        return False
    is_copy = one.stem == other.stem  # in another subfolder, or in another markup
    return is_copy or _names(one, other) or _names(other, one)


def _names(file: AdrFile, other: AdrFile) -> bool:
    own, name = file.stem, other.stem
    if own.startswith(f"{name}."):  # `0003-tides.en.md`
        return True
    # A bare `ADR-003` is its own number too, so only the whole file name counts.
    ending = r"(?![\w-])" if other.name.slug else r"\.(?:md|html|rst|adoc)"
    return bool(re.search(re.escape(name) + ending, file.document.text))
