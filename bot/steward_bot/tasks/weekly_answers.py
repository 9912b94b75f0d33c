"""The answers that people give on the weekly issue itself: to its drift, and to its hints."""

import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace

from steward_bot.github.comments import Comment, list_comments
from steward_bot.github.issues import Issue
from steward_bot.publish.answer_log import AnswerLog
from steward_bot.publish.repo_client import RepoClient
from steward_bot.publish.weekly import read_issue_log, remembered
from steward_bot.tasks.commands import with_commands
from steward_bot.tasks.conversation import Conversation
from steward_bot.tasks.ticks import BoxEdit, IssueEvent, without_unticked
from steward_core.model.findings import Question
from steward_core.model.weekly import StandingReview, WeeklyItem
from steward_core.render.answers import read_boxes
from steward_core.render.weekly_items import record_name
from steward_core.text.digests import text_digest

_TYPEABLE = re.compile(r"\w(?:[\w./+-]{0,78}\w)?")
_MAX_ENTRIES = 200
_UNKNOWN = "?"  # who dismissed a hint that the log does not hold


def weekly_questions(review: StandingReview) -> dict[str, Question]:
    """What can be answered, by the item's key: each hint, and each drift up to its last change."""
    items = [item for item in review.items if item.is_hint or (item.drift and item.drift.causes)]
    roots = defaultdict(set)
    for item in items:
        roots[record_name(item)].add(item.root)
    questions = {}
    for item in items:
        id = item.key if item.is_hint else _ids(item)[0]
        name = record_name(item) or ""
        is_plain = _TYPEABLE.fullmatch(name) and len(roots[name]) == 1
        questions[item.key] = Question(id, name if is_plain else item.key, "", ())
    return questions


def with_issue_answers(
    traced: StandingReview, review: StandingReview, log: AnswerLog
) -> StandingReview:
    """Marks the answered changes. An answer covers the change that it was for, and all before.

    `traced` is the `review` with its pull requests, and only those changes that are to be shown.
    """
    answers, items = log.answers, []
    whole = {item.key: item for item in review.items}
    for shown, item in ((each, whole[each.key]) for each in traced.items):
        answerers: dict[str | None, str | None] = {}
        answerer = None
        for id, cause in zip(_ids(item), item.drift.causes if item.drift else (), strict=True):
            answerers[cause.commit] = answerer = answerer or answers.get(id)
        causes = tuple(
            each._replace(answerer=login, pull=None)
            if not each.answerer and (login := answerers.get(each.commit))
            else each
            for each in (shown.drift.causes if shown.drift else ())
        )
        items.append(replace(shown, drift=shown.drift and shown.drift._replace(causes=causes)))
    return replace(traced, items=tuple(items))


async def collect_issue_answers(
    api: RepoClient,
    issues: Sequence[Issue],
    overwritten: str,
    review: StandingReview,
    event: IssueEvent | None,
    review_as_of: Callable[[Issue], Awaitable[StandingReview | None]],
) -> AnswerLog:
    """The log of all the issues, with what is new on the last one and on that of the `event`."""
    logs = {issue.number: await read_issue_log(api, issue.body, issue.node_id) for issue in issues}
    log = await read_issue_log(api, overwritten, issues[-1].node_id if issues else "")
    for each in logs.values():
        log = each.merged(log)  # so `asked` is the last issue's
    questions = weekly_questions(review)
    hints = [questions[item.key] for item in review.items if item.is_hint]
    offered = {
        "holds": [each for each in questions.values() if each not in hints],
        "dismiss": hints,
    }
    dismissed = remembered(issues, overwritten).dismissed
    for hint in hints:
        if hint.id in dismissed and hint.id not in log.entries:
            log = log.with_entry(hint.id, _UNKNOWN, 0)

    handled = log.last_command
    for issue in issues:
        is_named = event is not None and event.issue == issue.number
        if not (is_named or issue is issues[-1]):
            continue
        comments = await list_comments(api.client, api.repo, issue.number, api.me)
        conversation = Conversation(api, issue.number, comments)
        if event and is_named:
            clicks = dict.fromkeys(event.ticked, True) | dict.fromkeys(event.unticked, False)
            edit = BoxEdit(api.me.login, event.sender, event.is_bot, event.at, clicks)
            log = await conversation.with_ticks(
                log, edit if clicks else None, read_boxes(issue.body)
            )
        if issue is issues[-1] and issue.is_open:  # no other is rewritten, so its boxes are old
            log = without_unticked(log, read_boxes(issue.body), issue.updated_at)
        before = replace(log, last_command=handled)
        if not all(map(before.has_handled, with_commands(comments))):
            shown = await _shown(issue, logs[issue.number], hints, review_as_of)
            log = (await conversation.with_commands(before, offered, shown)).merged(log)
    return _trimmed(log, review)


async def _shown(
    issue: Issue,
    log: AnswerLog,
    hints: Sequence[Question],
    review_as_of: Callable[[Issue], Awaitable[StandingReview | None]],
) -> Callable[[Comment], Collection[str]]:
    """Gives the questions that stood in the issue when a command was written."""
    always = {each.id for each in hints}
    if log.revision:
        return lambda _: always | {each.id for each in log.asked}
    # It has no log. Its text is still what a command saw if nothing has happened there since.
    then = await review_as_of(issue)
    listed = always | {each.id for each in (weekly_questions(then) if then else {}).values()}
    return lambda command: listed if command.created_at + 3 >= issue.updated_at else always


def _trimmed(log: AnswerLog, review: StandingReview) -> AnswerLog:
    """Keeps the latest entries, those that bear on the review before any other."""
    current = {id for item in review.items for id in (item.key, *_ids(item))}
    known = (each for each in log.entries.items() if each[1].login != _UNKNOWN)
    entries = sorted(known, key=lambda each: (each[0] in current, each[1].at, each[0]))
    return replace(log, entries=dict(entries[-_MAX_ENTRIES:]))


def _ids(item: WeeklyItem) -> list[str]:
    """The id of the question whether the record survives each of its changes, newest first."""
    drift = item.drift
    subjects = (
        (item.key, drift.wording, cause.commit or (cause.change, [*map(tuple, cause.lines)]))
        for cause in (drift.causes if drift else ())
        if drift
    )
    return [text_digest(ascii(each)) for each in subjects]
