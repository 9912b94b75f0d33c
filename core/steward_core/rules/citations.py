"""The paths that records cite, and what to do when a pull request deletes or moves one."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from posixpath import relpath
from typing import NamedTuple

from steward_core.model.findings import Edit, Finding, Fix, Rule
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.records.record import Citation, Record
from steward_core.text.document import Document
from steward_core.text.paths import is_glob, is_within, matches_glob, parent, resolve

_NEEDS_ESCAPE = re.compile(r"[\s()<>#?%]")
_FITS_ANYWHERE = re.compile(r"""[^\s`#:,|"']++""")
_LONGEST_GLOB = 500


class Cited(NamedTuple):
    """One path that one record cites, however often it does."""

    record: Record
    path: str  # from the repository's root
    citations: tuple[Citation, ...]

    @property
    def line(self) -> int:
        return self.citations[0].line

    @property
    def statement(self) -> str:
        """What the record says of the path."""
        whole = self.record.statement
        return self.citations[0].statement or (whole.text if whole else "")


def cited_paths(
    ctx: Context, records: Iterable[Record], change: Change | None = None
) -> list[Cited]:
    """The paths that the records cite, in this tree or the base's.

    Given a change, only the paths that it touches.
    """
    found = []
    for record in records:
        by_path: dict[str, list[Citation]] = {}
        for citation in record.citations:
            paths = candidates(ctx, record, citation)
            if change and not any(map(change.under, paths)):
                continue
            path = _chosen(ctx, citation, paths)
            if path and path != record.path and (not change or change.under(path)):
                by_path.setdefault(path, []).append(citation)
        found += [Cited(record, path, tuple(each)) for path, each in by_path.items()]
    return found


def outside(cited: Iterable[Cited], *folders: str) -> list[Cited]:
    """Leaves out what is cited in those folders, since a link to another record cites no code."""
    return [each for each in cited if not any(is_within(each.path, f) for f in folders)]


def candidates(ctx: Context, record: Record, citation: Citation) -> list[str]:
    """Every path that a citation may mean, the likeliest first."""
    paths: list[str | None] = []
    for reading in citation.readings:
        is_relative = citation.is_link and not reading.startswith("/")
        paths += [resolve(parent(record.path), reading)] if is_relative else ctx.candidates(reading)
    return [path for path in dict.fromkeys(paths) if path and path != ctx.root]


def changed_under(ctx: Context, change: Change, cited: str) -> list[str]:
    """The changed files that are `cited`, lie below it, or fit it as a loose glob."""
    known = (p for p in ctx.candidates(cited) if change.under(p) or ctx.tree.exists(p))
    if path := next(known, None):
        return change.under(path)
    if not is_glob(cited) or len(cited) > _LONGEST_GLOB:
        return []
    for glob in ctx.candidates(cited + "*" * cited.endswith("/")):
        folder = parent(re.split(r"[*?\[]", glob)[0])
        below = change.under(folder) if folder else change.files
        if files := [f for f in below if matches_glob(f, glob, star_crosses_folders=True)]:
            return files
    return []


class Lost(NamedTuple):
    """A cited path that a pull request deletes or moves."""

    cited: Cited
    new_path: str | None
    fix: Fix | None  # cites the new path instead


# The text that takes a citation's place, given its new path: (old text, new text), or None.
PathReplacer = Callable[[Context, Record, Citation, str], tuple[str, str] | None]


def replace_path(
    ctx: Context, record: Record, citation: Citation, path: str
) -> tuple[str, str] | None:
    """Writes a new path in the style of the citation's old one."""
    if citation.is_link:
        return citation.written, link_to(record.path, path)
    is_from_root = bool(ctx.root) and not is_within(citation.written, ctx.root)
    new = path.removeprefix(f"{ctx.root}/") if is_from_root else path
    is_span = f"`{citation.written}" in record.document.lines[citation.line - 1]
    fits = ("`" not in new and "|" not in new) if is_span else _FITS_ANYWHERE.fullmatch(new)
    if not (fits and new.isprintable()):
        return None
    return citation.written, new + "/" * citation.written.endswith("/")


def lost_paths(
    ctx: Context, change: Change, cited: Iterable[Cited], replacer: PathReplacer = replace_path
) -> list[Lost]:
    gone = [each for each in cited if change.under(each.path) and not ctx.tree.exists(each.path)]
    renames = change.renames({each.path for each in gone}) if gone else {}
    return relocated(ctx, [(each, renames.get(each.path)) for each in gone], replacer)


def relocated(
    ctx: Context, moves: Sequence[tuple[Cited, str | None]], replacer: PathReplacer
) -> list[Lost]:
    """Gives each citation whose code has a new path the fix that cites that path."""
    spellings = [
        [replacer(ctx, each.record, c, path) if path else None for c in each.citations]
        for each, path in moves
    ]
    edits = line_edits(
        (each.record.document, citation.line, *spelling)
        for (each, _), spelt in zip(moves, spellings, strict=True)
        for citation, spelling in zip(each.citations, spelt, strict=True)
        if spelling
    )
    return [
        Lost(each, path, _fix(each, spelt, edits))
        for (each, path), spelt in zip(moves, spellings, strict=True)
    ]


def broken_citations(rule: Rule, lost: Iterable[Lost]) -> Iterator[Finding]:
    """Reports lost paths, for a format with its own code for that. The others report drift."""
    for cited, new_path, fix in lost:
        what = (
            f"moves to {quote(new_path)}. Cite the new path"
            if new_path
            else "deletes. Rewrite or remove what the record says about it"
        )
        record, path = cited.record, cited.path
        message = f"{record.label} cites {quote(path)}, which this pull request {what}."
        yield record.finding(rule, cited.line, message, path, fix=fix, cites=path)


def link_to(from_file: str, path: str) -> str:
    relative = relpath(f"/{path}", f"/{parent(from_file)}")
    return _NEEDS_ESCAPE.sub(lambda c: "".join(f"%{b:02X}" for b in c[0].encode()), relative)


def line_edits(
    replacements: Iterable[tuple[Document, int, str, str]],
) -> dict[tuple[str, int], Edit]:
    """Turns (file, line, old, new) into one edit for each line, so that fixes never collide."""
    texts: dict[tuple[str, int], str] = {}
    changes: dict[tuple[str, int], dict[str, str]] = {}
    for document, line, old, new in replacements:
        texts[document.path, line] = document.lines[line - 1]
        changes.setdefault((document.path, line), {})[old] = new
    edited = {key: _substituted(text, changes[key]) for key, text in texts.items()}
    return {key: Edit.replace(key[1], text) for key, text in edited.items() if text != texts[key]}


def _chosen(ctx: Context, citation: Citation, paths: Sequence[str]) -> str | None:
    trees = [ctx.tree, *([ctx.base.tree] if ctx.base else [])]
    # A bare word such as `retry` is more likely a name in the code than the folder of that name.
    may_be_folder = citation.is_link or citation.pin or "/" in citation.written
    for path in paths:
        for tree in trees:
            entry = tree.entry(path)
            if entry and (may_be_folder or not entry.is_folder):
                return path
    return None


def _fix(
    cited: Cited,
    spellings: Sequence[tuple[str, str] | None],
    edits: Mapping[tuple[str, int], Edit],
) -> Fix | None:
    keys = dict.fromkeys((cited.record.path, citation.line) for citation in cited.citations)
    if not (spellings[0] and all(spellings) and all(key in edits for key in keys)):
        return None
    own = tuple(edits[key] for key in sorted(keys))
    return Fix(cited.record.path, f"Cite {quote(spellings[0][1])}", own)


def _substituted(text: str, changes: Mapping[str, str]) -> str:
    """Replaces whole citations only, and none that is the tail of a URL or a reference."""
    olds = "|".join(map(re.escape, sorted(changes, key=len, reverse=True)))
    pattern = rf"(?:(?<![A-Za-z0-9_./:-])|(?<=mdc:))(?:{olds})(?![A-Za-z0-9_@]|[./-]\w)"
    return re.sub(pattern, lambda found: changes[found[0]], text)
