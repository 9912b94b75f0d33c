"""A pin asks for drift in every format."""

import pytest

from steward_core.cli.main import main
from tests.core.claims.test_one_sentence import CODE, NAMES, SOURCES, write
from tests.core.formats.test_shared_stories import ADR, TODAY
from tests.support.engine import apply_fixes, audit, judge, review

SAYS = "`send_batch` posts the parts at once, in `{}`."
QUEUED = {"src/up.py": CODE.replace("post(", "queue(")}
FILES = {
    "docs/adr/0002-post.md": lambda text: ADR.format("post", text),
    "AGENTS.md": lambda text: f"# Notes\n\nKeep `src/other.py` small.\n\n{text}\n",
}


def pinned(repo, path, pin=None):
    commit = repo.commit({"src/up.py": CODE, "src/other.py": "X = 1\n"})
    repo.commit({path: FILES[path](SAYS.format(f"src/up.py@{pin or commit[:7]}"))})


def told(verdict):
    return [finding for finding in verdict.findings if finding.needs_attention]


@pytest.mark.parametrize("path", FILES)
@pytest.mark.parametrize("pin", [None, "abcdef1"], ids=["in the history", "lost in a squash"])
def test_a_pinned_file_raises_a_question_and_a_weekly_item(repo, path, pin):
    pinned(repo, path, pin)
    culprit = repo.commit(QUEUED | {"src/other.py": "X = 2\n"})

    [finding] = told(judge(repo))
    assert (finding.code, finding.cites) == ("evidence-drift", "src/up.py")
    assert "context-steward repin" in finding.message
    assert not told(judge(repo, answers={finding.question.id: "maria"}))

    [item] = [item for item in review(repo).items if item.kind == "evidence-drift"]
    assert [cause.commit for cause in item.open_causes] == [culprit]
    assert item.drift.wording == finding.question.wording
    assert "evidence-drift" in [finding.code for finding in audit(repo).findings]


@pytest.mark.parametrize("path", FILES)
def test_the_pin_follows_a_renamed_file(repo, path):
    pinned(repo, path)
    head = repo.commit({"src/up.py": None, "src/net/up.py": CODE})

    apply_fixes(repo, judge(repo))

    assert f"`src/net/up.py@{head[:7]}`" in repo.read(path)


@pytest.mark.parametrize("path", FILES)
def test_dropping_the_pin_does_not_end_a_contradiction(repo, path):
    pinned(repo, path)
    record = FILES[path](SAYS.format("src/up.py"))
    repo.commit({"src/up.py": CODE.replace("send_batch", "push"), path: record})

    assert any("send_batch" in finding.message for finding in told(judge(repo)))


@pytest.mark.parametrize(
    "text",
    [
        "CI uses `actions/checkout@b4ffde6` and `left.pad@1234567`.",
        "Pin your evidence, as in `src/up.py@a1b2c3d`.",
    ],
)
def test_what_only_looks_like_a_pin_asks_nothing(repo, text):
    repo.commit({"src/up.py": CODE, "AGENTS.md": f"{text}\n"})
    repo.commit(QUEUED)

    assert not judge(repo).findings
    assert not audit(repo).findings


@pytest.mark.parametrize("name", [name for name in NAMES if name != "project-context"])
def test_repin_adds_a_pin_and_moves_it_and_neither_rewrites_the_record(repo, capsys, name):
    path = write(repo, name, SAYS.format("src/up.py"))
    for files in ({"PORT": "1\n"}, QUEUED):
        head = repo.commit(files, date="2026-03-03T09:00:00Z")
        assert main(["repin", "--repo", str(repo.path), path]) == 0
        repo.git("apply", stdin=capsys.readouterr().out.encode())
        repo.commit(date="2026-03-03T09:00:00Z")

        assert f"`src/up.py@{head[:7]}`" in repo.read(path)
        said = [finding.message for finding in told(judge(repo, today=TODAY))]
        # A kernel asks that every edit of it be dated and logged.
        assert len(said) == (2 if name == "context-kernel" else 0), said


