"""Every code of Project Context."""

from steward_core.model.findings import ItemKind, Rule

# The install

MISSING_CORE_FILE = Rule(
    "missing-core-file",
    "error",
    "A core file is missing",
    "Every install has `README.md`, `NOW.md`, `DECISIONS.md` and `LEARNINGS.md`, and a full one "
    "has `SKILL.md` too. Agents are told to read them.",
    "Restore the file from history, or create it.",
)
MISSING_VERSION_METADATA = Rule(
    "missing-version-metadata",
    "warning",
    "The marker is missing",
    "A full install records its schema, and the stamps of its pushed files, in "
    "`project-context/.project-context.json`.",
    'Restore the file, or create it with `{"schema": "project-context/1"}`.',
)
INVALID_VERSION_METADATA = Rule(
    "invalid-version-metadata",
    "error",
    "The marker is not valid JSON",
    "`.project-context.json` must be UTF-8 JSON. Until it is, no pushed file can be verified.",
    "Correct the syntax, or restore the file from history.",
    hides_others=True,
)
UNSUPPORTED_SCHEMA = Rule(
    "unsupported-schema",
    "error",
    "The marker names an unknown schema",
    "These rules are those of `project-context/1`. Records of another schema may be misjudged.",
    "Correct `schema` in the marker, or upgrade Context Steward if the schema is a newer one.",
)
FOREIGN_PRODUCT_MARKER = Rule(
    "foreign-product-marker",
    "warning",
    "The marker belongs to another product",
    "`product` in the marker is not `project-context`, so another tool may manage this folder.",
    "Set `product` to `project-context` if these are Project Context records.",
)
LEGACY_HUB_MARKER = Rule(
    "legacy-context-hub-marker",
    "warning",
    "A Context Hub marker is left over",
    "`.context-hub.json` and the schema `context-hub/1` come from this format's predecessor.",
    "Delete `.context-hub.json`, and give the marker the schema `project-context/1`.",
)
LEGACY_HUB_BLOCK = Rule(
    "legacy-context-hub-block",
    "warning",
    "A Context Hub block is left over",
    "An instruction file still has a `context-hub` block, which gives agents outdated directions.",
    "Delete the block, from its start marker to its end marker.",
)
MISSING_REVIEW_DATE = Rule(
    "missing-review-date",
    "warning",
    "NOW.md has no review date",
    "Nobody can tell how current `NOW.md` is without a line that "
    "reads `Last reviewed: YYYY-MM-DD`.",
    "Re-read the file and add that line.",
)
INVALID_REVIEW_DATE = Rule(
    "invalid-review-date",
    "warning",
    "The review date is not a real date",
    "The date after `Last reviewed:` in `NOW.md` is not on the calendar.",
    "Write it as year, month, day.",
)
STALE_CURRENT_STATE = Rule(
    "stale-current-state",
    "warning",
    "NOW.md is due for review",
    "It was last reviewed more than `review.stale_days` ago (30 by default), and agents take it "
    "for the present.",
    "Re-read it, correct what has changed, and update `Last reviewed:`.",
)

# How agents find the records

MISSING_INSTRUCTION_BLOCK = Rule(
    "missing-instruction-block",
    "warning",
    "An instruction file lacks the managed block",
    "`AGENTS.md` and `CLAUDE.md` each point agents to the records, between the comments "
    "`project-context:start` and `project-context:end`. A symbolic link does not count.",
    "Add the block to the file, or run the Project Context installer again.",
)
HARNESS_POINTER_DANGLING = Rule(
    "harness-pointer-dangling",
    "error",
    "The skill pointer leads nowhere",
    "`.claude/skills/project-context/SKILL.md` points to the skill under `.agents/`, which is "
    "absent.",
    "Restore `.agents/skills/project-context/SKILL.md`, or delete the pointer.",
)
MISSING_HARNESS_POINTER = Rule(
    "missing-harness-pointer",
    "warning",
    "The skill has no pointer",
    "The skill is installed under `.agents/`, but Claude Code looks for it under `.claude/`.",
    "Add `.claude/skills/project-context/SKILL.md`, pointing to the skill.",
)
HOOK_COMMAND_UNRESOLVED = Rule(
    "hook-command-unresolved",
    "error",
    "A hook runs a script that does not exist",
    "A Project Context hook in `.claude/settings.json` or `settings.local.json` names a missing "
    "script, so it fails in every session.",
    "Restore the script, correct its path, or remove the hook.",
)
NO_DELIVERY_PATH = Rule(
    "no-delivery-path",
    "error",
    "Nothing leads agents to the records",
    "No instruction file names the records, and there is no pointer with its skill and no working "
    "hook.",
    "Add the managed block to `AGENTS.md` or `CLAUDE.md`. If you removed it on purpose, turn this "
    "rule off under `rules`.",
)

