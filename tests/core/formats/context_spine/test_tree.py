import pytest

from tests.support.engine import audit, codes, judge, only
from tests.support.sample_repo import places
from tests.support.spine import AGENTS, DECISIONS, HANDOFF, MARKER, ORDER, STATE, decision, order

UNMARKED = [(path, MARKER, "") for path in (AGENTS, STATE, HANDOFF)]
MODE = "Manual - somebody runs it on Mondays."
SUPERSEDED = (DECISIONS, "Status: Accepted", "Status: Superseded")

# The edits, and the one finding that they lead to.
WITHOUT_A_FIX = [
    ([(DECISIONS, None)], f"spine-file-missing {DECISIONS}:1"),
    ([(AGENTS, "## Doc-sync\n", "")], f"spine-section-missing {AGENTS}:1"),
    ([(HANDOFF, "Failed:\n", "")], f"spine-validation-label-missing {HANDOFF}:1"),
    ([(HANDOFF, "Surface and execution host", "Host")], f"spine-field-missing {HANDOFF}:1"),
    ([(HANDOFF, "Active task or run", "Task")], f"spine-field-missing {HANDOFF}:1"),
    ([(STATE, MODE, "Nightly")], f"spine-automation-mode {STATE}:30"),
    ([(STATE, MODE, "Manual mostly")], f"spine-automation-mode {STATE}:30"),
    (UNMARKED, f"spine-version-absent {AGENTS}:1"),
    ([(HANDOFF, "", "Note.\n" * 58)], f"spine-too-long {HANDOFF}:101"),
    ([(HANDOFF, "T-0001.md", "T-0009.md")], f"spine-active-task-missing {HANDOFF}:7"),
    ([(ORDER, "Active", "done.")], f"spine-active-task-closed {HANDOFF}:7"),
    ([(DECISIONS, "2026-01-20", "2026-02-30")], f"spine-decision-fields {DECISIONS}:5"),
    ([(DECISIONS, "Accepted", "Accepted | Rejected")], f"spine-decision-fields {DECISIONS}:6"),
    ([SUPERSEDED], f"spine-supersession-broken {DECISIONS}:8"),
    ([decision("D-0003", supersedes="D-0009")], f"spine-supersession-broken {DECISIONS}:45"),
    ([decision("D-0003", supersedes="D-0003")], f"spine-supersession-broken {DECISIONS}:45"),
    ([(STATE, "D-0002", "D-0007, D-0007")], f"spine-reference-unknown {STATE}:39"),
    ([(ORDER, "Active", "Nearly there")], f"spine-task-invalid {ORDER}:4"),
    ([(ORDER, "## Authority envelope\n", "")], f"spine-task-invalid {ORDER}:1"),
]
WITH_A_FIX = [
    ([(STATE, "## Known risks", "##  **Known Risks:**")], f"spine-section-missing {STATE}:32"),
    ([(HANDOFF, "next continuation", "next session")], f"spine-section-missing {HANDOFF}:42"),
    ([(HANDOFF, "Not run:", "**Not Run**:")], f"spine-validation-label-missing {HANDOFF}:33"),
    ([(HANDOFF, "branch, or", "branch or")], f"spine-field-missing {HANDOFF}:6"),
    ([(HANDOFF, "task or run", "task-or-run")], f"spine-field-missing {HANDOFF}:7"),
    (
        [(HANDOFF, f"`{ORDER}`", "[T-0001](T-0001.md)")],
        f"spine-active-task-missing {HANDOFF}:7",
    ),
    ([(STATE, MODE, "Manual.")], f"spine-automation-mode {STATE}:30"),
    ([(STATE, MODE, "- **Mode:** manual; by hand")], f"spine-automation-mode {STATE}:30"),
    ([(STATE, "## Automation", "### Automation")], f"spine-automation-mode {STATE}:29"),
    ([(AGENTS, MARKER, "")], f"spine-version-mismatch {AGENTS}:1"),
    ([(HANDOFF, "\n" + MARKER + "\n", "")], f"spine-version-mismatch {HANDOFF}:1"),
    ([(STATE, "version: 2", "version: 3")], f"spine-version-mismatch {STATE}:3"),
    ([(AGENTS, "version: 2", "version: 1")], f"spine-version-unsupported {AGENTS}:3"),
    ([(HANDOFF, "`ai-state/tasks/", "`tasks/")], f"spine-active-task-missing {HANDOFF}:7"),
    ([decision("D-0002")], f"spine-decision-duplicate {DECISIONS}:41"),
    ([decision("D-0003", supersedes="D-0001")], f"spine-supersession-broken {DECISIONS}:45"),
    (
        [SUPERSEDED, decision("D-0003", supersedes="D-0001")],
        f"spine-supersession-broken {DECISIONS}:8",
    ),
    ([(ORDER, "## Done when", "## Done When")], f"spine-task-invalid {ORDER}:25"),
]


