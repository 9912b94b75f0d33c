"""A kernel in the shapes that people and formatters give it, and the code that it cites."""

import pytest

from tests.support.engine import codes, judge, only
from tests.support.kernel import BUMP, KERNEL, LOGGED, PACKETS, STAMP, TOMATOES, decide

SOURCE = "MAX_PACKETS = 3\n"
CITING = "`MAX_PACKETS` in `src/shelf.py` stays at 3"


def blocks(repo):
    return [f.code for f in judge(repo).findings if f.blocking]


@pytest.mark.parametrize("start", ["1. ", "+ ", "  - ", "", "### ", "| ", "- [x] "])
def test_a_decision_in_any_kind_of_list_is_protected(kernel, start):
    packets, tomatoes = (start + line[2:] for line in (PACKETS, TOMATOES))
    assert blocks(kernel.commit((KERNEL, PACKETS + TOMATOES, packets + tomatoes), BUMP)) == []

    repo = kernel.commit((KERNEL, tomatoes, ""), (KERNEL, "10:15", "10:16"))

    assert blocks(repo) == ["kernel-decision-removed"]


def test_decisions_under_a_misspelt_heading_are_neither_lost_nor_unprotected(kernel):
    repo = kernel.commit((KERNEL, "## Locked Decisions", "### Locked decisions"), BUMP)
    assert blocks(repo) == ["kernel-section-missing"]

    repo = kernel.commit((KERNEL, PACKETS, ""), (KERNEL, "10:15", "10:16"))
    assert blocks(repo) == ["kernel-decision-removed"]


@pytest.mark.parametrize(
    "written", ["[10 Feb 2026]", "[2026-2-10]", "[2026-02-30]", "2026-02-10:", "(Feb 10, 2026)"]
)
def test_a_date_that_is_not_valid_may_be_corrected(kernel, written):
    kernel.commit((KERNEL, "[2026-02-10]", written))

    assert codes(judge(kernel.commit((KERNEL, written, "[2026-02-10]"), BUMP, LOGGED))) == []


def test_a_valid_date_is_locked(kernel):
    repo = kernel.commit((KERNEL, "[2026-02-10]", "[2026-02-11]"), BUMP, LOGGED)

    assert codes(judge(repo)) == ["kernel-decision-removed"]


@pytest.mark.parametrize(
    "header",
    [
        "Last-Updated: {}\nKernel-Version: 1\n---\n",
        "Last-Updated: {} Kernel-Version: 1\n",
        "- **Last-Updated:** {}\n- **Kernel-Version**: 1\n",
    ],
)
def test_a_formatter_s_header_is_no_edit_and_is_still_read(kernel, header):
    plain = f"Last-Updated: {STAMP}\nKernel-Version: 1\n"
    assert codes(judge(kernel.commit((KERNEL, plain, header.format(STAMP))))) == []

    base = kernel.repo.head
    kernel.commit((KERNEL, "metal tins", "glass jars"), LOGGED)
    kernel.assert_fixes_hold(base)
    assert header.format("2026-03-03T10:15:00Z") in kernel.repo.read(KERNEL)


def test_only_decisions_in_force_that_stand_unchanged_are_asked_about(kernel):
    kernel.commit(
        ("src/shelf.py", SOURCE),
        decide(
            f"[2026-02-18] {CITING} — rationale: fair",
            f"~~[2026-02-19] Struck: {CITING} — rationale: fair~~",
            f"[2026-02-20] In winter {CITING} — rationale: fair",
            f"[2026-02-21] SUPERSEDES: In winter {CITING} — new direction: none in winter",
        ),
    )
    added = decide(f"[2026-03-03] For guests {CITING} — rationale: fair")

    verdict = judge(kernel.commit(("src/shelf.py", "MAX_PACKETS = 5\n"), added, BUMP, LOGGED))

    assert only(verdict, "evidence-drift").title == CITING


def test_a_decision_may_follow_a_moved_file(kernel):
    kernel.commit(("src/shelf.py", SOURCE), decide(f"[2026-02-18] {CITING} — rationale: fair"))
    base = kernel.repo.head
    kernel.commit(("src/shelf.py", None), ("lib/shelf.py", SOURCE))

    kernel.assert_fixes_hold(base)

    assert codes(judge(kernel.repo, base)) == []
