"""Claims about what a script runs, as in "`make test` runs `pytest -x`"."""

import re
from collections.abc import Iterator, Sequence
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
)
from steward_core.claims.code.recipes import Recipes
from steward_core.claims.code.shell import names_in_command
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.manifests.definitions import is_manifest
from steward_core.claims.pieces import LONGEST, pieces_of
from steward_core.claims.sentences import DENIAL_WORDS, EXAMPLE_WORDS
from steward_core.git.objects import Entry
from steward_core.limits import MIB
from steward_core.records.record import Mention, Record
from steward_core.text.encoding import file_text
from steward_core.text.file_types import is_foreign
from steward_core.text.lines import Line
from steward_core.text.paths import folders_above, join, name_of
from steward_core.text.patterns import lazy_re

_MANIFESTS = {
    "npm": ("package.json",),
    "composer": ("composer.json",),
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "just": ("justfile", "Justfile", ".justfile"),
    "task": ("Taskfile.yml", "Taskfile.yaml"),
}
_DESCRIPTION = lazy_re(
    r"`\**+ *+(?:[—–:|(#→-]|,? ?(?:which )?(?:runs|to run|calls|invokes|executes|uses|wraps|is)\b)"
    r"((?:`[^`]*+`|[^`.|;]|\.(?!\s))*+)"
)
_WORD = lazy_re(r"-{0,2}\w(?:[\w:=./-]*\w)?")
_PROGRAM = lazy_re(
    r"(?:^|[;&|]|\b(?:npx|bunx|uvx|run|exec|tool|pnpm|yarn)\s|\s-m\s)\s*+(?:[A-Z_]++=\S*+\s++)*+"
    r"(?=(?:\S*/)?([a-z][\w-]*+)(?![\w./:]))"
)
# As likely to be plain English, or to say only how the script is started.
_ORDINARY = lazy_re(
    r"run|tests?|build|check|lint|format|install|start|dev|clean|watch|generate|serve|coverage|make"
    r"|if|for|do|done|then|else|set|find|sort|exit|open|go|node|python3?|npm|npx|pnpm|yarn|bun|uv"
)
# A script, a program that runs others which its own settings name, or another package's recipe.
_DELEGATE = lazy_re(
    r"\.(?:sh|bash|[cm]?[jt]s|py|rb|ps1)$|^(?:scripts?|bin|hack)/"
    r"|^(?:pre-commit|prek|lefthook|lint-staged|tox|nox|turbo|nx|lerna|just|task|mise)$"
    r"|^(?:workspaces?|cd|-C|--(?:filter|workspaces?|recursive|prefix|cwd))(?:=|$)"
)
_NOT_RUN = lazy_re(rf"(?i)\b(?:{DENIAL_WORDS}|{EXAMPLE_WORDS}|skips?|or)\b")


class _RecipeEdit(NamedTuple):
    """A recipe in both trees."""

    manifest: str
    old: list[Line]
    new: list[Line]


def _find(record: Record) -> Iterator[Mention]:
    """A mention's statement is what the line says of the command."""
    for line, command, form, _ in pieces_of(record):
        text = record.document.lines[line - 1][:LONGEST]
        if form == "shell":
            command, _, said = command.partition(" #")
        else:
            found = _DESCRIPTION.match(text.partition(f"`{command}")[2]) if form == "span" else None
            said = found[1] if found else ""
        names = list(names_in_command(command)) if said else []
        if len(names) == 1 and names[0][0] in _MANIFESTS:
            said = _NOT_RUN.split(said)[0].strip()
            readings = (command.strip("$ \t"), names[0][1])
            yield Mention(line, said, readings, statement=said, kind="script", form=names[0][0])


def _parsed(_: Snapshot) -> dict[tuple[str, Entry], Recipes]:
    return {}


def _recipes(head: Snapshot, path: str, entry: Entry | None) -> Recipes:
    known = head.computed(_parsed)
    if not (entry and entry.is_file):
        return Recipes(path, "")
    if (path, entry) not in known:
        content = dict(head.tree.objects.read([entry.id], MIB)).get(entry.id, b"")
        known[path, entry] = Recipes(path, file_text(content))
    return known[path, entry]


