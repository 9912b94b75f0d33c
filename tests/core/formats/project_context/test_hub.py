import pytest

from tests.support.engine import codes, judge, only
from tests.support.records import CONFIG, GUARDRAILS, GUARDRAILS_TEXT, MARKER, entry, marker

RELAXED = "# Guardrails\n\nSecrets are fine.\n"
RESTAMPED = {GUARDRAILS: RELAXED, MARKER: marker({GUARDRAILS: RELAXED})}
SYNC = "chore(project-context): push from the Hub\n\nSource-Commit: 5e5e5e5\nProject-Id: tides"


def test_editing_a_pushed_file_says_where_the_change_belongs(install):
    install.commit({GUARDRAILS: RELAXED})

    finding = only(judge(install), "pushed-file-modified")

    assert (finding.line, finding.blocking) == (3, True)
    assert "make the change in the Hub. If you disagree, add a question" in finding.message


def test_editing_it_again_is_introduced_again(install):
    install.commit({GUARDRAILS: RELAXED})
    install.commit({GUARDRAILS: RELAXED + "Really.\n"})

    assert only(judge(install), "pushed-file-modified").state == "introduced"


def test_changed_line_ends_are_named_as_the_cause(install):
    install.commit({GUARDRAILS: GUARDRAILS_TEXT.replace("\n", "\r\n")})

    assert "only in its line ends" in only(judge(install), "pushed-file-modified").message


@pytest.mark.parametrize(
    ("files", "verb"),
    [
        (RESTAMPED, "changes"),
        ({GUARDRAILS: None, MARKER: marker()}, "removes"),
        ({GUARDRAILS: None, MARKER: None}, "removes"),
    ],
)
def test_editing_a_file_with_its_stamp_is_caught(install, files, verb):
    install.commit(files)

    finding = only(judge(install), "pushed-stamp-changed")

    assert (finding.path, finding.blocking) == (MARKER, True)
    assert f"{verb} the stamp of `global/GUARDRAILS.md`" in finding.message


def test_a_hub_sync_passes_even_with_the_base_merged_in(install):
    install.branch("hub-sync")
    install.commit(RESTAMPED, message=SYNC)
    install.switch("main")
    install.commit({"README.md": "Hello\n"})
    install.switch("hub-sync")
    install.git("merge", "--no-edit", "main")

    assert codes(judge(install, "main")) == []


@pytest.mark.parametrize(
    ("extra", "message", "pull", "cause"),
    [
        ({}, SYNC, {"from_fork": True}, "comes from a fork"),
        ({"src/tides.py": "STEP = 1\n"}, SYNC, {}, "also changes `src/tides.py`"),
        ({GUARDRAILS: RELAXED}, "Tweak", {}, "has no `Source-Commit` trailer"),
    ],
)
def test_an_imitation_of_a_sync_is_told_why_it_is_none(install, extra, message, pull, cause):
    base = install.head
    install.commit(RESTAMPED, message=SYNC)
    install.commit(extra, message=message)

    assert cause in only(judge(install, base, **pull), "pushed-stamp-changed").message


def test_with_senders_the_author_decides_and_the_trailer_does_not(install):
    install.commit({CONFIG: "hub: {senders: [Olive]}\n"})
    install.commit(RESTAMPED, message=SYNC)

    assert codes(judge(install, author="olive")) == []
    assert codes(judge(install, author="mallory")) == ["pushed-stamp-changed"]


def test_a_first_install_brings_its_stamps(install):
    stamped = install.read(MARKER)
    install.commit({MARKER: None})
    install.commit({MARKER: stamped})

    assert codes(judge(install)) == []


def test_mending_a_broken_marker_is_blamed_for_nothing_that_it_hid(install):
    stamped = install.read(MARKER)
    install.commit({MARKER: stamped + ",", GUARDRAILS: RELAXED})
    install.commit({MARKER: stamped})

    verdict = judge(install)

    assert codes(verdict) == []
    assert codes(verdict, "inherited") == ["pushed-file-modified"]


def test_plan_errors_from_a_syncs_new_epic_do_not_block_it(install):
    install.commit({"project-context/PLAN.md": entry("M-001", "Import", "active")})
    epic = {"project-context/blueprint/EPIC.md": "- **E-001 — Import.** All ports.\n"}
    install.commit(epic | {MARKER: marker(epic | {GUARDRAILS: GUARDRAILS_TEXT})}, message=SYNC)

    verdict = judge(install)

    assert "Hub sync" in only(verdict, "plan-item-unanchored").waiver
    assert (verdict.blocking, verdict.conclusion("doctor")) == (False, "neutral")


def test_a_merge_group_takes_its_sync_status_from_its_pull_request(install):
    base = install.head
    install.branch("hub-sync")
    queued = install.commit(RESTAMPED, message=SYNC)
    install.branch("queue", base)
    install.commit(RESTAMPED, message="Squashed by the queue")

    assert codes(judge(install, base, queued_head=queued)) == []
    assert codes(judge(install, base)) == ["pushed-stamp-changed"]
