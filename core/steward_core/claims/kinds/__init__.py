"""The table of the kinds of claim. Every format, the audit and the weekly review run each row."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import NamedTuple, cast

from steward_core.claims.claim import ClaimKind, Screen
from steward_core.claims.diff import Diff
from steward_core.claims.kinds import first_screens
from steward_core.git.diff import FileChange
from steward_core.text.file_types import may_be_manifest


class KindEntry(NamedTuple):
    """A pull request imports a kind only if it has a file that the kind cares about.

    If it has a `first_screen`, which imports nothing of it, a text must pass that too.
    """

    place: str  # of the `ClaimKind`, in this package
    cares: Callable[[str, FileChange], bool] = lambda *_: True
    first_screen: Callable[[Diff], Screen | None] | None = None

    def load(self) -> ClaimKind:
        module, _, name = self.place.partition(".")
        return cast(ClaimKind, getattr(import_module(f"{__name__}.{module}"), name))


def _is_deleted(_: str, change: FileChange) -> bool:
    return not change.after


def _comes_or_goes(_: str, change: FileChange) -> bool:
    return not change.is_edit


def _was_there(_: str, change: FileChange) -> bool:
    return bool(change.before)


def _defines(path: str, change: FileChange) -> bool:
    if not (change.before and may_be_manifest(path)):
        return False
    from steward_core.claims.manifests.definitions import is_manifest

    return is_manifest(path)


def _requires(path: str, change: FileChange) -> bool:
    if not (change.before and may_be_manifest(path)):
        return False
    from steward_core.claims.manifests.requirements import requirements_parser

    return bool(requirements_parser(path))


KINDS = (
    KindEntry("paths.PATH", _is_deleted),
    KindEntry("globs.GLOB", _is_deleted),
    KindEntry("modules.MODULE", _is_deleted),
    KindEntry("sections.SECTION", _was_there, first_screens.for_sections),
    KindEntry("names.NAME", _was_there, first_screens.for_names),
    KindEntry("commands.COMMAND", _defines),
    KindEntry("commands.PACKAGE", _defines),
    KindEntry("versions.VERSION", _requires),
    KindEntry("dependencies.DEPENDENCY", _requires),
    KindEntry("package_managers.PACKAGE_MANAGER", _is_deleted),
    KindEntry("values.VALUE", _was_there, first_screens.for_values),
    KindEntry("counts.COUNT", _comes_or_goes),
    KindEntry("counts.LATEST", _comes_or_goes),
    KindEntry("lists.LIST", _comes_or_goes),
    KindEntry("scripts.SCRIPT", _defines),
)


def all_kinds() -> list[ClaimKind]:
    return [entry.load() for entry in KINDS]


def caring_for(files: Mapping[str, FileChange]) -> list[KindEntry]:
    return [entry for entry in KINDS if any(map(entry.cares, files, files.values()))]
