# Records as people really write them. The content is invented; README.md explains the keys.
- name: plain detail record in a registries-only install
  why: The format's default install now asks for plain Markdown in decisions/ (ID, date, statement), with no frontmatter.
    Doing as it says is blocked.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
      - Evidence: [detail](decisions/2026-02-01-weekly-inspection.md)
    project-context/decisions/2026-02-01-weekly-inspection.md: |
      # D-001: Inspect hives weekly

      - Date: 2026-02-01
      - Statement: Every hive is opened on Sundays.
      - Rationale: Two swarms left in May.
  must: []
  must_not:
  - missing-frontmatter
  blocking: false
- name: the format's own migration
  why: Its `migrate` command keeps the marker, removes both managed blocks and leaves one plain paragraph in CLAUDE.md
    that names the registry. Agents are still led to the records.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions
    project-context/SKILL.md: |
      # Keeping records
    project-context/.project-context.json: |
      {"schema": "project-context/1"}
    AGENTS.md: |
      <!-- project-context:start -->
      Start with project-context/NOW.md.
      <!-- project-context:end -->
    CLAUDE.md: |
      <!-- project-context:start -->
      Start with project-context/NOW.md.
      <!-- project-context:end -->
  head:
    AGENTS.md: |2+

    CLAUDE.md: |
      Look through project-context/DECISIONS.md before you change how hives are numbered.
  must: []
  must_not:
  - no-delivery-path
  blocking: false
- name: a template in an HTML comment
  why: A comment is not a record. Its headings and statuses must not block.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      <!-- Copy this for a new entry:

      ## D-NNN: Title

      - Status: choose one
      -->
  must: []
  must_not:
  - invalid-status
  - duplicate-record-id
  - record-rewritten
  blocking: false
- name: a settled decision is commented out
  why: The decision vanishes from the rendered page, which is a removal, and nothing is said.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      <!--
      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      -->
  must:
  - record-removed
  must_not: []
- name: a status that is not the record's own
  why: The record has a valid status. A second one, of something that it describes, is taken for its own.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      ## D-002: Buy cedar boxes

      - Status: accepted
      - Options:
        - Poly boxes
          - Status: discontinued
  must: []
  must_not:
  - invalid-status
  blocking: false
- name: a well-formed reference beside punctuation
  why: The reference is right. The mark after it is taken as part of it, and blocks.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      ## D-002: Number the hives

      - Status: accepted
      - Evidence: **pr:apiary/hives#12**
  must: []
  must_not:
  - invalid-reference
  blocking: false
- name: a command or an event name is taken for a reference
  why: Inline code on an Evidence line that only looks like a reference blocks. The format's own tools do not check
    these lines at all.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      ## D-002: Check frames in CI

      - Status: accepted
      - Evidence: the output of `npm run review:frames`
  must: []
  must_not: []
  blocking: false
- name: a decorated status is not read
  why: '`approved` is retired. With a mark in front, the status is dropped without a word and the record counts
    as accepted.'
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      ## D-002: Feed in autumn

      - Status: ✅ approved
  must:
  - '*'
  must_not: []
- name: a status line in another shape is not read
  why: The status is retired, but its line has no bullet or its label no capital, and nothing is said.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      ## D-002: Feed in autumn

      **Status**: approved
  must:
  - '*'
  must_not: []
- name: a proposal with an unread status cannot be withdrawn
  why: A proposed record may be deleted. Its status is misread as accepted, so that is blocked.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      ## D-002: Move to the orchard

      - Status: 🟡 proposed
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  must: []
  must_not:
  - record-removed
  blocking: false
- name: an entry under another heading is unprotected
  why: The format's present checker takes any heading that starts with the ID. Here such a decision is deleted in
    silence.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      ## D-002 — Feed in autumn

      - Status: accepted
      - Decision: Syrup goes on in September.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  must:
  - record-removed
  must_not: []
- name: a restyled heading is called a removal
  why: The entry and its words are all there, and the format's present checker passes it.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## Husbandry

      ### D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  must: []
  must_not:
  - record-removed
  blocking: false
