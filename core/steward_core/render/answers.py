"""The boxes that answer questions about drift: how they are written, and how they are read back."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from steward_core.model.answers import questions_in
from steward_core.model.findings import Finding, Question
from steward_core.model.verdict import Verdict
from steward_core.render.markdown import code, prose
from steward_core.render.page import Page

# "box": ticks and commands are heard at once. "command": only the next run reads a command.
Channel = Literal["box", "command"]

_MAX_LISTED = 60
_MARKER = "<!-- context-steward:answer {} {} -->"
_BOX = re.compile(
    r"^ {0,3}[-*+] \[([ xX])\] .* " + _MARKER.format("([0-9a-f]{32})", "(open|answered)"), re.M
)


class Box(NamedTuple):
    is_ticked: bool
    was_answered: bool  # when we wrote it; if the two differ, somebody has clicked since


def read_boxes(body: str) -> dict[str, Box]:
    """By the question's id."""
    return {id: Box(mark != " ", state == "answered") for mark, id, state in _BOX.findall(body)}


def add_answers(
    page: Page, verdict: Verdict, channel: Channel | None, unconfirmed: Collection[str] = ()
) -> None:
    """Lists the questions. `unconfirmed`: those that are ticked, we do not yet know by whom."""
    questions = list(questions_in(verdict.findings).items())
    if not all(finding.answered_by for _, finding in questions):
        page.add(_invitation(channel))

    def line(item: tuple[Question, Finding]) -> str:
        return _box(*item, item[0].id in unconfirmed) if channel == "box" else _bullet(*item)

    page.add_items(questions, line, _MAX_LISTED, share=0.8)


def answered_by(finding: Finding) -> str:
    """The login is code, since a mention would notify someone of their own answer."""
    return f"answered by {code(finding.answered_by or '', 100)}"


def _invitation(channel: Channel | None) -> str:
    tick = "tick its box or " if channel == "box" else ""
    then = ", then re-run the check" if channel == "command" else ""
    return (
        "**To answer without a commit:** if a record still holds, anyone with write access can "
        f"{tick}post its command as a comment{then}."
    )


def _box(question: Question, finding: Finding, is_unconfirmed: bool) -> str:
    marker = _MARKER.format(question.id, "answered" if finding.answered_by else "open")
    if finding.answered_by:
        mark, rest = "x", answered_by(finding)
    elif is_unconfirmed:
        mark = "x"
        rest = f"not counted yet; if this line stays, post {code(question.command)}"
    else:
        mark, rest = " ", code(question.command)
    return f"- [{mark}] {_name(finding)} still holds · {rest} {marker}"


def _bullet(question: Question, finding: Finding) -> str:
    if finding.answered_by:
        return f"- {_name(finding)} still holds · {answered_by(finding)}"
    return f"- {_name(finding)} · {code(question.command)}"


def _name(finding: Finding) -> str:
    title = prose(finding.title, 80)
    if finding.record:
        return f"**{prose(finding.record, 80)}**{f' ({title})' if title else ''}"
    return f"“{title}”" if title else code(finding.path, 200)