def test_repin_pins_a_path_that_an_adr_cites_only_below_its_decision(repo, capsys):
    path = "docs/adr/0002-post.md"
    text = ADR.format("post", "`send_batch` posts at once.") + "\n## Links\n\nSee `src/up.py`.\n"
    repo.commit({"src/up.py": CODE, path: text})

    main(["repin", "--repo", str(repo.path), path])
    repo.git("apply", stdin=capsys.readouterr().out.encode())
    repo.commit()
    repo.commit(QUEUED)

    assert [finding.code for finding in told(judge(repo))] == ["evidence-drift"]


PLAIN = "Uploads stop after 3 tries in `src/up.py`."
PINNING = ["project-context", "adr", "agent-instructions"]


def pinned_in(repo, name, sentence=PLAIN):
    if name == "project-context":
        return write(repo, name, sentence)
    text = sentence.replace("up.py", f"up.py@{repo.commit(SOURCES)[:7]}")
    path = "docs/adr/0002-retry.md" if name == "adr" else "AGENTS.md"
    repo.commit({path: ADR.format("retry", text) if name == "adr" else FILES[path](text)})
    return path


def reworded(repo, path, old, new):
    return {path: repo.read(path).replace(old, new)}


def asked_weekly(repo):
    [item] = [item for item in review(repo, today=TODAY).items if item.cites == "src/up.py"]
    return [cause.commit for cause in item.open_causes]


@pytest.mark.parametrize("name", PINNING)
@pytest.mark.parametrize("way", ["merge", "squash", "rebase"])
def test_the_weekly_review_does_not_ask_about_what_a_record_was_corrected_for(repo, name, way):
    path = pinned_in(repo, name)
    code = {"src/up.py": CODE.replace("3", "10")}
    record = reworded(repo, path, "3 tries", "10 tries")
    if way == "merge":
        repo.branch("ten")
        repo.commit(record)
        repo.commit(code)
        repo.switch("main")
        repo.commit({"PORT": "1\n"})
        repo.git("merge", "--quiet", "--no-edit", "ten")
    else:
        for files in [code | record] if way == "squash" else [code, record]:
            repo.commit(files)
    assert asked_weekly(repo) == []

    later = repo.commit({"src/up.py": CODE.replace("3", "20")})
    assert asked_weekly(repo) == [later]


@pytest.mark.parametrize("name", ["adr", "agent-instructions"])
@pytest.mark.parametrize(
    ("edit", "level"),
    [
        (("3 tries", "10 tries"), "notice"),
        (("3 tries", "100 tries"), "warning"),
        (("Uploads stop", "Uploads end"), "warning"),
    ],
)
def test_an_audit_does_not_warn_of_what_a_record_was_corrected_for(repo, name, edit, level):
    def levels():
        return [each.severity for each in audit(repo).findings if each.code == "evidence-drift"]

    path = pinned_in(repo, name)
    repo.commit({"src/up.py": CODE.replace("3", "10")} | reworded(repo, path, *edit))
    assert levels() == [level]

    repo.commit({"src/up.py": CODE.replace("3", "20")})
    assert levels() == ["warning"]


def test_a_record_that_is_corrected_twice_is_asked_about_neither_change(repo):
    path = pinned_in(repo, "adr")
    for old, new in (("3", "10"), ("10", "20")):
        record = reworded(repo, path, f"{old} tries", f"{new} tries")
        repo.commit({"src/up.py": CODE.replace("3", new)} | record)

    assert asked_weekly(repo) == []


@pytest.mark.parametrize("name", PINNING)
@pytest.mark.parametrize("edit", [("3 tries", "100 tries"), ("Uploads stop", "Uploads end")])
def test_an_edit_that_does_not_correct_the_record_leaves_the_weekly_question(repo, name, edit):
    path = pinned_in(repo, name)
    culprit = repo.commit({"src/up.py": CODE.replace("3", "10")} | reworded(repo, path, *edit))

    assert asked_weekly(repo) == [culprit]


@pytest.mark.parametrize("name", PINNING)
def test_the_new_word_in_another_part_of_the_file_corrects_nothing(repo, name):
    path = pinned_in(repo, name, SAYS.format("src/up.py"))
    other = "\n# Mail\n\nMail waits in a queue.\n" if name != "adr" else "\n<!-- queue -->\n"
    culprit = repo.commit(QUEUED | {path: repo.read(path) + other})

    assert asked_weekly(repo) == [culprit]
