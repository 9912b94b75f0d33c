"""Claims that a module exists: `python -m shop.seed`, `crate::net::retry` or `@/lib/dates`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from steward_core.claims.claim import (
    Binding,
    Bound,
    Claim,
    ClaimKind,
    Fate,
    Fates,
    Screen,
    has_code,
    one_by_one,
)
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.past import Past
from steward_core.claims.pieces import pieces_of
from steward_core.claims.sentences import is_warned_against
from steward_core.git.ignore import is_ignored
from steward_core.git.tree import Tree
from steward_core.records.record import Mention, Record
from steward_core.text.file_types import is_foreign, role_of
from steward_core.text.paths import join, name_of
from steward_core.text.phrases import Phrases


class _Notation(NamedTuple):
    pattern: str  # its group is the module, perhaps with a member
    joint: str
    suffixes: tuple[str, ...]
    top: str = ""  # the folder that the name starts in


_NOTATIONS = {
    "dotted": _Notation(
        r"(?:^|\b(?:from|import|uvicorn|gunicorn|unittest) | (?:-A|--app) |_MODULE=)"
        r"([a-z_]\w*+(?:\.\w++)++)(?![/-])|\b(?:python[\d.]*+|py|run) -m ([a-z_][\w.]*+)",
        ".",
        (".py", ".java"),
    ),
    "crate": _Notation(r"\bcrate::(\w++(?:::\w++)*+)", "::", (".rs",), "src"),
    "alias": _Notation(
        r"""(?:^|["'])@/([\w-]++(?:/[\w-]++)*+)(?![./])""", "/", (".ts", ".tsx", ".js", ".jsx")
    ),
}
_SUFFIXES = tuple(suffix for each in _NOTATIONS.values() for suffix in each.suffixes)


def _find(record: Record) -> Iterator[Mention]:
    for line, text, form, _ in pieces_of(record):
        for notation, row in _NOTATIONS.items() if form in ("span", "shell") else ():
            for found in re.finditer(row.pattern, text):
                name = found[found.lastindex or 0]
                if role_of(name) == "text":  # else it is a file's name
                    yield Mention(line, found[0], (name,), kind="module", form=notation)


def _screen(diff: Diff) -> Screen | None:
    ends = {
        joint.join(path.partition(".")[0].split("/")[-2:]).removeprefix(f"src{joint}")
        for path, files in diff.removed.items()
        if files[0].endswith(_SUFFIXES) or files[-1].endswith(_SUFFIXES)
        for joint in (".", "::", "/")
    } - {""}
    return Phrases(ends).screen()


def _places(by_name: Mapping[str, list[str]], module: str, row: _Notation) -> list[str]:
    """The files and folders that may be the module."""
    path = join(row.top, module.replace(row.joint, "/"))
    endings = [f"/{path}{suffix}" for suffix in (*row.suffixes, "")]
    found = (p for end in endings for p in by_name.get(name_of(end), ()) if f"/{p}".endswith(end))
    return [each for each in found if not is_foreign(each)]


def _modules(claim: Claim) -> list[str]:
    """The name, and then without its last parts, which may be members."""
    joint = _NOTATIONS[claim.mention.form].joint
    parts = claim.name.split(joint)
    fewest = {".": min(2, len(parts)), "::": 1}.get(joint, len(parts))
    return [joint.join(parts[:count]) for count in range(len(parts), fewest - 1, -1)]


def _is_doubtful(head: Snapshot, claim: Claim) -> bool:
    row = _NOTATIONS[claim.mention.form]
    if _places(head.by_name, claim.name, row):
        return False
    removed = head.computed(Past).removed_by_name
    return any(_places(removed, module, row) for module in _modules(claim))


def _bind(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    """The binding's value is the part of the name that is the module."""
    for claim in claims:
        row = _NOTATIONS[claim.mention.form]
        found = (
            Binding(path, (path,), module, is_content=False)
            for module in _modules(claim)
            for path in _places(diff.removed_by_name, module, row)
            if any(file.endswith(row.suffixes) for file in diff.removed[path])
            if _starts_at_a_root(diff.before, path, module.count(row.joint) + 1)
        )
        if binding := next(found, None):
            yield claim, binding


def _starts_at_a_root(tree: Tree, path: str, depth: int) -> bool:
    """Inside a Python package, `client.models` is more likely an attribute than a module."""
    return not tree.is_file(join("/".join(path.split("/")[:-depth]), "__init__.py"))


def _compare(diff: Diff, bound: Bound) -> Fates:
    head = diff.after
    for claim, (old, _, module, _) in bound.items():
        record, mention, _ = claim
        if not (
            _places(head.by_name, module, _NOTATIONS[mention.form])
            or is_ignored(head.tree, old, diff.before.is_folder(old))
            or is_warned_against(record.document, mention.line, claim.name)
        ):
            yield claim, Fate("gone")


def _respell(_: Snapshot, claim: Claim, binding: Binding, fate: Fate) -> str | None:
    """Only if the new path lies below the folder that the name starts in."""
    joint = _NOTATIONS[claim.mention.form].joint
    root = binding.target.rpartition(binding.value.replace(joint, "/"))[0]
    parts = re.sub(r"(?:/(?:__init__|mod|index))?\.\w++$", "", fate.now.removeprefix(root))
    is_name = re.fullmatch(r"[\w/-]++" if joint == "/" else r"[\w/]++", parts)
    if not (is_name and fate.now.startswith(root)):
        return None
    return claim.mention.written.replace(binding.value, parts.replace("/", joint), 1)


MODULE = ClaimKind(
    name="module",
    find=_find,
    bind=_bind,
    compare=_compare,
    screen=_screen,
    may_be_in=has_code,
    doubtful=one_by_one(_is_doubtful),
    respell=_respell,
    gone=" as a module, which {who} delete{s}",
)
