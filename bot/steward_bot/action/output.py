"""Writes the job's log and summary. Lines are escaped, as the runner obeys commands in a log."""

import logging
import sys
from dataclasses import replace

from steward_bot.action.workflow import WorkflowRun
from steward_core.model.verdict import Verdict
from steward_core.render.comment import summary_comment
from steward_core.render.links import Links
from steward_core.render.nothing_found import nothing_found_markdown
from steward_core.render.text import verdict_text
from steward_core.render.workflow import defused, workflow_commands


class LogHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def say(text: str) -> None:
    _write("".join(f"{defused(line)}\n" for line in text.splitlines()))


def show_verdict(run: WorkflowRun, verdict: Verdict, links: Links, is_published: bool) -> None:
    # Without the fixes, since the text would end by telling the reader to run this again.
    bare = tuple(replace(finding, fix=None) for finding in verdict.findings)
    say(verdict_text(replace(verdict, findings=bare), False))
    if not is_published:  # else the checks carry the annotations
        _write(workflow_commands(verdict))
    has_content = verdict.formats or verdict.findings
    summarise(run, summary_comment(verdict, links) if has_content else nothing_found_markdown())


def summarise(run: WorkflowRun, markdown: str) -> None:
    if run.summary_path is None:
        return
    try:
        with run.summary_path.open("a", encoding="utf-8", errors="replace") as summary:
            summary.write(f"{markdown}\n")
    except OSError as error:
        say(f"The job summary could not be written: {error.strerror}")


def _write(text: str) -> None:
    """Writes to standard output in UTF-8, which the runner reads whatever the locale."""
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.flush()
