"""Where the files are, and what each must hold."""

from typing import NamedTuple

FOLDER = "ai-state"
AGENTS = "AGENTS.md"
STATE = "ai-state/CURRENT_STATE.md"
DECISIONS = "ai-state/DECISIONS.md"
HANDOFF = "ai-state/HANDOFF.md"
PROGRESS_LOG = "ai-state/PROGRESS_LOG.md"
TASKS = "ai-state/tasks"

NOTES_V1 = "Notes for next session"
NOTES_V2 = "Notes for next continuation"


class Outline(NamedTuple):
    always: tuple[str, ...]
    in_v2: tuple[str, ...] = ()
    line_cap: int | None = None

    def headings(self, is_v2: bool) -> tuple[str, ...]:
        return self.always + self.in_v2 if is_v2 else self.always


CORE_FILES = {
    AGENTS: Outline(
        (
            "AGENTS.md",
            "Purpose",
            "Read order",
            "Working rules",
            "Hard-stop areas",
            "Validation",
            "Doc-sync",
            "Final report",
            "Work performed",
            "Files changed",
            "Validated",
            "State updated",
            "Decisions",
            "Needs human input",
            "Next",
        ),
        ("Execution context", "External effects"),
        line_cap=220,
    ),
    STATE: Outline(
        (
            "Current State",
            "One-line summary",
            "Current product behavior",
            "Current architecture",
            "Implemented",
            "Intentionally not implemented",
            "Active constraints",
            "Known risks",
            "Last verified",
            "Related decisions",
        ),
        ("Canonical project identity", "External state and source freshness", "Automation profile"),
        line_cap=120,
    ),
    DECISIONS: Outline(
        ("Decisions", "Context", "Decision", "Consequences", "Alternatives considered")
    ),
    HANDOFF: Outline(
        (
            "Handoff",
            "Current focus",
            "Last completed",
            "Next action",
            "Blockers",
            "Needs human input",
            "Validation",
            "Files or areas touched",
            NOTES_V2,
        ),
        ("Continuity context", "Authority and write ownership", "External side effects"),
        line_cap=100,
    ),
}

WORK_ORDER = Outline(
    ("Goal", "Non-goals", "Scope", "Validation", "Done when"), ("Authority envelope",)
)
