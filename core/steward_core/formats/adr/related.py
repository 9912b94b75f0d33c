"""The live records that cite a changed file, or whose number a changed file cites."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from steward_core.claims.citations import Cited, cited_paths
from steward_core.claims.related import related_record
from steward_core.formats.adr.files import AdrFile
from steward_core.formats.adr.folders import Adrs
from steward_core.formats.adr.names import ENDINGS
from steward_core.limits import MIB
from steward_core.model.verdict import Related
from steward_core.quoting import quote_all
from steward_core.records.change import Change
from steward_core.text.file_types import is_source
from steward_core.text.paths import folders_above

_MOST_RELATED = 5
_MOST_FILES = 50
_NUMBER = re.compile(rb"(?:ADR|adr)[-_ /]?([0-9]{1,6})(?![0-9])")


def related(base: Adrs, head: Adrs, change: Change, _: Iterable[Cited]) -> list[Related]:
    """A few related records: first those that are related in both ways, and then the newest."""
    records = [file for folder in head.folders for file in folder.records]
    changed = [path for path in change.files if not _is_ours(path, base, head)]
    if not (records and changed):
        return []
    cited_by: dict[AdrFile, list[str]] = {}
    for file, path in _numbers_cited(head, change, changed):
        cited_by.setdefault(file, []).append(path)
    # A citation spells the name of the file, and nearly always its folder.
    names = {"/".join(path.split("/")[-2:]) for path in changed[: 4 * _MOST_FILES]}
    citing = {file for file in records if any(map(_text(file).__contains__, names))}
    ranked = sorted(
        {*cited_by, *citing},
        key=lambda f: (f in cited_by and f in citing, f.path, f.entry.line if f.entry else 0),
        reverse=True,
    )
    found: list[Related] = []
    for file in ranked:
        found += _reasons(head, file, file in citing, cited_by.get(file, []), change)
        if len(found) == _MOST_RELATED:
            break
    return found


def _text(file: AdrFile) -> str:
    entry, document = file.entry, file.document
    return "\n".join(document.lines[entry.line : entry.end]) if entry else document.text


def _is_ours(path: str, *sides: Adrs) -> bool:
    return any(path in f.documents or path in f.pages for adrs in sides for f in adrs.folders)


def _reasons(
    adrs: Adrs, file: AdrFile, may_cite: bool, cited_by: list[str], change: Change
) -> Iterator[Related]:
    record = file.record
    if record.stage == "retired":
        return
    cited = cited_paths(adrs.ctx, [record], change) if may_cite else []
    files = sorted(each.path for each in cited if each.path in change.files)
    reasons = [f"cites {quote_all(files, 3)}"] if files else []
    reasons += [f"is cited by {quote_all(cited_by, 3)}"] if cited_by else []
    if reasons:
        found = related_record(record, ", and ".join(reasons))
        yield found._replace(is_touched=bool(files) and found.settled)


def _numbers_cited(adrs: Adrs, change: Change, changed: list[str]) -> Iterator[tuple[AdrFile, str]]:
    """Each record whose number a changed file cites. Of several folders, the nearest counts."""
    code = (p for p in changed if is_source(p) and not p.endswith(ENDINGS))
    entries = {p: entry for p in code if (entry := change.files[p].after) and entry.is_file}
    ids = {path: entry.id for path, entry in islice(entries.items(), _MOST_FILES)}
    contents = dict(adrs.ctx.tree.objects.read(ids.values(), MIB))
    for path, id in ids.items():
        for number in sorted({int(digits) for digits in _NUMBER.findall(contents.get(id, b""))}):
            files = [f for each in adrs.folders for f in each.called(f"ADR-{number}")]
            if files:
                yield max(files, key=lambda file: _shared_depth(file.path, path)), path


def _shared_depth(one: str, other: str) -> tuple[int, int]:
    return len({*folders_above(one)} & {*folders_above(other)}), -one.count("/")
