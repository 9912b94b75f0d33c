import pytest

from steward_core.text.lines import numbered
from steward_core.text.normalize import (
    added_lines,
    lost_from_start,
    lost_in_order,
    same_words,
    word_diff,
)


def lines(text):
    return numbered(text.split("\n"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("one two three", "one\ntwo   three\n"),
        ("- a\n- b", "1. a\n1) b"),
        ("> a b", "> a\n> b"),
        ("*a* __b c__ ***d***", "_a_ **b\nc** **_d_**"),
        ("see a_b and __init__.py", "see `a_b` and `__init__.py`"),
        ("a_b * [c]", r"a\_b \* \[c\]"),
        ('it\'s "so"...', "it’s “so”…"),
        ("[the chart](a.md)", "[the\nchart](b/a_(1).md 'Title')"),
        ("[the chart](a.md)", "[the chart][1]\n\n[1]: b.md"),
        ("at https://example.invalid/a", "at <https://example.invalid/a>"),
        ("|a|b|\n|-|-|\n|1|2|", "| a   | b   |\n| :-- | --: |\n| 1   | 2   |"),
        ("Title\n=====\n***", "### Title: ###\n\n---"),
        ("a & b < c", "a &amp; b &lt; c"),
        ("a <!-- note --> b", "a b"),
        ("~~~\nx = 1\n~~~", "```python\nx = 1\n```"),
        ("巣箱を**毎週**点検する", "巣箱を毎週\n点検する"),
        ("since 2026. Then", "since\n2026. Then"),
        ("caf\u00e9", "cafe\u0301"),
    ],
)
def test_a_formatters_change_is_no_difference(old, new):
    assert same_words(old, new)
    assert lost_from_start(lines(old), lines(new)) is None
    assert lost_in_order(lines(old), lines(new)) is None
    assert added_lines(lines(old), lines(new)) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a_b", "ab"),
        ("_private", "private"),
        ("x < 5", "x > 5"),
        ("-5", "5"),
        ("2*3*4", "234"),
        ("`*.py` and `*.js`", "`.py` and `.js`"),
        ("keep it", "~~keep~~ it"),
        ("keep it", "<del>keep</del> it"),
        ("keep it", "<!-- keep it -->"),
        ("we do it", "we do not it"),
        ("we do it", "we do it unless it rains"),
        ("now here", "nowhere"),
        ("`f[a](b)`", "`f[a](c)`"),
        ("```\nx = 1\n```", "```\nx = 2\n```"),
        ("- [ ] done", "- [x] done"),
    ],
)
def test_a_real_difference_is_kept(old, new):
    assert not same_words(old, new)
    assert lost_from_start(lines(old), lines(new))
    assert lost_in_order(lines(old), lines(new))


@pytest.mark.parametrize("find_loss", [lost_from_start, lost_in_order])
def test_a_loss_names_the_old_line_and_the_new(find_loss):
    old = lines("# Log\n\n- one two\n  three four\n- five")

    assert find_loss(old, lines("# Log\n- one two three 4\n- five")) == ((4, "  three four"), 2)
    assert find_loss(old, lines("")) == ((1, "# Log"), None)
    assert find_loss(old, lines("# Log\n- one two three four\n- five\n- six")) is None


def test_only_one_of_the_two_allows_lines_in_between():
    old, new = lines("- Done with it\n- Next"), lines("- Done\n- Done with it\n- New\n- Next")

    assert lost_in_order(old, new) is None
    assert lost_from_start(old, new)
    assert added_lines(old, new) == [(1, "- Done"), (3, "- New")]


def test_word_diff_shows_only_the_words_that_differ():
    assert word_diff("Heights *are* whole mm", "Heights are fractional mm") == (
        "Heights are [-whole-] {+fractional+} mm"
    )


def test_fenced_code_may_be_formatted_but_not_changed():
    old = "```js\nrun(x => send('a', {b: 1}))\n```"
    new = '```js\nrun((x) =>\n  send("a", {\n    b: 1,\n  }),\n);\n```'

    assert same_words(old, new)
    assert not same_words(old, new.replace("1", "2"))
    assert not same_words("```sh\necho '$A'\n```", '```sh\necho "$A"\n```')
