"""Everything fits GitHub's limits, by dropping whole items and saying how many."""

import re
from dataclasses import replace

import pytest

from steward_core.model.findings import Edit, Rule
from steward_core.model.verdict import Related
from steward_core.render.checks import check_report, failure_report
from steward_core.render.comment import summary_comment
from steward_core.render.inline import inline_comments
from steward_core.render.issue_state import IssueState
from steward_core.render.news import news_comment
from steward_core.render.weekly import issue_body
from tests.support.gfm import Rendered
from tests.support.verdicts import (
    LINKS,
    drifted,
    error,
    fix,
    inherited,
    item,
    review,
    verdict,
)

LIMIT = 65_000
WIDE = pytest.mark.parametrize("text", ["short", "🌊" * 5000, "<" * 5000], ids=len)


def left_out(body):
    counts = re.findall(r"([\d,]+) (?:more )?not shown here", body)
    return sum(int(count.replace(",", "")) for count in counts)


def crowded(text):
    rules = [Rule(f"rule-{number}", "error", "Headline", "", "") for number in range(60)]
    return verdict(
        *(error(rule=rules[n % 60], message=f"ITEM {text}", fix=None) for n in range(900)),
        *(inherited(message=f"OLD {text}") for _ in range(100)),
        related=(Related("D-1", f"NEAR {text}", "a.md", 1, text),) * 100,
        notes=(text[:3000],) * 2,
    )


@WIDE
def test_the_comment_shows_or_counts_every_finding(text):
    body = summary_comment(crowded(text), LINKS)

    assert len(body.encode()) <= LIMIT
    assert body.count("ITEM") > 0
    assert body.count("ITEM") + left_out(body) == 900
    assert Rendered(body).tags[-2:] == ["/sub", "/p"]


@WIDE
def test_a_check_shows_or_counts_everything_and_closes_its_folds(text):
    report = check_report(crowded(text), "doctor", LINKS)
    shown = [report.summary.count(word) for word in ("ITEM", "OLD", "NEAR")]

    assert len(report.summary.encode()) <= LIMIT
    assert sum(shown) + left_out(report.summary) == 1100
    assert Rendered(report.summary).tags.count("/details") == 2
    assert len(report.annotations) == 250
    assert "Only the first 250 of 900 findings are annotated." in report.summary
    assert all(len(each.message.encode()) < 64_000 for each in report.annotations)


@WIDE
def test_the_issue_and_its_news_show_or_count_every_item(text):
    items = [item(f"Q-{n}", summary=f"ITEM {text}", title=text, owner=text) for n in range(3000)]
    errors = tuple(error(record=f"D-{n}", message=f"ITEM {text}") for n in range(200))
    standing = review(*items, errors=errors)

    for body in (issue_body(standing, LINKS), news_comment(standing, IssueState(), LINKS)):
        assert len(body.encode()) <= LIMIT
        assert body.count("ITEM") + left_out(body) == 3200


@WIDE
def test_a_record_with_very_many_anchors_fits_one_inline_comment(text):
    findings = [drifted(f"{text[:250]}{n}", change=text, title=text) for n in range(100)]
    hunks = {finding.cites: [range(1, 20)] for finding in findings}

    [comment] = inline_comments(verdict(*findings), hunks, LINKS)

    assert len(comment.body.encode()) <= LIMIT
    assert comment.body.count("It rests on") + left_out(comment.body) == 100


def test_a_huge_fix_is_left_to_the_command():
    judged = verdict(error(fix=fix(Edit(5, 5, ("a row of the index",) * 10_000))))
    body = summary_comment(judged, LINKS)

    assert inline_comments(judged, {"DECISIONS.md": [range(1, 7)]}, LINKS) == ()
    assert "--format patch | git apply" in body
    assert left_out(body) == 1


def test_a_huge_reason_or_branch_name_is_cut():
    links = replace(LINKS, base_ref="b" * 100_000)
    assert len(failure_report("x" * 100_000).summary) < 2000
    assert len(summary_comment(verdict(error(), inherited()), links)) < 2000
