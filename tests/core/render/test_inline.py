from steward_core.model.findings import Edit
from steward_core.render.comment import summary_comment
from steward_core.render.inline import (
    InlineComment,
    inline_comments,
    inline_key,
    parse_hunks,
    wants_inline,
    within_limit,
)
from tests.support.gfm import Rendered
from tests.support.verdicts import DECISIONS, LINKS, drifted, error, fix, inherited, verdict

WHOLE = {"DECISIONS.md": [range(1, 7)], "src/docker.py": [range(10, 17)]}


def comments(*findings, hunks=WHOLE, **changes):
    return inline_comments(verdict(*findings, **changes), hunks, LINKS)


def suggested(comment):
    return comment.start_line, comment.line, Rendered(comment.body).blocks[0]


def test_hunks_are_the_right_hand_lines_of_githubs_patch():
    patch = (
        "@@ -1,2 +1,3 @@ def a\n a\n+@@ -5 +5 @@\n b\n@@ -9 +10 @@\n-a\n+b\n@@ -20,2 +20,0 @@\n-a"
    )
    assert parse_hunks(patch) == (range(1, 4), range(10, 11))


def test_a_fix_inside_the_diff_is_one_click():
    [comment] = comments(error())

    assert (comment.path, comment.start_line, comment.line) == ("DECISIONS.md", None, 5)
    assert comment.body == (
        f"<!-- context-steward:inline {comment.key} -->\n"
        "**A retired status is in use** · `retired-status` · blocks merging\n\n"
        "D-001 has the retired status `approved`. Use `accepted`.\n\n"
        "```suggestion\n- Status: accepted\n```\n"
    )


def test_a_key_is_read_only_at_the_start():
    [comment] = comments(error())
    assert inline_key(comment.body) == comment.key
    assert inline_key(f"> {comment.body}") is None


def test_an_edit_must_lie_in_one_hunk():
    finding = error(fix=fix(Edit(3, 5, ("x",))))
    assert comments(finding, hunks={"DECISIONS.md": [range(1, 4), range(4, 7)]}) == ()
    assert suggested(comments(finding)[0]) == (3, 5, "x\n")


def test_a_rewritten_block_is_cut_down_to_the_lines_that_change():
    lines = DECISIONS.decode().replace("approved", "accepted").splitlines()
    finding = error(fix=fix(Edit(1, 6, tuple(lines))))
    [comment] = comments(finding, hunks={"DECISIONS.md": [range(5, 6)]})
    assert suggested(comment) == (None, 5, "- Status: accepted\n")


def test_an_insertion_borrows_whichever_neighbour_is_in_the_diff():
    finding = error(fix=fix(Edit.insert(6, "new")))
    [below] = comments(finding, hunks={"DECISIONS.md": [range(6, 7)]})

    assert suggested(comments(finding)[0]) == (None, 5, "- Status: approved\nnew\n")
    assert suggested(below) == (None, 6, "new\n- Date: 2026-01-05\n")


def test_a_borrowed_line_comes_without_its_byte_order_mark_or_line_end():
    sources = {"DECISIONS.md": b"\xef\xbb\xbf# Title\r\n"}
    [comment] = comments(error(fix=fix(Edit.insert(2, "new"))), sources=sources)
    assert "```suggestion\n# Title\nnew\n```" in comment.body


def test_half_a_fix_is_never_suggested():
    finding = error(fix=fix(Edit(1, 1, ()), Edit.replace(5, "x")))
    assert comments(finding, hunks={"DECISIONS.md": [range(4, 7)]}) == ()
    assert [suggested(each) for each in comments(finding)] == [(None, 1, ""), (None, 5, "x\n")]


def test_findings_that_share_an_edit_share_its_suggestion():
    findings = error(), error(record="D-002")
    [comment] = comments(*findings)
    assert "```diff" not in summary_comment(verdict(*findings), LINKS, {comment.key})


def test_keys_survive_a_later_push_that_moves_the_lines():
    moved = error(line=6, fix=fix(Edit.replace(6, "- Status: accepted")))
    sources = {"DECISIONS.md": b"\n" + DECISIONS}
    later = comments(moved, drifted(at=15, change="changes more"), head="2" * 40, sources=sources)

    assert [each.key for each in later] == [each.key for each in comments(error(), drifted())]


def test_the_same_fix_on_two_lines_gets_two_keys():
    findings = [error(fix=fix(Edit.replace(line, "b"))) for line in (1, 2)]
    assert len({each.key for each in comments(*findings, sources={"DECISIONS.md": b"a\na\n"})}) == 2


def test_drift_is_asked_once_a_record_on_the_changed_code():
    hunks = {**WHOLE, "src/other.py": [range(1, 5)]}
    suggestion, question = comments(drifted(), drifted("src/other.py"), error(), hunks=hunks)

    assert suggestion.path == "DECISIONS.md"
    assert (question.path, question.start_line, question.line) == ("src/docker.py", None, 12)
    assert "Does L-003 still hold?" in question.body
    assert "`src/other.py`" in question.body


def test_a_question_moves_to_the_nearest_line_that_github_accepts():
    assert [comments(drifted(at=line))[0].line for line in (None, 3, 99)] == [10, 10, 16]
    assert comments(drifted(), hunks={"src/docker.py": []}) == ()


def test_nothing_is_said_inline_of_the_merge_the_base_or_a_notice():
    deleted = drifted(drift=drifted().drift._replace(path=None))
    quiet = [
        error(after_merge=True),
        inherited(),
        drifted(severity="notice"),
        error(fix=None),
        deleted,
    ]
    assert comments(*quiet) == ()
    assert not wants_inline(verdict(*quiet))
    assert wants_inline(verdict(error()))
    assert wants_inline(verdict(drifted()))


def test_the_limit_leaves_out_a_whole_fix_and_never_half():
    fixes = ("ab", "cd", "e")
    every = [InlineComment(key, "f", None, 1, "", tuple(keys)) for keys in fixes for key in keys]

    assert [comment.key for comment in within_limit(every, (), 3)] == ["a", "b", "e"]
    assert [comment.key for comment in within_limit(every, {"a"}, 3)] == ["b", "c", "d"]
