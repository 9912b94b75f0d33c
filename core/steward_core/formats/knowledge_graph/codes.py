"""The knowledge graph's rules."""

from steward_core.model.findings import ItemKind, Rule

FRONTMATTER_INVALID = Rule(
    "graph-frontmatter-invalid",
    "error",
    "Front matter cannot be read",
    "A node opens with a block of `key: value` lines and indented `- item` lines between two "
    "`---` lines. No value may wrap. Until it can be read, that node is not checked further.",
    "Correct the line that the message names.",
    hides_others=True,
)
YAML_UNPORTABLE = Rule(
    "graph-yaml-unportable",
    "error",
    "A value with a colon needs quotes",
    "A strict YAML reader takes the colon for the start of a map, and drops the node.",
    "Put the value in quotes.",
)
KEY_MISSING = Rule(
    "graph-key-missing",
    "error",
    "A node lacks a required key",
    "Every node has `id`, `tier`, `kind`, `title`, `owns`, `requires`, `load_when` and "
    "`est_tokens`. An agent may give `routing_triggers` in place of `load_when`.",
    "Add the key. A bare `requires:` is an empty list.",
)
KEY_INVALID = Rule(
    "graph-key-invalid",
    "error",
    "A key has the wrong sort of value",
    "A list key holds no list, `tier` is not 2, `est_tokens` is no integer, or `owns` is empty.",
    "Give the key the value that the message asks for.",
)
KIND_INVALID = Rule(
    "graph-kind-invalid",
    "error",
    "A node's kind is not allowed",
    "The kind is not among the `KINDS` of `graph-lint.py`, or is not the kind of its folder.",
    "Change the kind, move the node, or add the kind to `KINDS`.",
)
ID_MISMATCH = Rule(
    "graph-id-mismatch",
    "error",
    "An id does not match its kind or file",
    "An id starts with its kind's prefix. A file in `nodes/` is named after the whole id, and "
    "one in a machinery folder after the part that follows the first dot.",
    "Change the id, or rename the file.",
)
ID_DUPLICATE = Rule(
    "graph-id-duplicate",
    "error",
    "Two nodes have one id",
    "An edge to that id could mean either node.",
    "Merge the nodes, or give one another id.",
    is_id_clash=True,
)
FACT_DUPLICATE = Rule(
    "graph-fact-duplicate",
    "error",
    "A fact has two owners",
    "Each entry of `owns` has one home in the graph, so that two copies cannot drift apart.",
    "Keep the fact in one node, and have the others require that node.",
)
EDGE_BROKEN = Rule(
    "graph-edge-broken",
    "error",
    "An edge leads nowhere",
    "`requires`, `peers` or `composes` names an id that no node has, or the node's own.",
    "Correct the id, or remove the edge.",
)
CYCLE = Rule(
    "graph-cycle",
    "error",
    "Edges form a cycle",
    "`requires` alone, or `composes` alone, leads back to its start. A mix of the two is normal.",
    "Remove one edge of the cycle, or move it to `peers`.",
)
COMPOSES_INVALID = Rule(
    "graph-composes-invalid",
    "error",
    "Expertise is composed wrongly",
    "`composes` joins expertise nodes only. It lists each expertise node that requires this one, "
    "and each numbered child such as `expertise.dotnet-8`.",
    "Remove the edge, or list the child under its parent's `composes`.",
)
EXPERTISE_SHALLOW = Rule(
    "graph-expertise-shallow",
    "error",
    "An expertise node leads to no detail",
    "It has neither `libraries` nor `artifacts`, so whoever loads it learns nothing more.",
    "List the library page or the leaf that holds the detail.",
)
ROOT_MISSING = Rule(
    "graph-root-missing",
    "error",
    "The graph has no root",
    "There are project nodes, and none has the `ROOT_ID` of `graph-lint.py` (by default `root`).",
    "Add the root node, or correct `ROOT_ID`.",
)
UNREACHABLE = Rule(
    "graph-unreachable",
    "error",
    "Nothing leads to a node",
    "No edges reach it from the root, or from an id that is written in `index.md`.",
    "Write its id in `index.md`, or add an edge to it.",
)
LIBRARY_MISSING = Rule(
    "graph-library-missing",
    "error",
    "A library has no page",
    "Each entry of `libraries` names a page `libraries/<entry>.md`.",
    "Write the page, or correct the entry.",
)
LIBRARY_PAGE = Rule(
    "graph-library-page",
    "error",
    "A library page is unfinished",
    "A page with a `0. Pin` section gives an exact version and the date of its last review, and "
    "is listed in `libraries/index.md`.",
    "Fill in what the message names.",
)
ARTIFACT_MISSING = Rule(
    "graph-artifact-missing",
    "error",
    "An artifact does not exist",
    "Each entry of `artifacts` is a file or folder inside `docs/graph/`, written from there.",
    "Correct the path, or remove the entry.",
)
VERSION_LEAK = Rule(
    "graph-version-leak",
    "error",
    "A node restates a version",
    "A version has one home: a library page, or a node that owns a `.version` or `.versions` fact.",
    "Link to the library page. Put a quotation, or a number that is no version, in backticks.",
)
TOKENS_OFF = Rule(
    "graph-tokens-off",
    "error",
    "A token estimate is far off",
    "`est_tokens` must be within a factor of two of 1.35 tokens for each word of the file.",
    "Set `est_tokens` to the measured size.",
)
BODY_TOO_LONG = Rule(
    "graph-body-too-long",
    "error",
    "A node is too long",
    "A project node is loaded whole, so its body has at most 170 lines.",
    "Split it, or move detail to a leaf under `artifacts`.",
)
STATUS_INVALID = Rule(
    "graph-status-invalid",
    "error",
    "A status is unknown or incomplete",
    "A status is one that the kind allows, with a `status_date` and the keys that it needs: "
    "`owner`, `reopen_when`, `superseded_by`, `status_evidence` or `ends_when`.",
    "Correct the status, or add the key.",
)
STATUS_CONFLICT = Rule(
    "graph-status-conflict",
    "error",
    "The body states another status",
    "The front matter is the one home of a status. The body may only point to it.",
    "Put the right status in the front matter, and take it out of the body.",
)
DEVIATION_INCOMPLETE = Rule(
    "graph-deviation-incomplete",
    "error",
    "A deviation is not explained",
    "It is `standing`, with `departs_from`, `reason`, `scope`, `ends_when` and `recorded_in`.",
    "Add what the message names.",
)
PLANT_INCOMPLETE = Rule(
    "graph-plant-incomplete",
    "error",
    "A `plant:` value is unanswered",
    "`index.md` gives `environment_class`, `commit_attribution`, `deliverable_language` and "
    "`comment_language`, which only the owner knows. It is a warning until the graph is grown.",
    "Ask the owner, and fill in the value.",
)
TRIGGER_VAGUE = Rule(
    "graph-trigger-vague",
    "warning",
    "A trigger does not single out its node",
    "A composed child is loaded by the terms that its parent lacks. One of them is shared with a "
    "sibling, or is found in more than three nodes.",
    "Move the term to the parent, or use one that is the child's alone.",
)
ANCHOR_INVALID = Rule(
    "graph-anchor-invalid",
    "warning",
    "The code anchor cannot be read",
    "`.cypress/anchor.json` has the wrong shape, so nothing tells which code the graph has seen.",
    "Record the anchor again.",
)
SPEC_SHAPE = Rule(
    "graph-spec-shape",
    "error",
    "A spec does not hold together",
    "Its status, contracts, sign-offs, acceptance criteria and table of tests must agree.",
    "Correct what the message names, or return the spec to `draft`.",
)
SPEC_UNTESTED = Rule(
    "graph-spec-untested",
    "error",
    "A contract is named in no test",
    "Each contract of a live spec stands as a whole word in a file that matches `TEST_GLOBS`.",
    "Name it in its test, or have its increment in the plan say what proves it instead.",
)
ADR_LINK = Rule(
    "graph-adr-link",
    "warning",
    "An ADR number is shared or unknown",
    "Two ADRs have one number, or `superseded_by` names an ADR that does not exist.",
    "Give the newer ADR the next free number, or correct `superseded_by`.",
    is_id_clash=True,
)
ADR_INDEX_STALE = Rule(
    "graph-adr-index-stale",
    "warning",
    "The table of ADRs is stale",
    "`decisions/README.md` has no row for an ADR, or gives it another status than its own.",
    "Add or correct the row.",
    gate="index",
)
CODE_MOVED = Rule(
    "graph-code-moved",
    "warning",
    "Code changed under a node",
    "The pull request changes a file that a node cites, and neither the node nor the anchor. "
    "It is a notice when only the file's layout changes.",
    "Re-read the node. Update it, or record the anchor again if it still holds.",
)
CITATION_BROKEN = Rule(
    "graph-citation-broken",
    "warning",
    "A node cites a file that is gone",
    "The pull request deletes or moves a file, and a node still gives its old path.",
    "Cite the new path, or rewrite the sentence.",
)
ADR_REMOVED = Rule(
    "graph-adr-removed",
    "error",
    "An ADR is deleted",
    "Once an ADR is past `proposed` it is history, and its number is never free again.",
    "Restore it, and mark it `superseded` or `rejected`.",
)
ADR_REWRITTEN = Rule(
    "graph-adr-rewritten",
    "error",
    "A settled ADR is rewritten",
    "The words of an accepted, superseded, rejected or closed ADR stay as they are. Its front "
    "matter may change. An amendment that only adds lines is a warning.",
    "Restore the body, and write a new ADR that supersedes it.",
)
STATUS_DATE_STALE = Rule(
    "graph-status-date-stale",
    "warning",
    "A status changed without its date",
    "`status_date` says since when the status has stood, and the weekly review counts from it.",
    "Set it to the day of the change.",
)
SESSION_REWRITTEN = Rule(
    "graph-session-rewritten",
    "error",
    "A session record is rewritten",
    "Lines may be added anywhere in a session record, but none is changed, moved or removed.",
    "Restore the line, and add the correction under it.",
)

