import pytest

from tests.support.engine import codes, judge, only
from tests.support.sample_repo import healthy, places
from tests.support.spine import AGENTS, DECISIONS, HANDOFF, LOG, ORDER, STATE, decision

CODE = ("src/tides.py", "DAYS = 8\n")
ALERTS = ("src/alerts/sms.py", "ENABLED = True\n")
REWORDED = (DECISIONS, "One portrait sheet", "One landscape sheet")


def test_a_removed_decision_is_named_whatever_its_status(spine):
    spine.commit(decision("D-0003", status="Proposed"))
    repo = spine.commit((DECISIONS, healthy("context-spine")[DECISIONS]))

    finding = only(judge(repo), "spine-decision-removed")

    assert (finding.record, finding.blocking) == ("D-0003", True)


def test_deleting_the_file_removes_every_decision(spine):
    verdict = judge(spine.commit((DECISIONS, None)))

    assert codes(verdict) == ["spine-decision-removed"] * 2 + ["spine-file-missing"]


@pytest.mark.parametrize(
    ("edit", "line"),
    [
        (REWORDED, 14),
        ((DECISIONS, "Print on A4", "Print on A5"), 3),
        ((DECISIONS, "2026-01-20", "2026-01-21"), 5),
        ((DECISIONS, "### Decision\n", "A remark.\n### Decision\n"), 13),
    ],
)
def test_a_settled_decision_is_frozen(spine, edit, line):
    assert places(judge(spine.commit(edit))) == [f"spine-decision-rewritten {DECISIONS}:{line}"]


def test_a_second_rewrite_is_blamed_like_the_first(spine):
    spine.commit(REWORDED)

    assert judge(spine.commit((DECISIONS, "landscape", "square"))).blocking


def test_what_may_change_in_decisions(spine):
    spine.commit(decision("D-0003", status="Proposed", text="A first draft."))
    repo = spine.commit(
        (DECISIONS, "A first draft.", "A second draft."),
        (DECISIONS, "A till roll.\n", "A till roll.\n\nLater: the frame was repainted.\n"),
        (DECISIONS, "Status: Accepted", "Status: Rejected"),
    )

    assert codes(judge(repo)) == []


def test_renumbering_a_duplicate_is_no_rewrite(spine):
    spine.commit(decision("D-0002"))

    verdict = judge(spine.commit((DECISIONS, "D-0002: Print on A3", "D-0003: Print on A3")))

    assert (codes(verdict), codes(verdict, "fixed")) == ([], ["spine-decision-duplicate"])


def test_the_log_may_grow_or_go_but_not_change(spine):
    spine.commit((LOG, "# Log\n\n- Imported.\n"))

    assert codes(judge(spine.commit((LOG, "", "- Printed.\n")))) == []
    assert places(judge(spine.commit((LOG, "Imported", "Loaded")))) == [
        f"spine-log-rewritten {LOG}:3"
    ]
    assert codes(judge(spine.commit((LOG, None)))) == []


def test_a_closed_order_stays_closed_under_a_new_name_too(spine):
    spine.commit((ORDER, "Active", "Done"), (HANDOFF, f"`{ORDER}`", "None"))
    moved = "ai-state/tasks/T-0001-moon.md"
    repo = spine.commit(
        (moved, spine.repo.read(ORDER).replace("Done\n", "Blocked\n")), (ORDER, None)
    )

    assert places(judge(repo)) == [f"spine-task-reopened {moved}:4"]


def test_only_the_records_may_change_under_a_proposed_order(spine):
    spine.commit((ORDER, "Active", "Proposed"))

    assert codes(judge(spine.commit((AGENTS, "", "More.\n"), (HANDOFF, "card", "tin")))) == []
    assert places(judge(spine.commit(CODE))) == [f"spine-task-unaccepted {ORDER}:4"]


@pytest.mark.parametrize(
    ("scope", "is_forbidden"),
    [
        ("Forbidden: `src/alerts`", True),
        ("  **Forbidden:**\n* `./src/alerts/sms.py`", True),
        ("Forbidden:\n- `src/*.py`", True),
        ("Forbidden:\n- `src/**/alerts/*`", True),
        ("Forbidden:\n- `*/alerts/`", True),
        ("Forbidden:\n- `src/alert`, `sms.py`, `src/*.js` and src/alerts", False),
        ("Forbidden:\n- nothing\n\nAllowed:\n- `src/alerts/`", True),
        ("Forbidden:\n- nothing\n\n### See also\n- `src/alerts/`", False),
    ],
)
def test_forbidden_paths(spine, scope, is_forbidden):
    spine.commit((ORDER, "Forbidden:\n- `src/alerts/`", scope))

    assert codes(judge(spine.commit(ALERTS))) == ["spine-scope-forbidden"] * is_forbidden


def test_a_pull_request_cannot_widen_its_own_scope(spine):
    repo = spine.commit((ORDER, "- `src/alerts/`\n", ""), ALERTS)

    assert places(judge(repo)) == [
        f"spine-authority-changed {ORDER}:12",
        "spine-scope-forbidden src/alerts/sms.py:None",
    ]


@pytest.mark.parametrize(
    ("edit", "place"),
    [
        ((STATE, "Manual", "Read-only"), f"{STATE}:30"),
        ((AGENTS, "The chart datum", "The chart datum, at weekends"), f"{AGENTS}:14"),
        ((ORDER, "Local edits", "Any edits"), f"{ORDER}:19"),
    ],
)
def test_more_authority_is_pointed_out(spine, edit, place):
    assert places(judge(spine.commit(edit))) == [f"spine-authority-changed {place}"]


def test_less_authority_is_not(spine):
    spine.commit((STATE, "Manual", "Bounded-write"))
    repo = spine.commit(
        (STATE, "Bounded-write", "Read-only"), (AGENTS, "- The chart", "- Billing\n* The chart")
    )

    assert codes(judge(repo)) == []


def test_no_fix_raises_the_automation_mode(spine):
    repo = spine.commit((STATE, "Manual", "bounded write"))

    assert only(judge(repo), "spine-automation-mode").fix is None


@pytest.mark.parametrize("name", [".gitattributes", "charts.7z", "app.entitlements"])
def test_any_file_extension_makes_a_path(spine, name):
    spine.commit((ORDER, "`src/alerts/`", f"`{name}`"))

    assert codes(judge(spine.commit((name, "# Note\n")))) == ["spine-scope-forbidden"]
