"""The rules of Synthesis."""

from steward_core.model.findings import ItemKind, Rule

INDEX_INVALID = Rule(
    "synthesis-index-invalid",
    "error",
    "The project index cannot be read",
    "`projects/index.yaml` is missing or is not valid YAML, so no project has a known status.",
    "Restore the file, or correct the line that the message names.",
    hides_others=True,
)
INDEX_DUPLICATE = Rule(
    "synthesis-index-duplicate",
    "error",
    "A project is indexed twice",
    "Two entries share an `id`. The last one counts, and the other is silently lost.",
    "Merge the entries, or give one project another id.",
    is_id_clash=True,
)
FOLDER_MISSING = Rule(
    "synthesis-folder-missing",
    "error",
    "An indexed project has no folder",
    "Every entry that is not archived or cancelled has a folder `projects/<id>/`.",
    "Add the folder with a `CONTEXT.md`, correct the id, or archive the entry.",
    gate="index",
)
PROJECT_UNINDEXED = Rule(
    "synthesis-project-unindexed",
    "error",
    "A project is not in the index",
    "A folder under `projects/` has no entry, so whoever starts from the index never finds it.",
    "Add its entry. Start the folder's name with `_` if it is not a project.",
    gate="index",
)
CONTEXT_MISSING = Rule(
    "synthesis-context-missing",
    "error",
    "A project has no context",
    "`CONTEXT.md` is missing or blank, so a new session has nothing to start from.",
    "Write it, with `**Phase:**`, `**Status:**` and `**Last session:**`.",
)
CONTEXT_PLACEHOLDER = Rule(
    "synthesis-context-placeholder",
    "warning",
    "A context looks like a placeholder",
    "`CONTEXT.md` has no heading.",
    "Give it a title, and sections for the current state and what is next.",
)
CONTEXT_BUDGET = Rule(
    "synthesis-context-budget",
    "error",
    "A context is too long",
    "`CONTEXT.md` is read in every session. It has at most 150 lines, or 80 once it is finished.",
    "Move history to `sessions/`, and stable facts to `REFERENCE.md`.",
)
REFERENCE_BUDGET = Rule(
    "synthesis-reference-budget",
    "warning",
    "A reference is too long",
    "`REFERENCE.md` has at most 300 lines, or 150 if the project has a `reference/` folder. "
    "Paused and finished projects are exempt.",
    "Move whole topics to files under `reference/`.",
)
REFERENCE_MISSING = Rule(
    "synthesis-reference-missing",
    "warning",
    "A project has no reference",
    "A project with sessions on two or more days keeps its stable facts in a `REFERENCE.md`.",
    "Add a `REFERENCE.md` with the project's stable facts.",
)
STATUS_MISMATCH = Rule(
    "synthesis-status-mismatch",
    "error",
    "The context and the index disagree",
    "`CONTEXT.md` and `projects/index.yaml` disagree on whether the project is finished.",
    "Correct whichever is wrong.",
)
STATUS_UNREADABLE = Rule(
    "synthesis-status-unreadable",
    "warning",
    "A context states no clear status",
    "Neither `**Status:**` nor `**Phase:**` starts with a word for open or finished.",
    "Start `**Status:**` with Active, Ongoing, Paused or Completed.",
)
STATUS_UNKNOWN = Rule(
    "synthesis-status-unknown",
    "error",
    "An index status is unknown",
    "A status is `active`, `paused`, `ongoing`, `completed` or `archived`. The retired `new`, "
    "`complete` and `superseded` get a warning.",
    "Use one of the five current statuses.",
)
COMPLETED_DATE = Rule(
    "synthesis-completed-date",
    "warning",
    "A finished project has no date",
    "Without `completed_date`, nobody can tell whether work continued after the project closed.",
    "Add `completed_date` to its entry.",
)
SESSIONS_MISSING = Rule(
    "synthesis-sessions-missing",
    "notice",
    "A project has no session log",
    "A project that is neither paused nor finished has no dated entry in `sessions/YYYY-MM.md`, or "
    "has one with an invalid date. It is also reported for any project with a `CONTEXT.md` of over "
    "80 lines and no `sessions/` folder.",
    "Log each session under a heading such as `### 2026-03-02: Title`.",
)
LAST_SESSION_STALE = Rule(
    "synthesis-last-session-stale",
    "error",
    "The last session is out of date",
    "The log has an entry that is later than `**Last session:**` or `last_session`.",
    "Bring the context up to date, and set the field to the date of that entry.",
)
LAST_SESSION_AHEAD = Rule(
    "synthesis-last-session-ahead",
    "notice",
    "The last session was not logged",
    "`**Last session:**` or `last_session` is later than the newest entry of the log.",
    "Log that session, or correct the date.",
)
BEHIND_COMMITS = Rule(
    "synthesis-behind-commits",
    "notice",
    "Work was committed after the last session",
    "The project's last work commit is over a day later than its last session. A commit that "
    "touches more than three projects, or ten files elsewhere, is not counted as work.",
    "Log the session, and update the date.",
)
HEADER_BEHIND = Rule(
    "synthesis-header-behind",
    "error",
    "A context is behind its log",
    "Its header or a `State as of` line names an earlier date, round, wave, phase, step or part "
    "than the newest session, or `**Phase:**` is ahead of `**Last session:**`.",
    "Update the whole line, and not only its date or number.",
)
ITEM_OVERDUE = Rule(
    "synthesis-item-overdue",
    "warning",
    "An item is due for review",
    "Its `(as of YYYY-MM-DD)` stamp is older than its review period, by default 14 days.",
    "Check that it is still true, then update its date, tick it or remove it.",
)
ITEM_UNSTAMPED = Rule(
    "synthesis-item-unstamped",
    "notice",
    "An open item has no date stamp",
    "Other items in this `CONTEXT.md` end in `(as of YYYY-MM-DD)`. "
    "An item without that never comes up for review.",
    "End it with `(as of YYYY-MM-DD)` or `(as of YYYY-MM-DD, review 7d)`.",
)
CLOSED_WITH_OPEN_ITEMS = Rule(
    "synthesis-closed-with-open-items",
    "warning",
    "A finished project has open items",
    "Nobody reads a finished project's context, so its unticked boxes are forgotten.",
    "Tick or drop each, or move it to a live project.",
)
ACTIVITY_AFTER_CLOSE = Rule(
    "synthesis-activity-after-close",
    "warning",
    "A finished project is still worked on",
    "It has a session that is later than its `completed_date`.",
    "Reopen it, or set `post_close_reviewed_through` to the last commit that you have reviewed.",
)
REVIEW_COMMIT_UNKNOWN = Rule(
    "synthesis-review-commit-unknown",
    "error",
    "A reviewed commit does not exist",
    "`post_close_reviewed_through` is not the id of a commit in this history.",
    "Give the id of the commit as it was merged.",
)
LESSON_FORMAT = Rule(
    "synthesis-lesson-format",
    "notice",
    "A lesson has the wrong name or headings",
    "A lesson is named `YYYY-MM-DD-<slug>.md`. "
    "One with `type: incident` or `type: pattern` also needs the headings of that type.",
    "Rename the file, or add the headings.",
)
SESSION_REWRITTEN = Rule(
    "synthesis-session-rewritten",
    "error",
    "A session log is rewritten",
    "Entries may be added anywhere in `sessions/YYYY-MM.md`, but no line is changed or removed.",
    "Restore the line, and put the correction in a new entry.",
)
ARCHIVE_FIRST = Rule(
    "synthesis-archive-first",
    "warning",
    "Context is dropped without being archived",
    "`CONTEXT.md` loses a dated section that no log has, or loses 20 or more lines while nothing "
    "is added to `sessions/`, `REFERENCE.md` or `reference/`.",
    "Copy it to `sessions/` or `REFERENCE.md` in the same pull request.",
)
ARCHIVED_EDITED = Rule(
    "synthesis-archived-edited",
    "warning",
    "An archived project is edited",
    "An archived project is kept as it was left.",
    "Undo the change, or reopen the project in the index.",
)
PROJECT_REMOVED = Rule(
    "synthesis-project-removed",
    "warning",
    "A project's folder is removed",
    "A project is retired by its status and keeps its name, so that links to it keep working.",
    "Restore the folder, and set the status to `archived`.",
)
CONTEXT_NOT_UPDATED = Rule(
    "synthesis-context-not-updated",
    "notice",
    "A session is logged, but the context is not updated",
    "The pull request logs a new session, and leaves `CONTEXT.md` as it was before.",
    "Update the current state and `**Last session:**`.",
)
GENERIC_NAME = Rule(
    "synthesis-generic-name",
    "notice",
    "A new project has a vague name",
    "Its id starts with `do-`, `work-on-`, `handle-`, `manage-`, `run-` or `support-`.",
    "Name it for its outcome, or for the thing that it looks after, before anything links to it.",
)
ATTRIBUTION_FORMAT = Rule(
    "synthesis-attribution-format",
    "notice",
    "An attribution line is incomplete",
    "An `Attribution` line in a session log needs `agent`, `model`, `effort`, `scope`, `verified` "
    "and `ref`.",
    "Add the labels that the message names.",
)

# Listed in the weekly review only.
WAITING = ItemKind(
    "synthesis-waiting",
    "A project is waiting on someone",
    "Its context lists a blocker, or an item under a heading such as Waiting, Blocked or Pending.",
    "Chase it, or remove it if the wait is over.",
)
PAUSED = ItemKind(
    "synthesis-paused",
    "A project is paused",
    "The index marks it `paused`, or gives it `blocked_by` or `wake_when`.",
    "Resume it if you can, or archive it.",
)
QUIET = ItemKind(
    "synthesis-quiet",
    "An active project has gone quiet",
    "It has had no activity for more than 30 days, and is not marked `bounded: false`.",
    "Log the work, or pause or complete the project.",
)
ARCHIVE_DUE = ItemKind(
    "synthesis-archive-due",
    "A project's context is nearly full",
    "`CONTEXT.md` has more than 120 lines, and the limit is 150.",
    "Move history to `sessions/`, and stable facts to `REFERENCE.md`.",
)
