"""What a person would take for a record, a status or a citation is read, or gets a reason."""

import pytest

from tests.support.engine import apply_fixes, audit, codes, judge, only
from tests.support.records import D1, DECISIONS, QUESTIONS, decisions, entry, questions
from tests.support.sample_repo import Install

Q1 = entry("Q-001", "Why", "answered")
Q2 = "\n" + entry("Q-002", "How", "open")


def unread(verdict):
    return [f for f in verdict.findings if f.is_own and f.code == "unread-text"]


def ask(install, text):
    install.commit({QUESTIONS: questions(Q1) + text})
    return judge(install)


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        ("\n```\n", "", "code fence"),
        ("\n<!-- to do\n", "", "HTML comment"),
        ("\n```sh\nmake\n", "\n```py\nrun()\n```\n", "code fence"),
    ],
)
def test_a_new_record_in_an_unclosed_block(install, before, after, kind):
    verdict = ask(install, before + Q2 + after)

    [finding] = unread(verdict)
    assert finding.message.startswith(f"`Q-002: How` is not read. The {kind} on line 7 is never")
    assert (finding.severity, verdict.blocking) == ("warning", False)


def test_an_old_unclosed_block_is_news_only_for_the_record_that_is_added_to_it(install):
    ask(install, "\n```\n" + Q2)

    verdict = ask(install, "\n```\n" + Q2 + "\n" + entry("Q-003", "When", "open"))

    assert [finding.subject for finding in unread(verdict)] == ["Q-003: When"]


def test_an_unclosed_block_that_hides_no_heading_is_a_notice(install):
    assert [f.severity for f in unread(ask(install, "\n```sh\n# build\nmake\n"))] == ["notice"]


def test_a_closed_example_is_not_reported(install):
    assert codes(ask(install, f"\n````md\n{Q2}\n```py\nrun()\n```\n````\n")) == []


def test_damage_that_an_error_names_is_not_reported_twice(install):
    install.commit({DECISIONS: decisions(D1).replace("## D-001", "```\n## D-001")})

    assert codes(judge(install)) == ["record-removed"]


def test_a_format_that_nobody_signed_up_to_only_gets_a_notice(repo):
    repo.commit({"AGENTS.md": "# Agents\n\n```\nmake\n\n## Style\n"})

    assert [finding.severity for finding in unread(audit(repo))] == ["notice"]


def test_a_windows_1252_byte_outside_frozen_text(install):
    install.commit({QUESTIONS: (questions(Q1) + "- Evidence: `café.py`\n").encode("cp1252")})

    [finding] = unread(judge(install))
    assert finding.message == "`QUESTIONS.md` is not valid UTF-8 on line 6. Save it as UTF-8."


@pytest.mark.parametrize(
    "heading",
    [
        *("## q-004: How", "## Q004: How", "## Q-4: How", "## Q–004 — How", "##Q-004: How"),
        *("**Q-004: How**", "## Question Q-004: How", "## 2026-03-01 — Q-004: How"),
        *("\ufeff## Q-004: How", "##\xa0Q-004: How"),
    ],
)
def test_a_heading_that_nearly_starts_an_entry(install, heading):
    [finding] = unread(ask(install, f"\n{heading}\n"))

    assert (finding.line, finding.severity) == (7, "warning")


@pytest.mark.parametrize("heading", ["### Q3: plans", "### About Q-001", "### ISO-8601: dates"])
def test_a_heading_that_does_not(install, heading):
    assert codes(ask(install, f"\n{heading}\n")) == []


@pytest.mark.parametrize(
    "status",
    ["Status open", "- _Status_ `open`", "| Status | open |", "- Status: [ ] answered [x] open"],
)
def test_a_loosely_written_status_is_read(install, status):
    assert codes(ask(install, f"\n## Q-002: How\n\n{status}\n")) == []
    assert codes(ask(install, "")) == []  # only an open question may be withdrawn


