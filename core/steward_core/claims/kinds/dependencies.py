"""Claims that the project uses a tool or a library.

Any name may be tried, since it counts only if a manifest had it. It is gone once no manifest has
it and the code has stopped using it, which also tells a package from an everyday word.
"""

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
from steward_core.claims.code.usage import is_in_use, without_companions
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.manifests.required import (
    ByKey,
    no_longer_required,
    once_required,
    required_in,
    required_now,
)
from steward_core.claims.manifests.spelling import OWN, key_test, package_key, squeezed
from steward_core.claims.pieces import pieces_of
from steward_core.claims.sentences import (
    DENIAL_WORDS,
    EXAMPLE_WORDS,
    last_clause,
    speaks_of_removal,
    title_line,
    worded_lines,
    wrapped_around,
)
from steward_core.records.record import Mention, Record
from steward_core.text.file_types import is_sample
from steward_core.text.paths import is_within, parent
from steward_core.text.patterns import lazy_re

_REACH = 120  # how far before a name its wording is read
_WORD = lazy_re(r"(?<![\w/.@$<-])@?[A-Za-z][\w-]*+(?:[./][A-Za-z][\w-]*+)*+(?![\w/(=])")
_ANY_WORD = lazy_re(r"[\w./-]++")
_CAPITALISED_PAIR = lazy_re(r"([A-Z](?<!\w.)[\w./-]*+) (?=([A-Z][\w./-]*+))")
_LINK_TARGET = lazy_re(r"\]\([^()\s]*+\)")
_AGAINST = lazy_re(
    rf"\b(?:{DENIAL_WORDS}|{EXAMPLE_WORDS}|over|than|unlike|ban\w*+"
    r"|if|optional(?:ly)?|alternatives?|consider\w*+)\b|❌"
    r"|^(?!.*\bimport).*\bfrom\b(?! the\b)",
    re.IGNORECASE,
)
_LAUNCHER = r"(?:npx|bunx|uvx|pnpm|yarn|\w++ (?:run|exec)|python3? -m) "
_USES = lazy_re(
    r"(?:\b(?:use[sd]?|using|with|via|through|by|run(?:s|ning)?|prefer)|[+:(,|])[\s*_\[]*+$"
    rf"|`{_LAUNCHER}$",
    re.IGNORECASE,
)
_DOES = lazy_re(r"[*_`]*+ (?:is|will be) (?:our|the|used)\b")
_CHOICE = lazy_re(
    r"\b(?:use|using|adopt(?:ing)?|cho(?:ose|sen?)(?: option)?|(?:migrate|switch|move) to"
    r"|select(?:ed)?|(?:go|going|went|written|built) with|opt(?:ed)? for"
    r"|(?:standardi[sz]e|decide|settle)d? on|(?:will be|is) our)\b",
    re.IGNORECASE,
)
_CHOOSES = lazy_re(rf"{_CHOICE.pattern}\W*+(?:(?:the|an?) \W*+)?$", re.IGNORECASE)
_SO_FAR = lazy_re(r"\b(?:currently|presently|today|so far|until now)\b", re.IGNORECASE)
_LAUNCHED = lazy_re(rf"(?:\$ )?(?:{_LAUNCHER})?(\S++)")
_IMPORTED = lazy_re(r"""^\s*+(?:import\b[^"']*+["']([^"']++)|(?:from|import) (\w++))""")
# A client or a parser is often named after a format or a product, which outlives it.
_NOT_PACKAGES = {
    *("yaml", "toml", "json", "xml", "csv", "markdown", "html", "http", "uuid", "jwt", "websocket"),
    *("sqlite", "postgres", "mysql", "redis", "docker", "git", "github", "npm", "pip", "python"),
}
# Packages whose names also describe a noun, as in "use debug logging".
_EVERYDAY = {
    "black",
    "rich",
    "debug",
    "glob",
    "semver",
    "coverage",
    "click",
    "color",
    "path",
    "mock",
}
_NOUN = lazy_re(r" (?!(?:for|to|with|and|or|in|as|on|via|when|is|before|after|instead)\b)[a-z]")
_VENDORS = ("Docker ", "GitHub ", "Git ")  # "Docker Compose" is one name, and no package `compose`


def _find(record: Record) -> Iterator[Mention]:
    """A decision counts only for what it chose, since it also names what it turned down."""
    is_decision = record.kind == "decision"
    named = _chosen(record) if is_decision else (*_in_prose(record), *_in_code(record))
    for line, name in named:
        if len(key := package_key(name)) > 1 and key not in _NOT_PACKAGES:
            yield Mention(line, "", (name,), kind="dependency")


def _chosen(record: Record) -> Iterator[tuple[int, str]]:
    title = title_line(record)
    for number, text in worded_lines(record):
        above, _ = wrapped_around(record, number)
        may_choose = number == title or _CHOICE.search(above + text) or _DOES.search(text)
        for before, name, after in _names(above, text) if may_choose else ():
            is_ordered_out = speaks_of_removal(before) and not re.search(r" (?:with|to) ", before)
            is_subject = not before.strip("-*_` ") and _DOES.match(after)
            is_chosen = (is_subject or _CHOOSES.search(before)) and not _SO_FAR.search(before)
            if (number == title or is_chosen) and not is_ordered_out:
                yield number, name


