"""Commits and diffs, read from a store."""

import re
from dataclasses import dataclass

_STATUSES = {"A": "added", "D": "removed", "M": "modified", "R": "renamed", "T": "changed"}
_LONGEST_PATCH_LINES = 3000
_HUNK = re.compile(r"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


@dataclass(frozen=True)
class Commit:
    sha: str
    tree: str
    parents: str
    author: str
    date: str
    message: str
    changes: tuple[tuple[str, str], ...]
    """Each a status and a path."""


@dataclass(frozen=True)
class ChangedFile:
    status: str
    sha: str
    path: str
    previous_path: str
    patch: str
    """Empty for a binary file, a plain rename or a very large change."""

    def lines_starting(self, sign):
        return self.patch.count("\n" + sign)

    def hunks(self):
        """The lines on the right side that each hunk shows."""
        found = _HUNK.findall(self.patch)
        return [range(int(start), int(start) + int(count or 1)) for start, count in found]


def commits(store, *revisions):
    """Oldest first."""
    layout = "--format=%x01%H%x00%T%x00%P%x00%an%x00%aI%x00%B"
    options = ("-z", "--reverse", "--name-status", "--no-renames", "--diff-merges=first-parent")
    log = store.ask("log", layout, *options, *revisions).decode(errors="replace")
    return [_commit(record.split("\0")) for record in log.split("\x01")[1:]]


def _commit(fields):
    statuses = [_STATUSES[letter.strip()] for letter in fields[6:-1:2]]
    return Commit(*fields[:6], tuple(zip(statuses, fields[7::2], strict=True)))


def changed_files(store, base, head):
    """The diff that a pull request shows: from the merge base to the head."""
    output = store.ask("diff", "-z", "--raw", "--no-abbrev", "--patch", "-M", f"{base}...{head}")
    raw, _, diff = (output or b"").decode(errors="replace").partition("\0\0")
    sections = iter(re.split(r"^diff --git .*\n", diff, flags=re.MULTILINE)[1:])
    fields = iter(raw.split("\0") if raw else ())
    return [_changed_file(facts, fields, sections) for facts in fields]


def _changed_file(facts, fields, sections):
    *_, before, after, status = facts.split()
    previous_path = next(fields)
    path = next(fields) if status[0] == "R" else previous_path
    section = next(sections)
    if status == "T":
        # Git shows a change of type as a removal and then an addition.
        section = next(sections)
    start = _HUNK.search(section)
    is_shown = start and section.count("\n") <= _LONGEST_PATCH_LINES
    patch = section[start.start() :].removesuffix("\n") if is_shown else ""
    sha = before if status == "D" else after
    return ChangedFile(_STATUSES[status[0]], sha, path, previous_path, patch)
