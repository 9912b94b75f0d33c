import pytest

from tests.support.engine import audit, codes, judge, only
from tests.support.kernel import (
    BUMP,
    ENTRY,
    KERNEL,
    LOGGED,
    NEW_JOURNAL,
    OLD_JOURNAL,
    STAMP,
    checkpoint,
    decide,
    padding,
)
from tests.support.sample_repo import places

NORTH_STAR = "## North Star\nA lending shelf of vegetable seed for one allotment site.\n"
LAUNCH = "`outputs/launch.md`"

# The edit, and the code and line of the one finding that it leads to.
WITHOUT_A_FIX = [
    ((KERNEL, "## Resume Protocol\n", ""), "section-missing", 1),
    ((KERNEL, "## Resume Protocol\n", "```\n## Resume Protocol\n```\n"), "section-missing", 1),
    ((KERNEL, STAMP, "2026-02-30"), "timestamp-invalid", 2),
    ((KERNEL, STAMP, "2026-03-02x09:00"), "timestamp-invalid", 2),
    ((KERNEL, f"Last-Updated: {STAMP}\n", ""), "timestamp-invalid", 1),
    ((KERNEL, "", "\n## North Star\n"), "section-order", 32),
    ((KERNEL, "# Project Kernel", "# Notes"), "header", 1),
    (decide("[2026-13-01] Open late — rationale: work"), "decision-format", 11),
    (decide("[2026-03-01] Open late"), "decision-format", 11),
    (decide("[2026-03-01] SUPERSEDES: Lend by the packet — rationale: x"), "decision-format", 11),
    ((KERNEL, " — blocking: opening hours", ""), "question-format", 13),
    ((KERNEL, LAUNCH, "the launch"), "artifact-format", 16),
    ((KERNEL, "2026-02-24", "February"), "artifact-format", 16),
    (("outputs/launch.md", None), "artifact-missing", 16),
    (checkpoint("Created: 2026-03-02 09:00", "From-context: x"), "checkpoint-incomplete", 26),
    ((".kernel/log/2026-03-04.md", "# Kernel Log — 2026-03-04\n"), "behind-log", 2),
]
WITH_A_FIX = [
    ((KERNEL, "Threats & Landmines", "Threats and landmines"), "section-missing", 20),
    ((KERNEL, "## Historical Context (c", "### Historical context (C"), "section-missing", 26),
    ((KERNEL, f"Last-Updated: {STAMP}", f"**Last updated:** {STAMP}"), "timestamp-invalid", 1),
    ((KERNEL, "Kernel-Version: 1\n", ""), "header", 1),
    ((KERNEL, "Version: 1", "Version: 1.0"), "header", 3),
]


@pytest.mark.parametrize(("edit", "code", "line"), WITHOUT_A_FIX)
def test_a_fault_that_needs_a_person(kernel, edit, code, line):
    verdict = audit(kernel.commit(edit))

    assert places(verdict) == [f"kernel-{code} {KERNEL}:{line}"]
    assert verdict.findings[0].fix is None


@pytest.mark.parametrize(("edit", "code", "line"), WITH_A_FIX)
def test_a_fault_with_one_right_answer(kernel, edit, code, line):
    assert places(audit(kernel.commit(edit))) == [f"kernel-{code} {KERNEL}:{line}"]
    kernel.assert_fixes_hold()


def test_sections_are_put_back_in_order(kernel):
    original = kernel.repo.read(KERNEL)
    repo = kernel.commit((KERNEL, NORTH_STAR + "\n", ""), (KERNEL, "", "\n" + NORTH_STAR))

    assert places(audit(repo)) == [f"kernel-section-order {KERNEL}:29"]
    kernel.assert_fixes_hold()
    assert repo.read(KERNEL) == original


@pytest.mark.parametrize(
    "stamp", ["2026-03-02", "2026-03-02 09:00", "2026-03-02T09:00:00.5+05:30", "2026-03-01T00:00Z"]
)
def test_timestamps_that_are_accepted(kernel, stamp):
    assert codes(audit(kernel.commit((KERNEL, STAMP, stamp)))) == []


def test_what_the_format_leaves_free(kernel):
    elsewhere = ("https://example.com/plan", "~/gone/plan.md", r"C:\seeds\plan.md", "outputs/")
    artifacts = "".join(f"* doc: `{path}`, last touched: 2026-02-01\n" for path in elsewhere)
    repo = kernel.commit(
        (KERNEL, "- plan:", artifacts + "- plan:"),
        (KERNEL, "## Open Questions\n", "## Extras\n- x\n\n## Open Questions\n- (None).\n- ...\n"),
        (KERNEL, "- Who keeps", "\nAn aside, which is no item.\n\n+ Who keeps"),
        decide("None yet", r"\[2026-03-01\] Open late - rationale: work", "* *"),
        checkpoint("None"),
    )

    assert codes(audit(repo)) == []


@pytest.mark.parametrize(
    ("size", "found"),
    [
        (20_480, []),
        (20_481, ["kernel-size-high"]),
        (25_600, ["kernel-size-high"]),
        (25_601, ["kernel-size-over"]),
    ],
)
def test_size(kernel, size, found):
    assert codes(audit(kernel.commit(padding(kernel.repo, size)))) == found


@pytest.mark.parametrize(
    ("edit", "line"),
    [
        ((".kernel/log/2026-02-30.md", "# Kernel Log — 2026-02-30\n"), 1),
        ((OLD_JOURNAL, "— 2026-03-02", "— 2026-03-01"), 1),
        ((OLD_JOURNAL, "09:00", "24:00"), 3),
        ((OLD_JOURNAL, "- Detail:", "- Details:"), 3),
        ((OLD_JOURNAL, "added", "addedd"), 5),
    ],
)
def test_a_malformed_journal(kernel, edit, line):
    verdict = audit(kernel.commit(edit))

    assert places(verdict) == [f"kernel-log-format {edit[0]}:{line}"]
    assert verdict.findings[0].fix is None


@pytest.mark.parametrize("title", ["", "# Kernel Log — 2026-03-02\n"])
def test_a_journal_s_title_is_fixed_while_the_journal_is_new(kernel, title):
    base = kernel.repo.head
    kernel.commit((NEW_JOURNAL, title + ENTRY))

    kernel.assert_fixes_hold(base)


def test_a_new_fault_is_blamed_beside_an_old_one_of_its_kind(kernel):
    kernel.commit(decide("Open late"))

    verdict = judge(kernel.commit(decide("Close early"), BUMP, LOGGED))

    assert [(f.title, f.state) for f in verdict.findings] == [
        ("Close early", "introduced"),
        ("Open late", "inherited"),
    ]


def test_a_fix_that_would_wake_other_findings_is_not_offered(kernel):
    repo = kernel.commit((KERNEL, NORTH_STAR, ""), (KERNEL, "", "\n" + NORTH_STAR.lower()))

    assert only(audit(repo), "kernel-section-missing").fix is None
