from tests.support.engine import judge, review
from tests.support.sample_repo import TODAY
from tests.support.spine import HANDOFF, STATE, decision, order


def listed(repo):
    return [(i.kind, i.id or i.title, i.age_days) for i in review(repo, today=TODAY).items]


def test_what_waits_comes_oldest_first(spine):
    spine.commit(
        (HANDOFF, "## Blockers\nNone.", "## Blockers\nThe printer\nis away.\n\n- None yet"),
        (HANDOFF, "- Active state", "- Pending approvals: the new frame\n- Active state"),
        (HANDOFF, "Failed:\n", "Failed: lint\n- types\n"),
        decision("D-0003", status="Proposed", date="2026-02-01"),
        decision("D-0004", status="Proposed", date="soon"),
        order("T-0002", "Proposed"),
        order("T-0003", "Proposed"),
    )
    repo = spine.commit(order("T-0003", "Blocked"), date="2026-03-30T10:00:00Z", author="Grace")

    assert listed(repo) == [
        ("spine-proposed-decision", "D-0003", 59),
        ("spine-human-input", "Is a larger typeface wanted?", 30),
        ("spine-blocker", "The printer is away.", 29),
        ("spine-pending-approval", "the new frame", 29),
        ("spine-failed-validation", "lint", 29),
        ("spine-failed-validation", "types", 29),
        ("spine-proposed-decision", "D-0004", 29),
        ("spine-proposed-task", "T-0002", 29),
        ("spine-blocked-task", "T-0003", 2),
    ]
    assert [item.owner for item in review(repo).items][-2:] == ["Ada Example", "Grace"]


def test_empty_values_wait_on_nobody(spine):
    repo = spine.commit(
        (HANDOFF, "- Is a larger typeface wanted?", "* none recorded.\n\n<!-- Ask here. -->"),
        (HANDOFF, "- Active state", "- Pending approvals: Unknown.\n- Active state"),
        (HANDOFF, "Failed:\n", "Failed: None\n"),
    )

    assert listed(repo) == []


def test_failures_are_found_however_the_labels_are_laid_out(spine):
    folded = "  Failed:\n- lint\n- types\n  Not run:\n"
    nested = "- **Failed:**\n  - lint\n  - types\n- **Not run:**\n"

    for old, new in (("Failed:\nNot run:\n", folded), (folded, nested)):
        failures = listed(spine.commit((HANDOFF, old, new)))[1:]
        assert [title for _, title, _ in failures] == ["lint", "types"]


def test_an_item_keeps_its_key_when_its_line_moves(spine):
    [before] = review(spine.repo).items

    [after] = review(spine.commit((HANDOFF, "Moon phases.", "Moon\nphases."))).items

    assert (after.key, after.line) == (before.key, before.line + 1)


def test_a_stale_file_is_as_old_as_its_last_change(spine):
    spine.commit((STATE, "on A4", "on one A4 sheet"))
    for _ in range(10):
        repo = spine.commit()

    assert listed(repo)[1:] == [("spine-state-stale", "HANDOFF.md", 30)]


def test_related_records_come_nearest_first(spine):
    spine.commit(
        order("T-0002", "Blocked", "See `src/`."),
        order("T-0003", "Done", "See `src/`."),
        order("T-0004", "Active", "See `docs/`."),
        decision("D-0003", text="All of `src/*.py`."),
        decision("D-0004", status="Proposed", text="Split `src/tides.py`."),
        decision("D-0005", status="Rejected", text="Delete `src/tides.py`."),
    )
    repo = spine.commit(("src/tides.py", "DAYS = 8\n"), message="Follow T-0004")

    related = judge(repo, title="Undo D-0001", body="Not D-0009, nor XD-0002.").related

    assert [(record.id or record.path, record.reason) for record in related] == [
        ("T-0001", "is the active task"),
        ("T-0002", "cites `src/`"),
        ("D-0003", "cites `src/*.py`"),
        ("D-0004", "is only Proposed, and cites `src/tides.py`"),
        (STATE, "cites `src/tides.py`"),
        (HANDOFF, "cites `src/tides.py`"),
        ("D-0001", "is Accepted and is named in the title"),
        ("T-0004", "is Active and is named in a commit message"),
    ]
