"""Files as people save them, damaged files, and very long lines."""

import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from steward_core import PullRequest, Repository
from steward_core.config.model import Config
from steward_core.engine.pairs import Sides, find_pairs
from steward_core.engine.runs import ContextFactory
from steward_core.git.diff import diff
from steward_core.git.objects import FILE, Entry, Objects
from steward_core.git.tree import Tree
from steward_core.records.change import Change
from steward_core.rules.fixes import edited
from steward_core.text.document import Document
from tests.support.engine import judge, review
from tests.support.in_memory import assert_sound, mangled
from tests.support.sample_repo import SAVINGS, TODAY, Install, healthy

SCRAPS = {
    "context-spine": [
        "## D-0001: Again",
        "Status: Superseded",
        "Status: Proposed",
        "Supersedes: D-0001, D-0002",
        "Superseded by: D-" + "9" * 5000,
        "Protocol version: " + "9" * 5000,
        "Date: 9999-12-31",
        "Forbidden: `[`, `../*`, `/`, `*`",
        "Failed:",
        "```",
    ],
    "context-kernel": [
        "## North Star",
        "## Fork Checkpoint",
        "- Created: 0001-01-01",
        "Last-Updated: 0001-01-01T00:00+23:59",
        "Last-Updated: 9999-12-31T23:59-23:59",
        "- [2026-03-01] SUPERSEDES: new direction:",
        "- `../..`, `/`, ``, `.` last touched: 9999-12-31",
        "- ~~~~",
        "## 23:59",
        "```",
    ],
}
each_format = pytest.mark.parametrize("name", SCRAPS)


def records(name):
    files = healthy(name).items()
    return {p: text for p, text in files if p.endswith(".md") and not p.startswith("outputs/")}


@each_format
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_reads_the_same_however_it_is_saved(repo, name, saving):
    Install.of_cases(repo, name)
    waiting = [item.key for item in review(repo).items]

    saved = {path: SAVINGS[saving](text) for path, text in records(name).items()}
    repo.commit(saved, date="2026-03-03T10:00:00Z")

    assert judge(repo).findings == ()
    assert [item.key for item in review(repo).items] == waiting


@each_format
@given(drawn=st.data())
def test_damaged_files_raise_nothing_and_their_fixes_hold(name, drawn):
    files = healthy(name) | drawn.draw(mangled(records(name), SCRAPS[name]))
    path = drawn.draw(st.sampled_from(sorted(records(name))))
    line = drawn.draw(st.sampled_from(files[path].split("\n")))
    files[path] = files[path].replace(line, line.lower(), 1)

    assert_sound(name.replace("-", "_"), files, TODAY)
    found = introduced(healthy(name), files)
    for finding in (finding for finding in found if finding.fix):
        fix = finding.fix
        mended = edited(Document.from_bytes(fix.path, files[fix.path].encode()), fix).text
        left = {f.identity for f in introduced(healthy(name), files | {fix.path: mended})}
        assert left <= {f.identity for f in found} - {finding.identity}


@each_format
@pytest.mark.parametrize("unit", [" ", "`a/b` `", "*_", "-/[", "D-1 "])
def test_long_lines_get_short_messages(assert_linear, name, unit):
    """At this length a quadratic pattern takes minutes."""

    def read(length):
        tail = unit * (length // len(unit)) + "!\n"
        files = {
            path: re.sub(r"(?m)^((?!#|Protocol).*[:`].*)\n", lambda line: line[1] + tail, text)
            for path, text in records(name).items()
        }
        return introduced(healthy(name), healthy(name) | files)

    assert_linear(lambda length: read(length // 4))
    assert 0 < max(len(finding.message) for finding in read(50_000)) < 700


def introduced(before, after):
    """The findings on a pull request between two sets of files, without git."""
    repository, today = Repository(None, None, Objects(None)), date.fromisoformat(TODAY)
    base, head = (tree_of(repository.objects, files) for files in (before, after))
    change = Change(repository, diff(base, head), PullRequest(), None, None, False, today)
    reader = ContextFactory(repository.history(), Config(), today)
    # Spine's AGENTS.md also counts as agent instructions, whose pair comes last.
    pair, *_ = find_pairs(reader, Sides(None, base, head, base), change)
    assert all(record.line for record in pair.related(change))
    return [finding for finding in pair.findings(change) if finding.is_own]


def tree_of(objects, files):
    entries = {path: Entry(FILE, objects.add_blob(text.encode())) for path, text in files.items()}
    return Tree.empty(objects).with_changes(entries)
