"""Finds names in a tree's code, by reading as few files as will do."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from steward_core.claims.code.environment import is_own_variable, lists_variables
from steward_core.claims.code.outline import introduces
from steward_core.git.objects import Entry, Objects
from steward_core.limits import MAX_CODE_BYTES, MAX_CODE_FILE_BYTES
from steward_core.text.encoding import file_text
from steward_core.text.file_types import is_foreign, is_migration, role_of, suffix_of
from steward_core.text.paths import folders_above
from steward_core.text.phrases import ascii_words

_MOST_FILES = 10_000  # that one search reads
_FEW_NAMES = 20  # up to here, looking for each is quicker than splitting a file into words
_LONGEST_LINE = 300
_MOST_USES = 200  # of one name in one file

Files = Mapping[str, Entry]
Homes = dict[str, str]  # names, each with a file


class Search:
    """Looks for one set of names. Each version of a file is searched once."""

    def __init__(self, objects: Objects, names: Collection[str]) -> None:
        self._objects = objects
        self._found: dict[str, set[str]] = {}  # by blob
        self._bytes = 0
        self._look_for(names)

    def narrow_to_absent(self, files: Files, names: Collection[str]) -> set[str]:
        """Those of the names that the files may lack. From then on it looks for no others."""
        absent = set(names)
        self._look_for(absent)
        for batch in _batches(_searchable(files)):
            absent = absent.difference(*(found for _, found in self._search(files, batch)))
            self._look_for(absent)
            if not absent or self._bytes > MAX_CODE_BYTES // 2:  # the rest is for old versions
                break
        return absent

    def all_in(self, files: Files) -> set[str] | None:
        """The names in files that have been searched; None if that stopped at a limit."""
        found = [self._found.get(files[path].id) for path in _searchable(files)]
        return None if None in found else set().union(*filter(None, found))

    def defined_in(self, files: Files, names: Collection[str]) -> Homes:
        defined: Homes = {}
        for path, found in self._candidates(files, names):
            if wanted := found - defined.keys():
                [content] = self._objects.blobs([files[path].id]).values()
                text = file_text(content)
                for name in wanted:
                    if is_defined_in(text, name):
                        defined[name] = path
        return defined

    def absent_from(self, files: Files, homes: Mapping[str, str]) -> Homes:
        """The names that the files lack. Those nearest to each name's home are read first."""
        absent = dict(homes)
        near = sorted(set(filter(None, homes.values())))[:10]
        paths = _searchable(files) if absent else []
        if near:
            paths.sort(key=lambda path: (min(_distance(path, home) for home in near), path))
        for _, names in self._search(files, paths):
            for name in names:
                absent.pop(name, None)
            if not absent:
                break
        return absent

    def _sources(self, files: Files, names: Collection[str]) -> list[str]:
        roles = {role for role, wanted in _definable(names).items() if wanted}
        return [p for p in files if _role(p) in roles and _has_file(files, p) and not is_foreign(p)]

    def _candidates(self, files: Files, names: Collection[str]) -> Iterator[tuple[str, set[str]]]:
        wanted, found = _definable(names), self._search(files, self._sources(files, names))
        return ((path, held & wanted[_role(path)]) for path, held in found if held)

    def _search(self, files: Files, paths: Sequence[str]) -> Iterator[tuple[str, set[str]]]:
        for batch in _batches(paths):
            unread = [files[path].id for path in batch if files[path].id not in self._found]
            if unread and self._bytes < MAX_CODE_BYTES:
                # First, so that a file which cannot be fetched never counts as searched.
                self._found |= {id: set() for id in self._objects.sizes(unread)}
                for id, content in self._objects.read(unread, MAX_CODE_FILE_BYTES):
                    self._bytes += len(content)
                    self._found[id] = self._names_in(content)
            yield from ((path, self._found.get(files[path].id, set())) for path in batch)

    def _look_for(self, names: Collection[str]) -> None:
        self._by_word: dict[bytes, list[str]] = {}
        for name in names:
            self._by_word.setdefault(name.rpartition(".")[2].encode(), []).append(name)
        self._words = set(self._by_word)

    def _names_in(self, content: bytes) -> set[str]:
        if len(self._words) <= _FEW_NAMES and not any(word in content for word in self._words):
            return set()
        words = self._words.intersection(ascii_words(content))
        names = (name for word in words for name in self._by_word[word])
        return {name for name in names if "." not in name or name.encode() in content}


def _batches(paths: Sequence[str]) -> Iterator[Sequence[str]]:
    """They grow, so that a search that ends early has fetched little."""
    paths, start, size = paths[:_MOST_FILES], 0, 32
    while batch := paths[start : start + size]:
        yield batch
        start, size = start + size, min(size * 4, 2048)


def is_searched(path: str) -> bool:
    return role_of(path) != "text" and not is_migration(path)


def is_defined_in(text: str, name: str) -> bool:
    return any(introduces(line, name) for line in _lines_with(text, name))


def _role(path: str) -> str:
    return "variables" if lists_variables(path) else role_of(path)


def _definable(names: Collection[str]) -> dict[str, set[str]]:
    """By role. A plain key in a settings file is more often some tool's than the repository's."""
    return {
        "code": set(names),
        "settings": {name for name in names if "." in name},
        "variables": set(filter(is_own_variable, names)),
    }


def _has_file(files: Files, path: str) -> bool:
    return path in files and files[path].is_file


def _searchable(files: Files) -> list[str]:
    return [path for path, entry in files.items() if entry.is_file and is_searched(path)]


def _lines_with(text: str, name: str) -> Iterator[str]:
    """Each line that has the name as a whole word, cut short if it is very long."""
    end = count = 0
    while count < _MOST_USES and (start := text.find(name, end)) >= 0:
        end = start + len(name)
        around = text[max(start - 1, 0) : start] + text[end : end + 1]
        if not any(sign.isalnum() or sign == "_" for sign in around):
            count += 1
            before = text[max(start - _LONGEST_LINE, 0) : start].rpartition("\n")[2]
            yield before + text[start : end + _LONGEST_LINE].partition("\n")[0].rstrip()


def _distance(path: str, home: str) -> tuple[bool, bool, int]:
    shared = sum(path.startswith(f"{folder}/") for folder in folders_above(home))
    return suffix_of(path) != suffix_of(home), role_of(path) != "code", -shared