# Records

MISSING_FRONTMATTER = Rule(
    "missing-frontmatter",
    "error",
    "A record has no frontmatter",
    "Every Markdown file under `decisions/`, `questions/`, `tasks/` and `inbox/` is a record, "
    "except `README.md`, `TEMPLATE.md` and `INDEX.md`. In an install with managed blocks, its "
    "very first line must be `---`.",
    "Open the file with `id`, `kind`, `status`, `title`, `created` and `asserted_by` between two "
    "`---` lines.",
    hides_others=True,
)
MALFORMED_FRONTMATTER = Rule(
    "malformed-frontmatter",
    "error",
    "A record's frontmatter never closes",
    "The file opens with `---`, and no later line is `---`.",
    "Add `---` after the last key.",
    hides_others=True,
)
MISSING_REQUIRED_KEY = Rule(
    "missing-required-key",
    "error",
    "A record lacks a required key",
    "A detail record needs `id`, `kind`, `status`, `title`, `created` and `asserted_by`, each with "
    "a value.",
    "Add the keys that the message names.",
)
RETIRED_FRONTMATTER_KEY = Rule(
    "retired-frontmatter-key",
    "warning",
    "A retired key is in use",
    "`generated_at`, `generated_by`, `confidence` and `aliases` are no longer part of the format, "
    "and `supersedes` and `superseded_by` are left out when empty.",
    "Delete the key.",
)
INVALID_RECORD_ID = Rule(
    "invalid-record-id",
    "error",
    "A record's ID has the wrong shape",
    "An ID is `D-`, `L-`, `Q-` or `T-` and at least three digits, or `C-YYYY-MM-DD-` and "
    "lower-case letters and digits for a capsule.",
    "Correct `id`, and whatever refers to it.",
)
INVALID_KIND = Rule(
    "invalid-kind",
    "error",
    "A record's kind is unknown",
    "`kind` is one of `decision`, `learning`, `question`, `task` and `capsule`.",
    "Choose one of the five.",
)
RETIRED_STATUS = Rule(
    "retired-status",
    "error",
    "A retired status is in use",
    "`candidate` is now `proposed`, and `approved` is now `accepted`. Tools that select records by "
    "status pass over the old words.",
    "Use the new word.",
)
INVALID_STATUS = Rule(
    "invalid-status",
    "error",
    "A status is not one of its kind's",
    "Decisions, learnings and capsules are `proposed`, `accepted`, `superseded` or `rejected`. "
    "Questions are `open`, `answered` or `superseded`. Tasks and plan items are `proposed`, "
    "`active`, `done` or `dropped`. All are lower case.",
    "Choose one from the record's own list.",
)
TITLE_TRAILING_PERIOD = Rule(
    "title-trailing-period",
    "warning",
    "A title ends with a full stop",
    "Titles are shown as labels in indexes and lists, so they do not end with a full stop.",
    "Delete it.",
)
INVALID_DATE = Rule(
    "invalid-date",
    "error",
    "A date is not a real YYYY-MM-DD",
    "`created`, `valid_at` and `invalid_at` hold a day on the calendar and nothing else: no time "
    "and no comment.",
    "Write the date alone, as year, month, day.",
)
INVALID_ACTOR = Rule(
    "invalid-actor",
    "error",
    "An actor has the wrong shape",
    "`asserted_by` and `approved_by` are `person:NAME` or `agent:NAME`, with no spaces.",
    "Add the prefix, and take any spaces out of the name.",
)
AGENT_SELF_APPROVAL = Rule(
    "agent-self-approval",
    "error",
    "An agent approved its own record",
    "`approved_by` is the same agent as `asserted_by`, so nobody else has vouched for the record.",
    "Have someone else approve it, or delete `approved_by`.",
)
DUPLICATE_RECORD_ID = Rule(
    "duplicate-record-id",
    "error",
    "Two records share an ID",
    "A reference to the ID could mean either. It usually happens when two branches each take the "
    "next number. A registry entry and its one detail record may share theirs.",
    "Give the newer record the next free ID.",
    is_id_clash=True,
)
STALE_INDEX = Rule(
    "stale-index",
    "error",
    "The index is not up to date",
    "`DECISIONS.md` and `LEARNINGS.md` open with a generated table, from which agents choose what "
    "to read. It is absent, or no longer matches the entries. Padding and other layout do not "
    "count.",
    "Accept the suggestion, or run `context-steward check --format patch | git apply`.",
    gate="index",
    blames_editor=True,
)

