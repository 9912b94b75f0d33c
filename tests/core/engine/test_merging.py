"""What merging will do."""

import pytest

from tests.support.engine import codes, judge, only
from tests.support.records import D1, DECISIONS, decisions, detail, entry


def diverge(repo, on_main, on_branch):
    repo.branch("change")
    repo.commit(on_branch)
    repo.switch("main")
    repo.commit(on_main)
    return judge(repo, "main", "change")


def test_two_branches_that_each_take_an_id_are_told_the_next_free_one(install):
    ours = decisions(D1, entry("D-002", "Log nothing"))
    theirs = decisions(D1, entry("D-002", "Poll hourly"), entry("D-003", "Sleep at night"))

    verdict = diverge(install, {DECISIONS: theirs}, {DECISIONS: ours})

    finding = only(verdict, "duplicate-record-id")
    assert codes(verdict) == ["duplicate-record-id"]
    assert (finding.blocking, finding.after_merge) == (True, True)
    assert ours.splitlines()[finding.line - 1] == "## D-002: Log nothing"
    assert "`Poll hourly`" in finding.message
    assert "the next free ID, `D-004`" in finding.message


def test_so_are_two_detail_records_that_merge_cleanly(install):
    ours, theirs = "project-context/tasks/ours.md", "project-context/tasks/theirs.md"
    task = detail("T-001", kind="task", status="active")

    verdict = diverge(install, {theirs: task}, {ours: task})

    assert [(f.code, f.path, f.line) for f in verdict.findings] == [
        ("duplicate-record-id", ours, 2),
        ("duplicate-record-id", theirs, None),
    ]


def test_an_index_that_goes_stale_only_in_the_merge_blocks(install):
    plain = entry(
        "D-002", "Poll", None, decision="Hourly.", rationale="Batteries.", date="2026-09-02"
    )
    install.commit({DECISIONS: decisions(D1, plain)})
    says_accepted = plain.replace("- Decision", "- Status: `accepted`\n- Decision")
    says_superseded = plain + "- Status: `superseded`\n"

    verdict = diverge(
        install,
        {DECISIONS: decisions(D1, says_accepted)},
        {DECISIONS: decisions(D1, says_superseded)},
    )

    assert only(verdict, "stale-index").after_merge
    assert verdict.conclusion("index") == "failure"


def test_an_ordinary_conflict_is_left_to_git(install):
    verdict = diverge(
        install,
        {DECISIONS: decisions(D1.replace("Store", "Keep"), entry("D-002", "Poll"))},
        {DECISIONS: decisions(D1.replace("Store", "Hold"), entry("D-003", "Log"))},
    )

    assert verdict.findings == ()


def test_the_trial_merge_writes_nothing_to_the_repository(install):
    diverge(
        install,
        {DECISIONS: decisions(D1, entry("D-002", "A"))},
        {DECISIONS: decisions(D1, entry("D-002", "B"))},
    )
    before = {path: path.stat().st_mtime_ns for path in install.path.rglob("*")}

    assert judge(install, "main", "change").blocking
    assert {path: path.stat().st_mtime_ns for path in install.path.rglob("*")} == before


POLL, MOVED = "project-context/decisions/a.md", "project-context/decisions/D-002-poll.md"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({POLL: None, MOVED: detail("D-002")}, {POLL: detail("D-002") + "More.\n"}),
        ({POLL: None, MOVED: detail("D-002")}, {POLL: None, f"{MOVED}.md": detail("D-002")}),
        (
            {DECISIONS: decisions(), "project-context/archive.md": D1},
            {DECISIONS: decisions(D1 + "- Rationale: Integers.\n")},
        ),
    ],
)
@pytest.mark.parametrize("swapped", [False, True])
def test_a_record_that_one_side_moves_is_no_duplicate(install, one, other, swapped):
    install.commit({POLL: detail("D-002")})

    assert diverge(install, *((other, one) if swapped else (one, other))).findings == ()


def test_an_id_that_the_base_only_mentions_can_still_clash(install):
    first = D1 + "- Rationale: D-002 will follow.\n"
    install.commit({DECISIONS: decisions(first)})
    sides = ({DECISIONS: decisions(first, entry("D-002", title))} for title in ("Poll", "Log"))

    assert codes(diverge(install, *sides)) == ["duplicate-record-id"]