@pytest.mark.parametrize(("edits", "place"), WITHOUT_A_FIX)
def test_a_fault_that_needs_a_person(spine, edits, place):
    verdict = audit(spine.commit(*edits))

    assert places(verdict) == [place]
    assert verdict.findings[0].fix is None


@pytest.mark.parametrize(("edits", "place"), WITH_A_FIX)
def test_a_fault_with_one_right_answer(spine, edits, place):
    base = spine.repo.head

    assert places(audit(spine.commit(*edits))) == [place]
    spine.assert_fixes_hold(base)


def test_what_the_protocol_leaves_free(spine):
    repo = spine.commit(
        (AGENTS, "## Final report\n", "## Final report\n```\n"),
        (AGENTS, "", "```\n"),
        (AGENTS, "## Purpose", "    #### Purpose"),
        (STATE, MODE, "* Mode: Read-only: it only looks"),
        (HANDOFF, "`ai-state/tasks/T-0001.md`", "the nightly run"),
        (HANDOFF, "", "Note.\n" * 57),
        (DECISIONS, "Status: Accepted", "Status: ACCEPTED, by the office"),
        (DECISIONS, "", "```\n## D-0001: An example\n```\n"),
        ("ai-state/tasks/T-0002-later.md", "## Status\n\nproposed\n"),
        ("ai-state/tasks/README.md", "Work orders.\n"),
    )

    assert codes(audit(repo)) == []


def test_version_1_needs_less(spine):
    repo = spine.commit(
        *UNMARKED,
        (HANDOFF, "next continuation", "next session"),
        (HANDOFF, "T-0001.md", "T-0009.md"),
        (STATE, "## Automation profile\n", ""),
        (ORDER, "## Authority envelope\n", ""),
    )

    assert codes(audit(repo)) == ["spine-version-absent"]


def test_absent_instructions_also_disagree_about_the_version(spine):
    assert codes(audit(spine.commit((AGENTS, None)))) == [
        "spine-file-missing",
        "spine-version-mismatch",
    ]


def test_a_fix_that_would_wake_other_errors_is_not_offered(spine):
    repo = spine.commit((AGENTS, MARKER, ""), (AGENTS, "### External effects\n", ""))

    assert only(audit(repo), "spine-version-mismatch").fix is None


def test_a_duplicate_is_given_an_id_that_the_base_branch_has_not_taken(spine):
    repo = spine.repo
    repo.branch("topic")
    spine.commit((DECISIONS, "# Decisions\n", "# Decisions\n" + decision("D-0002")[2]))
    repo.switch("main")
    spine.commit(decision("D-0003", "Print in blue"))

    finding = only(judge(repo, "main", "topic"), "spine-decision-duplicate")

    assert (finding.line, finding.title) == (3, "Print on A3")
    assert "next free ID, `D-0004`" in finding.message


def test_two_branches_that_take_one_id_hear_of_it_before_merging(spine):
    repo = spine.repo
    repo.branch("topic")
    spine.commit(decision("D-0003"))
    repo.switch("main")
    spine.commit(decision("D-0003", "Print in blue", date="2026-03-04", text="Ink is cheap."))

    finding = only(judge(repo, "main", "topic"), "spine-decision-duplicate")

    assert finding.after_merge and finding.blocking
    assert "`D-0004`" in finding.message


def test_a_new_fault_is_blamed_beside_an_old_one_of_its_kind(spine):
    spine.commit((STATE, "## Implemented\n", ""), order("T-0002", "Someday"))
    repo = spine.commit((STATE, "## Known risks\n", ""), (STATE, "# Current", "\n\n# Current"))

    verdict = judge(repo)

    assert [f.subject for f in verdict.findings if f.is_own] == ["Known risks"]
    assert codes(verdict, "inherited") == ["spine-section-missing", "spine-task-invalid"]


def test_each_state_file_falls_behind_on_its_own(spine, tmp_path):
    spine.commit((HANDOFF, "card", "thick card"))
    for _ in range(10):
        repo = spine.commit()
    assert places(audit(repo)) == [f"spine-state-stale {STATE}:1"]

    repo.git("clone", "--quiet", "--depth=12", f"file://{repo.path}", str(tmp_path / "shallow"))
    shallow = type(repo)(tmp_path / "shallow")
    shallow.commit()
    assert codes(audit(shallow)) == []

    repo.write({STATE: repo.read(STATE) + "\nRe-read.\n"})
    assert codes(audit(repo, head=None)) == []


def test_duplicates_get_ids_of_their_own_that_no_link_names(spine):
    repo = spine.commit(
        decision("D-0002", "Blue"),
        decision("D-0002", "Red"),
        (DECISIONS, "Supersedes: none", "Supersedes: D-0003"),
    )

    spine.assert_fixes_hold()

    assert "## D-0004: Blue" in repo.read(DECISIONS)
    assert "## D-0005: Red" in repo.read(DECISIONS)
