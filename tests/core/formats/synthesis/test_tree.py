import pytest

from steward_core.formats.synthesis.parse import read_verdict
from tests.support.workspaces import (
    CONTEXT,
    HULL,
    INDEX,
    LESSON,
    LOG,
    REFERENCE,
    completed,
    context,
    findings,
    found,
    index,
    lines,
    log,
)

PAUSED = index(status="paused")
LATER = "### 2026-10-03: Primed"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, []),
        ({INDEX: None}, ["index-invalid index.yaml:1"]),
        (index(name="[unclosed"), ["index-invalid index.yaml:4"]),
        ({INDEX: "- name: no id\n- {id: hull, status: ' Active '}\n"}, []),
        (index("  - id: hull\n", status="bogus"), ["index-duplicate index.yaml:6"]),
        (index("  - id: mast\n"), ["folder-missing index.yaml:6"]),
        (index("  - {id: mast, status: cancelled}\ninitiatives:\n  - id: fleet\n"), []),
        ({INDEX: ""}, ["project-unindexed CONTEXT.md:1"]),
        ({CONTEXT: " \n"} | index(status="bogus"), ["context-missing CONTEXT.md:1"]),
        ({"projects/_notes/a.md": "", "projects/.cache/a": "", "projects/README.md": ""}, []),
        ({CONTEXT: "**Status:** Active\n"}, ["context-placeholder CONTEXT.md:1"]),
        ({CONTEXT: "Hull\n====\n**Status:** Active\n"}, []),
        (context(lines(146)), []),
        (context(lines(147)), ["context-budget CONTEXT.md:151"]),
        (completed(lines(77)), ["context-budget CONTEXT.md:81"]),
        ({REFERENCE: lines(300)}, []),
        ({REFERENCE: lines(301)}, ["reference-budget REFERENCE.md:301"]),
        ({REFERENCE: lines(301)} | PAUSED, []),
        (
            {REFERENCE: lines(151), f"{HULL}/reference/a.md": ""},
            ["reference-budget REFERENCE.md:151"],
        ),
        ({REFERENCE: None, f"{HULL}/sessions/INDEX.md": "## 2026-09-01"}, []),
        ({REFERENCE: None} | log("#### Since 2026-09-01"), ["reference-missing REFERENCE.md:1"]),
        ({LOG: None}, ["sessions-missing CONTEXT.md:1"]),
        ({LOG: None} | PAUSED, []),
        ({LOG: None} | PAUSED | context(lines(77)), ["sessions-missing CONTEXT.md:1"]),
        (log("## 2026-02-30: Never"), ["sessions-missing CONTEXT.md:1"]),
        (
            {"lessons/README.md": "", "lessons/2026-13-01-a.md": ""},
            ["lesson-format 2026-13-01-a.md:1"],
        ),
        (
            {LESSON: "---\ntype: incident\n---\n## Impact"},
            ["lesson-format 2026-09-01-low-tide.md:2"],
        ),
    ],
)
def test_the_index_and_the_files_of_a_project(files, expected):
    assert found(files) == expected


def test_the_index_check_holds_what_the_index_and_the_folders_disagree_on():
    results = findings({INDEX: "- id: mast\n"})

    assert [(f.severity, f.gates) for f in results] == [("error", ("index",))] * 2


@pytest.mark.parametrize(
    ("value", "verdict"),
    [
        ("Active — sanding is complete", "open"),
        ("Done, but the blog is active", "finished"),
        ("Phase 2 (complete)", None),
        ("Phase 2 — active", "open"),
        ("In progress — scaffolding complete", "open"),
        ("Ongoing", "open"),
        ("Waiting until the survey is done", "open"),
        ("Asked for a complete list. Sent it.", None),
        ("Completed the survey", None),
        ("Nearly done", None),
        ("No longer active", None),
        ("✅ **Completed** 2026-10-01", "finished"),
        ("~~Active~~ Project closed", "finished"),
        ("Superseded by [mast](../mast)", "finished"),
        ("Shipped then parked", "open"),
        ("Not yet completed", "open"),
        ("_ACTIVE_ until done", "open"),
        ("Inactive and incomplete", None),
    ],
)
def test_the_verdict_of_a_header(value, verdict):
    assert read_verdict(value) == verdict


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (context(status="Shipped"), ["status-mismatch CONTEXT.md:3"]),
        (context(status="Fine", phase="Done"), ["status-mismatch CONTEXT.md:2"]),
        (completed() | context(), ["status-mismatch CONTEXT.md:3"]),
        (context(status="Paused", phase="Done"), []),
        (context(status="Fine **Survey:** done"), ["status-unreadable CONTEXT.md:3"]),
        (context(status="Fine") | PAUSED, []),
        (index(status="simmering"), ["status-unknown index.yaml:4"]),
        (completed(completed_date=None), ["completed-date index.yaml:4"]),
        (completed("## Next\n- [x] a\n- b\n1. [ ] c\n## Notes\n- [ ] d"), []),
        (completed("## Next\n### Soon\n* [ ] a\n* [ ] b"), ["closed-with-open-items CONTEXT.md:7"]),
        (completed("## Reopened\n- [ ] a"), ["closed-with-open-items CONTEXT.md:6"]),
        (completed() | log(LATER), ["activity-after-close index.yaml:4"]),
        (completed(completed_date="2026-09-30"), ["activity-after-close index.yaml:4"]),
    ],
)
def test_statuses(files, expected):
    assert found(files) == expected


