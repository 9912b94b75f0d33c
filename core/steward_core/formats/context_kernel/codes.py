"""The codes of Context Kernel."""

from steward_core.model.findings import ItemKind, Rule

SECTION_MISSING = Rule(
    "kernel-section-missing",
    "error",
    "A required section is missing",
    "The kernel has eight level-2 sections, spelled exactly: North Star, Locked Decisions, Open "
    "Questions, Active Artifacts, Threats & Landmines, Pending Hand-offs, Historical Context and "
    "Resume Protocol. An agent takes a kernel without one for corrupt.",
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
    "The known sections stand once each, in a fixed order, with the optional Fork Checkpoint "
    "before Historical Context. Other sections may stand anywhere.",
    "Move the section, or merge it with its twin.",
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
    "The kernel is over 20,480 bytes. Every session reads all of it, and at 25,600 it is an error.",
    "Compact Historical Context. Locked decisions must stay.",
)
SIZE_OVER = Rule(
    "kernel-size-over",
    "error",
    "The kernel is too large",
    "The kernel is over its limit of 25,600 bytes.",
    "Compact Historical Context, and drop artifacts and threats that are no longer active.",
)
DECISION_FORMAT = Rule(
    "kernel-decision-format",
    "warning",
    "A locked decision is incomplete",
    "A decision reads `[YYYY-MM-DD] text — rationale: why`, or "
    "`[YYYY-MM-DD] SUPERSEDES: old — new direction: new`.",
    "Add the missing part before or after the words that are there, which must stay.",
)
QUESTION_FORMAT = Rule(
    "kernel-question-format",
    "notice",
    "An open question does not say what it blocks",
    "A question reads `question — blocking: what waits on it`.",
    "Add `blocking:` and what waits on the answer.",
)
ARTIFACT_FORMAT = Rule(
    "kernel-artifact-format",
    "notice",
    "An artifact is incomplete",
    "An artifact has a path in backticks and ends in `last touched: YYYY-MM-DD`. Without them "
    "nobody can tell whether its summary is current.",
    "Add the path or the date.",
)
ARTIFACT_MISSING = Rule(
    "kernel-artifact-missing",
    "warning",
    "An artifact does not exist",
    "An active artifact has a relative path that is neither a file nor a folder in the tree. "
    "Absolute paths and URLs are never reported.",
    "Correct the path, or take the artifact off the list.",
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
    "A locked decision stays in Locked Decisions word for word. It may be wrapped anew, struck "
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
    "Journals are what a damaged kernel is rebuilt from, so they may only grow at their end.",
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
    "Each of the kernel's open questions is listed, as old as its line.",
    "Answer it, lock the decision, and take it off the list.",
)
PENDING_HANDOFF = ItemKind(
    "kernel-pending-handoff",
    "A hand-off is pending",
    "Each of the kernel's pending hand-offs is listed, as old as its line.",
    "Do it or pass it on, and take it off the list.",
)
FORK_CHECKPOINT = ItemKind(
    "kernel-fork-checkpoint",
    "A forked session has not been resumed",
    "The kernel still holds the checkpoint that the session left.",
    "Resume from it, or clear the section.",
)
BEHIND_REPOSITORY = ItemKind(
    "kernel-behind-repository",
    "The kernel has fallen behind",
    "Commits went on for more than 14 days after its `Last-Updated`.",
    "Record what has been decided and built since, and set `Last-Updated`.",
)
