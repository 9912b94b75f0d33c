"""Editing a stale line is not mending it."""

import pytest

from tests.support.engine import apply_fixes, audit, judge, review

LINE = "Uploads go through `src/up.py`, which calls `send_batch`. Run `make sync`."
OTHERS = "# Notes\n\nKeep commits small.\n\nBe kind.\n\n"
START = {
    "src/up.py": "UP = 1\n",
    "src/send.py": "def send_batch():\n    pass\n",
    "Makefile": "sync:\n\tup\n",
    "CLAUDE.md": f"{OTHERS}{LINE}\n",
}
BREAK = {"src/up.py": None, "src/send.py": "def push():\n    pass\n", "Makefile": "all:\n\tup\n"}
STALE = ["send_batch", "src/up.py", "sync"]
REWORDED = "Do not bypass `src/up.py` or `send_batch`, and never skip `make sync`."
EDITS = {
    "bulleted": {"CLAUDE.md": f"{OTHERS}- {LINE}\n"},
    "reworded": {"CLAUDE.md": f"{OTHERS}{REWORDED}\n"},
    "moved up": {"CLAUDE.md": f"{LINE}\n\n{OTHERS}"},
    "renamed": {"CLAUDE.md": None, "AGENTS.md": START["CLAUDE.md"]},
    "moved out": {"CLAUDE.md": OTHERS, "src/AGENTS.md": f"{REWORDED}\n"},
}


def cited(findings):
    return sorted(each.cites for each in findings)


@pytest.mark.parametrize("edit", EDITS)
def test_the_pull_request_that_breaks_and_edits_a_line_is_told(repo, edit):
    repo.commit(START)
    repo.commit(BREAK | EDITS[edit])

    assert cited(judge(repo).findings) == cited(audit(repo).findings) == STALE


@pytest.mark.parametrize("edit", EDITS)
def test_a_later_edit_is_not_blamed_and_hides_nothing(repo, edit):
    repo.commit(START)
    culprit = repo.commit(BREAK)[:7]
    repo.write(EDITS[edit])
    assert cited(audit(repo, head=None).findings) == STALE
    repo.commit()

    assert not judge(repo).findings
    assert cited(item for item in review(repo).items if culprit in item.summary) == STALE


def test_a_half_corrected_line_keeps_its_other_half(repo):
    repo.commit(START)
    repo.commit(BREAK)
    repo.commit({"CLAUDE.md": START["CLAUDE.md"].replace("send_batch", "push")})

    assert cited(audit(repo).findings) == ["src/up.py", "sync"]


@pytest.mark.parametrize("space", [" ", "\n"])
def test_a_sentence_that_now_says_so_is_mended_and_the_next_is_not(repo, space):
    repo.commit(START)
    line = f" `src/up.py` and `send_batch`{space}were removed. Run `make sync`."
    repo.commit(BREAK | {"CLAUDE.md": f"{OTHERS}{line}\n"})

    assert cited(judge(repo).findings) == cited(audit(repo).findings) == ["sync"]


@pytest.mark.parametrize(
    ("line", "stale"),
    [
        ("Edit `src/put.py`. Then test `src/up.py`.", ["src/up.py"]),
        ("Edit `src/put.py`. A file called `src/up.py` would never be loaded.", []),
    ],
)
def test_the_old_path_beside_the_new_is_stale_unless_its_sentence_is_new(repo, line, stale):
    repo.commit(START | {"CLAUDE.md": "Edit `src/up.py`. Then test `src/up.py`.\n"})
    repo.commit({"src/up.py": None, "src/put.py": "UP = 1\n", "CLAUDE.md": f"{line}\n"})

    assert cited(judge(repo).findings) == stale


def test_a_line_that_comes_from_another_folder_does_not_cite_that_folder(repo):
    repo.commit({"web/AGENTS.md": "Keep read / write apart.\n", "web/a.py": "", "AGENTS.md": ""})
    repo.commit({"web/AGENTS.md": None, "AGENTS.md": "Keep read / write apart.\n"})

    assert not audit(repo).findings


def test_moving_a_file_again_is_not_blamed_for_the_first_move(repo):
    repo.commit(START)
    repo.commit({"src/up.py": None, "lib/src/up.py": "UP = 1\n"})
    assert cited(judge(repo).findings) == ["src/up.py"]
    repo.commit({"lib/src/up.py": None, "pkg/up.py": "UP = 1\n"})

    assert not judge(repo).findings
    assert "`pkg/up.py`" in audit(repo).findings[0].message


