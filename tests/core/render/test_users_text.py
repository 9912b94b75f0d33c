"""Whatever a repository says, it cannot ping, link or break the layout of what we post."""

import re
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from steward_core.model.findings import Drift, Edit
from steward_core.model.verdict import Related
from steward_core.quoting import quote, visible
from steward_core.render.checks import check_report, failure_report
from steward_core.render.comment import summary_comment
from steward_core.render.inline import inline_comments
from steward_core.render.issue_state import read_state
from steward_core.render.markdown import code, prose
from steward_core.render.news import news_comment
from steward_core.render.weekly import issue_body, waiting_keys
from steward_core.text.encoding import to_bytes
from tests.support.gfm import Rendered
from tests.support.verdicts import LINKS, REPO, drifted, error, fix, item, review, verdict

WORDS = r"""
    @team @org/team #1 GH-1 acme/tides#1 1234abc &#64;team &commat;team \@team :tada: $
    https://evil.test www.evil.test a@evil.test [a](//evil.test) ![a](b) <a:b>
    </details> <details> </sub> <!-- --> [^1] [!NOTE] [x] ]:
    ` `` ``` | \ * ** _ ~~ [ ] ( ) < > & ! " ' # - + = --- === 1. 1) :-: a
"""
MARKERS = ["review", "weekly", "inline 0123456789abcdef", "waiting 0123456789"]
UNSEEN = [" ", "    ", "\t", "\n", "\n\n", "\r", "\0", "\u202e", "\u2028", "\xa0", "\udcff"]
HAZARDS = [*WORDS.split(), *UNSEEN, "`" * 90, *(f"<!-- context-steward:{m} -->" for m in MARKERS)]
ACTIVE = re.compile(r"@|#\d|GH-\d|://|www\.|:tada:|\$|\b1234abc\b")

texts = st.lists(st.sampled_from(HAZARDS) | st.text(max_size=2), min_size=1, max_size=8).map(
    "".join
)
hostile = texts.filter(str.strip)


def hostile_verdict(text):
    path = f"{text}.md"
    problem = error(path=path, message=text, record=text, fix=None)
    drift = Drift(f"{text} too", f"{text}x", path, 1, text)
    question = replace(drifted(), path=path, record=text, title=text, cites=path, drift=drift)
    return verdict(
        problem,
        replace(problem, message=f"It says {quote(text)}."),
        replace(problem, blocking=False, waiver=text),
        question,
        replace(question, subject="another"),
        replace(problem, blocking=False, state="inherited"),
        related=(Related(text, text, path, 1, text), Related(None, text, path, 1, "", text, False)),
        notes=(text,),
    )


def hostile_review(text):
    waiting = item(text, path=f"{text}.md", title=f"{text}!", owner=text)
    waiting = replace(waiting, summary=text, next_step=text)
    errors = (error(path=f"{text}.md", message=text, record=text),)
    return review(waiting, replace(waiting, is_hint=True), errors=errors, notes=(text,))


def inline(text):
    comments = inline_comments(hostile_verdict(text), {f"{text}.md": [range(1, 4)]}, LINKS)
    return comments[0].body


def news(text):
    before = read_state(issue_body(review(item(text, kind="gone")), LINKS))
    return news_comment(hostile_review(text), before, LINKS)


OUTPUTS = {
    "comment": lambda text: summary_comment(hostile_verdict(text), replace(LINKS, base_ref=text)),
    "check": lambda text: check_report(hostile_verdict(text), "doctor", LINKS).summary,
    "failure": lambda text: failure_report(text).summary,
    "inline": inline,
    "issue": lambda text: issue_body(hostile_review(text), LINKS),
    "news": news,
}


@pytest.mark.parametrize("output", OUTPUTS)
@given(text=hostile)
@example(text="@team #1 `a` | </details> <!-- context-steward:review --> https://evil.test")
@example(text="`" * 90 + " @team")
@example(text='a]: b "')
def test_hostile_text_renders_as_harmless_text_does(output, text):
    body = OUTPUTS[output](text)
    page, harmless = Rendered(body), Rendered(OUTPUTS[output]("harmless"))

    if len(text) < 80:  # an address that is too long is left out
        assert page.layout == harmless.layout
    assert set(page.layout) <= set(harmless.layout)
    assert len(page.comments) == len(harmless.comments)
    assert all(url.startswith(f"{REPO}/") for url in page.links)
    assert not ACTIVE.search(page.outside_code)
    assert body.encode().decode() == body


@given(text=hostile)
def test_a_fix_of_hostile_text_stays_inside_its_block(text):
    line = text.replace("\n", " ")
    source = to_bytes(f"{line}\nold\n")
    edit = Edit.replace(2, f"new {line}")
    judged = verdict(error(fix=fix(edit)), sources={"DECISIONS.md": source})
    suggestions = inline_comments(judged, {"DECISIONS.md": [range(1, 3)]}, LINKS)

    for body in (summary_comment(judged, LINKS), *(each.body for each in suggestions)):
        page = Rendered(body)
        assert len(page.comments) == 1
        assert not ACTIVE.search(page.outside_code)
    for suggestion in suggestions:
        assert Rendered(suggestion.body).blocks == [f"new {line}\n"]


@given(text=hostile)
def test_hostile_text_cannot_forge_what_the_issue_remembers(text):
    standing = hostile_review(text)
    assert read_state(issue_body(standing, LINKS)).labels.keys() == waiting_keys(standing)


@given(text=hostile)
def test_nothing_is_lost_in_making_text_safe(text):
    assert Rendered(code(text, 2000)).text == visible(text) + "\n"
    if "`" not in text:
        assert Rendered(prose(text)).text == visible(text.strip()) + "\n"


def test_ordinary_sentences_come_through_untouched():
    message = "D-007 has the status `approved` (retired), since 2026-01-05. Use `` a`b ``!"
    assert prose(message) == message


def test_what_would_ping_or_link_becomes_code():
    assert prose("Ask @ada (see #12).") == "Ask `@ada` (see `#12`)."
