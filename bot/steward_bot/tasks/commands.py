"""`/steward holds D-002`: finding the command in a comment, and deciding what it answers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from steward_bot.github.comments import Comment
from steward_core.model.findings import Question
from steward_core.quoting import quote, quote_all

NO_ACCESS = "Only someone with write access to this repository can answer. Ask a maintainer."
EDITED = "This comment has been edited, so its command does not count. Send it in a new comment."
EDITED_IN_THREAD = (
    "This comment has been edited, or waited in a pending review, so its command does not count. "
    "Send it again as a single comment."
)

_COMMAND = re.compile(r" {0,3}/steward(?:\s+(.*)|$)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!]\s")
_NAME = re.compile(r"[^\s,;`*]+")
_LOOKS_LIKE_ID = re.compile(r"(?=.*[-_./0-9])\w[\w./-]+")
_MAX_NAMES = 100
_SHORTEST_ID = 8


class Decision(NamedTuple):
    answered: list[Question]
    refusals: list[str]  # why the rest does not count, quoted like a finding's message


def with_commands(comments: Sequence[Comment]) -> list[Comment]:
    """The comments that give a command and are not a bot's."""
    return [comment for comment in comments if not comment.is_by_bot and commands_in(comment.body)]


def commands_in(body: str) -> list[list[str]]:
    """The words after each `/steward` that starts a line, outside quotations, code and comments."""
    if "/steward" not in body.lower():
        return []
    from steward_core.text.document import Document  # the receiver rarely gets this far

    document = Document("comment.md", body.replace("\r\n", "\n"))
    found, is_quoted = [], False
    for line in document.prose:
        # A quotation runs on to the next blank line, with or without its `>`.
        is_quoted = bool(line.strip()) and (is_quoted or line.lstrip().startswith(">"))
        if not is_quoted and (command := _COMMAND.match(line.rstrip())):
            sentence = _SENTENCE_END.split(command[1] or "", maxsplit=1)[0]
            words = (word.rstrip(".!:") for word in _NAME.findall(sentence))
            found.append([word for word in words if word])
    return found


def decide(
    commands: Sequence[Sequence[str]], shown: Sequence[Question], now: Sequence[Question]
) -> Decision:
    """Works out which of the questions that stand `now` a comment's commands answer.

    They can answer only those that were already `shown` when the comment was written.
    """
    if not now:
        return Decision([], ["This pull request has no question to answer."])
    how = f"To answer, post {quote_all((each.command for each in now), joint='or')}."
    if not all(words[1:] and words[0].lower() == "holds" for words in commands):
        return Decision([], [f"The command is `/steward holds`, then the record's ID. {how}"])
    names = [name for words in commands for name in _names(words[1:], now)]
    answered, unknown, refusals = [], [], []
    for name in list(dict.fromkeys(names))[:_MAX_NAMES]:
        question = next((each for each in now if _is_named(each, name)), None)
        if question is None:
            unknown.append(name)
        elif any(each.id == question.id for each in shown):
            answered.append(question)
        else:
            refusals.append(
                f"The question about {quote(name)} arose or changed after this command. "
                "Read it, and if the record holds, send the command again."
            )
    if unknown:
        counted = (
            f" The answer for {quote_all(q.name for q in answered)} counts." if answered else ""
        )
        refusals.append(f"Nothing is asked about {quote_all(unknown)}.{counted or ' ' + how}")
    return Decision(answered, refusals)


def _names(words: Sequence[str], questions: Sequence[Question]) -> Iterator[str]:
    """The IDs that a command lists. They end where a remark starts, as in "D-2 but not D-3"."""
    yield words[0]
    for word in words[1:_MAX_NAMES]:
        if _LOOKS_LIKE_ID.fullmatch(word) or any(_is_named(each, word) for each in questions):
            yield word
        elif word.lower() not in ("and", "&"):
            return


def _is_named(question: Question, name: str) -> bool:
    is_id = len(name) >= _SHORTEST_ID and question.id.startswith(name.lower())
    return is_id or name.casefold() == question.name.casefold()
