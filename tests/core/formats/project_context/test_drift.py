import pytest

from tests.support.engine import apply_fixes, audit, codes, judge, only
from tests.support.records import D1, DECISIONS, decisions, entry

UPLOAD = (
    "MAX_TRIES = 3\nCOLOUR = 'red'\n\n\ndef upload(reading):\n    return send(reading)\n\n\n"
    "def greet():\n    return 'hello'\n"
)


def cite(repo, evidence="`src/upload.py@{pin}`", status="accepted", files=None):
    pin = repo.commit(files or {"src/upload.py": UPLOAD})[:7]
    record = entry(
        "D-002",
        "Give up early",
        status,
        decision="Stop after `MAX_TRIES` attempts.",
        evidence=evidence.format(pin=pin),
    )
    repo.commit({DECISIONS: decisions(D1, record)})
    return pin


def edit(repo, old, new, path="src/upload.py"):
    return repo.commit({path: repo.read(path).replace(old, new)})


def test_first_drift_asks_whether_the_record_still_holds(install):
    pin = cite(install)
    edit(install, "= 3", "= 9")

    finding = only(judge(install), "evidence-drift")

    assert (finding.state, finding.severity, finding.blocking) == ("introduced", "warning", False)
    assert (finding.path, finding.line, finding.record) == (DECISIONS, 22, "D-002")
    assert finding.message == (
        "Does `D-002` still hold? It rests on `src/upload.py`, where this pull request changes "
        "`MAX_TRIES`. If it holds, run `context-steward repin D-002 | git apply`. "
        "If not, supersede it (next free ID: `D-003`)."
    )
    assert (finding.drift.path, finding.drift.line) == ("src/upload.py", 1)
    assert finding.drift.statement == "Stop after `MAX_TRIES` attempts."

    edit(install, "= 9", "= 12")
    later = only(judge(install), "evidence-drift").message
    assert later.endswith(f"Since its pin, `{pin}`, 2 commits changed that path.")


def test_a_record_that_had_drifted_speaks_only_when_its_subject_changes(install):
    cite(install)
    edit(install, "red", "blue")

    edit(install, "hello", "hi")
    unrelated = only(judge(install), "evidence-drift")
    edit(install, "MAX_TRIES", "LIMIT")
    relevant = only(judge(install), "evidence-drift")

    assert (unrelated.state, unrelated.severity) == ("introduced", "notice")
    assert (relevant.state, relevant.severity, relevant.drift.commits) == (
        "introduced",
        "warning",
        3,
    )


def test_a_formatter_neither_warns_nor_uses_up_the_first_warning(install):
    cite(install)

    edit(install, "'", '"')
    assert only(judge(install), "evidence-drift").severity == "notice"
    edit(install, "hello", "hi")
    assert only(judge(install), "evidence-drift").severity == "warning"


def test_drift_that_the_pull_request_leaves_alone_is_inherited(install):
    cite(install)
    edit(install, "= 3", "= 9")
    install.commit({"README.md": "Hello\n"})

    finding = only(judge(install), "evidence-drift")

    assert (finding.state, finding.drift.commits) == ("inherited", None)


def test_changing_the_file_back_fixes_the_drift(install):
    cite(install)
    edit(install, "= 3", "= 9")
    edit(install, "= 9", "= 3")

    assert only(judge(install), "evidence-drift").state == "fixed"


@pytest.mark.parametrize("status", ["superseded", "rejected"])
def test_a_withdrawn_record_is_only_ever_a_notice(install, status):
    cite(install, status=status)
    install.commit({"src/upload.py": None})

    assert only(judge(install), "evidence-drift").severity == "notice"


def test_an_orphaned_pin_still_hears_of_changes_but_warns_once(install):
    cite(install, "src/upload.py@0123abc")

    edit(install, "red", "blue")
    first = judge(install)
    edit(install, "hello", "hi")

    assert only(first, "evidence-unverifiable").state == "inherited"
    assert only(first, "evidence-drift").severity == "warning"
    assert only(judge(install), "evidence-drift").severity == "notice"


def test_a_deleted_file_warns_even_after_earlier_drift(install):
    cite(install)
    edit(install, "red", "blue")
    install.commit({"src/upload.py": None})

    finding = only(judge(install), "evidence-drift")

    assert (finding.severity, finding.drift.change, finding.fix) == ("warning", "deletes it", None)


