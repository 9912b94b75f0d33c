"""Ordinary ways to type a record, which are neither a rewrite nor a reason to miss it."""

import pytest

from tests.support.engine import codes, judge, only
from tests.support.records import DECISIONS, decisions, entry
from tests.support.sample_repo import Install

SPINE = "ai-state/DECISIONS.md"
TITLE = "## D-0001: Print on A4\n"
SUPERSEDE = [
    (SPINE, "Status: Accepted", "Status: Superseded"),
    (SPINE, "Superseded by: none", "Superseded by: D-0002"),
]
MARKED = [
    "## ~~D-0001: Print on A4~~\n",
    "## D-0001: ~~Print on A4~~\n",
    "## D-0001: Print on A4 (superseded)\n",
    f"{TITLE}\n> **Superseded by [D-0002](#d-0002).**\n",
]


@pytest.mark.parametrize("title", MARKED)
def test_a_superseded_spine_decision_may_be_marked_so(repo, title):
    Install.of_cases(repo, "context-spine").commit((SPINE, TITLE, title), *SUPERSEDE)

    assert codes(judge(repo)) == []


@pytest.mark.parametrize("title", MARKED[1:])
def test_one_that_is_still_accepted_may_not(repo, title):
    Install.of_cases(repo, "context-spine").commit((SPINE, TITLE, title))

    assert codes(judge(repo)) == ["spine-decision-rewritten"]


def test_a_spine_glob_asks_once_and_only_about_what_the_decision_says(repo):
    sources = {f"lib/{name}.py": "DAYS = 7\nWIDTH = 80\n" for name in "ab"}
    spine = Install.of_cases(repo, "context-spine", files=sources)
    spine.commit((SPINE, "Load them into one database.", "`DAYS` in `lib/*.py` stays at 7."))

    spine.commit(("lib/a.py", "80", "72"))
    assert codes(judge(repo)) == []

    spine.commit(*((path, "DAYS = 7", "DAYS = 9") for path in sources))
    finding = only(judge(repo), "evidence-drift")
    assert (finding.record, finding.drift.tier) == ("D-0002", "contradicted")


def test_a_wrapped_hard_stop_has_the_fingerprint_of_its_first_lost_line(repo):
    spine = Install.of_cases(repo, "context-spine")
    spine.commit(("AGENTS.md", "sends text", "sends\n  text"))
    spine.commit(("AGENTS.md", "text messages", "letters"))

    finding = only(judge(repo), "spine-authority-changed")

    assert finding.subject == "text messages"
    assert finding.message.startswith("`Anything that sends text messages` is no longer")


@pytest.mark.parametrize("joint", [" -- rationale:", "\n  - Rationale:", "; **Rationale:**"])
def test_a_kernel_rationale_may_be_set_apart_in_another_way(repo, joint):
    kernel = Install.of_cases(repo, "context-kernel")
    kernel.commit((".kernel/KERNEL.md", " — rationale:", joint))

    assert "kernel-decision-removed" not in codes(judge(repo))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [("Poll -- hourly.", "Poll — hourly.", []), ("Use --all.", "Use —all.", ["record-rewritten"])],
)
def test_two_hyphens_between_words_are_a_dash(install, old, new, expected):
    for text in (old, new):
        install.commit({DECISIONS: decisions(entry("D-001", "Poll", decision=text))})

    assert codes(judge(install)) == expected


def test_the_status_below_a_struck_one_counts(repo):
    adr = "# {}. Poll\n\n## Status\n\n{}\n\n## Decision\n\nPoll.\n"
    repo.commit({"docs/adr/0001-poll.md": adr.format(1, "Accepted")})
    repo.commit({"docs/adr/0001-poll.md": adr.format(1, "~~Accepted~~\n\nRejected")})
    repo.commit({"docs/adr/0001-poll.md": None})
    assert "adr-removed" not in codes(judge(repo))

    repo.commit({"docs/adr/0002-poll.md": adr.format(2, "~~Proposed~~\n\nAccepted")})
    repo.commit({"docs/adr/0002-poll.md": None})
    assert codes(judge(repo)) == ["adr-removed"]


@pytest.mark.parametrize("text", ["See src/a.py—the core.", "入口：src/a.py。", "（src/a.py）"])
def test_a_path_in_instructions_ends_at_a_dash_or_a_wide_mark(repo, text):
    repo.commit({"AGENTS.md": f"# Agents\n\n{text}\n", "src/a.py": "", "src/b.py": "B = 1\n"})
    repo.commit({"src/a.py": None})

    assert codes(judge(repo)) == ["instruction-path-gone"]
