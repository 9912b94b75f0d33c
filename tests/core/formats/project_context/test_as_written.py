"""Anchors, statuses and installs, in the forms that people write them."""

import pytest

from tests.support.engine import apply_fixes, audit, codes, judge, only
from tests.support.records import (
    D1,
    DECISIONS,
    MARKER,
    NOW,
    QUESTIONS,
    decisions,
    entry,
    questions,
)

DETAIL = "project-context/decisions/poll.md"
CODE = "".join(f"LIMIT_{n} = {n}\n" for n in range(9))


def cite(repo, path, text):
    """Adds a file, and an answered question whose body is `text`."""
    pin = repo.commit({path: CODE})[:7]
    repo.commit({QUESTIONS: questions(entry("Q-001", "Why", "answered") + text.format(pin=pin))})
    return pin


ANCHORS = [
    ("app/[id]/page.tsx", "- Evidence: see app/[id]/page.tsx@{pin}."),
    ("app/[id]/page.tsx", "- Evidence: app/\\[id\\]/page.tsx@{pin}"),
    ("app/(shop)/+page.ts", "- Evidence: (app/(shop)/+page.ts@{pin})"),
    ("tools/tide table.py", "- Evidence: `tools/tide table.py@{pin}`"),
    ("tools/tide table.py", "- Evidence: as in tools/tide table.py@{pin}"),
    ("pkg/@ui/a@2x.css", "- Evidence: `pkg/@ui/a@2x.css@{pin}`"),
    ("Dockerfile", "- Evidence: `Dockerfile@{pin}`"),
    ("src/a.py", "- Evidence: 詳細はsrc/a.py@{pin}を参照"),
    ("文書/潮.md", "- Evidence: 詳細は文書/潮.md@{pin}を参照"),
    ("src/a.py", "- Evidence: src/a.py:3-9@{pin}"),
    ("src/a.py", "- Evidence: `src/a.py#L3@{pin}`"),
    ("src/a.py", "- Evidence: **src/a.py@{pin}**, _pr:tides#1_"),
    ("src/a.py", "- Evidence: _src/a.py@{pin}_"),
    ("src/a.py", "- Evidence: `git show src/a.py@{pin}`"),
    ("src/a.py", "\n**evidence:** `src/a.py@{pin}`"),
    ("src/a.py", "\n### Evidence\n\n| File |\n|---|\n| src/a.py@{pin} |"),
    ("src/a.py", "\nEvidence\n--------\n\n1. `src/a.py@{pin}`"),
]


@pytest.mark.parametrize(("path", "text"), ANCHORS)
def test_an_anchor_is_watched_and_can_be_moved(install, path, text):
    cite(install, path, text)
    assert codes(audit(install)) == []

    install.commit({path: "LIMIT = 9\n" + CODE})
    finding = only(judge(install), "evidence-drift")
    assert (finding.record, finding.cites) == ("Q-001", path)

    head = install.commit({path: None, "lib/new.py": install.read(path)})[:7]
    apply_fixes(install, judge(install))
    assert codes(audit(install)) == []
    assert "lib/new.py" in install.read(QUESTIONS)
    assert head in install.read(QUESTIONS)


LINKS = [
    "- Evidence: [limits](../src/a.py)@{pin}",
    "- Evidence: [src/a.py](../src/a.py#L3)@{pin}.",
    "- Evidence: **[`a.py`](<../src/a.py>)** @ `{pin}`",
    "\nSee [the limits](/src/a.py)@{pin} for why.",
]


@pytest.mark.parametrize("text", [*LINKS, '- Evidence: [a](../src/a.py "The limits")@{pin}'])
def test_a_pin_after_a_link_is_watched(install, text):
    cite(install, "src/a.py", text)
    assert codes(audit(install)) == []

    install.commit({"src/a.py": "LIMIT = 9\n" + CODE})

    finding = only(audit(install), "evidence-drift")
    assert (finding.record, finding.cites) == ("Q-001", "src/a.py")


