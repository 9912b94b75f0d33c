import re

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from steward_core.text.document import Document
from steward_core.text.inline import links
from steward_core.text.lines import numbered
from steward_core.text.markdown import list_items
from steward_core.text.scanner import scan, without_plain_fences

PREFIXES = ["", "", "", " ", "  ", "   ", "    ", "\t", "- ", "* ", "1. ", "2) ", "-\t", "> ", ">"]
CONTENTS = [
    *["", "", "", "W", "W", "W", "# W", "## W ##", "#W", "---", "===", "-", "***"],
    *["```", "```", "````", "~~~", "```sh", "``` W `x`", "<!-- W -->", "<!-- W --> W"],
    *["W <!-- W --> W", "W `<!--` W `-->`", "<pre>W</pre>", "<!--\n\nW\n-->", "W <!-- W\nW --> W"],
]
LINES = st.lists(
    st.tuples(*[st.sampled_from(PREFIXES)] * 2, st.sampled_from(CONTENTS), st.booleans()),
    max_size=9,
)


def document(text):
    return Document.from_bytes("a.md", text.encode())


def written(lines):
    """Each W becomes a word of its own, so that it can be looked for in the HTML."""
    text = "".join(
        f"{content}\n" if "\n" in content else f"{outer}{inner * is_nested}{content}\n"
        for outer, inner, content, is_nested in lines
    )
    return re.sub("W", lambda found: f"w{found.start()}x", "start\n\n" + text)


def marked(text):
    return re.findall(r"w\d+x", text)


def assert_agrees_with_github(text):
    html = cmarkgfm.github_flavored_markdown_to_html(text, Options.CMARK_OPT_UNSAFE)
    shown = re.sub(r"<!--.*?-->|<pre.*?</pre>", "", html, flags=re.DOTALL)
    found = document(text)
    scanned = scan(found.lines)
    rendered = re.findall(r"<h(\d)>(.*?)</h\d>", shown, flags=re.DOTALL)
    code = re.findall(r"<pre[^>]*><code>(.*?)</code></pre>", html, flags=re.DOTALL)

    assert marked("\n".join(found.prose)) == marked(shown)
    assert [
        (b.level, marked(" ".join(b.texts(found.prose)))) for b in scanned.blocks if b.level
    ] == [(int(level), marked(title)) for level, title in rendered]
    assert [marked(" ".join(x.text for x in b.lines)) for b in found.code_blocks] == [
        marked(block) for block in code
    ]
    if "<blockquote>" not in html:
        assert [heading.level for heading in found.headings] == [int(n) for n, _ in rendered]


@settings(max_examples=settings().max_examples * 4)
@given(LINES)
def test_text_headings_and_code_are_those_that_github_renders(lines):
    text = written(lines)
    # After backticks that never close, cmark-gfm misses a paragraph's second code span.
    assume("```" not in text or "`<!--`" not in text)
    # After a tab, a `>` still continues a quotation for pyromark, and is code for cmark-gfm.
    assume("\t>" not in text)

    assert_agrees_with_github(text)


FENCED = st.tuples(
    st.sampled_from(["", " ", "  ", "   ", "    "]), st.lists(st.sampled_from(CONTENTS), max_size=3)
).map(lambda each: "\n".join(each[0] + line for line in ("```sh", *each[1], "```")))
LINE = st.tuples(st.sampled_from(PREFIXES), st.sampled_from([*CONTENTS, "<div>"])).map("".join)


@settings(max_examples=500, deadline=None)
@given(st.lists(FENCED | LINE, max_size=5).map("\n".join))
def test_what_is_plainly_closed_has_nothing_unclosed(text):
    assert without_plain_fences(text) is None or not scan(text.split("\n")).unclosed


