"""Claims that a constant has a value, or that a setting, parameter or option has a default."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from steward_core.claims.claim import Binding, Bound, Claim, ClaimKind, Fate, Fates, Screen
from steward_core.claims.code.assignments import Assignment, Assignments
from steward_core.claims.code.edits import edited_keys, last_part, may_assign
from steward_core.claims.code.literals import QUANTITY, Value, in_digits, scale, spelled_like
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.kinds.first_screens import MEASURES
from steward_core.claims.past import Past
from steward_core.claims.stated_values import key_in, may_state, stated_values
from steward_core.records.record import Mention, Record
from steward_core.text.document import Document
from steward_core.text.file_types import language_of, role_of, suffix_of
from steward_core.text.paths import name_of
from steward_core.text.patterns import lazy_re

_OPPOSITES = {"on": "off", "off": "on", "true": "false", "false": "true"}
_MAY_STATE = lazy_re(rf"[`_|]|--|default|localhost:|char|ttl|{'|'.join(MEASURES)}")

Files = Mapping[str, Sequence[Assignment]]


class _Place(NamedTuple):
    path: str
    assignment: Assignment


def _find(record: Record) -> Iterator[Mention]:
    stated = record.document.parsed(_by_line)
    for line, text in record.prose if stated else ():
        yield from (each for each in stated.get(line, ()) if each.value in text)


def _by_line(document: Document) -> dict[int, list[Mention]]:
    found: dict[int, list[Mention]] = {}
    for each in document.parsed(stated_values):
        found.setdefault(each.line, []).append(each)
    return found


def _assignments(head: Snapshot) -> Assignments:
    documents = head.documents_for("value")
    stated = (each for document in documents for each in document.parsed(stated_values))
    return Assignments(head.tree.objects, {key_in(each) for each in stated})


def _assigned_now(diff: Diff) -> Files:
    """What the files that differ assign."""
    files = {path: sides for path, sides in diff.files.items() if may_assign(path)}
    if not any(old for old, _ in files.values()):
        return {}
    return diff.after.computed(_assignments).read({p: new for p, (_, new) in files.items() if new})


def _assigned_before(diff: Diff, claims: Iterable[Claim]) -> Files:
    """In the files that still assign what a claim names. One that is gone may have been moved."""
    keys, now = {key_in(claim.mention) for claim in claims}, diff.computed(_assigned_now)
    homes = {path for path, own in now.items() if any(each.key in keys for each in own)}
    names = set(map(name_of, homes))
    files = {
        path: old
        for path, (old, new) in (diff.files.items() if homes else ())
        if old and (path in homes if new else name_of(path) in names and may_assign(path))
    }
    return diff.after.computed(_assignments).read(files) if files else {}


def _screen(diff: Diff) -> Screen:
    keys = set[str]().union(*diff.computed(edited_keys).values())
    return lambda text: may_state(text, keys)


def _places(mention: Mention, files: Files) -> list[_Place]:
    """The assignments that it may be about, those in code first."""
    name, *cited = mention.readings
    short = last_part(name)
    key, endings = key_in(mention), tuple(f"/{file.lstrip('./')}" for file in cited)
    found = [
        _Place(path, each)
        for path, own in files.items()
        if not cited or f"/{path}".replace("/.", "/").endswith(endings)
        for each in own
        if each.key == key and (mention.form == "default" or each.name == short)
    ]
    return sorted(found, key=lambda place: (role_of(place.path) != "code", place.path))


def _agreeing(mention: Mention, files: Files) -> list[_Place]:
    return [p for p in _places(mention, files) if scale(mention.value, p.assignment.value)]


def _doubtful(head: Snapshot, claims: Sequence[Claim]) -> list[Claim]:
    """Going by the files that have changed since the records were written."""
    changed = head.computed(Past).remaining
    reader = head.computed(_assignments)
    reader.narrow_to({key_in(claim.mention) for claim in claims})
    files = reader.read({path: now for path, now in changed.items() if may_assign(path)})
    found = [claim for claim in claims if _disagrees(claim, files)]
    reader.narrow_to({key_in(claim.mention) for claim in found})
    return found


def _disagrees(claim: Claim, files: Files) -> bool:
    places = _places(claim.mention, files)
    agree = [p for p in places if scale(claim.mention.value, p.assignment.value)]
    return len(agree) < len(places) and all(role_of(p.path) != "code" for p in agree)


def _bind(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    before = _assigned_before(diff, claims)
    for claim in claims:
        if places := _agreeing(claim.mention, before):
            yield claim, Binding(claim.name, tuple(dict.fromkeys(place.path for place in places)))


def _compare(diff: Diff, bound: Bound) -> Fates:
    paths = {binding.paths[0] for binding in bound.values()}
    olds = {path: entry for path in paths if (entry := diff.files[path].before)}
    before, after = diff.after.computed(_assignments).read(olds), diff.computed(_assigned_now)
    for claim, binding in bound.items():
        mention, home = claim.mention, binding.paths[0]
        held = (place.assignment for place in _agreeing(mention, {home: before[home]}))
        old = max(held, key=lambda each: _is_in_its_object(mention, each))
        homes = [home] if home in after else [p for p in after if name_of(p) == name_of(home)]
        now = _places(mention, {path: after[path] for path in homes})
        # Other things of the same name keep their values, and are not what took its place.
        known = [each.value.meaning for each in before[home] if _is_same(mention, old, each)]
        own = [place for place in now if _is_same(mention, old, place.assignment)]
        new = [place for place in own if place.assignment.value.meaning not in known]
        if new and not _holds_elsewhere(diff.after, mention, home):
            path, assignment = min(new, key=lambda place: abs(place.assignment.line - old.line))
            restated = _restated(mention.value, old.value, assignment.value)
            line = claim.record.document.lines[mention.line - 1]
            if not re.search(rf"(?:→|->)\W*+{re.escape(restated)}(?!\w)", line):  # "3 → 10"
                yield claim, Fate("differs", restated, path, line=assignment.line)


def _is_same(mention: Mention, old: Assignment, other: Assignment) -> bool:
    """`colors.gold` is not the `gold` of another object."""
    is_apart = _is_in_its_object(mention, old) and not _is_in_its_object(mention, other)
    return other.name == old.name and not is_apart


def _is_in_its_object(mention: Mention, assignment: Assignment) -> bool:
    *owners, _ = re.split(r"\.|::", mention.readings[0])
    return bool(owners) and owners[-1] in re.findall(r"[\w-]++", assignment.within)


def _may_hold(head: Snapshot, claim: Claim, home: str) -> bool:
    return _holds_elsewhere(head, claim.mention, home)


def _holds_elsewhere(head: Snapshot, mention: Mention, home: str) -> bool:
    """A second thing of that name may be the one that is meant.

    Code outranks a settings file, and a project's settings those of the projects below it.
    """

    def may_be_meant(path: str) -> bool:
        if mention.readings[1:]:
            return name_of(path) == name_of(home)
        if role_of(home) != "code":
            is_peer = suffix_of(path) == suffix_of(home) and path.count("/") <= home.count("/")
            return role_of(path) == "code" or is_peer
        return language_of(path) == language_of(home)

    depth = home.count("/") if role_of(home) != "code" else None
    known = head.computed(_rivals)
    like = name_of(home) if mention.readings[1:] else (suffix_of(home), depth)
    if like not in known:
        files = {p: entry for p, entry in head.entries.items() if may_be_meant(p) and may_assign(p)}
        known[like] = head.computed(_assignments).read(files)
    return bool(_agreeing(mention, known[like]))


def _rivals(_: Snapshot) -> dict[object, Files]:
    """What the tree's files assign, by all that decides which of them may be meant."""
    return {}


def _restated(stated: str, old: Value, new: Value) -> str:
    """The new value, in the unit and the style of the one that is stated."""
    if stated != in_digits(stated):
        return spelled_like(stated, _restated(in_digits(stated), old, new))
    if (amount := QUANTITY.fullmatch(stated)) and isinstance(new.meaning, float):
        number = new.meaning / (scale(stated, old) or 1)
        mark = next((each for each in ",_" if each in stated), "")
        text = new.text if "." in new.text and new.text == str(number) else f"{number:{mark}.12g}"
        return text + stated[amount.end("number") :]
    if stated.lower() in _OPPOSITES and new.meaning in ("true", "false"):
        word = _OPPOSITES[stated.lower()]
        return word.upper() if stated.isupper() else word.title() if stated.istitle() else word
    quote = stated[0] if stated[0] in "\"'" and new.is_quoted else ""
    return f"{quote}{new.text}{quote}"


VALUE = ClaimKind(
    name="value",
    find=_find,
    bind=_bind,
    compare=_compare,
    screen=_screen,
    may_be_in=lambda _, text: bool(_MAY_STATE.search(text.lower())),
    doubtful=_doubtful,
    may_hold=_may_hold,
)
