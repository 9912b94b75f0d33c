"""Claims about how many things a folder holds, and which of its numbered files is the latest."""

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
from steward_core.claims.code.folders import (
    changed_folders,
    contents,
    folder_meant,
    folders_with,
    stem,
)
from steward_core.claims.code.literals import NUMBER_WORDS, in_digits, spelled_like
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.pieces import LONGEST, pieces_of
from steward_core.claims.sentences import is_dated
from steward_core.git.tree import Tree
from steward_core.records.record import Mention, Record
from steward_core.text.paths import name_of
from steward_core.text.patterns import lazy_re
from steward_core.text.phrases import Phrases

_FEWEST = 3  # less would too often be chance
_NEAR = 60  # characters between a count and its folder
_COUNT = lazy_re(
    rf"(?<![^\s(*])(?P<number>[1-9]\d{{0,3}}|(?i:{'|'.join(NUMBER_WORDS[_FEWEST:])}))\**+"
    r"(?: [A-Za-z][\w-]*+){0,2}? (?P<noun>[A-Za-z]{2,}s|total)\b"
)
# An estimate, a limit or a version; or a measure of something that is no file.
_NOT_A_TOTAL = lazy_re(
    r"(?:\b(?i:about|around|over|than|least|most|to|max|top|first|last|next|step|phase|every|of"
    r"|had|was|were|(?:started|began|runs?) with|uses?|takes?|needs?)"
    r"|[~≈<>≤≥]|[\w,+] [A-Z][\w.]*+) \**+$"
)
_OF_EACH = lazy_re(r"(?i)\b(?:each|every) \w++ (?:in|of|under) \W*+$")
_LEADS_TO_FOLDER = (
    r"[\w ]{0,20},? (?:(?:in|under|at|inside|matching) (?:the )?|\((?:see |in )?)\[?`?"
)
_HOLDS = lazy_re(
    r"\W*+(?:(?:folder|directory) )?(?:(?:now|currently) )?"
    r"(?:(?:has|holds|contains|lists|defines|with) )?(?:(?:all|the|our|exactly) )*+\W*+"
)
_MEASURES = lazy_re(
    r"(?:second|minute|hour|day|week|month|year|line|byte|character|space|time|level|way|step"
    r"|test|case)s"
)
_ANY_FILES = ("files", "modules", "packages", "folders", "directories")  # helpers count too
_LATEST = lazy_re(
    r"(?i)\b(?:latest|newest|most recent|last|highest)\b[\w *:(]{0,30}+"
    r"`(?:[^`\s]*/)?(v?\d[^`\s/]*+)`"
)
_NUMBERED = lazy_re(r"[Vv]?(\d{1,18}+)[_-]")
_REWORD = "It will go stale again, unless the line only points to the folder."


def _counts(record: Record) -> Iterator[Mention]:
    """A count is of its own entry in a tree diagram, or of the path that stands next to it."""
    for line, path, form, _ in pieces_of(record):
        if form == "shell" or " " in path or not (form == "entry" or "/" in path):
            continue
        text = record.document.lines[line - 1][:LONGEST]
        shown = name_of(path.rstrip("/")) if form == "entry" else path
        # A diagram's entry may be only a slash, and `@shop/cart` is a package.
        if not shown or shown[0] == "@" or is_dated(text):
            continue
        before, _, after = text.partition(shown)
        for count in () if _OF_EACH.search(before[-_NEAR:]) else _COUNT.finditer(text):
            if count.start() > len(before):
                between = text[len(text) - len(after) : count.start()].lstrip("/`")
                is_near = len(between) <= _NEAR and not re.search(r"[`/]|[.;] ", between)
                is_next = is_near and _is_of_folder(count["noun"], shown, between, form)
            else:
                between = before[count.end() :]
                is_next = bool(re.fullmatch(_LEADS_TO_FOLDER, between))
            lead = text[max(count.start() - 30, 0) : count.start()]
            if is_next and not (_NOT_A_TOTAL.search(lead) or _MEASURES.fullmatch(count["noun"])):
                stated = count["number"]
                yield Mention(
                    line, count[0], (path,), kind="count", form=count["noun"], value=stated
                )


