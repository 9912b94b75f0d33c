"""Claims that a manifest defines a script, target, task, entry point or package."""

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
    has_code,
    one_by_one,
)
from steward_core.claims.code.shell import folder_after, names_in_command
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.manifests.definitions import Manifests, defines, is_manifest
from steward_core.claims.manifests.runners import Name
from steward_core.claims.past import Past
from steward_core.claims.pieces import pieces_of
from steward_core.claims.sentences import is_warned_against
from steward_core.claims.slips import is_unexplained
from steward_core.quoting import quote
from steward_core.records.record import Mention, Record
from steward_core.text.file_types import is_foreign
from steward_core.text.paths import folders_above, is_within, join, name_of, parent
from steward_core.text.patterns import lazy_re

_PACKAGE = lazy_re(r"@[\w.-]++/[\w.-]++|[a-z][a-z0-9]*+(?:[-_][a-z0-9]++)++")
_MOST_NAMES = 1000  # past this, searching a text for each is no shortcut
_MOST_GAINED = 50  # tasks of one manifest, among which a new name is looked for
# These are found from any folder, or in files that no folder sets apart.
_ANYWHERE = ("package", "entry point", "turbo", "gradle", "rake", "cargo", "mise", "invoke")
_RUN_BY = {
    "make": ("GNUmakefile", "makefile", "Makefile"),
    "just": ("justfile", "Justfile", ".justfile"),
    "npm": ("package.json",),
}
# An include, or a rule for any name.
_OPEN_ENDED = lazy_re(
    r"^(?:[-s]?include\s|import\??\s|mod\??\s|set fallback|%\s*+:|\.DEFAULT\s*+:)|\$[({]eval\s",
    re.MULTILINE,
)
_PLAIN_NAME = lazy_re(r"(?!(?:target|script|command|task|recipe|env|sure)s?$)\w[\w:-]*+")
_CHANGES_FOLDER = lazy_re(r"\b(?:cd|pushd|git clone) ")
_ENDS_COMMAND = r"(?:\s*+(?:$|[`#;&|])| -- | [A-Z_]++=)"


def manifests(head: Snapshot) -> Manifests:
    """Call it through `computed`."""
    return Manifests(head.tree.objects)


def _commands(record: Record) -> Iterator[Mention]:
    return (each for each in _in_commands(record) if each.kind == "command")


def _packages(record: Record) -> Iterator[Mention]:
    for line, text, form, _ in pieces_of(record):
        if form == "span" and _PACKAGE.fullmatch(text):
            yield Mention(line, text, (text,), kind="package", form="package")
    yield from (each for each in _in_commands(record) if each.kind == "package")


def _in_commands(record: Record) -> Iterator[Mention]:
    """A mention's form is the family of the manifests that may define it.

    A second reading is the package or folder that the command is aimed at.
    """
    folder, last = "", 0
    for line, text, form, _ in pieces_of(record):
        folder = folder if form == "shell" and line == last + 1 else ""
        called = names_in_command(text, folder) if form in ("span", "shell") else ()
        for family, name, scope in called:
            kind = "package" if family == "package" else "command"
            is_aimed = scope and family not in _ANYWHERE
            yield Mention(
                line, name, (name, scope) if is_aimed else (name,), kind=kind, form=family
            )
        folder, last = folder_after(text, folder) if form == "shell" else "", line


def _defined_before(diff: Diff) -> dict[str, frozenset[Name]]:
    """What each manifest that differs defined in the older tree."""
    files = diff.files.items()
    old = {path: e for path, (e, _) in files if e and is_manifest(path) and not is_foreign(path)}
    read = diff.after.computed(manifests).read(old)
    return {path: names for path, names in read.items() if names}


