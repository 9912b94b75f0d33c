from steward_core.text.inline import located_spans
from steward_core.text.lines import Line, numbered
from steward_core.text.markdown import paragraphs


def test_wrapped_lines_stay_together_and_blocks_stay_apart():
    lines = [
        "# Title",
        "one",
        "two",
        "- item",
        "  wraps",
        "  - nested",
        "---",
        "",
        "| a |",
        "| b |",
    ]

    assert [tuple(paragraph) for paragraph in paragraphs(numbered(lines))] == [
        (1, "# Title"),
        (2, "one\ntwo"),
        (4, "- item\n  wraps"),
        (6, "  - nested"),
        (7, "---"),
        (9, "| a |"),
        (10, "| b |"),
    ]


def test_a_span_that_wraps_does_not_turn_the_next_one_inside_out():
    spans = located_spans(Line(7, "Run `make\ntest` on `src/a.py`."))

    assert list(spans) == [(7, "make\ntest"), (8, "src/a.py")]
