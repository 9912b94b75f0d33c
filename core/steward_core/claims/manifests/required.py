"""What a tree requires, and what a change does to that."""

from collections.abc import Mapping
from typing import NamedTuple

from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.manifests.reading import ManifestReader
from steward_core.claims.manifests.requirements import Requirement, requirements_parser
from steward_core.claims.manifests.spelling import keys_of
from steward_core.claims.past import Past
from steward_core.git.objects import Entry
from steward_core.limits import MIB
from steward_core.text.file_types import is_foreign


class ManifestEntry(NamedTuple):
    path: str
    requirement: Requirement


ByKey = dict[str, list[ManifestEntry]]


def required_now(head: Snapshot) -> ByKey:
    """Call it through `computed`. It lists the whole tree, so ask last."""
    return _by_key(_read(head, head.entries))


def once_required(head: Snapshot) -> set[str]:
    """The keys that a manifest has lost since the records were written. Use `computed`."""
    if not any(map(requirements_parser, head.entries)):
        return set()
    found: set[str] = set()
    for path, old in head.computed(Past).manifests(requirements_parser).items():
        read = (_read(head, {path: entry})[path] or () for entry in old)
        listed = {each for own in read for each in own if each.role == "dependency"}
        found |= {key for each in listed for key in keys_of(each)} - required_in(head, path).keys()
    return found


def required_in(head: Snapshot, path: str) -> ByKey:
    entry = head.tree.entry(path)
    return _by_key(_read(head, {path: entry})) if entry else {}


def manifest_text(head: Snapshot, path: str) -> str:
    entry = head.tree.entry(path)
    contents = head.tree.objects.read([entry.id] if entry else [], MIB)
    return "".join(content.decode(errors="replace") for _, content in contents)


def no_longer_required(diff: Diff) -> ByKey:
    """What each manifest has lost, or now has in another version. Call it through `computed`."""
    before = _read(diff.after, {path: old for path, (old, _) in diff.files.items() if old})
    after = _read(diff.after, {path: new for path in before if (new := diff.files[path].after)})
    kept = {path: after.get(path, frozenset()) for path in before}
    # A manifest that cannot be parsed is not known to have lost anything.
    return _by_key({p: (before[p] or own) - own for p, own in kept.items() if own is not None})


def _by_key(manifests: Mapping[str, frozenset[Requirement] | None]) -> ByKey:
    found: ByKey = {}
    for path, requirements in manifests.items():
        for requirement in sorted(requirements or ()):
            for key in keys_of(requirement):
                found.setdefault(key, []).append(ManifestEntry(path, requirement))
    return found


def _read(head: Snapshot, files: Mapping[str, Entry]) -> dict[str, frozenset[Requirement] | None]:
    own = {p: entry for p, entry in files.items() if requirements_parser(p) and not is_foreign(p)}
    return head.computed(_reader).read(own)


def _reader(head: Snapshot) -> ManifestReader[Requirement]:
    return ManifestReader(head.tree.objects, requirements_parser)
