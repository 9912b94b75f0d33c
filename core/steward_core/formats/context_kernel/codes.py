"""The codes of Context Kernel."""

from steward_core.model.findings import ItemKind, Rule

SECTION_MISSING = Rule(
    "kernel-section-missing",
    "error",
    "A required section is missing",
    "The kernel has eight level-2 sections, spelled exactly: North Star, Locked Decisions, Open "
    "Questions, Active Artifacts, Threats & Landmines, Pending Hand-offs, Historical Context and "
    "Resume Protocol. An agent treats the kernel as corrupt if one is missing.",
    "Add the heading, or correct its spelling. The section may be empty.",
)
TIMESTAMP_INVALID = Rule(
    "kernel-timestamp-invalid",
    "error",
    "The kernel has no valid timestamp",
    "Above its first section the kernel has a line `Last-Updated:` with an ISO 8601 date or "
    "date and time. It tells a session how old its context is.",
    "Write the line as `Last-Updated: 2026-03-02T09:00:00Z`.",
)
SECTION_ORDER = Rule(
    "kernel-section-order",
    "warning",
    "The sections are out of order",
    "Each known section appears once, in a fixed order, with the optional Fork Checkpoint before "
    "Historical Context. Other sections may go anywhere.",
    "Move the section, or merge it with its duplicate.",
)
HEADER = Rule(
    "kernel-header",
    "warning",
    "The kernel's header is incomplete",
    "The kernel opens with the title `# Project Kernel — <name>` and has the line "
    "`Kernel-Version: 1`, the only version there is.",
    "Add or correct the line.",
)
SIZE_HIGH = Rule(
    "kernel-size-high",
    "warning",
    "The kernel is due for compaction",
    "The kernel is over 20,480 bytes, and every session reads all of it. "
    "Over 25,600 bytes it is an error.",
    "Shorten the Historical Context section. Locked decisions must stay.",
)
SIZE_OVER = Rule(
    "kernel-size-over",
    "error",
    "The kernel is too large",
    "The kernel is over its limit of 25,600 bytes.",
    "Shorten the Historical Context section, and drop artifacts and threats that are no longer "
    "active.",
)
DECISION_FORMAT = Rule(
    "kernel-decision-format",
    "warning",
    "A locked decision is incomplete",
    "A decision reads `[YYYY-MM-DD] text — rationale: why`, or "
    "`[YYYY-MM-DD] SUPERSEDES: old — new direction: new`.",
    "Add the missing part at the start or the end, and keep the existing words.",
)
QUESTION_FORMAT = Rule(
    "kernel-question-format",
    "notice",
    "An open question does not say what it blocks",
    "A question reads `question — blocking: what depends on it`.",
    "Add `blocking:` and what depends on the answer.",
)
ARTIFACT_FORMAT = Rule(
    "kernel-artifact-format",
    "notice",
    "An artifact is incomplete",
    "An item under Active Artifacts has a path in backticks and ends in `last touched: "
    "YYYY-MM-DD`. Without them nobody can tell whether its summary is current.",
    "Add the path or the date.",
)
ARTIFACT_MISSING = Rule(
    "kernel-artifact-missing",
    "warning",
    "An artifact does not exist",
    "An active artifact has a relative path that is neither a file nor a folder in the tree. "
    "Absolute paths and URLs are never reported.",
    "Correct the path, or remove the artifact from the list.",
)
CHECKPOINT_INCOMPLETE = Rule(
    "kernel-checkpoint-incomplete",
    "warning",
    "The fork checkpoint is incomplete",
    "A session resumes from the checkpoint's `Created:`, `From-context:` and "
    "`Resume instructions:` bullets, and needs all three.",
    "Add the bullet, or clear the checkpoint if it has been used.",
)
LOG_FORMAT = Rule(
    "kernel-log-format",
    "warning",
    "A journal is malformed",
    "A journal is `.kernel/log/YYYY-MM-DD.md`, titled `# Kernel Log — <date>`. Each entry is "
    "`## HH:MM — summary` with the bullets `Section:`, `Change:` and `Detail:`. A change is added, "
    "updated, removed, reverted, reconstructed or compacted.",
    "Correct it before it is merged: after that the journal may only be added to.",
)
BEHIND_LOG = Rule(
    "kernel-behind-log",
    "warning",
    "The kernel is behind its journal",
    "The newest journal is more than a day later than `Last-Updated`, so a change was logged that "
    "may never have reached the kernel.",
    "Bring the kernel up to date with the journal, and set `Last-Updated`.",
)
REMOVED = Rule(
    "kernel-removed",
    "error",
    "The kernel was removed",
    "The pull request deletes `.kernel/KERNEL.md`, and every locked decision with it.",
    "Restore it. If the project is giving up its kernel, a maintainer can add the override label.",
    stands_alone=True,
)
DECISION_REMOVED = Rule(
    "kernel-decision-removed",
    "error",
    "A locked decision was removed or reworded",
    "A locked decision stays in Locked Decisions word for word. It may be re-wrapped, struck "
    "through or given a note at its end, but not reworded or moved to Historical Context.",
    "Restore it, and add `[date] SUPERSEDES: old — new direction: new`.",
)
TIMESTAMP_NOT_BUMPED = Rule(
    "kernel-timestamp-not-bumped",
    "error",
    "The kernel changed but its timestamp did not advance",
    "Every edit moves `Last-Updated` forward. A time without an offset counts as UTC, and a bare "
    "date may stay for a second edit on the same day.",
    "Set `Last-Updated` to the time of the edit.",
)
CHANGE_UNLOGGED = Rule(
    "kernel-change-unlogged",
    "warning",
    "A change to the kernel is not in the journal",
    "Every edit gets an entry in that day's journal. This is not checked in a repository that "
    "commits no journals.",
    "Append an entry to `.kernel/log/YYYY-MM-DD.md`.",
)
LOG_REWRITTEN = Rule(
    "kernel-log-rewritten",
    "error",
    "A journal was rewritten",
    "A damaged kernel is rebuilt from its journals, so they are append-only.",
    "Restore the journal, and append an entry that corrects it.",
)
ARTIFACT_STALE = Rule(
    "kernel-artifact-stale",
    "warning",
    "An artifact changed but its summary did not",
    "The pull request modifies a file that Active Artifacts summarises, and leaves the summary and "
    "its `last touched:` date as they were. A change of layout alone is only a notice.",
    "Re-read the summary, correct it if need be, and set `last touched:`.",
)

# Listed in the weekly review only.
OPEN_QUESTION = ItemKind(
    "kernel-open-question",
    "A question is open",
    "Each of the kernel's open questions is listed. "
    "Its age counts from the last change to its line.",
    "Answer it, record the answer under Locked Decisions, and remove the question.",
)
PENDING_HANDOFF = ItemKind(
    "kernel-pending-handoff",
    "A hand-off is pending",
    "Each of the kernel's pending hand-offs is listed. "
    "Its age counts from the last change to its line.",
    "Do it or reassign it, and remove it from Pending Hand-offs.",
)
FORK_CHECKPOINT = ItemKind(
    "kernel-fork-checkpoint",
    "A forked session has not been resumed",
    "The kernel's Fork Checkpoint section is not empty.",
    "Resume from it, or clear the section.",
)
BEHIND_REPOSITORY = ItemKind(
    "kernel-behind-repository",
    "The kernel has fallen behind",
    "The newest commit is more than 14 days later than the kernel's `Last-Updated`.",
    "Record what has been decided and built since, and set `Last-Updated`.",
)