def test_usual_fences_and_comments_are_plainly_closed():
    text = "---\na: b\n---\n<!-- c -->\n1. Run:\n   ```sh\n   make\n\n   ```\nDone."

    assert without_plain_fences(text).split() == [
        "---",
        "a:",
        "b",
        "---",
        "<!--",
        "c",
        "-->",
        "1.",
        "Run:",
        "Done.",
    ]


def test_a_blanked_comment_keeps_lines_and_columns():
    found = document("a <!-- b\nc --> d\n<!-- e --> f\n")

    assert found.prose == ["a", "      d", "           f"]


def test_a_fence_ends_with_its_list_item_and_is_named_as_unclosed():
    found = document("- Run\n  ```sh\n  make weigh\n\n## D-003\n")

    assert [heading.title for heading in found.headings] == ["D-003"]
    assert found.unclosed == (2, "code fence", 4)
    assert (found.code_blocks[0].info, found.code_blocks[0].lines[0]) == ("sh", (3, "make weigh"))
    assert "code fence on line 2 is never closed" in found.likely_cause


def test_an_unclosed_comment_hides_the_rest():
    found = document("# A\n<!-- note\n\n## B\n")

    assert (len(found.headings), found.unclosed) == (1, (2, "HTML comment", 4))


def test_visible_keeps_code_and_without_code_keeps_comments():
    found = document("<!-- a -->\n```\n<!-- b -->\n```\n")

    assert found.visible == ["", "```", "<!-- b -->", "```"]
    assert found.without_code == ["<!-- a -->", "", "", ""]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("---\n# note\nid: 1\n---\nTitle\n=====\n", [(5, 1, "Title")]),
        ("---\n\n## A\nDate: today\n\n---\n", [(3, 2, "A")]),
        ("## A ##\n### C#\n#nope\n", [(1, 2, "A"), (2, 3, "C#")]),
        ("- Status: open\n---\n| a |\n---\n", []),
        ("> ## Quoted\n\n</details>\n## Next\n", [(4, 2, "Next")]),
        ("<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> main\n", []),
        ("## A <!-- omit from toc -->\n", [(1, 2, "A")]),
    ],
)
def test_headings(text, expected):
    found = document(text)

    assert [heading[:3] for heading in found.headings] == expected


def test_a_section_starts_below_its_underline():
    [section] = document("Title\n-----\ntext\n").sections()

    assert section.body == [(3, "text")]


def test_a_list_item_holds_what_wraps_and_what_is_nested():
    body = numbered(["intro", "", "1. one", "lazy", "   - nested", "", "   more", "+ two", "# End"])

    assert list_items(body) == [(3, "one lazy - nested more"), (8, "two")]
    assert list_items(body, paragraphs=True)[0] == (1, "intro")


def test_links_are_found_only_where_github_makes_one():
    text = (
        "[a\nb](one.md) `[c](code.md)` <!-- [d](hidden.md) --> [e][Rota]\n\n"
        "    call[kind](reading)\n\n"
        '[rota]: <two.md> "Title"\n[unused]: three.md\n[^1]: footnote\n'
    )

    assert links(document(text).prose) == [(2, 3, "one.md"), (6, 9, "two.md")]


def test_links_keep_their_columns_after_other_alphabets_and_with_spaces_in_the_path():
    prose = ["Größe 🐝 [a](my notes.md) [b][蜂]", "", "[蜜]: honey.md", "[蜂]: bee.md"]

    assert links(prose) == [(1, 12, "my notes.md"), (4, 5, "bee.md")]


def test_a_list_that_is_indented_too_far_is_still_a_list_in_part_of_a_file():
    body = numbered(["Evidence:", "      - one", "      - two", "", "    - three"])

    assert [text for _, text in list_items(body)] == ["one", "two", "three"]


@pytest.mark.parametrize("marker", [">", "- ", "1. "])
def test_markers_past_the_deepest_nesting_are_text(marker):
    [block] = scan([marker * 100_000 + "a", "b"]).blocks

    assert block.columns[0] <= 128
