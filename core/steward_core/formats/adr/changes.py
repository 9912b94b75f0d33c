"""Checks a pull request for removed or reworded records, and for deleted paths that they cite."""

from collections import Counter
from collections.abc import Iterator

from steward_core.formats.adr import codes
from steward_core.formats.adr.files import AdrFile
from steward_core.formats.adr.folders import Adrs, Folder
from steward_core.formats.adr.names import read_linked_name, stem_of
from steward_core.formats.adr.parse import decision_lines
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.records.record import Record
from steward_core.rules.immutable import record_rewritten, rewrite_of
from steward_core.text.paths import name_of

_REWRITTEN_WORDS = 10
_SHARED_BY_COPY = 0.8


def check_records(base: Adrs, head: Adrs, change: Change) -> Iterator[Finding]:
    for folder in base.folders:
        if folder.is_one_file and folder.path in change.files:
            yield from _check_entries(folder, head)
    whole = [folder for folder in base.folders if not folder.is_one_file]
    changed = [(f, file) for f in whole for file in f.records if file.path in change.files]
    accepted = [(folder, file) for folder, file in changed if file.record.status.name == "accepted"]
    now = {path: file for f in head.candidates.values() for path, file in f.by_path.items()}
    deleted = [file for _, file in accepted if not change.files[file.path].after]
    moves = _moves(deleted, now, change) if deleted else {}
    for folder, old in accepted:
        path = moves.get(old.path, old.path)
        if path in now:
            yield from _rewritten(folder, old.record, now[path].record)
        elif not (head.ctx.tree.exists(path) or _has_copy(head, folder, old)):
            yield _removed(folder, old, quote(name_of(old.path)))


def _check_entries(log: Folder, head: Adrs) -> Iterator[Finding]:
    """Follows an entry by its title, even into a file of its own, and then by its number."""
    same = head.candidates.get(log.key)
    if not same and head.ctx.tree.exists(log.path):
        return  # it is laid out anew, and what became of each entry is unknown
    everywhere = [file for folder in head.candidates.values() for file in folder.records]
    by_slug = {file.name.slug: file for file in everywhere}
    # A log that is split up leaves files whose names are seldom the whole of each title.
    by_id = {f.name.id: f for f in everywhere if not f.entry} | (
        {file.name.id: file for file in same.records} if same else {}
    )
    for old in log.records:
        if old.record.status.name == "accepted":
            new = (old.name.slug and by_slug.get(old.name.slug)) or by_id.get(old.name.id)
            if not new:
                yield _removed(log, old, old.record.label)
            elif new.entry:
                yield from _rewritten(log, old.record, new.record)


def _removed(folder: Folder, old: AdrFile, name: str) -> Finding:
    message = (
        f"This pull request deletes the accepted record {name}. "
        "Restore it, and mark it as deprecated."
    )
    return old.record.finding(codes.REMOVED, None, message, folder.key)


def _moves(deleted: list[AdrFile], now: dict[str, AdrFile], change: Change) -> dict[str, str]:
    """Follows a record by its name, its slug, its title and then its text."""
    added = [path for path, sides in change.files.items() if not sides.before]
    stems = {stem_of(path): path for path in added}
    slugs = {name.slug: path for path in added if (name := read_linked_name(path)) and name.slug}
    slugs = {file.name.slug: path for path, file in now.items() if file.name.slug} | slugs
    near = (file for path, file in now.items() if path in change.files)
    titles = {file.record.title: file.path for file in near if file.record.title}
    moves = {
        file.path: path
        for file in deleted
        if (
            path := stems.get(file.stem)
            or slugs.get(file.name.slug)
            or titles.get(file.record.title)
        )
    }
    return moves | change.renames(file.path for file in deleted if file.path not in moves)


def _has_copy(head: Adrs, folder: Folder, old: AdrFile) -> bool:
    """Whether a record with its number, and nearly all of its words, stays."""
    now = head.candidates.get(folder.key)
    own = Counter(old.document.text.split())
    others = (
        Counter(f.document.text.split()) for f in (now.by_id.get(old.name.id, ()) if now else ())
    )
    return any((own & other).total() >= _SHARED_BY_COPY * own.total() for other in others)


def _rewritten(folder: Folder, old: Record, new: Record) -> Iterator[Finding]:
    rewrite = None if new.document.problem else rewrite_of(old, new, "anywhere")
    if rewrite and rewrite.words_lost >= _REWRITTEN_WORDS:
        heading = decision_lines(new).start - 1 if new.frozen else new.line
        advice = "If the decision itself has changed, consider a new record that supersedes it."
        rewrite = rewrite._replace(line=heading)
        yield record_rewritten(codes.REWRITTEN, rewrite, advice, lambda _: folder.key)