@pytest.mark.parametrize("status", ["### Status\n\n### Notes", "Status unclear", "| Status |"])
def test_a_status_that_cannot_be_read(install, status):
    verdict = ask(install, f"\n## Q-002: How\n\n{status}\n")

    assert [(f.record, f.line) for f in unread(verdict)] == [("Q-002", 9)]
    assert not verdict.blocking


@pytest.mark.parametrize("ref", ["main", "v1.2.0", "v2", "1.2.3-rc.1", "release/1.2"])
def test_a_tag_or_a_branch_for_a_pin(install, ref):
    finding = only(ask(install, f"- Evidence: src/tides.py@{ref}.\n"), "evidence-unverifiable")
    assert f"to `{ref}`, which is not a hash" in finding.message

    head = install.commit({"src/tides.py": None, "src/sea.py": "STEP = 60\n"})
    apply_fixes(install, judge(install))
    assert f"src/sea.py@{head[:7]}" in install.read(QUESTIONS)
    assert codes(audit(install)) == []


def test_what_only_looks_like_a_pin(install):
    pin = install.commit({"img/icon/a.png": "", "app/[id]/page.tsx": ""})[:7]
    text = f"- Evidence: img/icon@2x.png, src@1.2.3, ada@example.org, app/[id]@{pin}\n"

    assert codes(ask(install, text)) == []


def test_a_pin_after_a_reference_style_link(install):
    [finding] = unread(ask(install, "- Evidence: [code][r]@a1b2c3d\n\n[r]: ../src/tides.py\n"))

    assert finding.message.endswith("Write the path itself, as `PATH@a1b2c3d`.")


@pytest.mark.parametrize("form", ["{}.", "[code]({}#L1)", "url:{}"])
def test_a_permalink_gets_the_anchor_that_ends_the_notice(install, form):
    pin = install.commit({"a.txt": ""})
    text = "- Evidence: " + form.format(f"https://github.com/o/r/blob/{pin}/src/tides.py")

    [finding] = unread(ask(install, f"{text}\n"))

    assert finding.severity == "notice"
    assert finding.message.endswith(f"add `src/tides.py@{pin[:12]}`.")
    assert codes(ask(install, f"{text} `src/tides.py@{pin[:12]}`\n")) == []
    assert codes(ask(install, text.replace("tides", "elsewhere"))) == []


def test_an_index_that_the_base_lacks_is_asked_of_the_next_edit_and_its_fix_ends_that(install):
    install.commit({DECISIONS: f"# Decisions\n\n{D1}"})
    base = install.commit({"src/other.py": ""})
    assert not judge(install).blocking

    install.commit({DECISIONS: f"# Decisions\n\n{D1}- Owner: Ada\n"})
    assert judge(install).blocking
    apply_fixes(install, judge(install))

    assert codes(judge(install, base)) == []


SPINE = "ai-state/DECISIONS.md"
KERNEL = ".kernel/KERNEL.md"
PROJECT = "projects/ticket-office"
LAST = "last summer\n"


@pytest.mark.parametrize(
    ("name", "edit", "severity"),
    [
        ("context-spine", (SPINE, "", "\n## d-0004: Feed\n"), "warning"),
        ("context-spine", ("ai-state/tasks/t-0002.md", "# Feed\n"), "warning"),
        ("context-kernel", (KERNEL, LAST, f"{LAST}\nUse tins — rationale: mice\n"), "warning"),
        ("context-kernel", (KERNEL, LAST, f"{LAST}\nWe use tins.\n"), "notice"),
        ("synthesis", (f"{PROJECT}/CONTEXT.md", "2026-03-02", "2 March 2026"), "notice"),
    ],
)
def test_near_misses_in_other_formats(repo, name, edit, severity):
    Install.of_cases(repo, name).commit(edit)

    assert [(f.path, f.severity) for f in unread(judge(repo))] == [(edit[0], severity)]


def test_a_session_with_its_date_in_words(repo):
    text = "\n### March 3, 2026: Sold out\n\n### Decision 1\n"
    Install.of_cases(repo, "synthesis").commit((f"{PROJECT}/sessions/2026-03.md", "", text))

    assert only(judge(repo), "synthesis-sessions-missing").subject == "March 3, 2026"
