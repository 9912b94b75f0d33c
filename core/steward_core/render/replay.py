"""`replay` as text: each commit with findings, and a closing count."""

from collections import Counter
from collections.abc import Iterator
from textwrap import indent

from steward_core.model.replay import PastFinding, Replay, ReplayedCommit
from steward_core.quoting import plural, shorten
from steward_core.render.text import Pen, and_more, finding_text
from steward_core.render.wording import counted

MAX_PER_COMMIT = 10

_TODAY = {
    True: ("still stands", "warning"),
    False: ("since resolved", "good"),
    None: ("unknown whether it still stands", "faint"),
}


def replay_text(replay: Replay, colour: bool) -> str:
    pen = Pen(colour)
    blocks = ["\n".join(_commit(c, pen)) for c in replay.commits if c.findings or c.error]
    return "\n\n".join([*blocks, "\n".join(_tally(replay, pen))]) + "\n"


def _commit(commit: ReplayedCommit, pen: Pen) -> Iterator[str]:
    name = pen(f"{commit.id[:7]} {commit.date} {shorten(commit.subject, 100)}", "strong")
    yield f"{name} {pen('(would have been blocked)', 'error')}" if commit.blocking else name
    if commit.error:
        yield f"  {pen('Could not be checked:', 'error')} {pen(commit.error)}"
    findings = sorted(commit.findings, key=lambda past: not past.stands)
    for past in findings[:MAX_PER_COMMIT]:
        yield indent(_finding(past, pen), "  ")
    if more := len(findings[MAX_PER_COMMIT:]):
        yield f"  {pen(and_more(more), 'faint')}"


def _finding(past: PastFinding, pen: Pen) -> str:
    words, style = _TODAY[past.stands]
    return finding_text(past.finding, pen, f" {pen(f'({words})', style)}")


def _tally(replay: Replay, pen: Pen) -> Iterator[str]:
    commits, findings = replay.commits, replay.findings
    failed = sum(bool(commit.error) for commit in commits)
    told = sum(bool(commit.findings) for commit in commits)
    blocked = sum(commit.blocking for commit in commits)
    remaining = sum(bool(past.stands) for past in findings)
    parts = [
        f"{plural(len(commits) - failed, 'commit')} replayed",
        f"{plural(len(findings), 'finding')} in {plural(told, 'commit')}"
        if told
        else "no findings",
        (counted(remaining, "still stands", "still stand") or "none still stands") if told else "",
        f"{blocked or 'none'} would have been blocked" if told else "",
        f"{failed:,} could not be checked" if failed else "",
    ]
    codes = Counter(past.finding.code for past in findings)
    if len(codes) > 1:
        yield pen(", ".join(f"{count:,} {code}" for code, count in codes.most_common()), "faint")
    yield pen(" · ".join(filter(None, parts)), "strong" if told or failed else "good")
