import pytest

from tests.support.engine import judge
from tests.support.workspaces import (
    CONTEXT,
    HEALTHY,
    HULL,
    INDEX,
    LESSON,
    LOG,
    REFERENCE,
    completed,
    context,
    index,
)

MAST = "projects/mast/CONTEXT.md"
OTHERS = "  - id: mast\n  - {id: sold, status: archived}\n"
BASE = index(OTHERS, related="[mast, sold, unknown]") | {
    MAST: "# Mast\n",
    LESSON: "# Low tide\nLearnt on `hull`.\n",
    "lessons/2026-09-02-other.md": "About hull-two.\n",
}


def reasons(repo, base, files):
    repo.commit(HEALTHY | base)
    repo.commit(files)
    return {record.path: record.reason for record in judge(repo).related}


@pytest.mark.parametrize(
    "files", [{f"{HULL}/quote.txt": "20 litres"}, {INDEX: BASE[INDEX].replace("active", "paused")}]
)
def test_a_changed_project_brings_its_records_neighbours_and_lessons(repo, files):
    assert reasons(repo, BASE, files) == {
        CONTEXT: "is the context of a changed project",
        REFERENCE: "is the reference of a changed project",
        LOG: "is the newest session of `hull`",
        MAST: "is related to `hull`",
        INDEX: "is related to `hull`",
        LESSON: "mentions `hull`",
    }


def test_an_entry_that_only_moves_has_not_changed(repo):
    assert reasons(repo, BASE, {INDEX: "# Boats\n" + BASE[INDEX]}) == {}


@pytest.mark.parametrize(
    ("base", "expected"),
    [
        (context("See `src/paint/mix.py:4`."), {CONTEXT: "names `src/paint/mix.py`"}),
        ({REFERENCE: "See [it](../../src/paint/)."}, {REFERENCE: "names `src/paint`"}),
        (context("See `src/pain`, `.` and [all](../..)."), {}),
        (completed("See `src`.", status="archived"), {}),
    ],
)
def test_another_file_brings_the_projects_that_name_it(repo, base, expected):
    assert reasons(repo, base, {"src/paint/mix.py": "RATIO = 2\n"}) == expected
