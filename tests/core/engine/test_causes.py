"""A finding that comes from how a file was saved or fenced says so."""

import pytest

from tests.support.engine import codes, judge, only
from tests.support.records import D1, DECISIONS, decisions, entry

D2 = entry("D-002", "Poll", decision="Ask the café each hour.")
TAIL = "\n- A note\n".encode("utf-16-le")


@pytest.fixture
def two(install):
    install.commit({DECISIONS: decisions(D1, D2)})
    return install


@pytest.mark.parametrize(("opener", "name"), [("```", "code fence"), ("<!-- x", "HTML comment")])
def test_what_an_unclosed_block_hides_is_put_down_to_it(two, opener, name):
    text = decisions(D1, D2).replace("## D-002", f"{opener}\n\n## D-002")
    line = text.split("\n").index(opener) + 1
    two.commit({DECISIONS: text})

    cause = f"The {name} on line {line} is never closed"
    assert cause in only(judge(two), "record-removed").message


def test_a_finding_above_the_block_that_hides_its_answer_names_it(install):
    third = entry("D-003", "Store", supersedes="D-002")
    install.commit({DECISIONS: decisions(D1, third, D2).replace("## D-002", "```\n## D-002")})

    assert "is never closed" in only(judge(install), "unknown-record").message


def test_a_finding_with_another_cause_is_left_alone(two):
    retired = entry("D-003", "Store", "approved")
    two.commit({DECISIONS: decisions(D1, D2, retired) + "\n## Notes\n\n```\nexample\n"})

    finding = only(judge(two), "retired-status")
    assert "never closed" not in finding.message
    assert finding.fix


def test_a_rewrite_by_a_wrong_encoding_names_it(two):
    two.commit({DECISIONS: decisions(D1, D2).encode("cp1252")})

    assert "is not valid UTF-8 on line" in only(judge(two), "record-rewritten").message


def test_a_utf16_tail_is_located_and_the_text_before_it_is_still_checked(two):
    text = decisions(D1, D2)
    two.commit({DECISIONS: text.encode() + TAIL})
    assert codes(judge(two)) == ["unreadable-record"]
    assert only(judge(two), "unreadable-record").line >= text.count("\n")

    two.commit({DECISIONS: decisions(D1, D2, entry("D-003", "Store", "approved")).encode() + TAIL})
    assert codes(judge(two)) == ["retired-status"]