def _screen(diff: Diff) -> Screen | None:
    """Whether the text has a word of a line that leaves a recipe."""
    names = {name for own in _MANIFESTS.values() for name in own}
    lost: set[str] = set()
    for path, (old, new) in diff.files.items():
        if old and new and name_of(path) in names and is_manifest(path) and not is_foreign(path):
            before, after = (_recipes(diff.after, path, entry) for entry in (old, new))
            lost.update(_WORD.findall(" ".join(before.lost_in(after)).lower()))
    return (lambda text: not lost.isdisjoint(_WORD.findall(text.lower()))) if lost else None


def _edit(diff: Diff, claim: Claim) -> _RecipeEdit | None:
    """In the nearest manifest that has the recipe, if that differs."""
    head, name = diff.after, claim.mention.readings[1]
    for folder in (*folders_above(claim.record.path), ""):
        for path in (join(folder, file) for file in _MANIFESTS[claim.mention.form]):
            if new := _recipes(head, path, head.tree.entry(path)).lines(name):
                old = _recipes(head, path, diff.before.entry(path)).lines(name)
                return _RecipeEdit(path, old, new) if path in diff.files else None
    return None


def _words(lines: Sequence[Line]) -> set[str]:
    return {word for _, text in lines for word in _WORD.findall(text)}


def _lost(said: str, edit: _RecipeEdit) -> list[str]:
    """The programs, flags and quoted words that the line gives, and the recipe no longer has."""
    before, after = _words(edit.old), _words(edit.new)
    if any(_DELEGATE.search(word) for word in after - before):
        return []  # they may have moved there
    programs = {name for _, text in edit.old for name in _PROGRAM.findall(text)}
    quoted = set(_WORD.findall(" ".join(said.split("`")[1::2])))
    whole = " ".join(text for _, text in edit.new).lower()
    lost = []
    for word in _WORD.findall(said):
        is_program = word.lower() in programs and not _ORDINARY.fullmatch(word.lower())
        if is_program or (word in before and (word in quoted or word[0] == "-")):
            is_kept = re.search(rf"(?<![a-z0-9]){re.escape(word.lower())}(?![a-z0-9])", whole)
            lost += [] if is_kept else [word]
    return lost


def _bind(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    """The binding's value is the code span, or else the word, that has gone."""
    for claim in claims:
        said, edit = claim.mention.statement, _edit(diff, claim)
        if edit and (lost := _lost(said, edit)):
            spans = (span for span in said.split("`")[1::2] if lost[0] in _WORD.findall(span))
            yield claim, Binding(claim.name, (edit.manifest,), next(spans, lost[0]))


def _compare(diff: Diff, bound: Bound) -> Fates:
    for claim, binding in bound.items():
        if edit := _edit(diff, claim):
            known, stated = {text for _, text in edit.old}, set(_WORD.findall(binding.value))
            was = _words([line for line in edit.old if stated & _words([line])])
            filled = [line for line in edit.new if line.text]
            lines = [line for line in filled if line.text not in known] or filled
            if lines:
                number, text = max(lines, key=lambda line: len(was & _words([line])))
                yield claim, Fate("differs", text, line=number)


def _respell(_: Snapshot, claim: Claim, binding: Binding, fate: Fate) -> str | None:
    """Only where it is plain what took the place: a flag's new value, or a whole command."""
    said, old = claim.mention.written, binding.value
    flag = old.partition("=")[0] + "="
    new = next((w for w in fate.now.split() if w.startswith(flag) and " " not in old), None)
    if not new and " " in old and re.fullmatch(r"[\w ./=:-]{1,80}+", fate.now):
        new = fate.now
    return said.replace(old, new, 1) if new and _WORD.search(new) and "`" not in new else None


SCRIPT = ClaimKind(
    name="script",
    find=_find,
    bind=_bind,
    compare=_compare,
    screen=_screen,
    may_be_in=has_code,
    respell=_respell,
    differs="{target} as running {stated}, which {who} change{s}{to} {now} in {place}",
)
