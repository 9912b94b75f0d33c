"""Reports records that a pull request re-pins, un-anchors or retires as it changes their code."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from steward_core.drift.weigh import weigh
from steward_core.model.findings import Finding
from steward_core.quoting import quote_all
from steward_core.records.change import MAX_FILES_PER_FOLDER, Change, edits_between
from steward_core.records.context import Context
from steward_core.records.record import Citation, Record
from steward_core.rules.citations import Cited, cited_paths
from steward_core.rules.codes import EVIDENCE_SILENCED
from steward_core.rules.drift import claim_of

Act = Literal["re-pins", "re-anchors", "un-anchors", "retires", "removes"]

_MOST_PATHS_IN_TITLE = 20


class _Silenced(NamedTuple):
    act: Act
    cited: Cited  # as the base has it
    path: str  # where the code is now, or was
    record: Record | None  # as the head has it
    line: int | None
    is_routine: bool = False  # if so, only a change to what the record talks about counts


def silenced_records(
    ctx: Context,
    before: Sequence[Record],
    after: Sequence[Record],
    change: Change,
    is_code: Callable[[str], bool],
    found: Collection[Finding],
) -> Iterator[Finding]:
    """Reports each silenced record that `found` does not already cover. `ctx` is the head's."""
    assert ctx.base
    pairs = [(old, new) for old, new in _edited(before, after, change) if not _is_retired(old)]
    cited = [
        (each, new)
        for old, new in pairs
        for each in cited_paths(ctx.base, old, change)
        if is_code(each.path) and (_is_watched(each.citations) or not ctx.tree.exists(each.path))
    ]
    if not cited:
        return
    renames = change.renames({each.path for each, _ in cited if not ctx.tree.exists(each.path)})
    acts = (_act(ctx, change, each, new, renames.get(each.path)) for each, new in cited)
    asked = {(f.record or f.path, f.cites) for f in found if f.needs_attention and f.drift}
    failed = {f.path for f in found if f.is_own and f.severity == "error"}
    unseen = [each for each in acts if each and not _is_reported(each, asked, failed)]
    yield from _findings(ctx, change, unseen)


def repinned_elsewhere(ctx: Context, change: Change, cited: Iterable[Cited]) -> Iterator[Finding]:
    """Reports records whose format has one pin for them all, which this pull request moves.

    That is routine, so it counts only where the change touches what a record talks about.
    """
    acts = [_Silenced("re-pins", each, each.path, each.record, each.line, True) for each in cited]
    return _findings(ctx, change, acts)


def _findings(ctx: Context, change: Change, acts: Sequence[_Silenced]) -> Iterator[Finding]:
    """One finding for each record, however many paths it cites."""
    groups: dict[Hashable, list[_Silenced]] = {}
    for each in _with_real_changes(ctx, change, acts):
        groups.setdefault((_key(each.cited.record), each.act), []).append(each)
    return map(_finding, groups.values())


def _edited(
    before: Sequence[Record], after: Sequence[Record], change: Change
) -> Iterator[tuple[list[Record], list[Record]]]:
    """Each edited record's parts on both sides. An entry and its detail record share an ID."""
    old, new = _by_key(before), _by_key(after)
    # It may have been renumbered, its file renamed, or a path in its title changed.
    titled = {_bare_title(parts[0]): parts for key, parts in new.items() if key not in old}
    titled.pop("", None)
    for key, parts in old.items():
        now = new.get(key) or titled.get(_bare_title(parts[0]), [])
        if _is_retired(now) or (
            any(part.path in change.files for part in parts) and _text(parts) != _text(now)
        ):
            yield parts, now


