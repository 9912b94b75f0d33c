"""References as people write them: in a pull request, in an audit and in the weekly review."""

import pytest

from tests.core.claims.test_one_sentence import NAMES, write
from tests.core.claims.test_versions import changed, messages
from tests.support.engine import apply_fixes, audit, judge, review

KILN, WHEEL = "def fire_kiln():\n    return 1240\n", "SPEED = 3\n"
CODE = {"src/kiln.py": KILN, "src/wheel.py": WHEEL, "src/clay.py": "WET = 1\n"}
RENAMED = {"src/kiln.py": None, "src/oven.py": KILN}
SKILL = ".claude/skills/fire/SKILL.md"


def is_told_everywhere(repo, verdict, cited):
    """The pull request is told once, and so are an audit and the weekly review."""
    weekly = [item.summary for item in review(repo).items]
    for said in (messages(verdict), messages(audit(repo)), weekly):
        assert [f"`{cited}`" in each for each in said] == [True], said
    return True


def mended(repo, verdict, file="AGENTS.md"):
    apply_fixes(repo, verdict)
    return (repo.path / file).read_text().strip()


@pytest.mark.parametrize(
    "text",
    [
        "See `src/{kiln,wheel}.py`.",
        "See src/{wheel, kiln}.py for it.",
        "See `{src,lib}/kiln.py`.",
        "Run `python $REPO_ROOT/src/kiln.py`.",
        "Open ${workspaceFolder}/src/kiln.py first.",
        '```sh\npython "$CLAUDE_PROJECT_DIR"/src/kiln.py\n```',
        "Run `$(git rev-parse --show-toplevel)/src/kiln.py`.",
        "See `<repo-root>/src/kiln.py`.",
        "Run `python -m src.kiln --hot`.",
        "Call `src.kiln.start`.",
        "上限はsrc/kiln.pyに書いてあります。",
        "상한은 src/kiln.py에 있습니다.",
        "详见@src/kiln.py文件！",
        "Never edit `src/kiln.py`.",
        "Never edit these files:\n\n- `src/kiln.py`",
        "Do not add tests to `src/kiln.py`.",
    ],
)
def test_a_path_is_followed_however_it_is_written(repo, text):
    verdict = changed(repo, text, CODE, RENAMED)

    assert is_told_everywhere(repo, verdict, "src/kiln.py")
    if "lib" in text:  # that choice never existed, so no one spelling is right
        assert verdict.findings[0].fix is None
    else:
        assert mended(repo, verdict) == text.replace("kiln", "oven")


def test_braces_move_with_all_of_their_files(repo):
    moves = {"src/kiln.py": None, "src/wheel.py": None, "lib/kiln.py": KILN, "lib/wheel.py": WHEEL}

    verdict = changed(repo, "See `src/{kiln,wheel}.py`.", CODE, moves)

    assert mended(repo, verdict) == "See `lib/{kiln,wheel}.py`."


@pytest.mark.parametrize(("folder", "has_fix"), [(".claude/skills/fire/bin", True), ("bin", False)])
def test_a_skill_reaches_only_its_own_files_through_its_variable(repo, folder, has_fix):
    old = ".claude/skills/fire/scripts/ramp.py"
    move = {old: None, f"{folder}/ramp.py": KILN}

    verdict = changed(repo, "Run `${CLAUDE_SKILL_DIR}/scripts/ramp.py`.", {old: KILN}, move, SKILL)

    assert [bool(each.fix) for each in verdict.findings] == [has_fix]


def test_a_rule_mentions_a_file_from_the_root(repo):
    rule = ".cursor/rules/firing.mdc"
    verdict = changed(repo, "Follow @src/kiln.py here.", CODE, RENAMED, rule)

    assert is_told_everywhere(repo, verdict, "src/kiln.py")
    assert mended(repo, verdict, rule) == "Follow @src/oven.py here."


