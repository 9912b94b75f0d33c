"""The codes of Context Spine."""

from steward_core.model.findings import ItemKind, Rule

FILE_MISSING = Rule(
    "spine-file-missing",
    "error",
    "A core file is missing",
    "Context Spine needs four files: `AGENTS.md`, and `CURRENT_STATE.md`, `DECISIONS.md` and "
    "`HANDOFF.md` in `ai-state/`. Agents read them at the start of every session.",
    "Restore the file, or create it from the protocol's template.",
)
SECTION_MISSING = Rule(
    "spine-section-missing",
    "error",
    "A required heading is missing",
    "Agents find things in the core files by their headings. Any level and order will do, but the "
    "text must match exactly, including its case. Version 2 requires a few more.",
    "Add the heading, or correct its spelling.",
)
VALIDATION_LABEL_MISSING = Rule(
    "spine-validation-label-missing",
    "error",
    "A validation label is missing",
    "`HANDOFF.md` lists its checks under `Passed:`, `Failed:` and `Not run:`. "
    "Without all three, the next session cannot tell an empty list from a forgotten one.",
    "Add the label under `Validation`, even if nothing follows it.",
)
FIELD_MISSING = Rule(
    "spine-field-missing",
    "error",
    "A handoff field is missing",
    "In version 2, `HANDOFF.md` names the revision, the active task, the host, the source of its "
    "authority and who writes the state.",
    "Add the field. `None` and `Unknown` are valid values.",
)
AUTOMATION_MODE = Rule(
    "spine-automation-mode",
    "error",
    "The automation mode is not valid",
    "In version 2 the first line under `## Automation profile` says what unattended work may do: "
    "`Manual`, `Read-only` or `Bounded-write`. Only a dash or a colon may follow the word.",
    "Start the section with one of the three modes.",
)
VERSION_MISMATCH = Rule(
    "spine-version-mismatch",
    "error",
    "The protocol versions disagree",
    "`AGENTS.md`, `CURRENT_STATE.md` and `HANDOFF.md` must all have the line `Protocol version: "
    "2`, or all have no version line. A mix is a half-finished upgrade.",
    "Put `Protocol version: 2` on a line of its own in all three files.",
    hides_others=True,
)
VERSION_UNSUPPORTED = Rule(
    "spine-version-unsupported",
    "error",
    "The protocol version is not supported",
    "The only version that `AGENTS.md` may declare is 2. Version 1 is written by leaving the line "
    "out. Until this is fixed, the rules of version 2 are not checked.",
    "Declare version 2, or remove the line from all three files.",
    hides_others=True,
)
VERSION_ABSENT = Rule(
    "spine-version-absent",
    "warning",
    "No protocol version is declared",
    "No core file has a `Protocol version:` line, so the records are read as version 1, and "
    "the handoff's authority fields and the automation mode are not checked.",
    "Add the sections of version 2 and `Protocol version: 2`, or turn this rule off.",
)
TOO_LONG = Rule(
    "spine-too-long",
    "warning",
    "A core file is too long",
    "Every session reads these files first, so they are capped: `AGENTS.md` at 220 lines, "
    "`CURRENT_STATE.md` at 120 and `HANDOFF.md` at 100.",
    "Remove what is no longer true, and move detail to a work order or a decision.",
)
ACTIVE_TASK_MISSING = Rule(
    "spine-active-task-missing",
    "warning",
    "The active task does not exist",
    "`Active task or run:` in `HANDOFF.md` names a Markdown file that does not exist.",
    "Correct the path, or write `None`.",
)
STATE_STALE = Rule(
    "spine-state-stale",
    "warning",
    "A state file has fallen behind",
    "More than 10 commits have landed since `CURRENT_STATE.md` or `HANDOFF.md` last changed, so it "
    "may be out of date.",
    "Re-read it, and update what is no longer true.",
)
DECISION_FIELDS = Rule(
    "spine-decision-fields",
    "notice",
    "A decision has no valid date or status",
    "A decision has the lines `Date: YYYY-MM-DD` and `Status:`, which is one of Proposed, "
    "Accepted, Superseded and Rejected. The template's first decision has neither filled in.",
    "Fill in the line.",
)
DECISION_DUPLICATE = Rule(
    "spine-decision-duplicate",
    "error",
    "Two decisions share an ID",
    "A reference to the ID could mean either. This usually comes from two branches that each took "
    "the next number.",
    "Give the newer decision the next free ID.",
    is_id_clash=True,
)
SUPERSESSION_BROKEN = Rule(
    "spine-supersession-broken",
    "warning",
    "A supersession is incomplete",
    "A Superseded decision must name its replacement under `Superseded by:`. "
    "That line and `Supersedes:` must name decisions that exist. "
    "A decision that has been replaced must not stay Accepted.",
    "Correct the `Status:`, `Supersedes:` or `Superseded by:` line that the message names.",
)
REFERENCE_UNKNOWN = Rule(
    "spine-reference-unknown",
    "warning",
    "The state file names an unknown decision",
    "`Related decisions` in `CURRENT_STATE.md` names an ID that is not in `DECISIONS.md`.",
    "Correct the ID, or record the decision.",
)
TASK_INVALID = Rule(
    "spine-task-invalid",
    "warning",
    "A work order is incomplete",
    "A work order is a file in `ai-state/tasks/`. The first line under its `## Status` is "
    "Proposed, Accepted, Active, Blocked, Done or Superseded. An Accepted or Active one also has "
    "the headings Goal, Non-goals, Scope, Validation, Done when and, in version 2, Authority "
    "envelope.",
    "Add the status or the heading.",
)
ACTIVE_TASK_CLOSED = Rule(
    "spine-active-task-closed",
    "warning",
    "The active task is closed",
    "`Active task or run:` in `HANDOFF.md` names a work order that is Done or Superseded.",
    "Name the next work order under `Active task or run:`, or write `None`.",
)
DECISION_REMOVED = Rule(
    "spine-decision-removed",
    "error",
    "A decision was removed",
    "`DECISIONS.md` is append-only: a decision that was turned down or replaced stays, so that "
    "nobody has to find out again why.",
    "Restore the decision, and mark it Rejected or Superseded.",
)
DECISION_REWRITTEN = Rule(
    "spine-decision-rewritten",
    "error",
    "A settled decision was rewritten",
    "Once a decision is Accepted, Superseded or Rejected, only its `Status:` and `Superseded by:` "
    "lines may change, and notes may be added at its end. It never goes back to Proposed.",
    "Restore the text, and add a new decision that supersedes it.",
)
LOG_REWRITTEN = Rule(
    "spine-log-rewritten",
    "error",
    "The progress log was rewritten",
    "`ai-state/PROGRESS_LOG.md` is optional, but while it exists it is append-only.",
    "Restore the old lines, and append the correction.",
)
TASK_REOPENED = Rule(
    "spine-task-reopened",
    "warning",
    "A closed work order was reopened",
    "A work order that was Done or Superseded is open again. Its approval ended when it closed.",
    "Leave it closed, and write a new work order for the remaining work.",
)
TASK_UNACCEPTED = Rule(
    "spine-task-unaccepted",
    "warning",
    "Work began before its work order was accepted",
    "The active work order is still Proposed, and the pull request changes files other than "
    "`AGENTS.md` and those in `ai-state/`.",
    "Have the work order accepted, and set its status.",
)
SCOPE_FORBIDDEN = Rule(
    "spine-scope-forbidden",
    "warning",
    "A change is outside the work order's scope",
    "The pull request changes a path that the active work order lists under `Forbidden:`. The list "
    "runs to the next heading, so `Allowed:` must stand above it. It is read from the base branch, "
    "so a pull request cannot widen its own scope.",
    "Move the change to its own work order, or have the wider scope approved first.",
)
AUTHORITY_CHANGED = Rule(
    "spine-authority-changed",
    "notice",
    "What agents may do has changed",
    "The automation mode now allows more, a hard-stop area was removed, or the scope or authority "
    "envelope of an accepted work order was edited. Each needs a person's approval.",
    "Check that someone with the authority has approved it.",
)

