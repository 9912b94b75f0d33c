base_date: '2026-03-02T09:00:00Z'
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
    # Pottery studio map

    Begin at `root`. See also `deviation.plain-http` and `skill.label-shelves`.
  docs/graph/nodes/root.md: |
    ---
    id: root
    tier: 2
    kind: root
    title: notes on root
    owns:
      - studio.purpose
    requires:
    peers:
      - subsystem.kiln
      - subsystem.glaze
    load_when:
      - "studio overview"
    est_tokens: 60
    ---
    Software that books and fires a shared pottery kiln.
  docs/graph/nodes/subsystem.kiln.md: |
    ---
    id: subsystem.kiln
    tier: 2
    kind: subsystem
    title: notes on kiln
    owns:
      - kiln.ramp-limits
    requires:
      - expertise.sqlite
    repo: src/kiln
    artifacts:
      - decisions/adr-0001-one-database.md
    load_when:
      - "change a firing schedule"
    est_tokens: 60
    ---
    Ramp limits are enforced in `src/kiln/ramp.py:1`.
  docs/graph/nodes/subsystem.glaze.md: |
    ---
    id: subsystem.glaze
    tier: 2
    kind: subsystem
    title: notes on glaze
    owns:
      - glaze.recipes
    requires:
      - root
    repo: src/glaze
    load_when:
      - "scale a recipe"
    est_tokens: 60
    ---
    Recipes are scaled in `src/glaze/mix.py`.
  docs/graph/nodes/expertise.sqlite.md: |
    ---
    id: expertise.sqlite
    tier: 2
    kind: expertise
    title: notes on sqlite
    owns:
      - sqlite.applicability
      - sqlite.composition
    requires:
    libraries:
      - sqlite
    load_when:
      - "database, **/*.sql"
    est_tokens: 60
    ---
    Applies whenever bookings are stored.
  docs/graph/nodes/deviation.plain-http.md: |
    ---
    id: deviation.plain-http
    tier: 2
    kind: deviation
    title: notes on plain-http
    owns:
      - plain-http.standing
    requires:
    status: standing
    status_date: 2026-02-01
    departs_from: encrypted transport
    reason: the controller has no TLS
    scope: the kiln room network
    ends_when: the controller is replaced
    recorded_in: ADR-0001
    load_when:
      - "controller transport"
    est_tokens: 60
    ---
    Nothing further is recorded.
  docs/graph/skills/01-label-shelves.md: |
    ---
    id: skill.label-shelves
    tier: 2
    kind: skill
    title: notes on label-shelves
    owns:
      - label-shelves.method
    requires:
    load_when:
      - "shelf labels"
    est_tokens: 60
    ---
    Print labels with layout 2.1 and stick them on.
  docs/graph/libraries/sqlite.md: |
    # sqlite

    ## 0. Pin

    | Package | Exact version |
    |---|---|
    | sqlite | 3.45.1 |

    **Last reviewed:** 2026-02-20
  docs/graph/libraries/index.md: |
    # Libraries

    - [SQLite](sqlite.md)
  docs/graph/decisions/adr-0001-one-database.md: |
    ---
    status: accepted
    status_date: 2026-02-01
    ---
    # ADR-0001: one database

    ## Decision
    Bookings and firings share one file.
  docs/graph/decisions/README.md: |
    # Decisions

    | # | Title | Status | Date |
    |---|---|---|---|
    | 0001 | One database | accepted | 2026-02-01 |
  docs/graph/plans/sessions/2026-03-01-ramp.md: |
    # Session record: 2026-03-01, ramp

    ## Owner rules
    - Never fire overnight.

    ## Corrected assumptions
    - The probe reads in Celsius.
  src/kiln/ramp.py: |
    MAX_PER_HOUR = 150
  src/kiln/door.py: |
    LOCKED = True
  src/glaze/mix.py: |
    BATCH_GRAMS = 500