def _in_prose(record: Record) -> Iterator[tuple[int, str]]:
    for number, text in worded_lines(record):
        above = last_clause(wrapped_around(record, number)[0])
        for before, name, after in () if speaks_of_removal(above + text) else _names(above, text):
            is_marked = before.endswith(("`", "**", "[")) and after.startswith(("`", "*", "]", " "))
            is_proper = not name.islower() and not text.startswith("#")
            is_subject = not before.strip("-*_ ") and _DOES.match(after)
            if is_marked or is_proper or is_subject or not name.isalpha() or _USES.search(before):
                yield number, name


def _names(above: str, text: str) -> Iterator[tuple[str, str, str]]:
    """Each word, or capitalised pair, that its sentence is not against, with the text around it."""
    text = above + _LINK_TARGET.sub("]", text)
    may_be_against = _AGAINST.search(text)
    for word in _WORD.finditer(text, len(above)):
        before = last_clause(text[max(word.start() - _REACH, 0) : word.start()])
        if may_be_against and _AGAINST.search(before):
            continue
        if before.endswith(_VENDORS) or (word[0] in _EVERYDAY and _NOUN.match(text, word.end())):
            continue
        yield before, word[0], text[word.end() : word.end() + _REACH]
        second = _WORD.match(text, word.end() + 1) if text.startswith(" ", word.end()) else None
        if second and word[0][0].isupper() and second[0][0].isupper():
            yield before, f"{word[0]} {second[0]}", text[second.end() : second.end() + _REACH]


def _in_code(record: Record) -> Iterator[tuple[int, str]]:
    """The programs that its shell blocks run, and the packages that its samples import."""
    for line, text, form, _ in pieces_of(record):
        if form == "shell" and (launched := _LAUNCHED.match(text.strip())):
            yield line, launched[1]
    for number, text in record.lines:
        is_code = not record.document.prose[number - 1]
        if is_code and (imported := _IMPORTED.match(text)):
            yield number, imported[1] or imported[2]


def _dropped(diff: Diff) -> ByKey:
    """The dependencies that have left a manifest, other than the repository's own packages."""
    kept: dict[str, ByKey] = {}
    found: ByKey = {}
    lost = diff.computed(no_longer_required)
    ours = {each.requirement.name for each in lost.get(OWN, ())}
    for key, own in lost.items():
        for each in (each for each in own if each.requirement.name not in ours):
            if each.requirement.role == "dependency" and not is_sample(each.path):
                if each.path not in kept:
                    kept[each.path] = required_in(diff.after, each.path)
                if key not in kept[each.path]:
                    found.setdefault(key, []).append(each)
    return found


def _screen(diff: Diff) -> Screen | None:
    dropped = diff.computed(_dropped)
    return key_test(dropped) if dropped else None


def _may_be_in(head: Snapshot, text: str) -> bool:
    if not (keys := head.computed(once_required)):
        return False
    words = set(_ANY_WORD.findall(text))
    names = {*words, *(word.partition(".")[0] for word in words if "." in word)}
    names.update(map("".join, _CAPITALISED_PAIR.findall(text)))
    return not keys.isdisjoint(map(package_key, names))


def _is_doubtful(head: Snapshot, claim: Claim) -> bool:
    key = package_key(claim.name)
    return key in head.computed(once_required) and key not in head.computed(required_now)


def _bind(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    dropped = diff.computed(_dropped)
    for claim in claims:
        if own := dropped.get(package_key(claim.name)):
            near_first = sorted(own, key=lambda e: not is_within(claim.record.path, parent(e.path)))
            path, requirement = min(near_first, key=lambda each: len(each.requirement.name))
            # "PTY" is the thing itself, and not the package `node-pty`.
            if not (claim.name.isupper() and requirement.name.endswith(f"-{claim.name.lower()}")):
                yield claim, Binding(requirement.name, (path,))


def _compare(diff: Diff, bound: Bound) -> Fates:
    head = diff.after
    for claim in bound:
        if not _is_required(head, package_key(claim.name)) and not is_in_use(head, claim.name):
            yield claim, Fate("gone")


def _is_required(head: Snapshot, key: str) -> bool:
    """Perhaps under a longer name, or as one of the repository's own packages."""
    required = head.computed(required_now)
    names = {each.requirement.name for own in required.values() for each in own}
    return key in required or any(_has_part(name, key) for name in names)


def _has_part(name: str, key: str) -> bool:
    name = without_companions(name, key)
    return key in (squeezed(name) if len(key) > 5 else re.split(r"[\W_]", name.lower()))


DEPENDENCY = ClaimKind(
    name="dependency",
    find=_find,
    bind=_bind,
    compare=_compare,
    screen=_screen,
    may_be_in=_may_be_in,
    doubtful=one_by_one(_is_doubtful),
)
