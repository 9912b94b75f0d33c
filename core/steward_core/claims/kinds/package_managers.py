"""Claims that the project uses a package manager, which the name of its lock file bears out."""

import re
from collections.abc import Iterator, Sequence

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
from steward_core.claims.pieces import LONGEST
from steward_core.claims.sentences import is_warned_against, speaks_of_removal
from steward_core.git.tree import Tree
from steward_core.records.record import Mention, Record
from steward_core.text.paths import folders_above, join, name_of

# Those in one table can take each other's place.
_RIVALS = (
    {
        "package-lock.json": "npm",
        "yarn.lock": "yarn",
        "pnpm-lock.yaml": "pnpm",
        "bun.lock": "bun",
        "bun.lockb": "bun",
    },
    {"poetry.lock": "poetry", "uv.lock": "uv", "pdm.lock": "pdm", "Pipfile.lock": "pipenv"},
)
_LOCKS = _RIVALS[0] | _RIVALS[1]
_NAME = "|".join(dict.fromkeys(_LOCKS.values()))
# Only an order to use one, or to install the project with it: npm is also a registry.
_ORDER = (
    rf"(?i)(?:\b(?:uses?|using|managed (?:with|by)|package manager(?: is)?)[\s*_`:|]++({_NAME})"
    rf"(?![\w/-]|\.\w|,? (?:or|to|link|publish|pack|view|packages?)\b)"
    rf"|(?<![\w/-])({_NAME}) (?:install|ci|sync)(?= *+(?:$|[`#&]|--(?!global))))"
)


def _find(record: Record) -> Iterator[Mention]:
    for line, text in record.lines:
        for found in re.finditer(_ORDER, text[:LONGEST]):
            name = found[1] or found[2]
            if not (speaks_of_removal(text) or is_warned_against(record.document, line, found[0])):
                yield Mention(line, "", (name.lower(),), kind="dependency")


def _screen(diff: Diff) -> Screen | None:
    lost = (name_of(path) for path, (_, new) in diff.files.items() if not new)
    names = {_LOCKS[name] for name in lost if name in _LOCKS}
    return (lambda text: any(name in text.lower() for name in names)) if names else None


def _nearest_locks(tree: Tree, claim: Claim) -> dict[str, str]:
    """Its own and its rivals', by manager, in the nearest folder above the record that has any."""
    rivals = next(each for each in _RIVALS if claim.name in each.values())
    for folder in (*folders_above(claim.record.path), ""):
        paths = {join(folder, file): name for file, name in rivals.items()}
        if found := {name: path for path, name in paths.items() if tree.exists(path)}:
            return found
    return {}


def _is_doubtful(head: Snapshot, claim: Claim) -> bool:
    """A lock file that is only no longer committed leaves no rival's in its place."""
    own = (file for file, name in _LOCKS.items() if name == claim.name)
    locks = _nearest_locks(head.tree, claim)
    return bool(locks) and claim.name not in locks and not any(map(head.by_name.get, own))


def _bind(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    for claim in claims:
        if lock := _nearest_locks(diff.before, claim).get(claim.name):
            yield claim, Binding(claim.name, (lock,), is_content=False)


def _compare(diff: Diff, bound: Bound) -> Fates:
    for claim in bound:
        if _is_doubtful(diff.after, claim):
            name, path = min(_nearest_locks(diff.after.tree, claim).items())
            yield claim, Fate("differs", name, path)


PACKAGE_MANAGER = ClaimKind(
    name="package manager",
    find=_find,
    bind=_bind,
    compare=_compare,
    screen=_screen,
    may_be_in=lambda _, text: bool(re.search(_NAME, text.lower())),
    doubtful=one_by_one(_is_doubtful),
    differs="the package manager as {target}, which {who} change{s}{to} {now} in {place}",
)