cases:
- name: healthy with custom kinds, a composed child and quoted versions
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      docs/graph/graph-lint.py: |
        ROOT_ID = "root"
        KINDS = {"root", "subsystem", "expertise", "deviation", "skill", "equipment"}
        KIND_PREFIX = {"equipment": "eq"}
      docs/graph/nodes/eq.wheel.md: |
        ---
        id: eq.wheel
        tier: 2
        kind: equipment
        title: notes on wheel
        owns:
          - wheel.speed
        requires:
        load_when:
          - "wheel"
        est_tokens: 60
        ---
        The firmware prints `4.2.0` at start, as SPEC-0003 v1.1 expects.
      docs/graph/index.md: |
        ---
        grown: true
        plant:
          environment_class: staging
          commit_attribution: none
          deliverable_language: en
          comment_language: en
        ---
        # Pottery studio map

        Begin at `root`. See also `deviation.plain-http` and `skill.label-shelves`.
        Also `eq.wheel`.
      docs/graph/nodes/expertise.wal.md: |
        ---
        id: expertise.wal
        tier: 2
        kind: expertise
        title: notes on wal
        owns:
          - wal.applicability
        requires:
          - expertise.sqlite
        libraries:
          - sqlite
        load_when:
          - "checkpoint"
        est_tokens: 60
        ---
        Nothing further is recorded.
      docs/graph/nodes/expertise.sqlite.md: |
        ---
        id: expertise.sqlite
        tier: 2
        kind: expertise
        title: notes on sqlite
        owns:
          - sqlite.applicability
          - sqlite.composition
        requires:
        composes:
          - expertise.wal
        libraries:
          - sqlite
        load_when:
          - "database, **/*.sql"
        est_tokens: 60
        ---
        Applies whenever bookings are stored.
      docs/graph/nodes/_blank.template.md: |
        Fill this in.
  today: '2026-03-05'
  pull_request: false
  expect: []
  checked: documents
- name: a wrapped value stops the checks of its node alone
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      docs/graph/nodes/subsystem.glaze.md: |
        ---
        id: subsystem.glaze
        tier: 2
        kind: subsystem
        title: notes on glaze
          and on slips
        owns:
          - glaze.recipes
        requires:
          - root
        repo: src/glaze
        load_when:
          - "scale a recipe"
        est_tokens: 60
        ---
        Recipes are scaled in `src/glaze/mix.py`.
      docs/graph/nodes/subsystem.kiln.md: |
        ---
        id: subsystem.kiln
        tier: 3
        kind: subsystem
        title: notes on kiln
        owns:
          - kiln.ramp-limits
        requires:
          - expertise.sqlite
        repo: src/kiln
        artifacts:
          - decisions/adr-0001-one-database.md
        load_when:
          - "change a firing schedule"
        est_tokens: 60
        ---
        Ramp limits are enforced in `src/kiln/ramp.py:1`.
  today: '2026-03-05'
  pull_request: false
  expect:
  - graph-frontmatter-invalid docs/graph/nodes/subsystem.glaze.md error
  - graph-key-invalid docs/graph/nodes/subsystem.kiln.md error
  checked: documents
- name: two owners for one fact and an edge to nowhere
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      docs/graph/nodes/subsystem.glaze.md: |
        ---
        id: subsystem.glaze
        tier: 2
        kind: subsystem
        title: notes on glaze
        owns:
          - glaze.recipes
          - kiln.ramp-limits
        requires:
          - subsystem.clay
        repo: src/glaze
        load_when:
          - "scale a recipe"
        est_tokens: 60
        ---
        Recipes are scaled in `src/glaze/mix.py`.
  today: '2026-03-05'
  pull_request: false
  expect:
  - graph-edge-broken docs/graph/nodes/subsystem.glaze.md error
  - graph-fact-duplicate docs/graph/nodes/subsystem.glaze.md error
  - graph-fact-duplicate docs/graph/nodes/subsystem.kiln.md error
  checked: documents
- name: requires cycle and an orphan whose id only prefixes a listed one
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      docs/graph/nodes/subsystem.kiln.md: |
        ---
        id: subsystem.kiln
        tier: 2
        kind: subsystem
        title: notes on kiln
        owns:
          - kiln.ramp-limits
        requires:
          - expertise.sqlite
          - subsystem.glaze
        repo: src/kiln
        artifacts:
          - decisions/adr-0001-one-database.md
        load_when:
          - "change a firing schedule"
        est_tokens: 60
        ---
        Ramp limits are enforced in `src/kiln/ramp.py:1`.
      docs/graph/nodes/subsystem.glaze.md: |
        ---
        id: subsystem.glaze
        tier: 2
        kind: subsystem
        title: notes on glaze
        owns:
          - glaze.recipes
        requires:
          - subsystem.kiln
        repo: src/glaze
        load_when:
          - "scale a recipe"
        est_tokens: 60
        ---
        Recipes are scaled in `src/glaze/mix.py`.
      docs/graph/nodes/data.shelf.md: |
        ---
        id: data.shelf
        tier: 2
        kind: data
        title: notes on shelf
        owns:
          - shelf.sizes
        requires:
        load_when:
          - "shelf"
        est_tokens: 60
        ---
        Nothing further is recorded.
      docs/graph/index.md: |
        ---
        grown: true
        plant:
          environment_class: staging
          commit_attribution: none
          deliverable_language: en
          comment_language: en
        ---
        # Pottery studio map

        Begin at `root`. See also `deviation.plain-http` and `skill.label-shelves`.
        Planned: `data.shelf-map`.
  today: '2026-03-05'
  pull_request: false
  expect:
  - graph-cycle docs/graph/nodes/subsystem.glaze.md error
  - graph-cycle docs/graph/nodes/subsystem.kiln.md error
  - graph-unreachable docs/graph/nodes/data.shelf.md error
  checked: documents
