"""Cuts records and patches to a budget. What shares rare words with the other side stays."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import TypeVar

from steward_core.doubts.inquiry import FilePatch, size
from steward_core.doubts.patches import is_prose
from steward_core.doubts.subjects import Subject
from steward_core.model.findings import DiffLine
from steward_core.quoting import visible
from steward_core.text.file_types import is_foreign, is_test, role_of
from steward_core.text.lines import Line
from steward_core.text.topics import words_in

Piece = tuple[DiffLine, ...]
Words = dict[str, float]  # each word of one side, with how telling it is

T = TypeVar("T")

LINE_COST = 8  # bytes for a line's number or sign, and its end
_PIECE_LINES, _SECTION_LINES = 30, 20
_VERSION = re.compile(r"\b\d++(?:\.\d++)++|\b\d{2,}+\b")


def rarities(texts: Iterable[str]) -> Words:
    uses = Counter(word for text in texts for word in _words(text))
    return {word: min(len(word), 12) / 6 / sqrt(count) for word, count in uses.items()}


def size_of(lines: Iterable[Line | DiffLine]) -> int:
    return sum(size(shown_text(line.text)) + LINE_COST for line in lines)


def shown_text(line: str) -> str:
    """As a request has it: one line, whatever it holds."""
    return "\t".join(map(visible, line.rstrip().split("\t")))


def path_weight(path: str) -> float:
    """How likely a file is to decide what a record states. Those at the top mostly configure."""
    if is_test(path) or is_foreign(path) or is_prose(path):
        return 0.3
    return 2 if "/" not in path else 0.5 if role_of(path) == "text" else 1


def path_score(path: str, words: Words) -> float:
    return path_weight(path) * (1 + _score(_words(path), words))


def fit_patches(patches: Iterable[FilePatch], words: Words, room: int) -> dict[str, list[Piece]]:
    """The pieces of each file that fit, in their order."""
    scored: list[tuple[float, int, tuple[str, int, Piece]]] = []
    for patch in patches:
        pieces = [
            hunk[start : start + _PIECE_LINES]
            for hunk in patch.hunks
            for start in range(0, len(hunk), _PIECE_LINES)
        ]
        weight = path_weight(patch.path) * (1 if patch.action in ("edited", "moved") else 0.4)
        named = _score(_words(patch.path), words) / 4
        scores = [weight * (named + _piece_score(piece, words)) for piece in pieces]
        # Each further piece of a file counts for less, so that many files get a word in.
        for rank, index in enumerate(sorted(range(len(pieces)), key=lambda i: -scores[i]), 1):
            cost = size_of(pieces[index]) + (len(patch.path) + 20 if rank == 1 else LINE_COST)
            value = scores[index] / sqrt(rank) / sqrt(max(cost, 300))
            scored.append((value, cost, (patch.path, index, pieces[index])))
    kept: dict[str, list[Piece]] = {}
    for path, _, piece in sorted(_best(scored, room)):
        kept.setdefault(path, []).append(piece)
    return kept


def fit_subjects(subjects: Sequence[Subject], words: Words, room: int) -> list[list[Line]]:
    """The lines of each record that fit. Instructions stay whole first, and then short records."""
    costs = [size_of(each.lines) + len(each.record.path) + 20 for each in subjects]
    if sum(costs) <= room:
        return [list(each.lines) for each in subjects]
    kept: list[list[Line]] = [[] for _ in subjects]
    scored: list[tuple[float, int, tuple[int, list[Line]]]] = []
    instructions = sum(c for c, each in zip(costs, subjects, strict=True) if each.is_instructions)
    are_all_whole = instructions <= room
    order = sorted(range(len(subjects)), key=lambda i: (not subjects[i].is_instructions, costs[i]))
    for index in order:
        subject = subjects[index]
        most = room if subject.is_instructions and are_all_whole else room // 2
        if costs[index] <= most and not subject.is_aside:
            kept[index], room = list(subject.lines), room - costs[index]
            continue
        for section in _sections(subject.lines):
            cost = size_of(section) + len(subject.record.path) + 20
            score = _score(_words("\n".join(line.text for line in section)), words)
            scored.append((score / sqrt(max(cost, 300)), cost, (index, section)))
    for index, section in sorted(_best(scored, room)):
        kept[index] += section
    return kept


def telling_text(piece: Sequence[DiffLine]) -> str:
    """The words that the piece takes away or brings."""
    went, came = _sides(piece)
    return " ".join(went ^ came)


def _piece_score(piece: Piece, words: Words) -> float:
    """A record goes stale mostly by words that a change takes away."""
    went, came = _sides(piece)
    return (
        0.1 + 2 * _score(went - came, words) + _score(went & came, words) + _score(came, words) / 3
    )


def _sides(piece: Sequence[DiffLine]) -> tuple[set[str], set[str]]:
    went, came = (_words("\n".join(x.text for x in piece if x.sign == sign)) for sign in "-+")
    return went, came


def _sections(lines: Sequence[Line]) -> Iterator[list[Line]]:
    section: list[Line] = []
    for line in lines:
        if len(section) >= _SECTION_LINES or (len(section) > 2 and line.text.startswith("#")):
            yield section
            section = []
        section.append(line)
    yield section


def _best(scored: Iterable[tuple[float, int, T]], room: int) -> Iterator[T]:
    for _, cost, thing in sorted(scored, key=lambda each: -each[0]):
        if cost <= room:
            room -= cost
            yield thing


def _words(text: str) -> set[str]:
    return words_in(text).union(_VERSION.findall(text))


def _score(found: Iterable[str], words: Words) -> float:
    return sum(sorted(words[word] for word in found if word in words))  # in one order, each time
