"""The names that a change may take out of the code, and the settings that it may give new values.

It goes by the few lines that differ, which is far quicker than reading the files. Call what takes
a `Diff` through `computed`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from steward_core.claims.code.environment import lists_variables
from steward_core.claims.diff import Diff
from steward_core.git.objects import Entry
from steward_core.limits import MAX_CODE_BYTES, MAX_CODE_FILE_BYTES
from steward_core.text.encoding import file_text, to_text
from steward_core.text.file_types import (
    is_foreign,
    is_migration,
    is_sample,
    is_test,
    role_of,
    suffix_of,
)
from steward_core.text.paths import name_of
from steward_core.text.patterns import lazy_re
from steward_core.text.phrases import Phrases, ascii_words

STATEMENT_LINES = 12
# A name without a dot has several words, or it could be any word.
COMPOUND = lazy_re(r"[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z0-9]_[A-Za-z0-9]")
# One with a dot is defined as a key, or as the start of a constant's text.
_DOTTED_KEY = lazy_re(r"""(?<![\w.-])(?:self\.|this\.)?([\w-]++\.[\w.-]++)["']? *+[:=?>]""")
_DOTTED_TEXT = lazy_re(r"""= ["']([\w-]++\.\w++\.)([\w.]{1,200}+)""")
# What follows a name that is given a value.
MAY_FOLLOW = lazy_re(
    r"""["'\])]*+(?: *+(?:[:=?|{]|\.unwrap_or|or )|(?<=["']),| ++(?:[\w.]++ ++=|[\d"]))"""
)
_MAY_BE_SET = lazy_re(rf"(?a)(?<![\w-])(?:-[\w-]++|[\w-]++(?={MAY_FOLLOW.pattern}| *+/\*))")
_BARE_VALUE = re.compile(rb"""\s++(?:[\d.]++|["'][^"']*+["']|[Tt]rue|[Ff]alse)[,);]""")


class _EditedFile(NamedTuple):
    old: bytes
    new: bytes
    removed: set[bytes]  # lines
    added: set[bytes]


def lost_names(diff: Diff) -> dict[str, list[str]]:
    """What may be a name and stands in no edited file any more, with each file's lost lines."""
    edits = {path: edit for path, edit in diff.computed(_edits).items() if not is_migration(path)}
    removed: dict[str, list[str]] = {}
    for path, edit in edits.items():
        lines = file_text(b"\n".join(edit.removed)).replace("\ufeff", "")
        still = set(map(bytes.decode, set(ascii_words(b"\n".join(edit.added)))))
        for name in set(_names_on(path, lines)) - still:
            removed.setdefault(name, []).append(lines)
    names = Phrases(removed)
    kept = {name for edit in edits.values() if names for name in names.found_in(edit.new)}
    return {name: lines for name, lines in removed.items() if name not in kept}


def edited_keys(diff: Diff) -> dict[str, set[str]]:
    """By file, the keys that stand both on a line that goes and on one that comes.

    A deleted file may have moved to one of the same name, so then any of its keys may differ.
    """
    found, kept = {}, {name_of(path) for path, sides in diff.files.items() if sides.after}
    for path, edit in diff.computed(_edits).items():
        if not may_assign(path):
            continue
        if edit.new:
            keys = _keys_near(edit.old, edit.removed)
            found[path] = keys and keys & _keys_near(edit.new, edit.added)
        elif name_of(path) in kept:
            found[path] = _keys_near(edit.old, edit.removed)
    return {path: keys for path, keys in found.items() if keys}


def setting_key(name: str) -> str:
    """The same for `max_tries`, `--max-tries`, `maxTries` and `DEFAULT_MAX_TRIES`."""
    key = name.lower().replace("_", "").replace("-", "").replace(" ", "")
    return key.removeprefix("default") or key


def last_part(name: str) -> str:
    """Code sets `upload.max_tries` as `max_tries`."""
    return name.replace("::", ".").rpartition(".")[2]


def may_assign(path: str) -> bool:
    """Whether the file can set a value for the product, and not for a test or a sample."""
    is_read = role_of(path) in ("code", "settings") or suffix_of(path) in ("makefile", "dockerfile")
    return is_read and not (is_test(path) or is_sample(path) or is_foreign(path))


def _edits(diff: Diff) -> dict[str, _EditedFile]:
    """Without the files that only move."""
    added = {_as_read(path, new) for path, (old, new) in diff.files.items() if not old}
    files = {
        path: [entry.id if entry and entry.is_file else "" for entry in sides]
        for path, sides in diff.files.items()
        if sides.before and (role_of(path) in ("code", "settings") or may_assign(path))
        if not is_foreign(path) and (sides.after or _as_read(path, sides.before) not in added)
    }
    ids = (id for sides in files.values() for id in sides if id)
    contents = dict(diff.before.objects.read(ids, MAX_CODE_FILE_BYTES, MAX_CODE_BYTES))
    found = {}
    for path, sides in files.items():
        old, new = (contents.get(id, b"") for id in sides)
        was, now = Counter(old.split(b"\n")), Counter(new.split(b"\n"))
        found[path] = _EditedFile(old, new, _more_often(was, now), _more_often(now, was))
    return found


def _more_often(own: Counter[bytes], other: Counter[bytes]) -> set[bytes]:
    """A line such as `default=3,` may also stand elsewhere in its file, so lines are counted."""
    return {line for line, count in own.items() - other.items() if count > other.get(line, 0)}


def _as_read(path: str, entry: Entry | None) -> tuple[object, ...]:
    return name_of(path), entry, role_of(path), is_migration(path)


def _names_on(path: str, lines: str) -> Iterator[str]:
    if role_of(path) == "code" or lists_variables(path):
        yield from filter(COMPOUND.search, map(bytes.decode, set(ascii_words(lines.encode()))))
    if "." in lines:
        yield from _DOTTED_KEY.findall(lines)
        for start, rest in _DOTTED_TEXT.findall(lines):
            parts = rest.split(".")
            yield from (start + ".".join(parts[: count + 1]) for count in range(len(parts)))


def _keys_near(content: bytes, edited: set[bytes]) -> set[str]:
    """A `default` may stand far below its name or just above it, and a bare value just below."""
    reach = dict.fromkeys(filter(_BARE_VALUE.match, edited), 1)
    reach |= {line: STATEMENT_LINES for line in edited if b"efault" in line}
    lines = content.split(b"\n") if reach else []
    places = [(at, reach[line]) for at, line in enumerate(lines) if line in reach]
    near = edited.union(*(lines[max(at - above, 0) : at + 2] for at, above in places))
    names = _MAY_BE_SET.findall(to_text(b"\n".join(near))) if near else ()
    return {key for key in map(setting_key, set(names)) if key and not key.isdigit()}