def _act(
    ctx: Context, change: Change, cited: Cited, parts: list[Record], moved_to: str | None
) -> _Silenced | None:
    """What the pull request did to the record's watch on one path; None if it left that alone."""
    path = moved_to or cited.path
    if not parts:
        return _Silenced("removes", cited, path, None, None)
    if retired := next((part for part in parts if part.stage == "retired"), None):
        written = retired.status.written
        return _Silenced(
            "retires", cited, path, retired, written.number if written else retired.line
        )
    kept = [
        each
        for each in cited_paths(ctx, parts, change)
        if each.path in (cited.path, path)
        and (_is_watched(each.citations) or not _is_watched(cited.citations))
    ]
    if not kept and (moved := _newly_cited(ctx, change, cited, parts)):
        return _Silenced("re-anchors", cited, path, moved.record, moved.line)
    if not kept:
        return _Silenced("un-anchors", cited, path, parts[0], parts[0].line)
    if moved := next((each for each in kept if each.path != cited.path), None):
        return _Silenced("re-anchors", cited, path, moved.record, moved.line, is_routine=True)
    pins = {citation.pin for each in kept for citation in each.citations}
    if not _is_watched(cited.citations) or {citation.pin for citation in cited.citations} & pins:
        return None
    return _Silenced("re-pins", cited, path, kept[0].record, kept[0].line)


def _newly_cited(ctx: Context, change: Change, old: Cited, parts: list[Record]) -> Cited | None:
    """A changed path that the record now watches and did not, as when it follows moved code."""
    assert ctx.base
    before = {each.path for each in cited_paths(ctx.base, [old.record], change)}
    new = (each for each in cited_paths(ctx, parts, change) if each.path not in before)
    return next((c for c in new if _is_watched(c.citations) and ctx.tree.exists(c.path)), None)


def _is_reported(
    silenced: _Silenced, asked: Collection[tuple[str, str | None]], failed: Collection[str]
) -> bool:
    """Whether a finding covers it: the record is still asked about, or its removal is an error."""
    record = silenced.record or silenced.cited.record
    if silenced.act == "re-pins":
        return (record.id or record.path, silenced.path) in asked
    return silenced.act == "removes" and record.path in failed


def _with_real_changes(
    ctx: Context, change: Change, acts: Sequence[_Silenced]
) -> Iterator[_Silenced]:
    """Leaves out the records whose code changes only in layout."""
    assert ctx.base
    old, new = ctx.base.tree, ctx.tree
    edits = [
        edits_between(new.objects, path, old.entry(cited.path), new.entry(path))
        for _, cited, path, *_ in acts
    ]
    read = change.read({edit for files in edits for edit in files[:MAX_FILES_PER_FOLDER]})
    for each, files in zip(acts, edits, strict=True):
        revisions = [read[edit] for edit in files[:MAX_FILES_PER_FOLDER]]
        if len(files) > len(revisions):
            yield each
        elif each.is_routine:
            if weigh(claim_of(each.cited), revisions, cited=each.path).tier != "minor":
                yield each
        elif each.path != each.cited.path or not all(r.is_formatting_only for r in revisions):
            yield each


def _finding(group: Sequence[_Silenced]) -> Finding:
    act, cited, _, now, line, _ = group[0]
    record, paths = now or cited.record, list(dict.fromkeys(each.cited.path for each in group))
    message = f"This pull request {act} {record.label} while it changes {quote_all(paths, 3)}."
    subject = act if record.id else f"{act} {record.title}"
    return record.finding(EVIDENCE_SILENCED, line, message, subject, cites=cited.path)


def _key(record: Record) -> Hashable:
    return record.id or (record.path, record.title)


def _bare_title(record: Record) -> str:
    """The title without the words that hold a cited path."""
    paths = {citation.written for citation in record.citations[:_MOST_PATHS_IN_TITLE]}
    return " ".join(w for w in record.title.split() if not any(path in w for path in paths))


def _by_key(records: Iterable[Record]) -> dict[Hashable, list[Record]]:
    parts: dict[Hashable, list[Record]] = {}
    for record in records:
        parts.setdefault(_key(record), []).append(record)
    return parts


def _text(parts: Sequence[Record]) -> list[Sequence[str]]:
    return [part.document.prose[part.line - 1 : part.end] for part in parts]


def _is_retired(parts: Iterable[Record]) -> bool:
    return any(part.stage == "retired" for part in parts)


def _is_watched(citations: Iterable[Citation]) -> bool:
    return any(citation.watches == "content" for citation in citations)