# Evidence

INVALID_REFERENCE = Rule(
    "invalid-reference",
    "error",
    "A reference has the wrong shape",
    "A word in the evidence that starts with `session:`, `commit:`, `pr:`, `review:`, `ticket:`, "
    "`doc:`, `url:`, `capsule:` or `hub:` must fit that scheme's shape. Nothing is looked up.",
    "Write it in the shape that the message shows.",
)
BROKEN_RELATIVE_LINK = Rule(
    "broken-relative-link",
    "warning",
    "A link is broken",
    "A relative link points to no file or folder in the repository. It starts from the linking "
    "file's folder, or from the root if it begins with `/`.",
    "Correct the link or remove it.",
)
EVIDENCE_UNVERIFIABLE = Rule(
    "evidence-unverifiable",
    "warning",
    "A pin names no known commit",
    "The commit is not in this history, its abbreviation fits two, or the pin is not 7 to 40 "
    "lower-case hex digits. A squash or rebase orphans pins to the commits that it replaces. "
    "Such a pin counts from the commit that brought it in, so later drift is still seen.",
    "Run `context-steward repin --all | git apply`. For a mistyped pin, re-read the record and "
    "name its ID instead of `--all`.",
)

# The pushed set

INVALID_PUSHED_STAMP = Rule(
    "invalid-pushed-stamp",
    "error",
    "A pushed file's stamp is malformed",
    "Each value under `pushed` in the marker is an object with a `sha256` string.",
    "Restore the marker from history, or ask the Hub's owner to sync again.",
)
PUSHED_FILE_MISSING = Rule(
    "pushed-file-missing",
    "error",
    "A pushed file is missing",
    "The marker has a stamp for it, and no regular file is there. Only the Hub withdraws its "
    "files.",
    "Restore the file. To have it withdrawn, raise a question or a `proposal` capsule.",
)
PUSHED_FILE_MODIFIED = Rule(
    "pushed-file-modified",
    "error",
    "A file from the Hub was edited",
    "Files under `global/` and `blueprint/` are copies from the Hub, and this one no longer "
    "matches its stamp. The next sync would overwrite the edit.",
    "Restore the file and make the change in the Hub. To object, add a question or a `proposal` "
    "capsule. Keep formatters away from these two folders.",
    blames_editor=True,
)
PUSHED_FILE_UNSTAMPED = Rule(
    "pushed-file-unstamped",
    "warning",
    "A file in the Hub's folders has no stamp",
    "It is under `global/` or `blueprint/`, so it reads as the Hub's word, but the Hub did not "
    "send it.",
    "Move it elsewhere, or add it in the Hub.",
)
MISSING_EPIC = Rule(
    "missing-epic",
    "warning",
    "The blueprint has no epic",
    "There is a plan and a `blueprint/` folder, but no `EPIC.md` to check the plan against.",
    "Ask the Hub's owner to push the epic.",
)
EPIC_ITEM_UNSERVED = Rule(
    "epic-item-unserved",
    "warning",
    "No plan item serves an epic item",
    "The epic asks for something that nothing in `PLAN.md` names on its `Serves` line.",
    "Plan work for it, or raise a question if it should leave the epic.",
)
PLAN_ITEM_UNANCHORED = Rule(
    "plan-item-unanchored",
    "error",
    "A plan item serves no epic item",
    "With an epic, every plan item that is not `dropped` says which of its items it serves.",
    "Add `- Serves: E-NNN`, or drop the item.",
)
PLAN_SERVES_UNKNOWN = Rule(
    "plan-serves-unknown-epic-item",
    "error",
    "A plan item serves an unknown epic item",
    "Its `Serves` line names an item that `blueprint/EPIC.md` does not define.",
    "Name an item that the epic has.",
)

# What only a pull request shows