@pytest.mark.parametrize(
    ("evidence", "code", "corrected"),
    [
        ("`src/upload.py@{pin}`", "evidence-drift", "`lib/send.py@{head}`"),
        (
            "[it](../src/upload.py@{pin}#L1)",
            "broken-relative-link",
            "[it](../lib/send.py@{head}#L1)",
        ),
    ],
)
def test_a_rename_comes_with_the_corrected_anchor(install, evidence, code, corrected):
    cite(install, evidence)
    base = install.head
    head = install.commit({"src/upload.py": None, "lib/send.py": UPLOAD.replace("red", "blue")})

    verdict = judge(install)
    apply_fixes(install, verdict)

    assert "`lib/send.py`" in only(verdict, code).message
    assert corrected.format(head=head[:7]) in install.read(DECISIONS)
    assert codes(judge(install, base)) == ["evidence-pin-unmerged"]


def test_a_renamed_folder_and_file_on_one_line_are_fixed_together(install):
    files = {"src/api/a.py": "A = 1\n", "src/api/b.py": "B = 2\n", "src/upload.py": UPLOAD}
    cite(install, "src/api@{pin}, src/upload.py@{pin}", files=files)
    moved = {path.replace("src/", "lib/"): text for path, text in files.items()}
    head = install.commit(dict.fromkeys(files) | moved)[:7]

    apply_fixes(install, judge(install))

    assert f"lib/api@{head}, lib/upload.py@{head}\n" in install.read(DECISIONS)
    assert codes(audit(install)) == []


def test_a_new_record_with_an_old_pin_is_introduced(install):
    pin = install.head[:7]
    install.commit({"src/tides.py": "STEP = 30\n"})
    install.commit(
        {DECISIONS: decisions(D1, entry("D-002", "Poll", evidence=f"src/tides.py@{pin}"))}
    )

    finding = only(judge(install), "evidence-drift")

    assert (finding.state, finding.severity) == ("introduced", "warning")
    assert "`context-steward repin D-002 | git apply`" in finding.message


def test_a_pin_on_a_branch_that_is_not_under_review_does_not_resolve(install):
    install.branch("elsewhere")
    pin = install.commit({"other.txt": "x"})[:7]
    install.switch("main")
    install.git("branch", pin)  # a branch named like the pin must not stand in for it
    install.commit(
        {DECISIONS: decisions(D1, entry("D-002", "Poll", evidence=f"src/tides.py@{pin}"))}
    )

    assert codes(audit(install)) == ["evidence-unverifiable"]


def test_a_change_of_mode_is_drift(install):
    cite(install)
    (install.path / "src/upload.py").chmod(0o755)
    install.commit()

    assert codes(audit(install)) == ["evidence-drift"]


@pytest.mark.parametrize(
    "evidence", ["../../outside.py@{pin}", "/home/ada/x.py@{pin}", "https://example.com/a.py@{pin}"]
)
def test_a_path_outside_the_repository_is_ignored(install, evidence):
    cite(install, evidence)

    assert codes(audit(install)) == []


def test_repinning_says_which_commits_it_vouches_for(install):
    old = cite(install)
    new = install.commit({"src/upload.py": UPLOAD.replace("3", "9")}, message="Try harder")[:7]
    edit(install, old, new, DECISIONS)

    verdict = judge(install)

    assert codes(verdict) == ["evidence-repinned"]
    assert f"vouches for 1 commit to it: `{new} Try harder`" in verdict.findings[0].message
    assert codes(verdict, "fixed") == ["evidence-drift"]


def test_repinning_along_with_new_text_needs_no_notice(install):
    old = cite(install)
    new = edit(install, "= 3", "= 9")[:7]
    text = install.read(DECISIONS).replace(old, new) + "- Rationale: Now nine.\n"
    install.commit({DECISIONS: text})

    assert codes(judge(install)) == []


def test_every_way_of_citing_a_renamed_file_is_mended_but_a_reference(install):
    cited = "{0}@{1} [a](../{0}@{1}) [b](../{0}#L2), doc:wiki:src/upload.py@{2}"
    pin = cite(install, cited.format("src/upload.py", "{pin}", "{pin}"))
    head = install.commit({"src/upload.py": None, "lib/send.py": UPLOAD})[:7]

    verdict = judge(install)
    apply_fixes(install, verdict)

    assert codes(verdict) == ["broken-relative-link", "evidence-drift"]
    assert cited.format("lib/send.py", head, pin) in install.read(DECISIONS)
