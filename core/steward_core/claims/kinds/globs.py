"""Claims that a glob matches something: one in the text, or all of a rule's scope together."""

import re
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import cache
from itertools import starmap

from steward_core.claims.citations import from_folders_above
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
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.past import Past
from steward_core.claims.pieces import path_words, pieces_of
from steward_core.git.ignore import is_ignored
from steward_core.records.record import Mention, Record
from steward_core.text.file_types import is_foreign
from steward_core.text.paths import expand_braces, join, matches_glob, resolve
from steward_core.text.patterns import lazy_re
from steward_core.text.phrases import Phrases

_MOST_COMPARISONS = 5_000_000  # of a glob with a path, in one diff
_CHOICES = lazy_re(r"\{[^\s{}]*+\}|\[[^\s\[\]*]*+\]")
_BETWEEN_WORDS = lazy_re(r"""[\s"'`“”‘’()\[\]<>,;|&=]""")
_WHOLE_GLOB = lazy_re(r"(?<=`)((?!\.\./|/)[\w./-]*+\*[\w./*-]*+)(?<![./])(?=`)")
_IN_GLOB = lazy_re(r"/|\.[\w*]")
_LETTERS = lazy_re(r"\w+")


class _Budget:
    def __init__(self, _: Diff | Snapshot) -> None:
        self._comparisons = 0

    def allows(self, patterns: Sized, paths: Sized) -> bool:
        self._comparisons += len(patterns) * (len(paths) + 100)  # a pattern must be compiled too
        return self._comparisons <= _MOST_COMPARISONS


def _find(record: Record) -> Iterator[Mention]:
    scope = tuple(glob for _, glob in record.written_scope)
    for line, glob in record.written_scope:
        yield Mention(line, glob, scope, kind="glob", form="scope")
    for piece in (each for each in pieces_of(record) if "*" in each.text):
        if piece.form == "entry":
            yield Mention(piece.line, "", (piece.text,), kind="glob")
        for line, word in path_words(piece) if piece.form in ("span", "shell") else ():
            if "*" in word and any(map(str.isalnum, word)) and not piece.is_sample(word):
                yield Mention(line, word, (word,), kind="glob")


def _screen(diff: Diff) -> Screen | None:
    removed, names = "".join(f"/{path}\n" for path in diff.removed), Phrases(diff.removed_by_name)
    budget, head = _Budget(diff), diff.after

    @cache
    def may_be_lost(word: str, is_whole: bool) -> bool:
        glob = word.removesuffix("/...").rstrip(".:/").rpartition("./")[2].lstrip("/")
        runs = re.split(r"[*?]", f"/{glob}\n".replace("**/", "*"))
        if not (_IN_GLOB.search(word) and all(run in removed for run in runs)):
            return False
        patterns = [join("**", resolve("", word) or word)]
        is_checked = is_whole and budget.allows(patterns, head.entries)
        return not (is_checked and any(_matching(head.entries, patterns)))

    def may_match(text: str) -> bool:
        is_plain_scope = text.startswith("---") and names.found_in(text.partition("\n---")[0])
        return bool(is_plain_scope) or any(starmap(may_be_lost, _starred(text)))

    return may_match if removed else None


def _starred(text: str) -> Iterator[tuple[str, bool]]:
    """Each word with a star, and whether it is surely a whole glob, and no entry of a diagram."""
    for line in (line for line in text.split("\n") if "*" in line) if "*" in text else ():
        lead, *parts = _WHOLE_GLOB.split(line.replace("\\_", "_"))
        whole, rest = parts[::2], parts[1::2]
        yield from ((word, bool(at or _LETTERS.search(lead))) for at, word in enumerate(whole))
        words = _BETWEEN_WORDS.split(_CHOICES.sub("*", " ".join([lead, *rest])))
        yield from ((word, False) for word in words if "*" in word and _LETTERS.search(word))


def _is_doubtful(head: Snapshot, claim: Claim) -> bool:
    patterns = _patterns(claim)
    if not head.computed(_Budget).allows(patterns, head.entries):
        return True
    is_empty = not any(_matching(head.entries, patterns))
    return is_empty and any(_matching(head.computed(Past).removed, patterns))


def _bind(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    for claim in claims if diff.removed else ():
        patterns = _patterns(claim)
        if diff.computed(_Budget).allows(patterns, diff.removed):
            old = tuple(path for path in _matching(diff.removed, patterns) if not is_foreign(path))
            if old:
                yield claim, Binding(", ".join(claim.mention.readings), old, is_content=False)


def _compare(diff: Diff, bound: Bound) -> Fates:
    head = diff.after
    for claim, (_, (old, *_), _, _) in bound.items():
        patterns = _patterns(claim)
        if not diff.computed(_Budget).allows(patterns, head.entries):
            return
        is_generated = is_ignored(head.tree, old, diff.before.is_folder(old))
        if not (is_generated or any(_matching(head.entries, patterns))):
            remark = "Agents no longer load this rule." if claim.mention.form == "scope" else ""
            yield claim, Fate("gone", remark=remark)


def _patterns(claim: Claim) -> list[str]:
    """A glob matches at any depth, unless it starts with `/` or `../`."""
    file = claim.record.path
    patterns = []
    for glob in (one for each in claim.mention.readings for one in expand_braces(each)):
        if glob.startswith(("/", "../")):
            patterns += from_folders_above(file, glob)
        else:
            patterns.append(join("**", resolve("", glob) or glob))
    return patterns


def _matching(paths: Iterable[str], patterns: list[str]) -> Iterator[str]:
    # Looking for a pattern's longest plain run first spares most of the matching.
    hints = [(p, max(re.split(r"[*?/]|\[.*\]", p), key=len)) for p in patterns]
    return (path for path in paths if any(h in path and matches_glob(path, p) for p, h in hints))


GLOB = ClaimKind(
    name="glob",
    find=_find,
    bind=_bind,
    compare=_compare,
    screen=_screen,
    may_be_in=lambda _, text: "`" in text or text.startswith("---"),
    doubtful=one_by_one(_is_doubtful),
    gone=", and {who} remove{s} the last matching file",
    is_proven=False,
)
