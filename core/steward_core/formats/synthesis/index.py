"""`projects/index.yaml`. Importing this imports PyYAML."""

from dataclasses import dataclass, field

from steward_core.limits import MAX_FILE_BYTES
from steward_core.text.bounded_yaml import Mapping, Node, Scalar, Sequence, YamlError, compose
from steward_core.text.document import Document
from steward_core.text.lines import collapse

STATUSES = ("active", "paused", "ongoing", "completed", "archived")
_TERMINAL = ("completed", "complete", "archived", "superseded")


@dataclass(frozen=True, slots=True)
class ProjectEntry:
    """A project's entry in the index. It has no fields if the project is not listed."""

    fields: dict[str, Node] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.text("id")

    @property
    def status(self) -> str:
        return self.text("status").lower()

    @property
    def is_terminal(self) -> bool:
        return self.status in _TERMINAL

    @property
    def content(self) -> dict[str, list[str]]:
        """The values without their line numbers, for comparing two entries."""
        return {key: self.values(key) for key in self.fields}

    def line(self, key: str = "id") -> int:
        node = self.fields.get(key) or self.fields.get("id")
        return node.line if node else 1

    def text(self, key: str) -> str:
        return ", ".join(self.values(key))

    def values(self, key: str) -> list[str]:
        """The items under a key. A single value counts as a list of one."""
        return _texts(self.fields[key]) if key in self.fields else []


@dataclass(frozen=True, slots=True)
class ProjectIndex:
    entries: tuple[ProjectEntry, ...] = ()  # as written, so an id may repeat
    error: YamlError | None = None


def parse_index(document: Document) -> ProjectIndex:
    if document.problem:
        return ProjectIndex(error=YamlError(None, f"The file {document.problem}."))
    try:
        top = compose(document.text, MAX_FILE_BYTES)
    except YamlError as error:
        return ProjectIndex(
            error=YamlError(error.line, error.reason)
        )  # without the parser's frames
    listed = top.get("projects") if isinstance(top, Mapping) else top
    items = listed.items if isinstance(listed, Sequence) else ()
    maps = (item for item in items if isinstance(item, Mapping))
    entries = (ProjectEntry({key.text: value for key, value in item.pairs}) for item in maps)
    return ProjectIndex(tuple(entry for entry in entries if entry.id))


def _texts(node: Node) -> list[str]:
    if isinstance(node, Scalar):
        return [] if node.is_null or not node.text.strip() else [collapse(node.text)]
    if isinstance(node, Sequence):
        return [text for item in node.items for text in _texts(item)]
    return [f"{key.text}: {', '.join(_texts(value))}" for key, value in node.pairs]