def _screen(diff: Diff) -> Screen | None:
    before = diff.computed(_defined_before)
    now = {path: entry for path in before if (entry := diff.files[path].after)}
    after = diff.after.computed(manifests).read(now)
    lost = {
        name.partition("*")[0]
        for path, names in before.items()
        for family, name in names - (after.get(path) or frozenset())
        if family not in ("dependency", "include")
    }
    if not lost:
        return None
    return lambda text: len(lost) > _MOST_NAMES or any(name in text for name in lost)


def _once_defined(head: Snapshot) -> frozenset[Name]:
    """What a manifest has lost since the records were written."""
    reader, lost = head.computed(manifests), set[Name]()
    for path, old in head.computed(Past).manifests(is_manifest).items():
        now = reader.read({path: entry}).get(path) if (entry := head.entries.get(path)) else None
        for entry in old:
            lost |= (reader.read({path: entry}).get(path) or frozenset()) - (now or frozenset())
    return frozenset(each for each in lost if each[0] not in ("dependency", "include"))


def _is_doubtful(head: Snapshot, claim: Claim) -> bool:
    return defines(head.computed(_once_defined), claim.mention.form, claim.name)


def _bind(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    """The binding's value is the command's package or folder, if that led to the manifest."""
    before = diff.computed(_defined_before)
    for claim in claims:
        family, scope = claim.mention.form, "".join(claim.mention.readings[1:])
        homes = [path for path, names in before.items() if defines(names, family, claim.name)]
        if aimed := [path for path in homes if _is_aimed_at(scope, path, before[path])]:
            yield claim, Binding(claim.name, (aimed[0],), scope)
        elif homes:
            nearest = max(homes, key=lambda path: is_within(claim.record.path, parent(path)))
            yield claim, Binding(claim.name, (nearest,))


def _is_aimed_at(scope: str, manifest: str, names: frozenset[Name] | None) -> bool:
    """By its folder or by its package's name, which pnpm also takes without the `@owner/`."""
    plain = scope.removeprefix("./").rstrip("/")
    own = [name for family, name in names or () if family in ("package", "nx project")]
    return bool(plain) and any(
        f"/{each}".endswith(f"/{plain}") for each in (parent(manifest), *own)
    )


def _is_lost_there(head: Snapshot, claim: Claim, binding: Binding) -> bool:
    """Whether the package that it is for lacks it, whatever the others have."""
    family, reader, home = claim.mention.form, head.computed(manifests), parent(binding.paths[0])
    # A package's own instructions speak of it, or else of the projects above or below it.
    is_own = home and is_within(claim.record.path, home) and not claim.mention.readings[1:]
    if family in _ANYWHERE or not (binding.value or is_own):
        return False
    every = reader.of_family(head.entries, family)
    aimed = {parent(p) for p, names in every.items() if _is_aimed_at(binding.value, p, names)}

    def counts(path: str) -> bool:
        folder = parent(path)
        if is_own:
            return is_within(home, folder) or is_within(folder, home)
        looks_above = family != "make" and name_of(path) != "package.json"
        is_near = any(is_within(each, folder) for each in aimed) if looks_above else folder in aimed
        return is_near or every[path] is None

    return bool(aimed or is_own) and not reader.may_define(head.entries, family, claim.name, counts)


def _compare(diff: Diff, bound: Bound) -> Fates:
    head = diff.after
    for claim, binding in bound.items():
        if is_warned_against(claim.record.document, claim.mention.line, claim.name):
            continue
        is_gone = not _is_defined(head, claim.mention.form, claim.name, binding.paths[0])
        if is_gone or _is_lost_there(head, claim, binding):
            new = _new_name(diff, claim, binding.paths[0])
            yield claim, Fate("gone", new, remark=f"It is now {quote(new)}." if new else "")


def _new_name(diff: Diff, claim: Claim, home: str) -> str:
    """The one task that its manifest has gained with the same definition."""
    head, entry = diff.after, diff.files[home].after
    if claim.mention.kind != "command" or not entry:
        return ""
    now = head.computed(manifests).read({home: entry}).get(home) or frozenset()
    gained = [n for f, n in now - diff.computed(_defined_before)[home] if f == claim.mention.form]
    if not 0 < len(gained) <= _MOST_GAINED:
        return ""
    before, after = (re.sub(r"(?m)^\.PHONY.*", "", text) for text in diff.texts(home))
    # In JSON one line defines it. Elsewhere what it runs starts on the next.
    rest = r"[^\n]*+" if home.endswith(".json") else r"[^\n]*+\n?[^\n]*+"
    own = re.findall(
        rf"(?<![\w-])(?<!\w\.){re.escape(claim.name)}(?=[\"']?[ :(\]])({rest})", before
    )
    ends = [end.rstrip(", \r\n") for end in own]
    same = [new for new in gained if any(len(end) > 4 and new + end in after for end in ends)]
    return same[0] if len(same) == 1 and _PLAIN_NAME.fullmatch(same[0]) else ""


def _respell(_: Snapshot, claim: Claim, __: Binding, fate: Fate) -> str | None:
    """Not where the name is also a word of the sentence."""
    line = claim.record.document.lines[claim.mention.line - 1]
    return fate.now if line.count(claim.name) == 1 else None


def _is_defined(head: Snapshot, family: str, name: str, home: str) -> bool:
    own = {home: entry} if (entry := head.tree.entry(home)) else {}
    return (
        head.computed(manifests).may_define(own, family, name)  # without listing the whole tree
        or head.computed(manifests).may_define(head.entries, family, name)
        # A package's name may still be a folder's, and a command's a script's.
        or (family in ("package", "entry point") and name in head.by_name)
    )


def _slips(head: Snapshot, claims: Sequence[Claim]) -> Fates:
    """The commands that no manifest has, where the one that would run them lists all of its own."""
    for claim in claims:
        family, name = claim.mention.form, claim.name
        if not (_is_plainly_run(claim) and is_unexplained(claim)):
            continue
        folders = (*folders_above(claim.record.path), "")
        files = (join(folder, file) for folder in folders for file in _RUN_BY[family])
        above = head.ctx.peek(path for path in files if head.tree.is_file(path))
        if not above or any(d.problem or _OPEN_ENDED.search(d.text) for d in above.values()):
            continue
        home = next(iter(above))
        nested = re.match(r"(.+)/\.\w++/", claim.record.path)
        if nested and not is_within(home, nested[1]):
            continue  # `image/.claude/` is shipped, to be used in other projects
        is_file = name in head.by_name or (name == "start" and "server.js" in head.by_name)
        if not (is_file or _is_defined(head, family, name, home)):
            yield claim, Fate("not found", place=home)


def _is_plainly_run(claim: Claim) -> bool:
    """With no option or `cd` that could choose another manifest, and not as words of a sentence."""
    (record, mention, _), name = claim, re.escape(claim.name)
    if mention.form not in _RUN_BY or not _PLAIN_NAME.fullmatch(claim.name):
        return False
    lines, number = record.document.lines, mention.line
    blocks = (block for block in record.document.code_blocks if block.line <= number <= block.end)
    first = next((block.line for block in blocks), number)
    if any(_CHANGES_FOLDER.search(line) for line in lines[first - 1 : number]):
        return False
    # Yarn and Bun also run a dependency's programs, whose names have no colon.
    node = "npm|p?npm run|(?:yarn|bun) run(?= \\S*:)"
    runner = node if mention.form == "npm" else mention.form
    return bool(re.search(rf"\b(?:{runner}) {name}{_ENDS_COMMAND}", lines[number - 1]))


PACKAGE = ClaimKind(
    name="package",
    find=_packages,
    bind=_bind,
    compare=_compare,
    screen=_screen,
    may_be_in=has_code,
    doubtful=one_by_one(_is_doubtful),
)
COMMAND = PACKAGE._replace(name="command", find=_commands, slips=_slips, respell=_respell)
