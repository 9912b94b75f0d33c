import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from steward_core.text.fields import first_field, read_fields, undecorated
from steward_core.text.lines import Line, numbered

LINES = [
    "- Status: `a` b",
    "* **See also:** c",
    "- Why:",
    "",
    "## T",
    "  wraps",
    "  - A: b",
    "B: c",
    "---",
]


def read(text, *expected):
    return read_fields(numbered(text.split("\n")), expected)


def pairs(text, *expected):
    return [(field.name, field.value) for field in read(text, *expected)]


@pytest.mark.parametrize(
    "line",
    [
        "Status: open",
        "- status: open",
        "* **Status:** open",
        "1. **Status**: open",
        "__Status__: open",
        "__Status:__ open",
        "_Status_: open",
        "***STATUS:*** open",
        "**Status: open**",
        "**Status** open",
        "`Status`: open",
        "<b>Status:</b> open",
        "Status：open",
        "**Status：**open",
        "Status\xa0:\xa0open",
        "-\xa0Status: open",
        "• Status: open",
        "📌 Status: open",
        "> Status: open  ",
        "Status: open\\",
        "-\tStatus:\topen",
    ],
)
def test_every_style_gives_the_same_field(line):
    [field] = read(line, "Status")

    assert (field.name, field.value, field.depth) == ("status", "open", 0)
    assert line[field.column :].startswith("open")


def test_a_value_keeps_its_own_markup():
    assert pairs("- Status: **open**\n- **Path:** `a_b`") == [
        ("status", "**open**"),
        ("path", "`a_b`"),
    ]


def test_a_wrapped_sentence_with_a_colon_is_no_field():
    assert pairs("- Decision: Use one of\n  These: a or b\n- Date: today") == [
        ("decision", "Use one of These: a or b"),
        ("date", "today"),
    ]
    assert pairs("Date: today\nWhy: it is\nlike this: short") == [
        ("date", "today"),
        ("why", "it is like this: short"),
    ]
    assert pairs("- https://example.invalid\n- pr:a/b#1\n- `key: value`") == []


def test_what_is_nested_belongs_to_the_field():
    bare, full, _ = read(
        "**Evidence:**\n\n- a.py\n- b.py\n\nText\n\n- Seen: here\n  - c.py\n- Next: x"
    )

    assert bare.value == "a.py b.py"
    assert (full.value, full.end, full.lines) == ("here", 8, [(8, "here"), (9, "  - c.py")])


def test_a_records_status_is_its_first_at_its_own_level():
    nested = "- Options:\n  - Poly\n    - Status: discontinued\n"

    assert first_field(read(nested + "- Status: a\n- Status: b"), "Status").value == "a"
    assert first_field(read(nested), "Status") is None
    assert first_field(read("> Status: quoted\n\nStatus: own"), "status").value == "own"


def test_expected_labels_are_found_after_a_formatter_joined_their_lines():
    text = "Date: 2026-02-01 Status: Accepted Supersedes: none Superseded by:\nD-2"

    assert pairs(text, "Date", "Status", "Supersedes", "Superseded by") == [
        ("date", "2026-02-01"),
        ("status", "Accepted"),
        ("supersedes", "none"),
        ("superseded by", "D-2"),
    ]
    assert pairs("**Date:** today | **Status:** open", "Status")[0] == ("date", "today")
    assert len(read(text)) == 1


def test_a_label_may_itself_be_wrapped():
    assert pairs("Supersedes: none Superseded\nby: D-2", "Supersedes", "Superseded by") == [
        ("supersedes", "none"),
        ("superseded by", "D-2"),
    ]


@pytest.mark.parametrize(
    "text", ["- Decision: Send HTTP Status: 404", "Why: `a Status: b`", "Why: the status: none"]
)
def test_a_label_inside_a_sentence_is_not_a_joined_field(text):
    assert len(read(text, "Status")) == 1


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("`accepted`", "accepted"),
        ("✅ **Accepted** (2026-02-01)", "Accepted"),
        (":white_check_mark: _accepted_.", "accepted"),
        ("[Accepted](https://example.invalid/1), by all", "Accepted"),
        ("![Accepted](badge.svg)", "Accepted"),
        ("~~Proposed~~ Accepted", "Accepted"),
        ("In progress — scaffolding complete", "In progress"),
        ("in-review - since May", "in-review"),
        ("Superseded by [D-2](#d-2)", "Superseded by D-2"),
        ("ℹ️ 已采用", "已采用"),
        ("🟡", ""),
    ],
)
def test_undecorated(value, expected):
    assert undecorated(value) == expected


@settings(max_examples=settings().max_examples * 2)
@given(st.lists(st.sampled_from(LINES), max_size=6))
def test_the_shortcut_for_simple_bullets_changes_nothing(texts):
    body = numbered(texts, 3)
    scanned = [Line(1, "Text that needs a scan."), Line(2, "# Title"), *body]

    assert read_fields(body, ["Status"]) == read_fields(scanned, ["Status"])


@pytest.mark.parametrize(
    "text",
    [
        "Passed:\n- unit tests\nFailed:\n- none\nNot run:\n- e2e",
        "Passed:\n\n- unit tests Failed:\n- none Not run:\n- e2e",
        "**Passed:**\n\nunit tests\n\n**Failed:**\n\n1. none\n\nNot run: e2e\n\nOther text",
    ],
)
def test_what_follows_a_bare_label_ends_at_the_next_label(text):
    assert pairs(text, "Passed", "Failed", "Not run") == [
        ("passed", "unit tests"),
        ("failed", "none"),
        ("not run", "e2e"),
    ]


@pytest.mark.parametrize("wrapped", ["status: 404", "**Note:** b"])
def test_wrapping_a_bullet_does_not_cut_its_value(wrapped):
    assert pairs(f"- Why: a\n  {wrapped}", "Status") == pairs(f"- Why: a {wrapped}", "Status")


def test_fields_may_share_a_bullet():
    assert pairs("- Status: open · Date: today", "Date") == [("status", "open"), ("date", "today")]
