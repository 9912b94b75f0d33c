"""Reads a tree's instruction files, and what they import."""

from dataclasses import dataclass, field

from steward_core.formats.agent_instructions.agents import DOCUMENT
from steward_core.formats.agent_instructions.opened import IS_PAST, Opened, is_named_alone, survey
from steward_core.formats.agent_instructions.past import is_past_text
from steward_core.formats.agent_instructions.records import imported_texts, record_of
from steward_core.limits import MIB
from steward_core.quoting import quote
from steward_core.records.context import Context
from steward_core.records.contract import Skipped
from steward_core.records.record import Record
from steward_core.text.document import Document
from steward_core.text.paths import join

_IMPORT_DEPTH = 4


@dataclass(frozen=True, eq=False)
class Instructions:
    ctx: Context
    documents: dict[str, Document]  # each real file once
    opened: dict[str, Opened]  # by the path that an agent opens
    loaded_by: dict[str, list[Opened]]  # for each real file, what brings it in
    dangling: list[str]  # symbolic links that lead nowhere
    skipped: list[Skipped]
    _records: dict[Document, Record] = field(default_factory=dict)

    @property
    def records(self) -> list[Record]:
        return list(map(self.record_in, self.documents.values()))

    def record_in(self, document: Document) -> Record:
        if document not in self._records:
            self._records[document] = record_of(document, self._loading(document.path))
        return self._records[document]

    @property
    def in_use(self) -> list[Record]:
        """Without a file that is loaded only through one that another replaces."""
        return [record for record in self.records if self._loading(record.path)]

    def _loading(self, file: str) -> list[Opened]:
        return [
            each
            for each in self.loaded_by[file]
            if not (
                each.place.replaced_by and join(each.home, each.place.replaced_by) in self.opened
            )
        ]


def detect(ctx: Context) -> bool:
    found = ctx.computed(survey)
    return bool(found.opened or found.dangling)


def read(ctx: Context) -> Instructions:
    opened, dangling, skipped = ctx.computed(survey)
    pages = [
        each for each in opened if each.place is DOCUMENT and not is_named_alone(ctx, each.path)
    ]
    texts = ctx.peek(_small_enough(ctx, [each.file for each in pages]))
    dated = {each for each in pages if each.file in texts and texts[each.file].parsed(is_past_text)}
    documents, loaded_by = _with_imports(ctx, [each for each in opened if each not in dated])
    ctx.documents(path for path in documents if is_named_alone(ctx, path))  # reports the unreadable
    ctx.notes.update(
        f"{quote(path)} {document.problem}, so that its references can be checked."
        for path, document in documents.items()
        if document.problem and path not in ctx.unreadable
    )
    skipped = [*skipped, *(Skipped(each.path, IS_PAST) for each in pages if each in dated)]
    return Instructions(
        ctx,
        documents,
        {each.path: each for each in opened if each.file in documents},
        loaded_by,
        dangling,
        [each for each in skipped if each.path not in documents],
    )


def _with_imports(
    ctx: Context, opened: list[Opened]
) -> tuple[dict[str, Document], dict[str, list[Opened]]]:
    documents: dict[str, Document] = {}
    loaded_by: dict[str, list[Opened]] = {}
    level = [(each, each.file) for each in opened]
    for _ in range(_IMPORT_DEPTH + 1):
        documents |= ctx.peek(_small_enough(ctx, [file for _, file in level]))
        level = [(first, file) for first, file in level if file in documents]
        for first, file in level:
            loaded_by.setdefault(file, []).append(first)
        imported = dict.fromkeys(
            (first, target)
            for first, file in level
            if first.place.imports
            for target in imported_texts(ctx.tree, documents[file])
        )
        level = [(first, file) for first, file in imported if first not in loaded_by.get(file, ())]
    return dict(sorted(documents.items())), loaded_by


def _small_enough(ctx: Context, paths: list[str]) -> list[str]:
    """Skips large files with a note. The format is on by default, so it must not hit a limit.

    A file that the setting names by itself is read like any record.
    """
    ids = {path: entry.id for path in paths if (entry := ctx.tree.entry(path))}
    sizes = ctx.tree.objects.sizes(ids.values())
    large = {path for path, id in ids.items() if sizes[id] > MIB and not is_named_alone(ctx, path)}
    ctx.notes.update(
        f"{quote(path)} is larger than 1 MiB, so its references were not checked." for path in large
    )
    return [path for path in ids if path not in large]
