import os
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from steward_core.model.findings import Edit
from steward_core.render.patch import fixes_patch, verdict_patch
from tests.support.verdicts import error, fix, inherited, verdict

BOM = b"\xef\xbb\xbf"


@pytest.fixture(scope="module")
def applied(tmp_path_factory):
    """What real `git apply` makes of a file, given the patch for these fixes."""
    folder = tmp_path_factory.mktemp("apply")
    environment = {**os.environ, "GIT_CEILING_DIRECTORIES": str(folder.parent)}

    def apply(source, *fixes):
        file = folder / fixes[0].path
        file.write_bytes(source)
        if patch := fixes_patch(fixes, {fixes[0].path: source}):
            subprocess.run(["git", "apply"], input=patch, cwd=folder, env=environment, check=True)
        return file.read_bytes()

    return apply


def test_the_patch_is_what_git_would_write():
    assert verdict_patch(verdict(error())) == (
        b"diff --git a/DECISIONS.md b/DECISIONS.md\n"
        b"--- a/DECISIONS.md\n"
        b"+++ b/DECISIONS.md\n"
        b"@@ -2,5 +2,5 @@\n"
        b" \n ## D-001: Poll\n \n"
        b"-- Status: approved\n"
        b"+- Status: accepted\n"
        b" - Date: 2026-01-05\n"
    )


@pytest.mark.parametrize(
    ("source", "edit", "expected"),
    [
        (b"a\r\nb\r\n", Edit(2, 2, ("x", "y")), b"a\r\nx\r\ny\r\n"),
        (b"a\nb\r\nc\n", Edit.replace(2, "x"), b"a\nx\r\nc\n"),
        (BOM + b"a\nb\n", Edit.replace(1, "x"), BOM + b"x\nb\n"),
        (BOM + b"a\n", Edit.insert(1, "x"), BOM + b"x\na\n"),
        (BOM + b"a\nb\n", Edit(1, 1, ()), BOM + b"b\n"),
        (b"a\nb", Edit.replace(2, "x"), b"a\nx"),
        (b"a\r\nb", Edit.insert(3, "x"), b"a\r\nb\r\nx"),
        (b"a\nb", Edit(2, 2, ()), b"a"),
        (b"\xff\nb\xfe\n", Edit.replace(2, "x\udcfe"), b"\xff\nx\xfe\n"),
        (b"a\x0cb\rc\nd\n", Edit.replace(2, "x"), b"a\x0cb\rc\nx\n"),
        (b"", Edit.insert(1, "x"), b"x\n"),
        (b"a\n", Edit.replace(9, "x"), b"a\n"),
    ],
)
def test_a_fix_keeps_every_byte_that_it_does_not_name(applied, source, edit, expected):
    assert applied(source, fix(edit)) == expected


@pytest.mark.parametrize("name", ["a b.md", "décisions.md", 'a"b\\.md', "a\tb\n c.md", "-x.md"])
def test_odd_file_names(applied, name):
    assert applied(b"a\n", fix(Edit.replace(1, "b"), path=name)) == b"b\n"


def test_an_edit_that_two_fixes_share_is_made_once(applied):
    shared = Edit.insert(2, "x")
    fixes = fix(shared, Edit.replace(1, "A")), fix(shared, Edit.replace(3, "C"))
    assert applied(b"a\nb\nc\n", *fixes) == b"A\nx\nb\nC\n"


@pytest.mark.parametrize("clash", [Edit.replace(2, "y"), Edit.insert(2, "y")])
def test_a_fix_that_overlaps_an_earlier_one_is_skipped_whole(applied, clash):
    wide, other = fix(Edit(1, 2, ("x",))), fix(clash, Edit.replace(3, "z"))
    assert applied(b"a\nb\nc\n", wide, other) == b"x\nc\n"
    assert b"x" not in applied(b"a\nb\nc\n", other, wide)


def test_only_the_changes_own_or_blocking_findings_are_fixed():
    assert verdict_patch(verdict(inherited(), inherited(state="fixed"))) == b""
    assert verdict_patch(verdict(error(after_merge=True))) == b""
    assert verdict_patch(verdict(inherited(blocking=True))) == verdict_patch(verdict(error()))


LINES = st.sampled_from(["a", "b", "-- c", "\\ d", "é", " "])


@given(
    rows=st.lists(
        st.tuples(LINES, st.none() | st.none() | st.lists(LINES, max_size=3)), max_size=25
    ),
    end=st.sampled_from(["\n", "\r\n"]),
    bom=st.sampled_from(["", "\ufeff"]),
    is_ended=st.booleans(),
)
def test_any_edits_to_any_file_apply(applied, rows, end, bom, is_ended):
    rows = [("first", ["1st"]), *rows, ("last", None)]
    fixes = [fix(Edit(n, n, tuple(new))) for n, (_, new) in enumerate(rows, 1) if new is not None]
    after = [line for old, new in rows for line in ([old] if new is None else new)]

    def saved(lines):
        return (bom + end.join(lines) + end * is_ended).encode()

    assert applied(saved(old for old, _ in rows), *fixes) == saved(after)