# Listed in the weekly review only.
HUMAN_INPUT = ItemKind(
    "spine-human-input",
    "The handoff needs a person's input",
    "Each entry under `Needs human input` is listed.",
    "Answer it, and remove it from `HANDOFF.md`.",
)
BLOCKER = ItemKind(
    "spine-blocker",
    "The handoff lists a blocker",
    "Each entry under `Blockers` is listed.",
    "Resolve it, and remove it from `HANDOFF.md`.",
)
PENDING_APPROVAL = ItemKind(
    "spine-pending-approval",
    "An approval is pending",
    "The handoff names something under `Pending approvals:`.",
    "Grant or refuse it, and update `Pending approvals:`.",
)
FAILED_VALIDATION = ItemKind(
    "spine-failed-validation",
    "The handoff reports a failing check",
    "Each entry under `Failed:` is listed.",
    "Fix it, run it again, and move it under `Passed:`.",
)
PROPOSED_DECISION = ItemKind(
    "spine-proposed-decision",
    "A decision is still Proposed",
    "It does not apply until it is Accepted.",
    "Set its status to Accepted or Rejected.",
)
PROPOSED_TASK = ItemKind(
    "spine-proposed-task",
    "A work order is still Proposed",
    "Nobody has agreed to it yet.",
    "Accept it, or mark it Superseded.",
)
BLOCKED_TASK = ItemKind(
    "spine-blocked-task",
    "A work order is Blocked",
    "It is listed for as long as that is its status.",
    "Resolve what blocks it, or mark it Superseded.",
)