@pytest.mark.parametrize("text", LINKS)
def test_a_pin_after_a_link_follows_a_move(install, text):
    cite(install, "src/a.py", text)
    head = install.commit({"src/a.py": None, "lib/new.py": CODE})[:7]

    apply_fixes(install, judge(install))

    assert codes(audit(install)) == []
    assert "../lib/new.py" in install.read(QUESTIONS)
    assert head in install.read(QUESTIONS)


def test_a_word_after_a_link_is_a_mistyped_pin_only_in_evidence(install):
    cite(install, "src/a.py", "\nAsk [the author](../src/a.py)@harbour.")
    assert codes(audit(install)) == []

    install.commit({QUESTIONS: install.read(QUESTIONS) + "\n- Evidence: [a](../src/a.py)@HEAD\n"})
    assert "not a hash" in only(audit(install), "evidence-unverifiable").message


@pytest.mark.parametrize(
    ("pin", "cause"),
    [
        ("4fa91c", "too short"),
        ("4FA91C0", "capital"),
        ("a" * 41, "too long"),
        ("HEAD", "not a hash"),
    ],
)
def test_a_mistyped_pin_names_its_cause(install, pin, cause):
    cite(install, "src/a.py", f"- Evidence: `src/a.py@{pin}`")

    assert cause in only(audit(install), "evidence-unverifiable").message


@pytest.mark.parametrize(
    "evidence",
    [
        "actions/checkout@0123abc, `vercel/next.js@0123abc`, github.com/ada/tides@0123abc",
        "ada@example.com, react@18.2.0, `src@latest`, node@0123abc",
        "`npm run review:all`, the `session:start` event",
        "**pr:tides#12**, pr:tides#12's test, pr:tides#12を参照, <url:https://example.com>",
    ],
)
def test_what_only_looks_like_a_mistake_is_left_alone(install, evidence):
    cite(install, "src/a.py", f"- Evidence: {evidence}")

    assert codes(audit(install)) == []


def test_an_orphaned_pin_on_a_file_that_was_here_is_no_other_repository(install):
    cite(install, "old/a.py", "- Evidence: old/a.py@0123abc")
    install.commit({"old/a.py": None})

    # The pin counts from the commit that brought it in, so the deletion is drift.
    assert codes(audit(install)) == ["evidence-drift", "evidence-unverifiable"]


def test_an_anchor_outside_any_entry_belongs_to_its_file(install):
    install.commit({NOW: install.read(NOW) + f"\n- Evidence: src/tides.py@{install.head[:7]}\n"})
    install.commit({"src/tides.py": "STEP = 1\n"})

    finding = only(judge(install), "evidence-drift")

    assert (finding.path, finding.record, finding.severity) == (NOW, None, "warning")


@pytest.mark.parametrize("text", ["- Evidence: `{}:3`", "- Evidence: see {}.", "- Files: {}"])
def test_a_path_with_no_pin_is_watched_only_for_deletion_and_renaming(install, text):
    cite(install, "src/a.py", text.format("src/a.py"))

    install.commit({"src/a.py": CODE + "MORE = 1\n"})
    assert codes(judge(install)) == []
    install.commit({"src/a.py": None, "lib/b.py": CODE})
    apply_fixes(install, judge(install))
    assert install.read(QUESTIONS).endswith(text.format("lib/b.py"))
    install.commit({"lib/b.py": None})
    assert only(judge(install), "evidence-drift").drift.change == "deletes it"


def test_a_record_may_name_the_file_that_its_own_pull_request_deletes(install):
    record = entry("Q-001", "Why", "answered", evidence="`src/tides.py`")
    install.commit({"src/tides.py": None, QUESTIONS: questions(record)})

    assert codes(judge(install)) == []


@pytest.mark.parametrize(
    "status",
    [
        "**Status:** {}",
        "- status: 🟡 **{}** (since May)",
        "Date: 2026-09-01 Status: {}",
        "### Status\n\n{}",
        "| Field | Value |\n|---|---|\n| Status | {} |",
    ],
)
def test_a_status_is_read_in_any_style_and_goes_into_the_index(install, status):
    install.commit(
        {DECISIONS: decisions(D1) + f"\n## D-002: Poll\n\n{status.format('candidate')}\n"}
    )
    assert codes(audit(install)) == ["retired-status", "stale-index"]

    apply_fixes(install, audit(install))

    [row] = [line for line in install.read(DECISIONS).splitlines() if "`D-002`" in line]
    assert "proposed" in row
    assert codes(audit(install)) == []