@pytest.mark.parametrize(("status", "severity"), [("new", "warning"), ("simmering", "error")])
def test_a_retired_status_is_only_a_warning(status, severity):
    assert [finding.severity for finding in findings(index(status=status))] == [severity]


ROUND_3 = log(
    "### 2026-10-01: Round 3, after round 9", "## 2026-10-01 round 1", "## 2026-09-30 round 7"
)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (log(LATER), ["last-session-stale CONTEXT.md:4", "last-session-stale index.yaml:5"]),
        (log(LATER) | PAUSED, []),
        (log("```", LATER, "```"), []),
        (context(last="2026-10-02"), ["last-session-ahead CONTEXT.md:4"]),
        (context("## Session 2026-10-02", last="2026-10-02"), []),
        (ROUND_3 | context(phase="Round 3", last="2026-10-01, round 3"), []),
        (ROUND_3 | context(phase="Round 2"), ["header-behind CONTEXT.md:2"]),
        (
            ROUND_3 | context(phase="Round 3", last="2026-10-01 round 2"),
            ["header-behind CONTEXT.md:4"],
        ),
        (context(phase="Wave 2", last="2026-10-01 (wave 1)"), ["header-behind CONTEXT.md:4"]),
        (context("_State as of: 2026-09-30_"), ["header-behind CONTEXT.md:5"]),
        (ROUND_3 | context("*State as of: 2026-10-01 (round 2)*"), ["header-behind CONTEXT.md:5"]),
    ],
)
def test_keeping_up_with_the_log(files, expected):
    assert found(files) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("- a (as of 2026-09-26)", []),
        ("- a (as of 2026-09-25)", ["item-overdue CONTEXT.md:5"]),
        ("* [ ] a (as of\n  2026-10-07, review 2d)", ["item-overdue CONTEXT.md:5"]),
        ("- a (as of 2026-09-25)\n**Blockers:** none", ["item-overdue CONTEXT.md:5"]),
        ("## Next\n- a (as of 2026-10-10)\n  Ask at the office.", []),
        ("- a (as of 2026-02-30)", ["item-overdue CONTEXT.md:5"]),
        ("- [x] a (as of 2020-01-01)\n- b (as of 2020-01-01) was then", []),
        ("## To do\n- a", []),
        (
            "## To do\n- a (as of today)\n- b (as of 2026-10-10)\n* * *",
            ["item-unstamped CONTEXT.md:6"],
        ),
    ],
)
def test_stamps(body, expected):
    assert found(context(body)) == expected


def test_an_overdue_item_is_the_same_finding_on_any_day_and_line():
    [first] = findings(context("- Paint *it* (as of 2026-09-01)"))
    [later] = findings(context("\n* Paint\n  _it_ (as of 2026-09-01)"), today="2027-01-01")

    assert first.fingerprint == later.fingerprint


@pytest.mark.parametrize(
    "header",
    [
        "- **Status**: Active\n- **Last Session**: 2026-09-30",
        "**Phase:** Sanding **Status:** In\nprogress **Last\nsession:** 2026-09-30",
        "<!-- **Status:** Done -->\n\n**Status:** Active\nLast session: 2026-09-30",
    ],
)
def test_a_header_is_read_in_any_style_and_a_later_status_is_not_its_own(header):
    text = f"# Hull\n\n{header}\n\n## Survey\n\n**Status:** Done\n"

    assert [f.code for f in findings({CONTEXT: text})] == ["synthesis-last-session-stale"]


@pytest.mark.parametrize(
    ("heading", "is_session"),
    [
        ("# 2026-10-03", True),
        ("### **2026-10-03** Primed", True),
        ("## Later\n#### 2026-10-03", True),
        ("#### 2026-10-03 is the deadline", False),
        ("<!--\n### 2026-10-03\n-->", False),
    ],
)
def test_which_headings_are_sessions(heading, is_session):
    assert ("last-session-stale CONTEXT.md:4" in found(log(heading))) == is_session


def test_open_items_may_stand_under_a_heading_of_any_level():
    body = "## State\n### Next steps\n+ [ ] a\n### Notes\n- [ ] b"

    [finding] = findings(completed(body))

    assert (finding.line, "1 unticked item," in finding.message) == (7, True)