# Listed in the weekly review only.
HOTFIX = ItemKind(
    "graph-hotfix",
    "A hotfix still stands",
    "The page's status is `hotfix`, so a proper fix is owed.",
    "Make it, then close this with evidence.",
)
OPEN = ItemKind(
    "graph-open",
    "A page is still open",
    "Every page whose status is `open` is listed.",
    "Close it with evidence, defer it or reject it.",
)
PROPOSED = ItemKind(
    "graph-proposed",
    "An ADR is still proposed",
    "It binds nobody until it is accepted.",
    "Accept or reject it.",
)
DRAFT = ItemKind(
    "graph-draft",
    "A spec is still a draft",
    "Every spec whose status is `draft` is listed.",
    "Get it signed off and make it active.",
)
DEFERRED = ItemKind(
    "graph-deferred",
    "A page is deferred",
    "It is listed with its `reopen_when`, for a person to judge.",
    "Reopen it if the time has come.",
)
STANDING = ItemKind(
    "graph-standing",
    "A deviation still stands",
    "It is listed with its `ends_when`, for a person to judge.",
    "End it if it can.",
)
CODE_UNVERIFIED = ItemKind(
    "graph-code-unverified",
    "Cited code cannot be checked against the anchor",
    "The anchor's commit is not in this history, or it could not list every uncommitted file.",
    "Re-read the node, then record the anchor again on this branch.",
)
