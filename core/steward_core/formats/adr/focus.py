"""Works out which files a pull request can affect, without parsing any."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.adr.folders import Adrs, Folder
from steward_core.formats.adr.words import SIGN_OF_SUPERSESSION
from steward_core.records.change import Change
from steward_core.text.document import Document
from steward_core.text.paths import folders_above, name_of

_SUPERSESSION = re.compile(SIGN_OF_SUPERSESSION)
_DIGITS = re.compile(r"[1-9][0-9]*+|0++(?![0-9])")
_MOST_NAMES = 200  # past this, searching for each is no shortcut


def narrow(base: Adrs, head: Adrs, change: Change) -> tuple[Adrs, Adrs]:
    """Leaves out the folders that the change cannot affect, and focuses within the others."""
    config = head.ctx.config
    is_whole = "all" in (config.block, config.block_stale_index)  # inherited errors block too
    paths = {folder.path for adrs in (base, head) for folder in adrs.folders}
    moves = _moves(base, head)
    before = [replace(f, key=moves.get(p, p)) for p, f in base.candidates.items() if p in paths]
    after = [folder for path, folder in head.candidates.items() if path in paths]
    focus = None
    if not is_whole:
        gone = _gone_names(head, change)
        edited_pages = _edited_rows(base, head, change)
        each = {f: set(_affected(f, change, gone, edited_pages)) for f in (*before, *after)}
        keys = {folder.key for folder, files in each.items() if files}
        before, after = ([f for f in side if f.key in keys] for side in (before, after))
        focus = frozenset().union(*each.values())
    base = replace(base, folders=before, focus=focus)
    return base, replace(head, folders=after, focus=focus, base=base, renames=change.renames)


def _moves(base: Adrs, head: Adrs) -> dict[str, str]:
    """A folder that is gone has moved to the new one that holds most of its slugs."""
    homes = {
        file.name.slug: folder.path
        for folder in head.folders
        if folder.path not in base.candidates
        for file in folder.files
    }
    moves = {}
    for folder in base.folders if homes else ():
        votes = Counter(homes[f.name.slug] for f in folder.files if f.name.slug in homes)
        if votes and folder.path not in head.candidates:
            moves[folder.path] = votes.most_common(1)[0][0]
    return moves


def _gone_names(head: Adrs, change: Change) -> set[str]:
    """What a link to a deleted file or folder, or a citation of it, must contain."""
    files = [path for path, sides in change.files.items() if not sides.after]
    folders = {folder for path in files for folder in folders_above(path)}
    gone = [*files, *(folder for folder in folders if not head.ctx.tree.exists(folder))]
    # Up to the first character that a link may escape, and without the extension.
    names = {re.split(r"[^A-Za-z0-9_-]", name_of(path).lstrip("."))[0] for path in gone}
    return names if len(names) <= _MOST_NAMES else {""}


def _edited_rows(base: Adrs, head: Adrs, change: Change) -> dict[str, str]:
    """The lines that differ in each changed page that may be an index."""
    paths = {p for adrs in (base, head) for f in adrs.folders for p in f.pages if p in change.files}
    old, new, nothing = base.ctx.peek(paths), head.ctx.peek(paths), Document("")
    return {
        path: "\n".join(_rows(old.get(path, nothing)) ^ _rows(new.get(path, nothing)))
        for path in paths
    }


def _rows(page: Document) -> set[str]:
    """Each line with the words of the heading above it, which may give its status."""
    rows, heading = set(), ""
    for text in page.prose if page.markup else page.lines:
        heading = re.sub("[0-9]", "", text) if text.startswith("#") else heading
        rows.add(f"{heading} {text}")
    return rows


def _affected(
    folder: Folder, change: Change, gone: set[str], edited_pages: dict[str, str]
) -> Iterator[str]:
    changed = [file for file in folder.files if file.path in change.files]
    numbers = {_number(n) for file in changed for n in _DIGITS.findall(file.name.id)[:1]}
    rows = "\n".join(edited_pages.get(path, "") for path in folder.pages)
    in_rows = set(map(_number, _DIGITS.findall(rows)))
    if folder.path in change.files:
        yield folder.path
    for file in folder.files[:1] if folder.is_one_file else folder.files:
        text = file.document.text
        if (
            file.path in change.files
            or (
                rows
                and (file.stem.partition(" ")[0] in rows or _number(file.name.digits) in in_rows)
            )
            or any(name in text for name in gone)
            or (numbers and not numbers.isdisjoint(file.document.parsed(_near_supersession)))
        ):
            yield file.path
    for path, page in folder.pages.items():
        if path in change.files or any(name in page.text for name in gone):
            yield path


def _near_supersession(document: Document) -> set[str]:
    """The numbers that follow a word such as "supersedes"."""
    text, numbers, end = document.text, set[str](), 0
    for found in _SUPERSESSION.finditer(text):
        start, end = max(end - 5, found.end()), found.end() + 2000
        numbers.update(_DIGITS.findall(text, start, end))
    return set(map(_number, numbers))


def _number(digits: str) -> str:
    return digits.lstrip("0")