def test_the_index_fix_never_guesses_a_status_but_the_generator_may(install):
    unread = "## D-002: Poll\n\nStatus=on hold\n"

    install.commit({DECISIONS: decisions(D1, unread, indexed=[D1])})
    finding = only(audit(install), "stale-index")
    install.commit({DECISIONS: decisions(D1, unread)})

    assert finding.fix is None
    assert "write the status of `D-002`" in finding.message
    assert codes(audit(install)) == []


def test_a_status_with_no_word_is_reported(install):
    install.commit({QUESTIONS: questions("## Q-001: Why\n\n- Status: ✅\n")})

    assert "`✅`" in only(audit(install), "invalid-status").message


@pytest.mark.parametrize(
    "status",
    [
        "- Status:",
        "- **Status:**\n- Date: 2026-09-01",
        "Status: <!-- open? -->",
        "| Status | |\n|-|-|",
    ],
)
def test_an_empty_status_is_reported(install, status):
    install.commit({QUESTIONS: questions(f"## Q-001: Why\n\n{status}\n")})

    finding = only(audit(install), "invalid-status")

    assert finding.message.startswith("`Q-001` has no status. Write `open`")
    assert "Status" in install.read(QUESTIONS).splitlines()[finding.line - 1]


@pytest.mark.parametrize(
    "body",
    [
        "Nobody knows.",
        "- Status:\n  open",
        "Status:\n\n```\n503 Service Unavailable\n```",
        "### The reply\n\n- Status:",
        "- Status:\n\n### Status\n\nopen",
    ],
)
def test_a_status_that_is_absent_or_stated_elsewhere_is_not_empty(install, body):
    install.commit({QUESTIONS: questions(f"## Q-001: Why\n\n{body}\n")})

    assert codes(audit(install)) == []


@pytest.mark.parametrize(
    "heading", ["## D-001 — ", "### D-001: ", "# D-001 ", "## **D-001:** ", "## [D-001] "]
)
def test_an_entry_under_any_heading_is_kept_and_protected(install, heading):
    install.commit({DECISIONS: decisions(D1.replace("## D-001: ", heading), indexed=[])})
    assert codes(judge(install)) == []

    install.commit({DECISIONS: decisions()})
    assert codes(judge(install)) == ["record-removed"]


@pytest.mark.parametrize(
    "text", ["Owner: Ada Last reviewed: 2026-01-01", "Owner: Ada Last\nreviewed:\n2026-01-01"]
)
def test_a_review_date_that_a_formatter_moved_is_read(install, text):
    install.commit({NOW: f"# Now\n\n{text}\n"})

    assert codes(audit(install)) == ["stale-current-state"]


@pytest.mark.parametrize(
    ("text", "counts"),
    [("See @./AGENTS.md.", True), ("`@AGENTS.md`", False), ("```\n@AGENTS.md\n```", False)],
)
def test_an_import_of_the_managed_block_counts_outside_code(install, text, counts):
    install.commit({"CLAUDE.md": text})

    assert codes(audit(install)) == ([] if counts else ["missing-instruction-block"])


@pytest.mark.parametrize(
    "change",
    [
        {
            MARKER: None,
            "project-context/SKILL.md": None,
            "project-context/global/GUARDRAILS.md": None,
        },
        {"AGENTS.md": None, "CLAUDE.md": "Read `project-context/DECISIONS.md` first.\n"},
    ],
    ids=["registries only", "migrated"],
)
def test_a_detail_record_may_be_plain_where_the_install_is(install, change):
    install.commit({DETAIL: "# D-002: Poll\n\n- Statement: Poll hourly.\n"})
    assert codes(audit(install)) == ["missing-frontmatter"]

    install.commit(change)
    assert codes(audit(install)) == []
    install.commit({DETAIL: install.read(DETAIL).replace("hourly", "daily")})
    assert only(judge(install), "record-rewritten").record == "D-002"
