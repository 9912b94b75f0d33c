"""A small healthy Synthesis workspace, and builders for its files."""

from tests.support.in_memory import run_format

TODAY = "2026-10-10"
INDEX, HULL = "projects/index.yaml", "projects/hull"
CONTEXT, REFERENCE = f"{HULL}/CONTEXT.md", f"{HULL}/REFERENCE.md"
LOG = f"{HULL}/sessions/2026-10.md"
LESSON = "lessons/2026-09-01-low-tide.md"


def index(more="", **keys):
    """The entry of `hull`, less the keys whose value is None, and then any other entries."""
    entry = {"name": "Repaint the hull", "status": "active", "last_session": "2026-10-01"} | keys
    fields = "".join(f"    {key}: {value}\n" for key, value in entry.items() if value is not None)
    return {INDEX: f"projects:\n  - id: hull\n{fields}{more}"}


def context(body="", status="Active", last="2026-10-01", phase="Sanding"):
    """The body starts on line 5."""
    header = f"**Phase:** {phase}\n**Status:** {status}\n**Last session:** {last}"
    return {CONTEXT: f"# Hull\n{header}\n{body}"}


def log(*entries):
    return {
        LOG: "\n".join(["# October", "### 2026-10-01: Hauled out", "- It *held*.", *entries, ""])
    }


def completed(body="", **keys):
    keys = {"status": "completed", "completed_date": "2026-10-01"} | keys
    return index(**keys) | context(body, status="Completed")


def lines(count):
    return "".join(f"Note {n}.\n" for n in range(count))


HEALTHY = {
    **index(),
    **context(),
    **log(),
    REFERENCE: "# Reference\nIt is 14 metres long.\n",
    LESSON: "---\ntype: pattern\n---\n# Tide\n## Context\n## Problem\n## Solution\n## Examples\n",
}


def findings(files, today=TODAY):
    return run_format("synthesis", HEALTHY | files, today).findings


def found(files):
    """As "code file:line", without the prefix of the code or the folders of the file."""
    return sorted(f"{f.code[10:]} {f.path.split('/')[-1]}:{f.line}" for f in findings(files))
