"""Claims that a run of names is all that a folder holds."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from steward_core.claims.claim import (
    Binding,
    Bound,
    Claim,
    ClaimKind,
    Fate,
    Fates,
    Screen,
    one_by_one,
)
from steward_core.claims.code.folders import (
    changed_folders,
    contents,
    folder_meant,
    folders_with,
    stem,
)
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.pieces import LONGEST, pieces_of
from steward_core.claims.sentences import EXAMPLE_WORDS, is_dated
from steward_core.git.tree import Tree
from steward_core.quoting import quote_all
from steward_core.records.record import Mention, Record
from steward_core.text.lines import Line
from steward_core.text.markdown import BULLET, paragraphs, without_bullet
from steward_core.text.patterns import lazy_re
from steward_core.text.phrases import Phrases

_FEWEST, _FEWEST_UNNAMED = 3, 4  # members, with the folder named and without
_MOST_FOLDERS = 5  # that are tried for one list
_NEAR_LINES = 15  # within which the members that a list leaves out may be named
_MEMBER = r"`?\w[\w.-]*+(?<!\.)/?`?|`?\w[\w-]*+`?"
_ASIDE = r"(?: \([^()\n]{1,100}+\))?"
_RUN = lazy_re(
    rf"(?<![\w`./-])(?:{_MEMBER})(?:{_ASIDE},\s++(?!and\b|or\b)(?:{_MEMBER})){{1,200}}+"
    rf"(?:{_ASIDE},?\s++(?:and|or)\s++(?:{_MEMBER}))?"
)
_SEPARATOR = lazy_re(rf"{_ASIDE}(?:,?\s++(?:and|or)\s++|,\s++)")
# A name in backticks, which a description may follow, or a plain one alone.
_ITEM = lazy_re(
    r"\**+(?:(?P<span>`\w[\w.-]*+/?`)\**+(?=[.,;]?$|:|\s++[-–—(])"
    r"|(?P<word>\w(?:[\w-]|\.\w)*+/?)\**+[.,;]?$)"
)
_BEFORE_SEPARATOR = lazy_re(r"(?<![\w./-])([\w-]++)[\w./-]*+`?(?:,| \(|\s++(?:and|or)\b|$)", re.M)
_AFTER_BULLET = lazy_re(r"(?m)^[ \t]*+(?:[-*+]|\d++[.)])[ \t*`]++([\w-]++)")
_PARTIAL = lazy_re(
    rf"(?i)\b(?:{EXAMPLE_WORDS}|etc|includ\w+|more|others?|some|main|key|notably|moved|added)\b"
    r"|\.\.\.|…|→"
)


class _Listed(NamedTuple):
    """Names that stand together."""

    line: int
    written: str  # empty if no fix can go there
    members: list[str]  # each with its backticks
    lead: Line  # the paragraph that holds them, or introduces their bullets
    before: str  # the words that lead up to them
    after: str


def _find(record: Record) -> Iterator[Mention]:
    """A mention's readings are the paths that stand with the list."""
    paths: dict[int, list[str]] = {}
    entries = []
    for line, text, form, _ in pieces_of(record):
        if form == "entry" or (form != "shell" and "/" in text and " " not in text):
            paths.setdefault(line, []).append(text)
        if form == "entry":
            entries.append(Line(line, record.document.lines[line - 1]))
    blocks = list(paragraphs(record.prose))
    for each in (*_with_commas([*blocks, *entries]), *_in_bullets(blocks)):
        first, text = each.lead
        lines = range(first, first + text.count("\n") + 1)
        folders = [path for line in lines for path in paths.get(line, ())][:_MOST_FOLDERS]
        members = [member.strip("`") for member in each.members]
        if len(members) < (_FEWEST if folders else _FEWEST_UNNAMED):
            continue
        if is_dated(record.document.lines[each.line - 1]):
            continue
        before = re.split(r"(?<!e\.g)\.\s", each.before)[-1]
        is_partial = _PARTIAL.search(f"{before} {members[-1]}{each.after}")
        # A few plain words are more often a description than an inventory.
        is_short = len(members) < _FEWEST_UNNAMED and members == each.members
        # Whole file names cite those files, unless their folder introduces them.
        is_cited = "/" not in before and all("." in member for member in members)
        yield Mention(
            each.line,
            each.written,
            tuple(folders) or ("",),
            kind="list",
            form="partial" if is_partial or is_short or is_cited else "complete",
            value=", ".join(members),
        )


def _with_commas(blocks: Sequence[Line]) -> Iterator[_Listed]:
    for block in blocks:
        (line, text), seen = block, 0
        for run in _RUN.finditer(text) if "," in text else ():
            line, seen = line + text.count("\n", seen, run.start()), run.start()
            written = "" if "\n" in run[0] or "(" in run[0] else run[0]
            before, after = text[max(seen - 80, 0) : seen], text[run.end() : run.end() + 12]
            yield _Listed(line, written, _SEPARATOR.split(run[0]), block, before, after)


def _in_bullets(blocks: Sequence[Line]) -> Iterator[_Listed]:
    """Each list, at any depth, in which every bullet is one name."""
    under: dict[Line, list[Line]] = {}
    above = [(-1, Line(0, ""))]  # the blocks that may lead a list, each with its indent
    for block in blocks:
        indent = len(block.text) - len(block.text.lstrip())
        if BULLET.match(block.text):
            while above[-1][0] >= indent:
                above.pop()
            under.setdefault(above[-1][1], []).append(block)
            above.append((indent, block))
        elif not indent:
            above = [(-1, block)]
    for lead, bullets in under.items():
        items = [_ITEM.match(without_bullet(text)) for _, text in bullets]
        if all(items):
            members = [item["span"] or item["word"] for item in items if item]
            yield _Listed(bullets[0].number, "", members, lead, lead.text[-200:], "")