def settings(tries, python, node):
    return {
        "src/up.py": f"MAX_TRIES = {tries}\nWAIT_MS = {tries}0_000\n",
        "pyproject.toml": f'[project]\nname = "up"\nrequires-python = ">={python}"\n',
        ".nvmrc": f"{node}\n",
    }


OLD, NEW = settings(3, "3.11", 18), settings(10, "3.13", 22)


@pytest.mark.parametrize("file", ["CLAUDE.md", "AGENTS.md"], ids=["in place", "renamed"])
@pytest.mark.parametrize(
    ("line", "was", "wrong", "right"),
    [
        ("Uploads stop after `MAX_TRIES` ({}).", 3, 100, 10),
        ("Uploads stop after `MAX_TRIES` ({}) in `src/up.py`.", 3, 100, 10),
        ("`WAIT_MS` is {} s.", 30, 10, 100),
        ("Use Python {}.", "3.11", "3.12", "3.13"),
        ("It needs Python {}+.", "3.11", "3.14", "3.13"),
        ("Use Node {}.", 18, 20, 22),
    ],
)
def test_a_value_that_is_edited_to_another_wrong_one_is_told(repo, file, line, was, wrong, right):
    repo.commit(OLD | {"CLAUDE.md": f"{OTHERS}{line.format(was)}\n"})
    repo.commit(NEW | {"CLAUDE.md": None} | {file: f"{OTHERS}{line.format(wrong)}\n"})

    verdict = judge(repo)
    [finding] = verdict.findings
    assert (finding.code, finding.severity) == ("statement-outdated", "warning")
    assert f"`{wrong}" in finding.message
    assert f"changes to `{right}" in finding.message

    apply_fixes(repo, verdict)
    repo.commit()
    assert repo.read(file) == f"{OTHERS}{line.format(right)}\n"
    assert not judge(repo, base="HEAD~2").findings


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("`MAX_TRIES` is 4.", "`MAX_TRIES` is 100."),  # it never held
        ("Be brief.", "`MAX_TRIES` is 100."),
        ("`WAIT_MS` is 30 s.", "`WAIT_MS` is 1.7 minutes."),
        ("`MAX_TRIES` is 3.", "On the staging servers of our partners, `MAX_TRIES` is 100."),
        ("Use Python 3.11.", "Use Python 3.14."),  # which the range allows
        ("Use Python 3.11.", "Use Python 3."),
        ("Use Python 3.11.", "Do not use Python 3.12."),
        ("Use Python 3.11.", "Python 3.12 lacks what the parser needs."),
        ("We build with Node 18.", "We no longer build with Node 20."),
    ],
)
def test_an_edited_value_that_may_be_meant_so_is_left_alone(repo, before, after):
    repo.commit(OLD | {"CLAUDE.md": f"{before}\n"})
    repo.commit(NEW | {"CLAUDE.md": f"{after}\n"})

    assert not judge(repo).findings


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("~~See `src/up.py`.~~", 0),
        ("~~Call `send_batch`~~ Call nothing.", 0),
        ("~~Wait.~~ See `src/up.py`. ~~Wait.~~", 1),
        ("Type `~~`, see `src/up.py`, and type `~~`.", 1),
    ],
)
def test_words_that_are_struck_out_claim_nothing(repo, line, count):
    repo.commit({"AGENTS.md": f"{line}\n", "src/up.py": "def send_batch(): ...\n"})
    repo.commit({"src/up.py": None})

    assert len(judge(repo).findings) == len(audit(repo).findings) == count


def test_a_list_that_is_reworded_stays_reported(repo):
    files = {f"clouds/{name}.py": name for name in ("aws", "gcp", "ibm", "own")}
    repo.commit(files | {"AGENTS.md": "Clouds: `aws`, `gcp`, `ibm`, `own`.\n"})
    repo.commit({"clouds/oci.py": "oci"})
    repo.commit({"AGENTS.md": "We run on `aws`, `gcp`, `ibm`, `own`.\n"})

    assert ["lacks `oci`" in each.message for each in audit(repo).findings] == [True]
