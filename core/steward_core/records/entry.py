"""One line of the table of formats."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from steward_core.model.findings import Rule, rules_in

if TYPE_CHECKING:
    from steward_core.records.contract import Format

_HOME = "steward_core.formats"


class FormatEntry(NamedTuple):
    """The package holds `codes.py`, with its rules, and `format.py`, with its `FORMAT`."""

    package: str
    title: str
    marker_files: tuple[str, ...]  # globs from a root; a tree of this format matches one
    record_paths: tuple[str, ...]  # from a root: what holds its records, the main one first

    @property
    def name(self) -> str:
        return self.package.replace("_", "-")

    def load(self) -> "Format[Any]":
        return cast("Format[Any]", import_module(f"{_HOME}.{self.package}.format").FORMAT)

    def rules(self) -> tuple[Rule, ...]:
        return rules_in(import_module(f"{_HOME}.{self.package}.codes"))
