"""Claims that the project uses some version of a runtime or a dependency.

A mention's form says how the number is meant: "exact", "minimum" or "maximum".
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import takewhile
from operator import eq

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
from steward_core.claims.kinds.version_wording import stated_versions
from steward_core.claims.manifests.required import (
    ByKey,
    ManifestEntry,
    manifest_text,
    no_longer_required,
    required_in,
    required_now,
)
from steward_core.claims.manifests.spelling import key_test, package_key
from steward_core.text.file_types import is_sample
from steward_core.text.paths import folders_above, is_within, name_of, parent

Version = tuple[int, ...]

_LOWER_BOUND = re.compile(r"(?:^|,| (?=>))[ >=~^v]*+(\d{1,9}(?:\.\d{1,9}){0,3})(?!\w*+/)")
_LEADING_ZEROS = re.compile(r"\.0+(?=\d)")
# The roles that can bear out each form, the most telling first. So "20+" outlives a newer pin.
_ROLES = {
    "exact": {"pin": 0, "minimum": 1, "dependency": 1, "own": 1, "build": 2},
    "minimum": {"minimum": 0},
    "maximum": {"maximum": 0},
}
_EVERY_RELEASE = "It will differ again at the next release, unless the line {}."


def _screen(diff: Diff) -> Screen | None:
    """Whether a paragraph has a name, and enough of its old version to differ from the new one."""
    keys: dict[str, set[str]] = {}  # by that much of the version
    required = cache(partial(required_in, diff.after))
    for key, own in diff.computed(no_longer_required).items():
        for old in own:
            for start in _outdated_starts(old, required(old.path).get(key, [])):
                keys.setdefault(start, set()).add(key)
    tests = {start: key_test(own) for start, own in keys.items()}

    def may_state(text: str) -> bool:
        text = _LEADING_ZEROS.sub(".", text)
        held = [(start, has_key) for start, has_key in tests.items() if start in text]
        blocks = text.split("\n\n") if held else ()
        return any(start in each and has_key(each) for start, has_key in held for each in blocks)

    return may_state if tests else None


def _outdated_starts(old: ManifestEntry, now: Sequence[ManifestEntry]) -> Iterator[str]:
    """After 1.2.3 has become 1.3.0, "1" still holds, and only what starts with "1.2" may not."""
    same = (_versions(each) for each in now if each.requirement.role == old.requirement.role)
    new = next((own[0] for own in same if own), ())
    for version in ((*each, 0, 0) for each in _versions(old)):
        shared = len(list(takewhile(bool, map(eq, version, new))))
        yield ".".join(map(str, version[: shared + 1]))


def _may_be_in(head: Snapshot, text: str) -> bool:
    return bool(re.search(r"\d", text)) and head.computed(_has_required_key)(text)


def _has_required_key(head: Snapshot) -> Screen:
    return key_test(head.computed(required_now))


def _is_doubtful(head: Snapshot, claim: Claim) -> bool:
    return not all(_agrees(claim, each) for each in _sources(claim, head.computed(required_now)))


def _bind(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    for claim in claims:
        if old := _outgrown(diff, claim):
            name, _, role = old.requirement
            target = "version" if role == "own" else name.lower()
            yield claim, Binding(target, (old.path,), role)


def _compare(diff: Diff, bound: Bound) -> Fates:
    for claim, binding in bound.items():
        if not (old := _outgrown(diff, claim)):
            continue
        sources = _sources(claim, diff.after.computed(required_now))
        if any(_allows(claim, s) for s in sources if _rank(claim, s) <= _rank(claim, old)):
            continue
        # Its version may have moved to another file, such as a catalog.
        changed = [each for each in sources if each.path in diff.files]
        same = [each for each in changed if each.path == old.path]
        new = min(same or changed, key=lambda s: s.requirement.role != binding.value, default=None)
        if new and not _allows(claim, new) and _is_in_scope(claim, old, sources):
            yield claim, _differs(diff.after, claim, new)


def _may_hold(head: Snapshot, claim: Claim, _: str) -> bool:
    return any(_allows(claim, each) for each in _sources(claim, head.computed(required_now)))


def _outgrown(diff: Diff, claim: Claim) -> ManifestEntry | None:
    """The most telling requirement that agreed with it, and whose file no longer does."""
    for old in _sources(claim, diff.computed(no_longer_required)):
        if _agrees(claim, old):
            own = _sources(claim, required_in(diff.after, old.path))
            if not any(_allows(claim, s) for s in own if _rank(claim, s) <= _rank(claim, old)):
                return old
    return None


def _sources(claim: Claim, required: ByKey) -> list[ManifestEntry]:
    """Where a version of it is given, the most telling first."""
    roles, file = _ROLES[claim.mention.form], claim.record.path
    found = [
        each
        for reading in claim.mention.readings
        for each in required.get(package_key(reading), ())
        if each.requirement.role in roles and _versions(each)
        if _is_above(each, file) or not (each.requirement.role == "own" or is_sample(each.path))
    ]
    return sorted(found, key=lambda each: _rank(claim, each))


def _rank(claim: Claim, source: ManifestEntry) -> tuple[bool, bool, int, int]:
    record, mention, _ = claim
    is_named = name_of(source.path) in record.document.lines[mention.line - 1]
    ours, theirs = ({*folders_above(path)} for path in (record.path, source.path))
    role = source.requirement.role
    return not is_named, role == "build", len(ours ^ theirs), _ROLES[mention.form][role]


def _is_above(source: ManifestEntry, file: str) -> bool:
    return "/" not in source.path or is_within(file, parent(source.path))


def _is_in_scope(claim: Claim, old: ManifestEntry, sources: Sequence[ManifestEntry]) -> bool:
    """A record beside a manifest that has the name is not about another package's."""
    if _is_above(old, claim.record.path):
        return True
    others = (
        folder for folder in folders_above(claim.record.path) if not is_within(old.path, folder)
    )
    nearer = [each for folder in others for each in sources if is_within(each.path, folder)]
    return all(each.requirement.role == "build" for each in nearer)


