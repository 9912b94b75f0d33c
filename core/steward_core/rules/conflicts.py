"""Git's conflict markers, left in a file of records."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.records.record import Record, record_at
from steward_core.rules.codes import CONFLICT_MARKER
from steward_core.text.document import Document
from steward_core.text.paths import name_of, parent


def conflict_markers(
    documents: Iterable[Document], records: Callable[[], Sequence[Record]]
) -> Iterator[Finding]:
    conflicted = {document.path: document for document in documents if document.conflicts}
    in_file: dict[str, list[Record]] = {path: [] for path in conflicted}
    for record in sorted(records(), key=lambda r: r.line) if conflicted else ():
        in_file.get(record.path, []).append(record)
    for path, document in conflicted.items():
        for line in document.conflicts:
            found = record_at(in_file[path], line)
            id, title = (found.id, found.title) if found and found.id else (None, "")
            message = f"{quote(id or name_of(path))} has an unresolved merge conflict."
            message += f" {CONFLICT_MARKER.remedy}"
            folder = parent(path) if id else ""  # two folders may each have a record of that ID
            yield CONFLICT_MARKER.at(path, line, message, record=id, title=title, subject=folder)