def _is_of_folder(noun: str, folder: str, between: str, form: str) -> bool:
    """Further into a sentence, a count may be of anything: "`agent/` is done, with 4 workflows"."""
    is_its_own = noun in (*_ANY_FILES, "total") or noun[:4].lower() in folder.lower()
    return is_its_own or form == "entry" or bool(_HOLDS.fullmatch(between))


def _number(text: str) -> int:
    return int(in_digits(text))


def _totals(tree: Tree, folder: str) -> dict[str, int]:
    return {way: len(names) for way, names in contents(tree, folder).items()}


def _screen_counts(diff: Diff) -> Screen | None:
    """Whether a line has a folder's name, and a total of it that the change alters."""
    totals: dict[str, set[str]] = {}
    for folder in diff.computed(changed_folders):
        old, new = (_totals(tree, folder) for tree in (diff.before, diff.after.tree))
        for total in (str(n) for way, n in old.items() if _FEWEST <= n != new.get(way)):
            own = totals.setdefault(name_of(folder).replace("_", " "), set())
            own.update((total, spelled_like("one", total)))
    names = Phrases(totals)

    def has_total(line: str) -> bool:
        words = re.findall(r"\w++", line.lower())
        return any(not totals[name].isdisjoint(words) for name in names.found_in(line))

    def screen(text: str) -> bool:
        held = names.found_in(text := text.replace("_", " "))
        return any(has_total(line) for name in held for line in text.split("\n") if name in line)

    return screen if names else None


def _is_doubtful(head: Snapshot, claim: Claim) -> bool:
    folder = folder_meant(head, claim.record.path, claim.name)
    return (
        bool(folder)
        and _number(claim.mention.value) not in _totals(head.tree, folder or "").values()
    )


def _bind_counts(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    for claim in claims:
        stated = _number(claim.mention.value)
        folder = folder_meant(diff.after, claim.record.path, claim.name)
        if folder and stated >= _FEWEST and stated in _totals(diff.before, folder).values():
            yield claim, Binding(folder, (folder,))


def _compare_counts(diff: Diff, bound: Bound) -> Fates:
    for claim, binding in bound.items():
        text, stated = claim.mention.value, _number(claim.mention.value)
        before, after = (_totals(tree, binding.target) for tree in (diff.before, diff.after.tree))
        if claim.mention.form in _ANY_FILES:
            del before["things"], after["things"]
        now = [after.get(way, 0) for way, total in before.items() if total == stated]
        if stated not in after.values() and now and now[0]:
            yield claim, Fate("differs", spelled_like(text, str(now[0])))


def _latest(record: Record) -> Iterator[Mention]:
    for line, text in record.prose:
        for name in _LATEST.findall(text) if "`" in text else ():
            if _NUMBERED.match(name):
                yield Mention(line, name, (name,), kind="latest", value=name)


def _highest(tree: Tree, folder: str) -> str:
    numbered = [
        (int(found[1]), name)
        for name in contents(tree, folder)["members"]
        if (found := _NUMBERED.match(name))
    ]
    return max(numbered)[1] if numbered else ""


def _screen_latest(diff: Diff) -> Screen | None:
    names = {stem(_highest(diff.before, folder)) for folder in diff.computed(changed_folders)}
    return Phrases(names - {""}).screen()


def _bind_latest(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    for claim in claims:
        for folder in folders_with(diff.after, [claim.name])[:1]:
            if stem(_highest(diff.before, folder)) == stem(claim.name):
                yield claim, Binding(claim.name, (folder,))


def _compare_latest(diff: Diff, bound: Bound) -> Fates:
    for claim, binding in bound.items():
        now = _highest(diff.after.tree, binding.paths[0])
        if stem(now) != stem(claim.name):
            yield claim, Fate("differs", now if "." in claim.name else stem(now), remark=_REWORD)


COUNT = ClaimKind(
    name="count",
    find=_counts,
    bind=_bind_counts,
    compare=_compare_counts,
    screen=_screen_counts,
    may_be_in=lambda _, text: "/" in text or "`" in text,
    doubtful=one_by_one(_is_doubtful),
    differs="the count of {target} as {stated}, which {who} change{s}{to} {now}",
)
LATEST = ClaimKind(
    name="latest",
    find=_latest,
    bind=_bind_latest,
    compare=_compare_latest,
    screen=_screen_latest,
    may_be_in=has_code,
    differs="{target} as the latest in {place}, which {who} change{s}{to} {now}",
)
