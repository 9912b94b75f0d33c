"""Where deleted files and folders went.

Git's own detection wants the content of every added and deleted file. This reads only the
paths that were asked about and their likeliest successors, in one batch.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from posixpath import basename, dirname, splitext

from steward_core.git.diff import FileChange
from steward_core.git.objects import Objects
from steward_core.limits import MIB

_SIMILAR_ENOUGH = 0.5  # git's threshold
_MOST_CANDIDATES = 40
_MOST_COMPARED = 100
_MOST_BYTES = MIB
_FOLDER_SAMPLE = 20


def find_renames(
    objects: Objects, changes: Mapping[str, FileChange], gone: Iterable[str]
) -> dict[str, str]:
    """Maps each file or folder in `gone` to its new path, if it has one."""
    deleted = {p: old.id for p, (old, new) in changes.items() if old and old.is_file and not new}
    added = {p: new.id for p, (old, new) in changes.items() if new and new.is_file and not old}
    samples = {path: _sample(path, deleted) for path in set(gone)} if added else {}
    moves = _file_moves(objects, {p: deleted[p] for s in samples.values() for p in s}, added)
    homes = {path: _new_home(path, sample, moves) for path, sample in samples.items()}
    return {path: home for path, home in homes.items() if home}


def _sample(path: str, deleted: Mapping[str, str]) -> list[str]:
    if path in deleted:
        return [path]
    return [file for file in deleted if file.startswith(path + "/")][:_FOLDER_SAMPLE]


def _new_home(path: str, sample: list[str], moves: Mapping[str, str]) -> str | None:
    if sample == [path]:
        return moves.get(path)
    tails = ((moves[file], file[len(path) :]) for file in sample if file in moves)
    homes = Counter(new.removesuffix(tail) for new, tail in tails if new.endswith(tail))
    return next((home for home, n in homes.most_common(1) if 2 * n > len(sample)), None)


def _file_moves(
    objects: Objects, deleted: Mapping[str, str], added: Mapping[str, str]
) -> dict[str, str]:
    by_content: dict[str, list[str]] = {}
    for path, id in added.items():
        by_content.setdefault(id, []).append(path)
    empty = objects.hash("blob", b"")
    moves: dict[str, str] = {}
    for path, id in deleted.items():
        twins = _likeliest(path, by_content.get(id, []))
        # All empty files are alike, so only the name can tell that one moved.
        if twins and (id != empty or basename(twins[0]) == basename(path)):
            moves[path] = twins[0]
    edited = [path for path in sorted(deleted) if path not in moves][:_MOST_COMPARED]
    free = added.keys() - set(moves.values())
    candidates = {path: _likeliest(path, free) for path in edited if free}
    ids = [deleted[p] for p in candidates] + [added[p] for ps in candidates.values() for p in ps]
    small = [id for id, size in objects.sizes(ids).items() if size <= _MOST_BYTES]
    lines = {id: _line_weights(objects.blobs([id])[id]) for id in small}
    for path, others in candidates.items():
        scores = [_similarity(lines.get(deleted[path]), lines.get(added[p])) for p in others]
        if max(scores) >= _SIMILAR_ENOUGH:
            moves[path] = others[scores.index(max(scores))]
    return moves


def _likeliest(path: str, others: Iterable[str]) -> list[str]:
    name, suffix, folder = basename(path), splitext(path)[1], dirname(path)

    def unlikeness(other: str) -> tuple[bool, bool, bool, str]:
        return basename(other) != name, not other.endswith(suffix), dirname(other) != folder, other

    return sorted(others, key=unlikeness)[:_MOST_CANDIDATES]


def _line_weights(content: bytes) -> Counter[int]:
    weights: Counter[int] = Counter()
    for line in content.splitlines():
        weights[hash(line)] += len(line) + 1
    return weights


def _similarity(old: Counter[int] | None, new: Counter[int] | None) -> float:
    return (old & new).total() / max(old.total(), new.total()) if old and new else 0.0
