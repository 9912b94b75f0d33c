"""The boxes that answer questions: how they are written, and how they are read back."""

import re
from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from steward_core.model.answers import questions_in
from steward_core.model.findings import Finding, Question
from steward_core.model.verdict import Verdict
from steward_core.render.markdown import code, prose
from steward_core.render.page import MarkdownBody
from steward_core.text.marker import IGNORE_MARKER

# How people can answer. "command": only the next run reads a command. "box": there are boxes, and
# a command in the conversation takes effect at once. "thread": so does one in an inline thread.
# "workflow": the Action reads a command at once if it is set up to, which a run cannot tell.
Channel = Literal["command", "box", "thread", "workflow"]

_WITH_BOXES = ("box", "thread")
_MAX_LISTED = 60
_MAX_DISMISSALS = 20  # offered at once; the next ones follow as these are dealt with
_MARKER = "<!-- context-steward:answer {} {} -->"
_QUESTION_MARKER = "<!-- context-steward:question {} -->"
# A hint of the weekly issue that is not dismissed has a marker of its own.
_BOX = re.compile(
    r"^ {0,3}[-*+] \[([ xX])\] .* <!-- context-steward:(?:answer|hint) "
    r"([0-9a-f]{32}|[0-9a-f]{10})(?: (open|answered))? -->",
    re.MULTILINE,
)


class Box(NamedTuple):
    is_ticked: bool
    was_answered: bool  # when we wrote it; if the two differ, somebody has clicked since


def read_boxes(body: str) -> dict[str, Box]:
    """The boxes in a summary comment or the weekly issue, by the question's id."""
    return {id: Box(mark != " ", state == "answered") for mark, id, state in _BOX.findall(body)}


def hint_box(key: str, text: str, box: Box) -> str:
    marker = f"<!-- context-steward:hint {key}{' answered' * box.was_answered} -->"
    return f"- [{'x' if box.is_ticked else ' '}] {text} {marker}"


def receipt_text(logins: Mapping[str, str]) -> str:
    """What a receipt says: who answered, by the question's name. No login means withdrawn."""
    lines = [
        f"Noted: {code(login, 100)} answered for {code(name, 80)}."
        if login
        else f"Noted: the answer for {code(name, 80)} is withdrawn."
        for name, login in list(logins.items())[:_MAX_LISTED]
    ]
    return "\n".join(lines) or "Noted: the answers to earlier questions."


def add_answers(
    page: MarkdownBody, verdict: Verdict, channel: Channel | None, unconfirmed: Collection[str] = ()
) -> None:
    """Lists the questions. Those in `unconfirmed` are ticked, but we do not yet know by whom."""
    questions = list(questions_in(f for f in verdict.findings if f.question).items())
    if not all(finding.answered_by for _, finding in questions):
        page.add(_invitation(channel))

    def line(item: tuple[Question, Finding]) -> str:
        return _box(*item, item[0].id in unconfirmed) if channel in _WITH_BOXES else _bullet(*item)

    page.add_items(questions, line, _MAX_LISTED, share=0.8)
    _add_dismissals(page, verdict, channel)


def _add_dismissals(page: MarkdownBody, verdict: Verdict, channel: Channel | None) -> None:
    offered = questions_in(finding for finding in verdict.findings if finding.dismissal).items()
    page.add_items(
        [each for each in offered if each[1].answered_by], _dismissed, _MAX_LISTED, share=0.5
    )
    undismissed = [each for each in offered if not each[1].answered_by][:_MAX_DISMISSALS]
    if undismissed:
        each = "{} for {}" if undismissed[1:] else "{}"
        commands = ", ".join(
            each.format(code(question.command), code(_subject(finding), 60))
            for question, finding in undismissed
        )
        then = ", then re-run the check" if channel == "command" else ""
        page.add(
            f"<sub>Wrong? End the line with {code(IGNORE_MARKER)}, or with write access "
            f"post {commands}{then}.</sub>"
        )


def _dismissed(item: tuple[Question, Finding]) -> str:
    question, finding = item
    return (
        f"- The finding about {code(_subject(finding), 100)} in {code(finding.path, 200)} · "
        f"dismissed by {code(finding.answered_by or '', 100)} · "
        f"{code(f'/steward undo {question.name}')}"
    )


def _subject(finding: Finding) -> str:
    return finding.subject.rpartition("\n")[2] or finding.cites or ""


def answered_by(finding: Finding) -> str:
    """Names who answered, in backticks, since a mention would notify them of their own answer."""
    return f"answered by {code(finding.answered_by or '', 100)}"


def how_to_reply(question: Question, channel: Channel | None) -> str:
    """The last line of an inline question. Its hidden id shows when the question has changed."""
    action = f"reply {code(question.command)}"
    line = _how_to_answer("it", action, channel, channel in ("command", "box"))
    return f"{line} {_QUESTION_MARKER.format(question.id)}"


def _invitation(channel: Channel | None) -> str:
    tick = "tick its box or " if channel in _WITH_BOXES else ""
    action = f"{tick}post its command as a comment"
    return _how_to_answer("a record", action, channel, channel == "command")


def _how_to_answer(record: str, action: str, channel: Channel | None, needs_rerun: bool) -> str:
    then = ", then re-run the check" if needs_rerun else ""
    if channel == "workflow":
        then = ". A 👍 shows that it counted; if none comes, run the job again"
    return (
        f"**To answer without a commit:** if {record} still holds, "
        f"anyone with write access can {action}{then}."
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
