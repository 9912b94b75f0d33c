"""Records in the shapes that people and formatters give them, and the code that they cite."""

import pytest

from tests.support.engine import audit, codes, judge, only
from tests.support.spine import AGENTS, DECISIONS, HANDOFF, MARKER, ORDER, STATE, decision, order

FIELDS = "Date: 2026-01-20\nStatus: Accepted\nSupersedes: none\nSuperseded by: none\n"
REWORDED = (DECISIONS, "One portrait sheet", "One landscape sheet")
CITING = "`DAYS` in `src/tides.py` stays at 7."
LONGER = ("src/tides.py", "DAYS = 8\n")
RESTYLINGS = [
    (FIELDS, "Date: 2026-01-20 Status: Accepted Supersedes: none Superseded by:\nnone\n"),
    (FIELDS, "- **Date:** 2026-01-20\n- **status**: ✅ _Accepted_\n- **Supersedes:** none\n"),
    ("## D-0001: Print on A4", "### **D-0001** — Print on A4"),
    ("## D-0001: Print on A4", "D-0001. Print on A4\n-----"),
    ("A till roll.\n", "A till roll.\n---\n"),
    ("Seven rows at most.", "Seven *rows*\nat most. <!-- eight? -->"),
]


@pytest.mark.parametrize("restyling", RESTYLINGS)
def test_a_restyled_decision_is_the_same_and_as_protected(spine, restyling):
    assert codes(judge(spine.commit((DECISIONS, *restyling)))) == []
    assert codes(judge(spine.commit(REWORDED))) == ["spine-decision-rewritten"]


def test_text_right_below_the_fields_is_protected(spine):
    spine.commit((DECISIONS, FIELDS, FIELDS + "We print on Mondays.\n"))

    repo = spine.commit((DECISIONS, "Mondays", "Fridays"))

    assert codes(judge(repo)) == ["spine-decision-rewritten"]


def test_a_date_that_is_not_valid_may_be_corrected(spine):
    spine.commit((DECISIONS, "2026-01-20", "20 Jan 2026"))

    assert codes(judge(spine.commit((DECISIONS, "20 Jan 2026", "2026-01-20")))) == []


@pytest.mark.parametrize("footer", ["---\nKept by the office.", "_Add yours above._", "[a]: b.md"])
def test_a_decision_may_be_added_above_a_footer(spine, footer):
    spine.commit((DECISIONS, "", f"\n{footer}\n"))

    repo = spine.commit((DECISIONS, f"\n{footer}", f"{decision('D-0003')[2]}\n{footer}"))

    assert codes(judge(repo)) == []


def test_the_status_may_name_the_replacement(spine):
    retired = (DECISIONS, "Status: Accepted", "Status: Superseded by D-0003")

    assert codes(judge(spine.commit(retired, decision("D-0003", supersedes="D-0001")))) == []


@pytest.mark.parametrize(
    "line",
    [
        "- Active task or run: [T-0001](tasks/T-0001.md)",
        f"- Active task or run: [moon]({ORDER})",
        f"- **Active task or run:** `{ORDER}` (half done)",
        f"- Active task or run:\n  {ORDER}",
        "\nactive task or run: T-0001, moon phases\n",
    ],
)
def test_the_active_task_is_found(spine, line):
    repo = spine.commit(
        (HANDOFF, f"- Active task or run: `{ORDER}`", line), ("src/alerts/sms.py", "ON = 1\n")
    )

    assert codes(judge(repo)) == ["spine-scope-forbidden"]


@pytest.mark.parametrize(
    "scope",
    ["**Forbidden**:\n- `Dockerfile`", "### Forbidden\n- [the image](../../Dockerfile)"],
)
def test_the_forbidden_list_is_found(spine, scope):
    spine.commit((ORDER, "Forbidden:\n- `src/alerts/`", scope))

    assert codes(judge(spine.commit(("Dockerfile", "FROM x\n")))) == ["spine-scope-forbidden"]


def test_only_records_in_force_that_stand_unchanged_are_asked_about(spine):
    spine.commit(
        decision("D-0003", text=CITING),
        decision("D-0004", status="Rejected", text=CITING),
        order("T-0002", "Blocked", CITING),
    )

    verdict = judge(spine.commit(LONGER, decision("D-0005", text=CITING)))

    assert only(verdict, "evidence-drift").record == "D-0003"


def test_two_notes_on_one_file_are_two_questions(spine):
    spine.commit((STATE, "High and low water.", f"- {CITING}\n- A week is {CITING}"))

    found = judge(spine.commit(LONGER)).findings

    assert len({f.fingerprint for f in found if f.needs_attention}) == 2


def test_a_settled_decision_may_follow_a_moved_file_and_no_other(spine):
    spine.commit(decision("D-0003", text=CITING))
    base = spine.repo.head
    spine.commit(("src/tides.py", None), ("src/sea.py", "DAYS = 7\n"))
    spine.assert_fixes_hold(base)
    assert codes(judge(spine.repo, base)) == []

    repo = spine.commit((DECISIONS, "src/sea.py", "src/alerts/sms.py"))
    assert codes(judge(repo)) == ["spine-decision-rewritten"]


VERSION_LINES = [
    "**Protocol version:** {}\n",
    "**Protocol version: {}**\n",
    "- Protocol Version: `{}`\n",
    "Owner: Ada Protocol version: {}\n",
]


@pytest.mark.parametrize("line", VERSION_LINES)
def test_a_version_line_is_read_in_any_style(spine, line):
    restyled = [(path, MARKER, line.format(2)) for path in (AGENTS, STATE, HANDOFF)]
    assert codes(judge(spine.commit(restyled[0]))) == []
    assert codes(judge(spine.commit(*restyled[1:]))) == []

    # Only version 2 needs this heading.
    repo = spine.commit((AGENTS, "### External effects\n", ""))
    assert codes(judge(repo)) == ["spine-section-missing"]


@pytest.mark.parametrize("line", VERSION_LINES)
def test_the_fix_for_a_version_keeps_the_rest_of_its_line(spine, line):
    finding = only(audit(spine.commit((STATE, MARKER, line.format(3)))), "spine-version-mismatch")

    assert [edit.lines for edit in finding.fix.edits] == [(line.format(2).rstrip(),)]


def test_a_styled_version_in_a_section_is_another_protocol_s(spine):
    unmarked = [(path, MARKER, "") for path in (AGENTS, STATE, HANDOFF)]

    repo = spine.commit(*unmarked, (STATE, "", "\n## Radio\n\n- **Protocol version:** 3\n"))

    assert codes(audit(repo)) == ["spine-version-absent"]