- name: version in prose, inflated estimate and a colon in a title
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      docs/graph/nodes/subsystem.kiln.md: |
        ---
        id: subsystem.kiln
        tier: 2
        kind: subsystem
        title: notes on kiln
        owns:
          - kiln.ramp-limits
        requires:
          - expertise.sqlite
        repo: src/kiln
        artifacts:
          - decisions/adr-0001-one-database.md
        load_when:
          - "change a firing schedule"
        est_tokens: 60
        ---
        Ramp limits are enforced in `src/kiln/ramp.py:1`.
        The driver must be 2.7.2 or newer.
      docs/graph/nodes/subsystem.glaze.md: |
        ---
        id: subsystem.glaze
        tier: 2
        kind: subsystem
        title: notes on glaze
        owns:
          - glaze.recipes
        requires:
          - root
        repo: src/glaze
        load_when:
          - "scale a recipe"
        est_tokens: 900
        ---
        Recipes are scaled in `src/glaze/mix.py`.
      docs/graph/nodes/root.md: |
        ---
        id: root
        tier: 2
        kind: root
        title: studio: the whole thing
        owns:
          - studio.purpose
        requires:
        peers:
          - subsystem.kiln
          - subsystem.glaze
        load_when:
          - "studio overview"
        est_tokens: 60
        ---
        Software that books and fires a shared pottery kiln.
  today: '2026-03-05'
  pull_request: false
  expect:
  - graph-tokens-off docs/graph/nodes/subsystem.glaze.md error
  - graph-version-leak docs/graph/nodes/subsystem.kiln.md error
  - graph-yaml-unportable docs/graph/nodes/root.md error
  checked: documents
- name: missing leaves, an unpinned library page, a wrong tier and an unsigned, untested spec
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      docs/graph/nodes/subsystem.glaze.md: |
        ---
        id: subsystem.glaze
        tier: 3
        kind: subsystem
        title: notes on glaze
        owns:
          - glaze.recipes
        requires:
          - root
        repo: src/glaze
        load_when:
          - "scale a recipe"
        est_tokens: 60
        ---
        Recipes are scaled in `src/glaze/mix.py`.
      docs/graph/specs/SPEC-0001-door.md: |
        ---
        status: active
        status_date: 2026-03-03
        ---
        # SPEC-0001: door

        **Sign-offs:** product [x], architect [x], tester [ ]

        ## 4. Contracts

        ### Contract: DOOR_LOCKS_WHEN_HOT
        The bolt stays shut during a firing.

        ## 10. Tests

        | Contract | Test | Status |
        |---|---|---|
        | DOOR_LOCKS_WHEN_HOT | none yet | pending |
      docs/graph/nodes/subsystem.kiln.md: |
        ---
        id: subsystem.kiln
        tier: 2
        kind: subsystem
        title: notes on kiln
        owns:
          - kiln.ramp-limits
        requires:
          - expertise.sqlite
        repo: src/kiln
        libraries:
          - pyserial
        artifacts:
          - runbooks/relight.md
          - decisions/adr-0001-one-database.md
        load_when:
          - "change a firing schedule"
        est_tokens: 60
        ---
        Ramp limits are enforced in `src/kiln/ramp.py:1`.
      docs/graph/libraries/sqlite.md: |
        # sqlite

        ## 0. Pin

        | Package | Exact version |
        |---|---|
        | sqlite | latest |

        **Last reviewed:** 2026-02-20
  today: '2026-03-05'
  pull_request: false
  expect:
  - graph-artifact-missing docs/graph/nodes/subsystem.kiln.md error
  - graph-key-invalid docs/graph/nodes/subsystem.glaze.md error
  - graph-library-missing docs/graph/nodes/subsystem.kiln.md error
  - graph-library-page docs/graph/libraries/sqlite.md error
  - graph-spec-shape docs/graph/specs/SPEC-0001-door.md error
  - graph-spec-untested docs/graph/specs/SPEC-0001-door.md error
  checked: documents