def _members(claim: Claim) -> dict[str, str]:
    return {stem(member): member for member in claim.mention.value.split(", ")}


def _screen(diff: Diff) -> Screen | None:
    """Whether a text lists most of what a folder held, in a way that the change alters."""
    ways: dict[str, set[frozenset[str]]] = {}  # by each member
    for folder in diff.computed(changed_folders):
        now = contents(diff.after.tree, folder)
        for way, names in contents(diff.before, folder).items():
            members = frozenset(map(stem, names))
            for member in members if len(names) >= _FEWEST and names != now.get(way) else ():
                ways.setdefault(member, set()).add(members)
    stems = Phrases(ways)

    def has_most(found: set[str], unseen: int) -> bool:
        counts = Counter(members for name in found for members in ways.get(name, ()))
        return any(n > 1 and 2 * (n + unseen) > len(members) for members, n in counts.items())

    def screen(text: str) -> bool:
        if not has_most(found := stems.found_in(text), 0):
            return False
        lines = "\n".join(line for line in text.split("\n") if any(map(line.count, found)))
        listed = {*_BEFORE_SEPARATOR.findall(lines), *_AFTER_BULLET.findall(lines)}
        return has_most(listed, 1)  # no separator follows the last one

    return screen if ways else None


def _folders(head: Snapshot, claim: Claim) -> list[str]:
    """The folders that it names and then, if it is long enough, those that hold its members."""
    members, file = _members(claim), claim.record.path
    named = [folder_meant(head, file, each) for each in claim.mention.readings if each]
    unnamed = folders_with(head, members)[:_MOST_FOLDERS] if len(members) >= _FEWEST_UNNAMED else []
    # A page for each of some things does not make a list of them an inventory of the pages.
    unnamed = [folder for folder in unnamed if folder.partition("/")[0] not in ("doc", "docs")]
    return [
        folder
        for folder in dict.fromkeys(filter(None, (*named, *unnamed)))
        if 2 * len(members.keys() & map(stem, head.tree.children(folder))) >= len(members)
    ]


def _left_out(claim: Claim, names: Sequence[str]) -> list[str]:
    """Those that neither the list nor the lines around it name."""
    line, members = claim.mention.line, _members(claim)
    lines = claim.record.document.lines[max(line - _NEAR_LINES, 0) : line + _NEAR_LINES]
    near = "\n".join(text[:LONGEST] for text in lines)
    spans = set(re.findall(r"`([\w-]++)[\w./]*+`", near))
    words = set(re.findall(r"[\w-]++", claim.record.document.lines[line - 1][:LONGEST].lower()))
    named = members.keys() | spans | words
    return [name for name in names if stem(name) not in named]


def _ways(tree: Tree, folder: str, claim: Claim) -> list[str]:
    """The ways of telling the folder's contents in which the list is right and complete."""
    members = _members(claim).keys()
    return [
        way
        for way, names in contents(tree, folder).items()
        if members <= (stems := set(map(stem, names)))
        and 2 * len(members) > len(stems)
        and not _left_out(claim, names)
    ]


def _is_doubtful(head: Snapshot, claim: Claim) -> bool:
    folders = _folders(head, claim)
    return bool(folders) and not any(_ways(head.tree, folder, claim) for folder in folders)


def _bind(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    for claim in claims:
        homes = (f for f in _folders(diff.after, claim) if _ways(diff.before, f, claim))
        if folder := next(homes, None):
            yield claim, Binding(f"{folder}/*", (folder,))


def _compare(diff: Diff, bound: Bound) -> Fates:
    for claim, (_, (folder,), *_) in bound.items():
        if not _is_doubtful(diff.after, claim):
            continue
        members, now = _members(claim), contents(diff.after.tree, folder)
        kept = set(map(stem, diff.after.tree.children(folder)))
        # One that is written as a path is reported as a path.
        gone = [each for key, each in members.items() if key == each and key not in kept]
        ways = _ways(diff.before, folder, claim) if claim.mention.form == "complete" else []
        added = min((_left_out(claim, now.get(way, [])) for way in ways), key=len, default=[])
        new = list(dict.fromkeys(_as_listed(claim, diff.after.tree, folder, n) for n in added))
        if gone or new:
            remark = f"The list lacks {quote_all(new)}. " if new else ""
            if gone:
                remark += f"The folder no longer has {quote_all(gone, joint='or')}."
            listed = [each for each in members.values() if each not in gone] + new
            yield claim, Fate("differs", ", ".join(listed), remark=remark.strip())


def _as_listed(claim: Claim, tree: Tree, folder: str, name: str) -> str:
    """With a suffix or a slash, if the list's own members have those."""
    listed = claim.mention.value
    if tree.is_folder(f"{folder}/{name}"):
        return f"{name}/" if "/" in listed else stem(name)
    return name if "." in listed or "/" in listed else stem(name)


def _respell(_: Snapshot, claim: Claim, __: Binding, fate: Fate) -> str | None:
    written, members = claim.mention.written, fate.now.split(", ")
    if len(members) < 2 or not all(re.fullmatch(r"[\w./-]++", each) for each in members):
        return None
    *others, last = (f"`{each}`" if written.startswith("`") else each for each in members)
    return f"{', '.join(others)}{_SEPARATOR.findall(written)[-1]}{last}"


LIST = ClaimKind(
    name="list",
    find=_find,
    bind=_bind,
    compare=_compare,
    screen=_screen,
    may_be_in=lambda _, text: "," in text or text.count("\n") >= _FEWEST,
    doubtful=one_by_one(_is_doubtful),
    respell=_respell,
    differs="a list of {target}, which {who} change{s}",
)