PUSHED_STAMP_CHANGED = Rule(
    "pushed-stamp-changed",
    "error",
    "A stamp was changed outside a Hub sync",
    "Editing a pushed file together with its stamp would otherwise pass. A sync comes from this "
    "repository and changes only the marker and the pushed set. Its author is in `hub.senders` or, "
    "with that unset, each of its commits has a `Source-Commit` trailer, which anyone who can "
    "write to the repository could imitate.",
    "Restore the stamp and make the change in the Hub. To object, add a question or a `proposal` "
    "capsule.",
)
RECORD_REMOVED = Rule(
    "record-removed",
    "error",
    "A settled record was removed",
    "Later readers need to know what was decided and why it ended. Only samples, capsules and "
    "`proposed` or `open` records may be deleted. Moving a record is fine.",
    "Restore it, and mark it `superseded` (or `dropped`, for a task).",
)
RECORDS_REMOVED = Rule(
    "records-removed",
    "error",
    "The records were removed",
    "The pull request deletes the whole install.",
    "Restore it. If this is meant, add the label `context-steward: override`.",
    stands_alone=True,
)
RECORD_REWRITTEN = Rule(
    "record-rewritten",
    "warning",
    "A settled decision was reworded",
    "Its `Decision` or `Statement` differs by more than spacing and markup. Work that relied on "
    "the old words would lose its reason.",
    "If the meaning changes, restore the words and supersede the decision with a new one.",
)
STATUS_REGRESSED = Rule(
    "status-regressed",
    "warning",
    "A status moved backwards",
    "A record went back in its lifecycle, such as from `accepted` to `proposed`. A bad merge often "
    "does this.",
    "Restore the status. To reopen the matter, add a new record.",
)
UNKNOWN_RECORD = Rule(
    "unknown-record",
    "warning",
    "A supersession names an unknown record",
    "A new `Supersedes` or `Superseded by` link names an ID that no record has.",
    "Correct the ID, or add that record.",
)
EVIDENCE_REPINNED = Rule(
    "evidence-repinned",
    "notice",
    "A record was re-pinned",
    "A pin moved while the record's text stayed. That vouches for every change in between.",
    "Check that the record still holds after those changes.",
)
EVIDENCE_PIN_UNMERGED = Rule(
    "evidence-pin-unmerged",
    "notice",
    "A pin names an unmerged commit",
    "The commit is one of the pull request's own, so a squash or rebase will orphan the pin. It "
    "then counts from the commit that brought it in.",
    "Nothing needs doing. `context-steward repin --all | git apply` tidies orphaned pins.",
)

# Listed in the weekly review only.
PROPOSED_RECORD = ItemKind(
    "proposed-record",
    "A record is still proposed",
    "A decision or a learning binds nobody until it is accepted.",
    "Mark it `accepted` or `rejected`.",
)
UNPROMOTED_CAPSULE = ItemKind(
    "unpromoted-capsule",
    "A capsule is still in the inbox",
    "It is `proposed`, so nobody has decided whether to keep what it says.",
    "Promote it to a record and mark it `accepted`, or mark it `rejected`.",
)
OPEN_QUESTION = ItemKind(
    "open-question",
    "A question is still open",
    "It is listed once it is `review.open_days` old, or at once if it has no date.",
    "Answer it and mark it `answered`, or mark it `superseded`.",
)
UNCONFIRMED_ASSUMPTION = ItemKind(
    "unconfirmed-assumption",
    "An assumption is unconfirmed",
    "The record has an `Assumption:`, and no `Confirmed:` or `Verified:` line.",
    "Check it, and add a `Confirmed:` line.",
)
STALE_SNAPSHOT = ItemKind(
    "stale-snapshot",
    "The files from the Hub are old",
    "The oldest was pushed at least `review.snapshot_days` ago.",
    "Ask the Hub's owner whether they are current, and to sync again if not.",
)
CONFLICT_CANDIDATE = ItemKind(
    "conflict-candidate",
    "Two accepted decisions overlap",
    "They govern the same path, and neither supersedes the other. If they only share words, it "
    "is a hint.",
    "Read them together. If one replaces the other, say so with `Supersedes`.",
)
CONFLICT_LIST_TRIMMED = ItemKind(
    "conflict-list-trimmed",
    "More decisions overlap than are listed",
    "Only the strongest pairs are listed, and this hint counts the rest.",
    "They will come up as the stronger ones are settled.",
)