@pytest.mark.parametrize(
    "text",
    [
        "Logs go to `$OUT_DIR/src/kiln.py`.",
        "See `$HOME/src/kiln.py`.",
        "Never commit `src/kiln.py`.",
        "Do **not** create or commit a `notes.txt` or `src/kiln.py`.",
        "`src/kiln.py` must not be committed.",
        "Do not import `src.kiln`.",
        "## Never commit\n\n- `notes.txt`\n- `src/kiln.py`",
        "Delete `src/kiln.py` if you see one.",
    ],
)
def test_a_path_that_is_elsewhere_or_forbidden_may_go(repo, text):
    assert messages(changed(repo, text, CODE, {"src/kiln.py": None})) == []
    assert messages(audit(repo)) == []


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("Use `crate::net::kiln::fire`.", "core/src/net/kiln.rs", "core/src/net/oven.rs"),
        ("Import it from `@/lib/kiln`.", "web/lib/kiln.ts", "web/lib/oven.ts"),
        (
            "See `org.shop.kiln.Fire`.",
            "java/org/shop/kiln/Fire.java",
            "java/org/shop/oven/Fire.java",
        ),
        ("Run `uvicorn shop.kiln:app`.", "api/shop/kiln.py", "api/shop/oven.py"),
    ],
)
def test_a_module_is_followed(repo, text, old, new):
    verdict = changed(repo, text, {old: KILN}, {old: None, new: KILN})

    assert is_told_everywhere(repo, verdict, old)
    assert mended(repo, verdict) == text.replace("kiln", "oven")


def test_a_module_may_become_a_package(repo):
    package = {"src/kiln.py": None, "src/kiln/__init__.py": KILN}

    assert messages(changed(repo, "Run `python -m src.kiln`.", CODE, package)) == []


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("written", ["src/{up,down}.py", "$REPO_ROOT/src/up.py", "@src/up.py"])
def test_every_format_reads_a_short_path(repo, name, written):
    write(repo, name, f"Uploads are in `{written}`.")
    repo.commit({"src/up.py": None})

    assert "src/up.py" in [each.cites for each in judge(repo).findings if each.is_own]


GUIDE = "# Guide\n\n## Style\n\n## Running `pytest` & more\n\n## Release\n"
LINK = "See [it](docs/guide.md#running-pytest--more)."


@pytest.mark.parametrize(
    ("text", "after", "expected"),
    [
        (LINK, {"docs/guide.md": GUIDE.replace(" & more", "")}, LINK.replace("--more", "")),
        (
            LINK,
            {"docs/guide.md": "# Guide\n", "docs/tests.md": "# Running pytest & more\n"},
            LINK.replace("guide", "tests"),
        ),
        ("See `docs/guide.md#style`.", {"docs/guide.md": GUIDE.replace("Style", "Cats")}, None),
        ('See "Style" in docs/guide.md.', {"docs/guide.md": "# Guide\n"}, None),
    ],
)
def test_a_section_is_renamed_moved_or_removed(repo, text, after, expected):
    verdict = changed(repo, text, {"docs/guide.md": GUIDE}, after)

    anchor = "running-pytest--more" if expected else "style"
    assert is_told_everywhere(repo, verdict, f"docs/guide.md#{anchor}")
    assert (verdict.findings[0].fix and mended(repo, verdict)) == expected


def test_a_link_within_the_page_follows_its_heading(repo):
    page = "See [it](#unit-tests).\n\n## Unit tests"

    verdict = changed(repo, page, {}, {"AGENTS.md": page.replace("Unit tests", "Fast tests\n")})

    assert mended(repo, verdict) == "See [it](#fast-tests).\n\n## Fast tests"


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("[It](docs/guide.md#style)", '<a id="style"></a>Looks'),
        ("[It](docs/guide.md#style)", "**Style**"),
        ("[It](docs/guide.md#never-there)", "Looks"),
        ('See "Style" in docs/guide.md.', "Style of code"),
    ],
)
def test_a_section_that_can_still_be_found_or_never_was_is_left_alone(repo, text, heading):
    after = {"docs/guide.md": GUIDE.replace("Style", heading)}

    assert messages(changed(repo, text, {"docs/guide.md": GUIDE}, after)) == []


def test_a_file_may_be_listed_under_the_archive_that_it_moved_to(repo):
    repo.commit({"docs/PLAN.md": "A plan.\n", "AGENTS.md": "- `archive/` holds `PLAN.md`.\n"})
    repo.commit({"docs/PLAN.md": None, "docs/archive/PLAN.md": "A plan.\n"})

    assert not judge(repo).findings
    assert not audit(repo).findings


def test_a_file_s_name_still_means_it_after_the_record_has_moved(repo):
    text = "The loader reads each `notes.md`, and keeps what it has read.\n"
    repo.commit({"skills/a/notes.md": "Notes.\n", "skills/a/AGENTS.md": text})
    repo.commit({"skills/a/AGENTS.md": None, "src/AGENTS.md": text})

    assert not judge(repo).findings