- name: ownerless hotfix, unexplained deviation and an unanswered plant value
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      docs/graph/nodes/subsystem.glaze.md: |
        ---
        id: subsystem.glaze
        tier: 2
        kind: subsystem
        title: notes on glaze
        owns:
          - glaze.recipes
        requires:
          - root
        status: hotfix
        status_date: 2026-03-03
        repo: src/glaze
        load_when:
          - "scale a recipe"
        est_tokens: 60
        ---
        Recipes are scaled in `src/glaze/mix.py`.
      docs/graph/nodes/deviation.plain-http.md: |
        ---
        id: deviation.plain-http
        tier: 2
        kind: deviation
        title: notes on plain-http
        owns:
          - plain-http.standing
        requires:
        status: standing
        status_date: 2026-02-01
        departs_from: encrypted transport
        scope: the kiln room network
        ends_when: the controller is replaced
        recorded_in: ADR-0001
        load_when:
          - "controller transport"
        est_tokens: 60
        ---
        Nothing further is recorded.
      docs/graph/index.md: |
        ---
        grown: true
        plant:
          environment_class: staging
          commit_attribution: none
          deliverable_language: en
          comment_language: <language>
        ---
        # Pottery studio map

        Begin at `root`. See also `deviation.plain-http` and `skill.label-shelves`.
  today: '2026-03-05'
  pull_request: false
  expect:
  - graph-deviation-incomplete docs/graph/nodes/deviation.plain-http.md error
  - graph-plant-incomplete docs/graph/index.md error
  - graph-status-invalid docs/graph/nodes/subsystem.glaze.md error
  checked: documents
- name: a graph-theory chapter is not claimed
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      docs/graph/index.md: |
        # Graph algorithms

        Start with breadth-first search.
      docs/graph/nodes/root.md: null
      docs/graph/nodes/subsystem.kiln.md: null
      docs/graph/nodes/subsystem.glaze.md: null
      docs/graph/nodes/expertise.sqlite.md: null
      docs/graph/nodes/deviation.plain-http.md: null
      docs/graph/skills/01-label-shelves.md: null
      docs/graph/libraries/sqlite.md: null
      docs/graph/libraries/index.md: null
      docs/graph/decisions/adr-0001-one-database.md: null
      docs/graph/decisions/README.md: null
      docs/graph/plans/sessions/2026-03-01-ramp.md: null
      docs/graph/nodes/degree.md: |
        ---
        title: Degree of a node
        id: degree
        ---
        Count the edges.
  today: '2026-03-05'
  pull_request: false
  expect: []
  checked: documents
- name: pull request supersedes an ADR properly and touches uncited code
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      docs/graph/decisions/adr-0001-one-database.md: |
        ---
        status: superseded
        status_date: 2026-03-03
        superseded_by: ADR-0002
        ---
        # ADR-0001: one database

        ## Decision
        Bookings and firings share one file.
      docs/graph/decisions/adr-0002-two-databases.md: |
        ---
        status: accepted
        status_date: 2026-03-03
        ---
        # ADR-0002: two databases

        ## Decision
        Firings get a file of their own.
      docs/graph/decisions/README.md: |
        # Decisions

        | # | Title | Status | Date |
        |---|---|---|---|
        | 0001 | One database | superseded | 2026-03-03 |
        | 0002 | Two databases | accepted | 2026-03-03 |
      src/kiln/door.py: |
        LOCKED = False
      docs/graph/plans/sessions/2026-03-01-ramp.md: |
        # Session record: 2026-03-01, ramp

        ## Owner rules
        - Never fire overnight.
        - Log every firing.

        ## Corrected assumptions
        - The probe reads in Celsius.
  today: '2026-03-05'
  pull_request: true
  expect: []
  checked: documents
- name: pull request changes one cited file and deletes another
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      src/kiln/ramp.py: |
        MAX_PER_HOUR = 120
      src/glaze/mix.py: null
  today: '2026-03-05'
  pull_request: true
  expect:
  - graph-citation-broken docs/graph/nodes/subsystem.glaze.md warning introduced
  - graph-code-moved docs/graph/nodes/subsystem.kiln.md warning introduced
  checked: documents
- name: pull request rewrites an accepted ADR and adds one without an index row
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      docs/graph/decisions/adr-0001-one-database.md: |
        ---
        status: accepted
        status_date: 2026-02-01
        ---
        # ADR-0001: one database

        ## Decision
        Bookings and firings use two files.
      docs/graph/decisions/adr-0002-two-databases.md: |
        ---
        status: accepted
        status_date: 2026-03-03
        ---
        # ADR-0002: two databases

        ## Decision
        Firings get a file of their own.
  today: '2026-03-05'
  pull_request: true
  expect:
  - graph-adr-index-stale docs/graph/decisions/README.md warning introduced
  - graph-adr-rewritten docs/graph/decisions/adr-0001-one-database.md error introduced
  checked: documents
- name: pull request changes cited code and records a fresh anchor
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      src/kiln/ramp.py: |
        MAX_PER_HOUR = 120
      .cypress/anchor.json: |
        {
          "version": 1,
          "recorded_at": "2026-03-03T09:55:00Z",
          "repositories": [
            {
              "path": ".",
              "branch": "slower-ramp",
              "commit": "abababababababababababababababababababab",
              "dirty": {
                "src/kiln/ramp.py": "fc76b879a053da17cdb02e8e253c585f79e5ac5a"
              },
              "dirty_overflow": false
            }
          ]
        }
  today: '2026-03-05'
  pull_request: true
  expect: []
  checked: documents