def _versions(source: ManifestEntry) -> list[Version]:
    """The lower bound of each alternative in its range."""
    bounds = (_LOWER_BOUND.search(part.strip()) for part in source.requirement.spec.split("|"))
    return sorted(_parsed(found[1]) for found in bounds if found)


def _parsed(number: str) -> Version:
    return tuple(map(int, number.split(".")))


def _agrees(claim: Claim, source: ManifestEntry) -> bool:
    stated = _parsed(claim.mention.value)
    versions = _versions(source)[: 1 if claim.mention.form == "minimum" else None]
    return any((*version, 0, 0)[: len(stated)] == stated for version in versions)


def _allows(claim: Claim, source: ManifestEntry) -> bool:
    """Whether it agrees, is too coarse to disagree, or is an open range that has the version."""
    stated, oldest = _parsed(claim.mention.value), _versions(source)[0]
    if source.requirement.name.endswith(f".v{claim.mention.value}"):
        return True  # `xunit.v3` is "xUnit v3" in any version
    is_open = claim.mention.form == "exact" and source.requirement.spec.startswith(">")
    return (
        _agrees(claim, source) or stated[: len(oldest)] == oldest or (is_open and oldest < stated)
    )


def _differs(head: Snapshot, claim: Claim, new: ManifestEntry) -> Fate:
    parts = claim.mention.value.count(".") + 1
    version = _versions(new)[0 if claim.mention.form == "minimum" else -1]
    remark = ""
    if new.requirement.role == "own":
        remark = _EVERY_RELEASE.format("points to that file and leaves the number out")
    elif parts > 2:
        remark = _EVERY_RELEASE.format("leaves out the patch number")
    now = ".".join(map(str, version[:parts]))
    return Fate("differs", now, new.path, remark=remark, line=_line_of(head, new))


def _line_of(head: Snapshot, source: ManifestEntry) -> int | None:
    name, spec, role = source.requirement
    lines = manifest_text(head, source.path).split("\n")
    found = [number for number, line in enumerate(lines, 1) if spec.strip() in line]
    word = "version" if role == "own" else name
    return min(found, key=lambda number: word not in lines[number - 1], default=None)


def _respell(_: Snapshot, claim: Claim, __: Binding, fate: Fate) -> str | None:
    number = rf"(?<![\d.]){re.escape(claim.mention.value)}(?!\d)"
    return re.sub(number, fate.now, claim.mention.written, count=1)


VERSION = ClaimKind(
    name="version",
    find=stated_versions,
    bind=_bind,
    compare=_compare,
    screen=_screen,
    may_be_in=_may_be_in,
    doubtful=one_by_one(_is_doubtful),
    may_hold=_may_hold,
    respell=_respell,
)