- name: an unclosed fence in a list item hides later entries
  why: A fence inside a bullet ends with that bullet, so GitHub still shows the next entry. We skip the rest of
    the file.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      ## D-002: Weigh by script

      - Status: accepted
      - Decision: Run
        ```sh
        make weigh

      ## D-003: Feed in autumn

      - Status: approved
  must:
  - '*'
  must_not: []
- name: 'anchor: a route file with brackets or signs'
  why: The pinned file changes, and the anchor is dropped without a word. Only the end of the path is read.
  code:
    app/[hive]/page.py: |
      LIMIT = 3
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
      - Evidence: `app/[hive]/page.py@{{pin}}`
  head:
    app/[hive]/page.py: |
      LIMIT = 90
  must:
  - evidence-drift
  must_not: []
- name: 'anchor: a path with a space or an at sign'
  why: The pinned file changes, and the anchor is dropped without a word. The backticks give the whole path.
  code:
    tools/hive scale.py: |
      LIMIT = 3
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
      - Evidence: `tools/hive scale.py@{{pin}}`
  head:
    tools/hive scale.py: |
      LIMIT = 90
  must:
  - evidence-drift
  must_not: []
- name: 'anchor: a line number before the pin'
  why: The pinned file changes, and the anchor is dropped without a word. The same position after the pin works.
  code:
    src/hives.py: |
      LIMIT = 3
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
      - Evidence: src/hives.py:1@{{pin}}
  head:
    src/hives.py: |
      LIMIT = 90
  must:
  - evidence-drift
  must_not: []
- name: 'anchor: a root file with no extension'
  why: The pinned file changes, and the anchor is dropped without a word. It works with `./` in front.
  code:
    Makefile: |
      LIMIT = 3
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
      - Evidence: Makefile@{{pin}}
  head:
    Makefile: |
      LIMIT = 90
  must:
  - evidence-drift
  must_not: []
- name: 'anchor: in text that has no spaces'
  why: The pinned file changes, and the anchor is dropped without a word. A neighbouring Japanese or Chinese letter
    is taken as part of it.
  code:
    src/hives.py: |
      LIMIT = 3
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
      - Evidence: src/hives.py@{{pin}}を参照
  head:
    src/hives.py: |
      LIMIT = 90
  must:
  - evidence-drift
  must_not: []
- name: 'anchor: under an Evidence heading'
  why: The pinned file changes, and the anchor is dropped without a word. The format's template for a decision puts
    its anchors exactly there.
  code:
    src/hives.py: |
      LIMIT = 3
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
    project-context/decisions/D-002.md: |
      ---
      id: D-002
      kind: decision
      status: accepted
      title: Three boxes at most
      created: 2026-02-01
      asserted_by: person:keeper
      ---

      ## Decision

      A hive has three boxes at most.

      ## Evidence

      - `src/hives.py@{{pin}}`
  head:
    src/hives.py: |
      LIMIT = 90
  must:
  - evidence-drift
  must_not: []
- name: 'anchor: a mistyped pin is accepted in silence'
  why: The author meant an anchor and will believe that the file is watched. Too short or in capitals, it is neither
    read nor questioned.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
    src/hives.py: |
      LIMIT = 3
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      ## D-002: Three boxes

      - Status: accepted
      - Evidence: src/hives.py@4fa91c
  must:
  - '*'
  must_not: []
- name: another repository's commit is taken for a pin
  why: '`owner/repo@sha` is GitHub''s own way to name a commit elsewhere. No such path is or was in this tree.'
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      ## D-002: Pin our actions

      - Status: accepted
      - Evidence: `hive-tools/setup@5d1c9e07b3a84f6612c0de77a9b3f41e8d20c6aa`
  must: []
  must_not:
  - evidence-unverifiable
- name: a link in an HTML comment
  why: It is not rendered, so it cannot be broken.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      <!-- For example: [notes](path/to/notes.md) -->
  must: []
  must_not:
  - broken-relative-link
- name: a call in code that is not fenced
  why: Indented code and <pre> hold no links.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      The dispatcher does this:

          handlers[kind](reading)
  must: []
  must_not:
  - broken-relative-link
- name: a broken reference-style link
  why: It is as broken as an inline one, and is not checked.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      See [the rota][rota].

      [rota]: ../docs/rota.md
  must:
  - broken-relative-link
  must_not: []
- name: CLAUDE.md imports AGENTS.md
  why: The import loads the managed block, and is the usual way to keep one copy.
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions
    project-context/SKILL.md: |
      # Keeping records
    project-context/.project-context.json: |
      {"schema": "project-context/1"}
    AGENTS.md: |
      <!-- project-context:start -->
      Start with project-context/NOW.md.
      <!-- project-context:end -->
    CLAUDE.md: |
      <!-- project-context:start -->
      Start with project-context/NOW.md.
      <!-- project-context:end -->
  head:
    CLAUDE.md: |
      @AGENTS.md
  must: []
  must_not:
  - missing-instruction-block
- name: 'Spine: a decision is wrapped anew'
  why: Not a word changes.
  base:
    AGENTS.md: |
      # AGENTS.md

      Protocol version: 2

      ## Purpose
      None.

      ## Read order
      None.

      ## Working rules
      None.

      ## Hard-stop areas
      None.

      ## Validation
      None.

      ## Doc-sync
      None.

      ## Final report
      None.

      ## Execution context
      None.

      ## Work performed
      None.

      ## Files changed
      None.

      ## External effects
      None.

      ## Validated
      None.

      ## State updated
      None.

      ## Decisions
      None.

      ## Needs human input
      None.

      ## Next
      None.
    ai-state/CURRENT_STATE.md: |
      # Current State

      Protocol version: 2

      ## One-line summary
      None.

      ## Canonical project identity
      None.

      ## Current product behavior
      None.

      ## Current architecture
      None.

      ## Implemented
      None.

      ## Intentionally not implemented
      None.

      ## Active constraints
      None.

      ## External state and source freshness
      None.

      ## Known risks
      None.

      ## Last verified
      None.

      ## Related decisions
      None.

      ## Automation profile
      Manual
    ai-state/HANDOFF.md: |
      # Handoff

      Protocol version: 2

      ## Continuity context
      - Revision, branch, or snapshot: main
      - Active task or run: None
      - Surface and execution host: laptop

      ## Authority and write ownership
      - Authority source and status: None
      - Active state writer or integrator: None

      ## Validation
      Passed:
      Failed:
      Not run:

      ## Current focus
      None.

      ## Last completed
      None.

      ## Next action
      None.

      ## Blockers
      None.

      ## Needs human input
      None.

      ## External side effects
      None.

      ## Files or areas touched
      None.

      ## Notes for next continuation
      None.
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.
  head:
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water,
      whatever the timetable says.
  must: []
  must_not:
  - spine-decision-rewritten
  blocking: false
- name: 'Spine: the log is wrapped anew'
  why: Not a word changes.
  base:
    AGENTS.md: |
      # AGENTS.md

      Protocol version: 2

      ## Purpose
      None.

      ## Read order
      None.

      ## Working rules
      None.

      ## Hard-stop areas
      None.

      ## Validation
      None.

      ## Doc-sync
      None.

      ## Final report
      None.

      ## Execution context
      None.

      ## Work performed
      None.

      ## Files changed
      None.

      ## External effects
      None.

      ## Validated
      None.

      ## State updated
      None.

      ## Decisions
      None.

      ## Needs human input
      None.

      ## Next
      None.
    ai-state/CURRENT_STATE.md: |
      # Current State

      Protocol version: 2

      ## One-line summary
      None.

      ## Canonical project identity
      None.

      ## Current product behavior
      None.

      ## Current architecture
      None.

      ## Implemented
      None.

      ## Intentionally not implemented
      None.

      ## Active constraints
      None.

      ## External state and source freshness
      None.

      ## Known risks
      None.

      ## Last verified
      None.

      ## Related decisions
      None.

      ## Automation profile
      Manual
    ai-state/HANDOFF.md: |
      # Handoff

      Protocol version: 2

      ## Continuity context
      - Revision, branch, or snapshot: main
      - Active task or run: None
      - Surface and execution host: laptop

      ## Authority and write ownership
      - Authority source and status: None
      - Active state writer or integrator: None

      ## Validation
      Passed:
      Failed:
      Not run:

      ## Current focus
      None.

      ## Last completed
      None.

      ## Next action
      None.

      ## Blockers
      None.

      ## Needs human input
      None.

      ## External side effects
      None.

      ## Files or areas touched
      None.

      ## Notes for next continuation
      None.
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.
    ai-state/PROGRESS_LOG.md: |
      # Log

      - 2026-02-03: Printed the spring timetable and pinned it up.
  head:
    ai-state/PROGRESS_LOG.md: |
      # Log

      - 2026-02-03: Printed the spring timetable
        and pinned it up.
  must: []
  must_not:
  - spine-log-rewritten
  blocking: false
- name: 'Spine: a new decision above the file''s footer'
  why: The footer is counted as the last decision's text, so adding a decision is "a rewrite".
  base:
    AGENTS.md: |
      # AGENTS.md

      Protocol version: 2

      ## Purpose
      None.

      ## Read order
      None.

      ## Working rules
      None.

      ## Hard-stop areas
      None.

      ## Validation
      None.

      ## Doc-sync
      None.

      ## Final report
      None.

      ## Execution context
      None.

      ## Work performed
      None.

      ## Files changed
      None.

      ## External effects
      None.

      ## Validated
      None.

      ## State updated
      None.

      ## Decisions
      None.

      ## Needs human input
      None.

      ## Next
      None.
    ai-state/CURRENT_STATE.md: |
      # Current State

      Protocol version: 2

      ## One-line summary
      None.

      ## Canonical project identity
      None.

      ## Current product behavior
      None.

      ## Current architecture
      None.

      ## Implemented
      None.

      ## Intentionally not implemented
      None.

      ## Active constraints
      None.

      ## External state and source freshness
      None.

      ## Known risks
      None.

      ## Last verified
      None.

      ## Related decisions
      None.

      ## Automation profile
      Manual
    ai-state/HANDOFF.md: |
      # Handoff

      Protocol version: 2

      ## Continuity context
      - Revision, branch, or snapshot: main
      - Active task or run: None
      - Surface and execution host: laptop

      ## Authority and write ownership
      - Authority source and status: None
      - Active state writer or integrator: None

      ## Validation
      Passed:
      Failed:
      Not run:

      ## Current focus
      None.

      ## Last completed
      None.

      ## Next action
      None.

      ## Blockers
      None.

      ## Needs human input
      None.

      ## External side effects
      None.

      ## Files or areas touched
      None.

      ## Notes for next continuation
      None.
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.

      <!-- New decisions go above this line. -->
  head:
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.

      ## D-0002: Carry bicycles

      Date: 2026-02-02
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      Four at most.

      <!-- New decisions go above this line. -->
  must: []
  must_not:
  - spine-decision-rewritten
  blocking: false
- name: 'Spine: a linter''s fix to a decision'
  why: Only markup changes, as markdownlint asks.
  base:
    AGENTS.md: |
      # AGENTS.md

      Protocol version: 2

      ## Purpose
      None.

      ## Read order
      None.

      ## Working rules
      None.

      ## Hard-stop areas
      None.

      ## Validation
      None.

      ## Doc-sync
      None.

      ## Final report
      None.

      ## Execution context
      None.

      ## Work performed
      None.

      ## Files changed
      None.

      ## External effects
      None.

      ## Validated
      None.

      ## State updated
      None.

      ## Decisions
      None.

      ## Needs human input
      None.

      ## Next
      None.
    ai-state/CURRENT_STATE.md: |
      # Current State

      Protocol version: 2

      ## One-line summary
      None.

      ## Canonical project identity
      None.

      ## Current product behavior
      None.

      ## Current architecture
      None.

      ## Implemented
      None.

      ## Intentionally not implemented
      None.

      ## Active constraints
      None.

      ## External state and source freshness
      None.

      ## Known risks
      None.

      ## Last verified
      None.

      ## Related decisions
      None.

      ## Automation profile
      Manual
    ai-state/HANDOFF.md: |
      # Handoff

      Protocol version: 2

      ## Continuity context
      - Revision, branch, or snapshot: main
      - Active task or run: None
      - Surface and execution host: laptop

      ## Authority and write ownership
      - Authority source and status: None
      - Active state writer or integrator: None

      ## Validation
      Passed:
      Failed:
      Not run:

      ## Current focus
      None.

      ## Last completed
      None.

      ## Next action
      None.

      ## Blockers
      None.

      ## Needs human input
      None.

      ## External side effects
      None.

      ## Files or areas touched
      None.

      ## Notes for next continuation
      None.
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.

      Tides come from https://example.invalid/tides
  head:
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.

      Tides come from <https://example.invalid/tides>
  must: []
  must_not:
  - spine-decision-rewritten
  blocking: false
- name: 'Spine: a link follows a moved file'
  why: The words stay. The only way to pass is to leave the link broken.
  base:
    AGENTS.md: |
      # AGENTS.md

      Protocol version: 2

      ## Purpose
      None.

      ## Read order
      None.

      ## Working rules
      None.

      ## Hard-stop areas
      None.

      ## Validation
      None.

      ## Doc-sync
      None.

      ## Final report
      None.

      ## Execution context
      None.

      ## Work performed
      None.

      ## Files changed
      None.

      ## External effects
      None.

      ## Validated
      None.

      ## State updated
      None.

      ## Decisions
      None.

      ## Needs human input
      None.

      ## Next
      None.
    ai-state/CURRENT_STATE.md: |
      # Current State

      Protocol version: 2

      ## One-line summary
      None.

      ## Canonical project identity
      None.

      ## Current product behavior
      None.

      ## Current architecture
      None.

      ## Implemented
      None.

      ## Intentionally not implemented
      None.

      ## Active constraints
      None.

      ## External state and source freshness
      None.

      ## Known risks
      None.

      ## Last verified
      None.

      ## Related decisions
      None.

      ## Automation profile
      Manual
    ai-state/HANDOFF.md: |
      # Handoff

      Protocol version: 2

      ## Continuity context
      - Revision, branch, or snapshot: main
      - Active task or run: None
      - Surface and execution host: laptop

      ## Authority and write ownership
      - Authority source and status: None
      - Active state writer or integrator: None

      ## Validation
      Passed:
      Failed:
      Not run:

      ## Current focus
      None.

      ## Last completed
      None.

      ## Next action
      None.

      ## Blockers
      None.

      ## Needs human input
      None.

      ## External side effects
      None.

      ## Files or areas touched
      None.

      ## Notes for next continuation
      None.
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.

      See [the chart](../docs/chart.md).
    docs/chart.md: |
      # Chart
  head:
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.

      See [the chart](../docs/sea/chart.md).
    docs/chart.md: null
    docs/sea/chart.md: |
      # Chart
  must: []
  must_not:
  - spine-decision-rewritten
  blocking: false
- name: 'Spine: a styled status lifts the protection'
  why: The decision reads as accepted to anyone, and is reversed in silence.
  base:
    AGENTS.md: |
      # AGENTS.md

      Protocol version: 2

      ## Purpose
      None.

      ## Read order
      None.

      ## Working rules
      None.

      ## Hard-stop areas
      None.

      ## Validation
      None.

      ## Doc-sync
      None.

      ## Final report
      None.

      ## Execution context
      None.

      ## Work performed
      None.

      ## Files changed
      None.

      ## External effects
      None.

      ## Validated
      None.

      ## State updated
      None.

      ## Decisions
      None.

      ## Needs human input
      None.

      ## Next
      None.
    ai-state/CURRENT_STATE.md: |
      # Current State

      Protocol version: 2

      ## One-line summary
      None.

      ## Canonical project identity
      None.

      ## Current product behavior
      None.

      ## Current architecture
      None.

      ## Implemented
      None.

      ## Intentionally not implemented
      None.

      ## Active constraints
      None.

      ## External state and source freshness
      None.

      ## Known risks
      None.

      ## Last verified
      None.

      ## Related decisions
      None.

      ## Automation profile
      Manual
    ai-state/HANDOFF.md: |
      # Handoff

      Protocol version: 2

      ## Continuity context
      - Revision, branch, or snapshot: main
      - Active task or run: None
      - Surface and execution host: laptop

      ## Authority and write ownership
      - Authority source and status: None
      - Active state writer or integrator: None

      ## Validation
      Passed:
      Failed:
      Not run:

      ## Current focus
      None.

      ## Last completed
      None.

      ## Next action
      None.

      ## Blockers
      None.

      ## Needs human input
      None.

      ## External side effects
      None.

      ## Files or areas touched
      None.

      ## Notes for next continuation
      None.
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      **Status:** Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.
  head:
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      **Status:** Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves by the timetable.
  must:
  - spine-decision-rewritten
  must_not: []
- name: 'Spine: a decision under another heading is not seen'
  why: The new entry takes an ID that is in use, and nothing is said.
  base:
    AGENTS.md: |
      # AGENTS.md

      Protocol version: 2

      ## Purpose
      None.

      ## Read order
      None.

      ## Working rules
      None.

      ## Hard-stop areas
      None.

      ## Validation
      None.

      ## Doc-sync
      None.

      ## Final report
      None.

      ## Execution context
      None.

      ## Work performed
      None.

      ## Files changed
      None.

      ## External effects
      None.

      ## Validated
      None.

      ## State updated
      None.

      ## Decisions
      None.

      ## Needs human input
      None.

      ## Next
      None.
    ai-state/CURRENT_STATE.md: |
      # Current State

      Protocol version: 2

      ## One-line summary
      None.

      ## Canonical project identity
      None.

      ## Current product behavior
      None.

      ## Current architecture
      None.

      ## Implemented
      None.

      ## Intentionally not implemented
      None.

      ## Active constraints
      None.

      ## External state and source freshness
      None.

      ## Known risks
      None.

      ## Last verified
      None.

      ## Related decisions
      None.

      ## Automation profile
      Manual
    ai-state/HANDOFF.md: |
      # Handoff

      Protocol version: 2

      ## Continuity context
      - Revision, branch, or snapshot: main
      - Active task or run: None
      - Surface and execution host: laptop

      ## Authority and write ownership
      - Authority source and status: None
      - Active state writer or integrator: None

      ## Validation
      Passed:
      Failed:
      Not run:

      ## Current focus
      None.

      ## Last completed
      None.

      ## Next action
      None.

      ## Blockers
      None.

      ## Needs human input
      None.

      ## External side effects
      None.

      ## Files or areas touched
      None.

      ## Notes for next continuation
      None.
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.
  head:
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.

      ## D-0001 — Carry bicycles

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      Four at most.
  must:
  - '*'
  must_not: []
- name: 'Spine: a template in an HTML comment'
  why: A comment is not a decision.
  base:
    AGENTS.md: |
      # AGENTS.md

      Protocol version: 2

      ## Purpose
      None.

      ## Read order
      None.

      ## Working rules
      None.

      ## Hard-stop areas
      None.

      ## Validation
      None.

      ## Doc-sync
      None.

      ## Final report
      None.

      ## Execution context
      None.

      ## Work performed
      None.

      ## Files changed
      None.

      ## External effects
      None.

      ## Validated
      None.

      ## State updated
      None.

      ## Decisions
      None.

      ## Needs human input
      None.

      ## Next
      None.
    ai-state/CURRENT_STATE.md: |
      # Current State

      Protocol version: 2

      ## One-line summary
      None.

      ## Canonical project identity
      None.

      ## Current product behavior
      None.

      ## Current architecture
      None.

      ## Implemented
      None.

      ## Intentionally not implemented
      None.

      ## Active constraints
      None.

      ## External state and source freshness
      None.

      ## Known risks
      None.

      ## Last verified
      None.

      ## Related decisions
      None.

      ## Automation profile
      Manual
    ai-state/HANDOFF.md: |
      # Handoff

      Protocol version: 2

      ## Continuity context
      - Revision, branch, or snapshot: main
      - Active task or run: None
      - Surface and execution host: laptop

      ## Authority and write ownership
      - Authority source and status: None
      - Active state writer or integrator: None

      ## Validation
      Passed:
      Failed:
      Not run:

      ## Current focus
      None.

      ## Last completed
      None.

      ## Next action
      None.

      ## Blockers
      None.

      ## Needs human input
      None.

      ## External side effects
      None.

      ## Files or areas touched
      None.

      ## Notes for next continuation
      None.
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.
  head:
    ai-state/DECISIONS.md: |
      # Decisions

      <!--
      ## D-0001: Title
      Date: YYYY-MM-DD
      -->

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.
  must: []
  must_not:
  - spine-decision-duplicate
  blocking: false
- name: 'Spine: the active task is a link'
  why: The task is not found, so its Forbidden list is not applied, and nothing says so.
  base:
    AGENTS.md: |
      # AGENTS.md

      Protocol version: 2

      ## Purpose
      None.

      ## Read order
      None.

      ## Working rules
      None.

      ## Hard-stop areas
      None.

      ## Validation
      None.

      ## Doc-sync
      None.

      ## Final report
      None.

      ## Execution context
      None.

      ## Work performed
      None.

      ## Files changed
      None.

      ## External effects
      None.

      ## Validated
      None.

      ## State updated
      None.

      ## Decisions
      None.

      ## Needs human input
      None.

      ## Next
      None.
    ai-state/CURRENT_STATE.md: |
      # Current State

      Protocol version: 2

      ## One-line summary
      None.

      ## Canonical project identity
      None.

      ## Current product behavior
      None.

      ## Current architecture
      None.

      ## Implemented
      None.

      ## Intentionally not implemented
      None.

      ## Active constraints
      None.

      ## External state and source freshness
      None.

      ## Known risks
      None.

      ## Last verified
      None.

      ## Related decisions
      None.

      ## Automation profile
      Manual
    ai-state/HANDOFF.md: |
      # Handoff

      Protocol version: 2

      ## Continuity context
      - Revision, branch, or snapshot: main
      - Active task or run: [T-0001](tasks/T-0001.md)
      - Surface and execution host: laptop

      ## Authority and write ownership
      - Authority source and status: None
      - Active state writer or integrator: None

      ## Validation
      Passed:
      Failed:
      Not run:

      ## Current focus
      None.

      ## Last completed
      None.

      ## Next action
      None.

      ## Blockers
      None.

      ## Needs human input
      None.

      ## External side effects
      None.

      ## Files or areas touched
      None.

      ## Notes for next continuation
      None.
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.
    ai-state/tasks/T-0001.md: |
      # T-0001: A small job

      ## Status
      Active

      ## Scope
      Forbidden:
      - `fares/`

      ## Goal
      None.

      ## Non-goals
      None.

      ## Authority envelope
      None.

      ## Validation
      None.

      ## Done when
      None.
    fares/day.py: |
      PENCE = 200
  head:
    fares/day.py: |
      PENCE = 900
  must:
  - spine-scope-forbidden
  must_not: []
- name: a UTF-16 tail appended by PowerShell
  why: '`>>` in Windows PowerShell adds UTF-16 to a UTF-8 file. The new entry is unreadable, and the cause is not
    named.'
  base:
    project-context/README.md: |
      # Records
    project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    project-context/LEARNINGS.md: |
      # Learnings
    project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    project-context/DECISIONS.md: "# Decisions\n\n## D-001: Inspect hives weekly\n\n- Status: `accepted`\n- Date:\
      \ 2026-02-01\n- Decision: Every hive is opened on Sundays.\n- Rationale: Swarms were missed.\n\r\0\n\0#\0\
      #\0 \0D\0-\00\00\02\0:\0 \0F\0e\0e\0d\0\r\0\n\0"
  must:
  - unreadable-record
  must_not: []
- name: 'Kernel: decisions in another kind of list are unprotected'
  why: One is deleted, and nothing is said.
  base:
    .kernel/KERNEL.md: |
      # Project Kernel — Notes
      Last-Updated: 2026-03-02T09:00:00Z
      Kernel-Version: 1

      ## North Star
      Keep going.

      ## Locked Decisions
      1. [2026-02-10] Grow only beans — rationale: they cope with clay
      2. [2026-02-11] Meet at the gate — rationale: the shed is locked

      ## Open Questions

      ## Active Artifacts

      ## Threats & Landmines

      ## Pending Hand-offs

      ## Historical Context

      ## Resume Protocol
  head:
    .kernel/KERNEL.md: |
      # Project Kernel — Notes
      Last-Updated: 2026-03-03T09:00:00Z
      Kernel-Version: 1

      ## North Star
      Keep going.

      ## Locked Decisions
      1. [2026-02-10] Grow only beans — rationale: they cope with clay

      ## Open Questions

      ## Active Artifacts

      ## Threats & Landmines

      ## Pending Hand-offs

      ## Historical Context

      ## Resume Protocol
  must:
  - kernel-decision-removed
  must_not: []
- name: 'Kernel: mending a date is blocked'
  why: We warn that the date must be `[YYYY-MM-DD]`, and then block the pull request that makes it so.
  base:
    .kernel/KERNEL.md: |
      # Project Kernel — Notes
      Last-Updated: 2026-03-02T09:00:00Z
      Kernel-Version: 1

      ## North Star
      Keep going.

      ## Locked Decisions
      - [10 Feb 2026] Grow only beans — rationale: they cope with clay

      ## Open Questions

      ## Active Artifacts

      ## Threats & Landmines

      ## Pending Hand-offs

      ## Historical Context

      ## Resume Protocol
  head:
    .kernel/KERNEL.md: |
      # Project Kernel — Notes
      Last-Updated: 2026-03-03T09:00:00Z
      Kernel-Version: 1

      ## North Star
      Keep going.

      ## Locked Decisions
      - [2026-02-10] Grow only beans — rationale: they cope with clay

      ## Open Questions

      ## Active Artifacts

      ## Threats & Landmines

      ## Pending Hand-offs

      ## Historical Context

      ## Resume Protocol
  must: []
  must_not:
  - kernel-decision-removed
  blocking: false
- name: 'Kernel: wrapped anew'
  why: Not a word changes.
  base:
    .kernel/KERNEL.md: |
      # Project Kernel — Notes
      Last-Updated: 2026-03-02T09:00:00Z
      Kernel-Version: 1

      ## North Star
      Keep going.

      ## Locked Decisions
      - [2026-02-10] Grow only beans — rationale: they cope with clay

      ## Open Questions

      ## Active Artifacts

      ## Threats & Landmines

      ## Pending Hand-offs

      ## Historical Context

      ## Resume Protocol
    .kernel/log/2026-03-02.md: |
      # Kernel Log — 2026-03-02

      ## 09:00 — Tidied
      - Section: North Star
      - Change: updated
      - Detail: Shortened it after the plot meeting.
  head:
    .kernel/log/2026-03-02.md: |
      # Kernel Log — 2026-03-02

      ## 09:00 — Tidied
      - Section: North Star
      - Change: updated
      - Detail: Shortened it after
        the plot meeting.
  must: []
  must_not:
  - kernel-log-rewritten
  - kernel-decision-removed
  blocking: false
- name: 'Graph: a dated amendment to an ADR'
  why: 'The format''s own decisions are kept this way: amend or supersede, never rewrite. Every old line stays.
    A warning would be fair, a block is not.'
  base:
    docs/graph/index.md: |
      ---
      grown: true
      plant:
        environment_class: staging
        commit_attribution: none
        deliverable_language: en
        comment_language: en
      ---
      # Map

      Begin at `root`.
    docs/graph/nodes/root.md: |
      ---
      id: root
      tier: 2
      kind: root
      title: the whole thing
      owns:
        - site.purpose
      requires:
      load_when:
        - "overview"
      est_tokens: 40
      ---
      Software for a small cinema.
    docs/graph/decisions/adr-0001-first.md: |
      ---
      status: accepted
      status_date: 2026-02-01
      ---
      # ADR-0001: first

      ## Decision
      Seats are not numbered, so that latecomers can sit anywhere.
  head:
    docs/graph/decisions/adr-0001-first.md: |
      ---
      status: accepted
      status_date: 2026-02-01
      ---
      # ADR-0001: first

      ## Decision
      Seats are not numbered, so that latecomers can sit anywhere.

      ## Amendment, 2026-03-03
      The back row is kept for wheelchairs.
  must: []
  must_not: []
  blocking: false
- name: 'Graph: wrapped anew'
  why: Not a word changes.
  base:
    docs/graph/index.md: |
      ---
      grown: true
      plant:
        environment_class: staging
        commit_attribution: none
        deliverable_language: en
        comment_language: en
      ---
      # Map

      Begin at `root`.
    docs/graph/nodes/root.md: |
      ---
      id: root
      tier: 2
      kind: root
      title: the whole thing
      owns:
        - site.purpose
      requires:
      load_when:
        - "overview"
      est_tokens: 40
      ---
      Software for a small cinema.
    docs/graph/decisions/adr-0001-first.md: |
      ---
      status: accepted
      status_date: 2026-02-01
      ---
      # ADR-0001: first

      ## Decision
      Seats are not numbered, so that latecomers can sit anywhere.
  head:
    docs/graph/decisions/adr-0001-first.md: |
      ---
      status: accepted
      status_date: 2026-02-01
      ---
      # ADR-0001: first

      ## Decision
      Seats are not numbered,
      so that latecomers can sit anywhere.
  must: []
  must_not:
  - graph-adr-rewritten
  - graph-session-rewritten
  blocking: false
- name: 'Synthesis: an open status that mentions something done'
  why: The status plainly says that work goes on, and we block because "the context says that it is finished". The
    format's older checker has the same fault.
  base:
    projects/index.yaml: |
      projects:
        - id: mend-roof
          status: active
    projects/mend-roof/CONTEXT.md: |
      # Working context

      **Status:** Active
      **Last session:** 2026-03-02
    projects/mend-roof/REFERENCE.md: |
      # Reference
    projects/mend-roof/sessions/2026-03.md: |
      # March

      ### 2026-03-02: A start
      Measured up.
  head:
    projects/mend-roof/CONTEXT.md: |
      # Working context

      **Status:** In progress — scaffolding complete
      **Last session:** 2026-03-02
  must: []
  must_not:
  - synthesis-status-mismatch
  blocking: false
- name: 'Synthesis: Ongoing is called unclear'
  why: '`ongoing` is a valid status in the index, and the format''s own demo writes it in a context.'
  base:
    projects/index.yaml: |
      projects:
        - id: keep-hens
          status: ongoing
    projects/keep-hens/CONTEXT.md: |
      # Working context

      **Status:** Ongoing
      **Last session:** 2026-03-02
    projects/keep-hens/REFERENCE.md: |
      # Reference
    projects/keep-hens/sessions/2026-03.md: |
      # March

      ### 2026-03-02: A start
      Fed them.
  must: []
  must_not:
  - synthesis-status-unreadable
- name: 'Synthesis: a log is wrapped anew'
  why: Not a word changes.
  base:
    projects/index.yaml: |
      projects:
        - id: mend-roof
          status: active
    projects/mend-roof/CONTEXT.md: |
      # Working context

      **Status:** Active
      **Last session:** 2026-03-02
    projects/mend-roof/REFERENCE.md: |
      # Reference
    projects/mend-roof/sessions/2026-03.md: |
      # March

      ### 2026-03-02: A start
      Counted the slates that had slipped.
  head:
    projects/mend-roof/sessions/2026-03.md: |
      # March

      ### 2026-03-02: A start
      Counted the slates
      that had slipped.
  must: []
  must_not:
  - synthesis-session-rewritten
  blocking: false
- name: 'Synthesis: a status in prose that happens to hold a finishing word'
  why: The word describes something else. Seen twice in real histories; the project is then also held to the 80
    lines of a finished one.
  base:
    projects/index.yaml: |
      projects:
        - id: mend-roof
          status: active
    projects/mend-roof/CONTEXT.md: |
      # Working context

      **Status:** Active
      **Last session:** 2026-03-02
    projects/mend-roof/REFERENCE.md: |
      # Reference
    projects/mend-roof/sessions/2026-03.md: |
      # March

      ### 2026-03-02: A start
      Measured up.
  head:
    projects/mend-roof/CONTEXT.md: |
      # Working context

      **Status:** Wrote to the roofer, asking for a complete list of materials. Awaiting a reply.
      **Last session:** 2026-03-02
  must: []
  must_not:
  - synthesis-status-mismatch
  blocking: false
- name: 'Synthesis: a log''s commented placeholder gives way to its first entry'
  why: No history is lost. Seen in a real repository.
  base:
    projects/index.yaml: |
      projects:
        - id: mend-roof
          status: active
    projects/mend-roof/CONTEXT.md: |
      # Working context

      **Status:** Active
      **Last session:** 2026-03-02
    projects/mend-roof/REFERENCE.md: |
      # Reference
    projects/mend-roof/sessions/2026-03.md: |
      # March

      <!-- ### YYYY-MM-DD: title goes here -->
  head:
    projects/mend-roof/sessions/2026-03.md: |
      # March

      ### 2026-03-02: Put up the ladder
      It reaches.
  must: []
  must_not:
  - synthesis-session-rewritten
  blocking: false
- name: 'Synthesis: a refreshed date in a heading is called a lost session'
  why: The section is still there, with a newer date. It was never a session. Seen in a real repository.
  base:
    projects/index.yaml: |
      projects:
        - id: mend-roof
          status: active
    projects/mend-roof/CONTEXT.md: |
      # Working context

      **Status:** Active
      **Last session:** 2026-03-02

      ## Slate count (as of 2026-02-20)
      Forty in stock.
    projects/mend-roof/REFERENCE.md: |
      # Reference
    projects/mend-roof/sessions/2026-03.md: |
      # March

      ### 2026-03-02: A start
      Measured up.
  head:
    projects/mend-roof/CONTEXT.md: |
      # Working context

      **Status:** Active
      **Last session:** 2026-03-02

      ## Slate count (as of 2026-03-03)
      Forty in stock.
  must: []
  must_not:
  - synthesis-archive-first
- name: 'Spine: code that a decision cites is changed'
  why: The stated value changes, and Spine has no drift rule at all.
  code:
    src/hive.py: |
      MAX_FRAMES = 10
  base:
    AGENTS.md: |
      # AGENTS.md

      Protocol version: 2

      ## Purpose
      None.

      ## Read order
      None.

      ## Working rules
      None.

      ## Hard-stop areas
      None.

      ## Validation
      None.

      ## Doc-sync
      None.

      ## Final report
      None.

      ## Execution context
      None.

      ## Work performed
      None.

      ## Files changed
      None.

      ## External effects
      None.

      ## Validated
      None.

      ## State updated
      None.

      ## Decisions
      None.

      ## Needs human input
      None.

      ## Next
      None.
    ai-state/CURRENT_STATE.md: |
      # Current State

      Protocol version: 2

      ## One-line summary
      None.

      ## Canonical project identity
      None.

      ## Current product behavior
      None.

      ## Current architecture
      None.

      ## Implemented
      None.

      ## Intentionally not implemented
      None.

      ## Active constraints
      None.

      ## External state and source freshness
      None.

      ## Known risks
      None.

      ## Last verified
      None.

      ## Related decisions
      None.

      ## Automation profile
      Manual
    ai-state/HANDOFF.md: |
      # Handoff

      Protocol version: 2

      ## Continuity context
      - Revision, branch, or snapshot: main
      - Active task or run: None
      - Surface and execution host: laptop

      ## Authority and write ownership
      - Authority source and status: None
      - Active state writer or integrator: None

      ## Validation
      Passed:
      Failed:
      Not run:

      ## Current focus
      None.

      ## Last completed
      None.

      ## Next action
      None.

      ## Blockers
      None.

      ## Needs human input
      None.

      ## External side effects
      None.

      ## Files or areas touched
      None.

      ## Notes for next continuation
      None.
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.

      ## D-0090: Keep a limit

      Date: 2026-02-20
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      It grew.

      ### Decision
      `MAX_FRAMES` in `src/hive.py` stays at 10.

      ### Alternatives considered
      None.

      ### Consequences
      Few.
  head:
    src/hive.py: |
      MAX_FRAMES = 30
  must:
  - '*'
  must_not: []
  blocking: false
- name: conflict markers outside Project Context
  why: Only one format looks for them.
  base:
    AGENTS.md: |
      # AGENTS.md

      Protocol version: 2

      ## Purpose
      None.

      ## Read order
      None.

      ## Working rules
      None.

      ## Hard-stop areas
      None.

      ## Validation
      None.

      ## Doc-sync
      None.

      ## Final report
      None.

      ## Execution context
      None.

      ## Work performed
      None.

      ## Files changed
      None.

      ## External effects
      None.

      ## Validated
      None.

      ## State updated
      None.

      ## Decisions
      None.

      ## Needs human input
      None.

      ## Next
      None.
    ai-state/CURRENT_STATE.md: |
      # Current State

      Protocol version: 2

      ## One-line summary
      None.

      ## Canonical project identity
      None.

      ## Current product behavior
      None.

      ## Current architecture
      None.

      ## Implemented
      None.

      ## Intentionally not implemented
      None.

      ## Active constraints
      None.

      ## External state and source freshness
      None.

      ## Known risks
      None.

      ## Last verified
      None.

      ## Related decisions
      None.

      ## Automation profile
      Manual
    ai-state/HANDOFF.md: |
      # Handoff

      Protocol version: 2

      ## Continuity context
      - Revision, branch, or snapshot: main
      - Active task or run: None
      - Surface and execution host: laptop

      ## Authority and write ownership
      - Authority source and status: None
      - Active state writer or integrator: None

      ## Validation
      Passed:
      Failed:
      Not run:

      ## Current focus
      None.

      ## Last completed
      None.

      ## Next action
      None.

      ## Blockers
      None.

      ## Needs human input
      None.

      ## External side effects
      None.

      ## Files or areas touched
      None.

      ## Notes for next continuation
      None.
    ai-state/DECISIONS.md: |
      # Decisions

      ## D-0001: Sail at high water

      Date: 2026-02-01
      Status: Accepted
      Supersedes: none
      Superseded by: none

      ### Context
      Talked over.

      ### Alternatives considered
      None.

      ### Consequences
      Few.

      ### Decision
      The ferry leaves within an hour of high water, whatever the timetable says.
  head:
    ai-state/CURRENT_STATE.md: |
      # Current State

      Protocol version: 2

      ## One-line summary
      None.

      ## Canonical project identity
      None.

      ## Current product behavior
      None.

      ## Current architecture
      None.

      ## Implemented
      None.

      ## Intentionally not implemented
      None.

      ## Active constraints
      None.

      ## External state and source freshness
      None.

      ## Known risks
      None.

      ## Last verified
      None.

      ## Related decisions
      None.

      ## Automation profile
      Manual

      <<<<<<< HEAD
      Mondays.
      =======
      Fridays.
      >>>>>>> topic
  must:
  - conflict-marker
  must_not: []
  blocking: true
- name: 'Graph: an old fault switches the other rules off'
  why: One unreadable node on the base lets a broken edge through.
  base:
    docs/graph/index.md: |
      ---
      grown: true
      plant:
        environment_class: staging
        commit_attribution: none
        deliverable_language: en
        comment_language: en
      ---
      # Map

      Begin at `root`.
    docs/graph/nodes/root.md: |
      ---
      id: root
      tier: 2
      kind: root
      title: the whole thing
      owns:
        - site.purpose
      requires:
      load_when:
        - "overview"
      est_tokens: 40
      ---
      Software for a small cinema.
    docs/graph/decisions/adr-0001-first.md: |
      ---
      status: accepted
      status_date: 2026-02-01
      ---
      # ADR-0001: first

      ## Decision
      Seats are not numbered, so that latecomers can sit anywhere.
    docs/graph/nodes/subsystem.old.md: |
      No front matter.
  head:
    docs/graph/nodes/root.md: |
      ---
      id: root
      tier: 2
      kind: root
      title: the whole thing
      owns:
        - site.purpose
      requires:
        - subsystem.nowhere
      load_when:
        - "overview"
      est_tokens: 40
      ---
      Software for a small cinema.
  must:
  - '*'
  must_not: []
  blocking: true
- name: a first configuration with a slip
  why: No records are found because of the slip, and so the slip is not reported.
  base:
    pkg/project-context/README.md: |
      # Records
    pkg/project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    pkg/project-context/LEARNINGS.md: |
      # Learnings
    pkg/project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
  head:
    .github/context-steward.yml: |
      root: [pkg]
  must:
  - invalid-config
  must_not: []
- name: a slip on the base switches a monorepo off
  why: One unknown key sets `roots` aside too, and the skipped checks count as passed.
  base:
    pkg/project-context/README.md: |
      # Records
    pkg/project-context/NOW.md: |
      # Now

      Last reviewed: 2026-03-01
    pkg/project-context/LEARNINGS.md: |
      # Learnings
    pkg/project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.
    .github/context-steward.yml: |
      roots: [pkg]
      coments: true
  head:
    pkg/project-context/DECISIONS.md: |
      # Decisions

      ## D-001: Inspect hives weekly

      - Status: `accepted`
      - Date: 2026-02-01
      - Decision: Every hive is opened on Sundays.
      - Rationale: Swarms were missed.

      ## D-009: One more

      - Status: `approved`
  must:
  - retired-status
  must_not: []
  blocking: true
