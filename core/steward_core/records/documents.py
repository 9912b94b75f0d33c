"""The documents of one run, each read and parsed once however many trees hold it."""

from collections.abc import Container, Iterable

from steward_core.errors import LimitError
from steward_core.git.objects import SYMLINK, Entry
from steward_core.git.tree import Tree
from steward_core.limits import MAX_FILE_BYTES, MAX_LINES, MAX_RECORDS, MAX_TOTAL_BYTES, MIB
from steward_core.text.document import Document


class RecentDocuments:
    """Keeps documents and their parses from run to run. It keeps none until `max_bytes` is set.

    A server checks one repository's records again and again, and few of them change in between.
    """

    _OVERHEAD = 500  # so that empty files count too

    def __init__(self) -> None:
        self.max_bytes = 0
        self._documents: dict[tuple[str, bytes], Document] = {}  # the last used comes last
        self._bytes = 0

    def read(self, path: str, content: bytes) -> Document:
        size = len(content) + self._OVERHEAD
        if size > self.max_bytes:
            return Document.from_bytes(path, content)
        document = self._documents.pop((path, content), None)
        if document is None:
            document = Document.from_bytes(path, content)
            self._bytes += size
        self._documents[path, content] = document
        while self._bytes > self.max_bytes:
            self._bytes -= self._documents.pop(next(iter(self._documents))).size + self._OVERHEAD
        return document


recent_documents = RecentDocuments()  # only for a process that checks one change at a time


class DocumentCache:
    def __init__(self) -> None:
        self._documents: dict[tuple[str, Entry], Document] = {}
        self._bytes = 0
        self._lines = 0

    def read(self, tree: Tree, paths: Iterable[str]) -> dict[str, Document]:
        entries = ((path, tree.entry(path)) for path in paths)
        keys = [(path, entry) for path, entry in entries if entry and not entry.is_folder]
        refuse_too_many_records(len(keys))
        if unread := [key for key in keys if key not in self._documents]:
            self._load(tree, unread)
        return {key[0]: self._documents[key] for key in keys}

    def drop_replaced(self, paths: Container[str], tree: Tree) -> None:
        """Frees the versions of those paths that `tree` lacks, and their share of the limits."""
        for path, entry in [key for key in self._documents if key[0] in paths]:
            if tree.entry(path) != entry:
                document = self._documents.pop((path, entry))
                self._bytes -= document.size if document.size <= MAX_FILE_BYTES else 0
                self._lines -= document.text.count("\n")

    def _load(self, tree: Tree, keys: list[tuple[str, Entry]]) -> None:
        sizes = tree.objects.sizes(entry.id for _, entry in keys if entry.is_file)
        fitting = [e.id for _, e in keys if e.is_file and sizes[e.id] <= MAX_FILE_BYTES]
        total_bytes = self._bytes + sum(sizes[id] for id in fitting)
        if total_bytes > MAX_TOTAL_BYTES:
            raise LimitError(f"the records exceed the limit of {MAX_TOTAL_BYTES // MIB} MiB in all")
        contents = tree.objects.blobs(fitting)
        total_lines = self._lines + sum(contents[id].count(b"\n") for id in fitting)
        if total_lines > MAX_LINES:
            raise LimitError(f"the records exceed the limit of {MAX_LINES:,} lines in all")
        self._bytes, self._lines = total_bytes, total_lines  # what was refused uses up nothing
        for path, entry in keys:
            if entry.is_file and entry.id in contents:
                document = recent_documents.read(path, contents[entry.id])
            else:
                document = Document(path, size=sizes.get(entry.id, 0), problem=_problem(entry))
            self._documents[path, entry] = document


def refuse_too_many_records(count: int) -> None:
    if count > MAX_RECORDS:
        raise LimitError(f"there are more than {MAX_RECORDS:,} records, which is the limit")


def _problem(entry: Entry) -> str:
    if entry.is_file:
        return f"is larger than the limit of {MAX_FILE_BYTES // MIB} MiB. Split it"
    kind = "symbolic link" if entry.mode == SYMLINK else "submodule"
    return f"is a {kind}, which is never followed. Put the record itself here"
