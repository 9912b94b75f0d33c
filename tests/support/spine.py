"""Context Spine files for tests."""

AGENTS = "AGENTS.md"
STATE = "ai-state/CURRENT_STATE.md"
DECISIONS = "ai-state/DECISIONS.md"
HANDOFF = "ai-state/HANDOFF.md"
LOG = "ai-state/PROGRESS_LOG.md"
ORDER = "ai-state/tasks/T-0001.md"
MARKER = "Protocol version: 2\n"


def decision(
    id, title="Print on A3", status="Accepted", supersedes="none", date="2026-03-03", text=""
):
    """The edit that appends it."""
    fields = f"Date: {date}\nStatus: {status}\nSupersedes: {supersedes}\nSuperseded by: none\n"
    return DECISIONS, "", f"\n## {id}: {title}\n\n{fields}\n### Context\n{text or 'A new frame.'}\n"


def order(id, status, text=""):
    """The edit that adds it."""
    titles = ("Goal", "Non-goals", "Scope", "Authority envelope", "Validation", "Done when")
    rest = "".join(f"\n## {title}\n" for title in titles)
    return f"ai-state/tasks/{id}.md", f"# {id}: Laminate\n\n## Status\n{status}\n{rest}{text}\n"
